/* Feature tables: a row for each record and a column for each pattern. */
#include "cli/match_output.h"

#include "model/text.h"
#include "write/escape.h"
#include "write/pen.h"

#include <math.h>
#include <string.h>

static uint32_t class_of(const lode_dataset *data, uint32_t record) {
    return data->classes ? data->classes[record] : LODE_NONE;
}

static void append_number(GString *line, uint64_t number) {
    char digits[24], *end = digits + sizeof digits, *start = digits_before(end, number);
    g_string_append_len(line, start, end - start);
}

static void append_zeros(GString *line, size_t count) {
    size_t start = line->len;
    char *cells = g_string_set_size(line, start + 2 * count)->str + start;
    for (size_t i = 0; i < count; i++) {
        cells[2 * i] = ',';
        cells[2 * i + 1] = '0';
    }
}

static lode_status write_csv_row(void *context, uint32_t record, const Hit *hits, size_t count) {
    MatchRun *run = context;
    const lode_dataset *data = run->plan->space.data;
    lode_name_buffer name;
    escape_csv(run->line, lode_record_name(data, record, &name));
    if (data->classes) {
        uint32_t class_index = class_of(data, record);
        g_string_append_c(run->line, ',');
        escape_csv(run->line, class_index == LODE_NONE ? "" : data->class_names.texts[class_index]);
    }
    size_t column = 0;
    for (size_t i = 0; i < count; i++) {
        append_zeros(run->line, hits[i].pattern - column);
        column = hits[i].pattern + 1;
        g_string_append_c(run->line, ',');
        append_number(run->line, MIN(hits[i].matches, run->cap));
    }
    append_zeros(run->line, run->list->patterns.count - column);
    g_string_append_c(run->line, '\n');
    return match_run_flush(run);
}

lode_status match_write_csv(MatchRun *run) {
    g_string_append(run->line, run->plan->space.data->classes ? "record,class" : "record");
    for (size_t p = 0; p < run->list->texts.count; p++) {
        g_string_append_c(run->line, ',');
        escape_csv(run->line, run->list->texts.items[p]);
    }
    g_string_append_c(run->line, '\n');
    TRY(match_run_flush(run));
    return match_run_all(run, run->arguments->counts, write_csv_row, run);
}

static bool are_all_numbers(const lode_names *names) {
    for (uint32_t i = 0; i < names->count; i++) {
        const char *text = names->texts[i];
        char *end = NULL;
        if (!isfinite(g_ascii_strtod(text, &end)) || *end ||
            text[strspn(text, "+-.eE0123456789")]) {
            return false;
        }
    }
    return true;
}

typedef struct {
    MatchRun *run;
    bool numeric_classes;
    uint32_t left_out;
} Libsvm;

static lode_status write_libsvm_row(void *context, uint32_t record, const Hit *hits, size_t count) {
    Libsvm *table = context;
    MatchRun *run = table->run;
    const lode_dataset *data = run->plan->space.data;
    uint32_t class_index = class_of(data, record);
    if (!data->classes) {
        g_string_append_c(run->line, '0');
    } else if (class_index == LODE_NONE) {
        table->left_out++;
        return LODE_OK;
    } else if (run->plan->focus != LODE_NONE) {
        g_string_append(run->line, class_index == run->plan->focus ? "+1" : "-1");
    } else if (table->numeric_classes) {
        g_string_append(run->line, data->class_names.texts[class_index]);
    } else {
        append_number(run->line, class_index);
    }
    for (size_t i = 0; i < count; i++) {
        g_string_append_c(run->line, ' ');
        append_number(run->line, (uint64_t)hits[i].pattern + 1);
        g_string_append_c(run->line, ':');
        append_number(run->line, MIN(hits[i].matches, run->cap));
    }
    g_string_append_c(run->line, '\n');
    return match_run_flush(run);
}

static void note_class_numbers(const MatchRun *run) {
    const lode_names *classes = &run->plan->space.data->class_names;
    g_autoptr(GString) legend = g_string_new("");
    for (uint32_t c = 0; c < classes->count; c++) {
        g_string_append_printf(legend, "%s%u is %s", c > 0 ? ", " : "", c, classes->texts[c]);
    }
    job_note(run->job, "this file's classes are numbered: %s; --focus CLASS gives +1 and -1",
             legend->str);
}

lode_status match_write_libsvm(MatchRun *run) {
    Libsvm table = {run, are_all_numbers(&run->plan->space.data->class_names), 0};
    if (!table.numeric_classes && run->plan->focus == LODE_NONE) {
        note_class_numbers(run);
    }
    lode_status status = match_run_all(run, run->arguments->counts, write_libsvm_row, &table);
    if (table.left_out > 0) {
        job_note(run->job, "left out %s with no class, which libsvm cannot say; csv keeps them",
                 text_count(table.left_out, "record").text);
    }
    return status;
}
