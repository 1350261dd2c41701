#include "explorer/exhibit.h"

typedef struct {
    Specimen *specimen;
    uint32_t record, matches_to_skip;
    bool ascii;
    lode_job *job;
    Figure *figure;
    Exhibit made;
} Mounting;

static bool take_match(void *context, const lode_match *match) {
    Mounting *mounting = context;
    if (mounting->matches_to_skip-- > 0) {
        return true;
    }
    const lode_graph *pattern = mounting->specimen->pattern;
    mounting->figure = figure_of_record(&mounting->specimen->binding->plan->space, mounting->record,
                                        pattern, match, mounting->job);
    mounting->made.vertices = g_memdup2(match->vertices, pattern->vertex_count * sizeof(uint32_t));
    return false;
}

static lode_status mount(void *work, lode_job *job) {
    Mounting *mounting = work;
    const lode_space *space = &mounting->specimen->binding->plan->space;
    lode_graph record = lode_record(space->data, mounting->record);
    mounting->job = job;
    lode_matcher *matcher = lode_matcher_new(space, mounting->specimen->pattern, job);
    if (matcher) {
        lode_matcher_each(matcher, &record, take_match, mounting);
        lode_matcher_free(matcher);
    }
    if (mounting->figure) {
        mounting->made.drawing = drawing_new(mounting->figure, mounting->ascii, job);
        figure_free(mounting->figure);
    }
    return job_poll(job);
}

static void hang(void *owner, void *work, const TaskEnd *end) {
    Mounting *mounting = work;
    if (end->status == LODE_OK) {
        *(Exhibit *)owner = mounting->made;
        mounting->made = (Exhibit){0};
    } else {
        ((Exhibit *)owner)->problem = g_strdup(end->message);
    }
}

static void free_mounting(void *work) {
    Mounting *mounting = work;
    exhibit_clear(&mounting->made);
    specimen_release(mounting->specimen);
    g_free(mounting);
}

void exhibit_show(Exhibit *exhibit, Tasks *tasks, Specimen *specimen, uint32_t record,
                  uint32_t match_number, bool ascii) {
    static const TaskType type = {mount, hang, free_mounting};
    exhibit_clear(exhibit);
    Mounting *mounting = g_new(Mounting, 1);
    *mounting = (Mounting){specimen_hold(specimen), record, match_number, .ascii = ascii};
    task_start(tasks, &exhibit->task, &type, exhibit, mounting);
}

void exhibit_clear(Exhibit *exhibit) {
    task_cancel(&exhibit->task);
    g_clear_pointer(&exhibit->drawing, drawing_free);
    g_clear_pointer(&exhibit->vertices, g_free);
    g_clear_pointer(&exhibit->problem, g_free);
}

static int compare_positions(gconstpointer left, gconstpointer right) {
    const Word *a = left, *b = right;
    return (a->position > b->position) - (a->position < b->position);
}

GArray *sentence_words(const lode_dataset *data, uint32_t record, const uint32_t *match,
                       uint32_t count) {
    GArray *words = g_array_new(FALSE, FALSE, sizeof(Word));
    uint32_t vertex_count = data->trees ? lode_record(data, record).vertex_count : 0;
    for (uint32_t v = 0; v < vertex_count; v++) {
        Word word = {.vertex = v};
        word.text = lode_vertex_word(data, record, v, &word.position);
        for (uint32_t i = 0; word.text && match && i < count; i++) {
            word.matched |= match[i] == v;
        }
        if (word.text) {
            g_array_append_val(words, word);
        }
    }
    g_array_sort(words, compare_positions);
    return words;
}
