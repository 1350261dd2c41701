#include "model/captions.h"

#include <stdlib.h>

lode_status text_column_set(lode_job *job, TextColumn *column, size_t index, Slice text) {
    size_t start = column->texts.count + 1;
    if (!VECTOR_RESERVE(job, &column->starts, index + 1) ||
        !bytes_append(job, &column->texts, text.start, text.length) ||
        !VECTOR_PUSH(job, &column->texts, '\0')) {
        return LODE_OUT_OF_MEMORY;
    }
    while (column->starts.count <= index) {
        column->starts.items[column->starts.count++] = 0;
    }
    column->starts.items[index] = start;
    return LODE_OK;
}

const char *text_column_get(const TextColumn *column, size_t index) {
    size_t start = index < column->starts.count ? column->starts.items[index] : 0;
    return start ? column->texts.items + start - 1 : NULL;
}

void text_column_free(lode_job *job, TextColumn *column) {
    VECTOR_FREE(job, &column->texts);
    VECTOR_FREE(job, &column->starts);
}

lode_status numbers_set(lode_job *job, Numbers *numbers, size_t index, uint32_t value,
                        uint32_t filler) {
    if (!VECTOR_RESERVE(job, numbers, index + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    while (numbers->count <= index) {
        numbers->items[numbers->count++] = filler;
    }
    numbers->items[index] = value;
    return LODE_OK;
}

void captions_free(Captions *captions) {
    TextColumn *columns[] = {&captions->record_names, &captions->vertex_names, &captions->words};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        free(columns[i]->texts.items);
        free(columns[i]->starts.items);
    }
    free(captions->first_vertex_numbers.items);
    free(captions->word_positions.items);
    *captions = (Captions){0};
}

static uint32_t number_at(const Numbers *numbers, size_t index) {
    return index < numbers->count ? numbers->items[index] : 0;
}

const char *spell_number(uint32_t number, lode_name_buffer *buffer) {
    char *at = buffer->text + sizeof buffer->text - 1;
    *at = '\0';
    do {
        *--at = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return at;
}

const char *captions_record_name(const Captions *captions, uint32_t record,
                                 lode_name_buffer *buffer) {
    const char *name = text_column_get(&captions->record_names, record);
    return name ? name : spell_number(captions->first_record_number + record, buffer);
}

const char *lode_record_name(const lode_dataset *data, uint32_t record, lode_name_buffer *buffer) {
    return captions_record_name(data->captions, record, buffer);
}

const char *lode_vertex_name(const lode_dataset *data, uint32_t record, uint32_t vertex,
                             lode_name_buffer *buffer) {
    const Captions *captions = data->captions;
    const char *name =
        text_column_get(&captions->vertex_names, data->vertex_starts[record] + vertex);
    return name ? name
                : spell_number(number_at(&captions->first_vertex_numbers, record) + vertex, buffer);
}

const char *lode_vertex_word(const lode_dataset *data, uint32_t record, uint32_t vertex,
                             uint32_t *position) {
    size_t index = data->vertex_starts[record] + vertex;
    if (position) {
        *position = number_at(&data->captions->word_positions, index);
    }
    return text_column_get(&data->captions->words, index);
}
