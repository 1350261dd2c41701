#include "write/pictures.h"

#include "draw/sheet.h"
#include "lode/notation.h"
#include "model/statistics.h"
#include "model/text.h"

#include <stdlib.h>

enum {
    MOST_FILES = 10000,
    ALWAYS_DRAWN = 50,
    /* A sheet takes about so many times as long to render as to lay out. */
    RENDERING_COST = 2,
    PNG_RENDERING_COST = 8,
    MOST_CLASSES_CAPTIONED = 4
};

bool pictures_have_time(const Report *report, double reserved, Outcome *outcome) {
    if (outcome->count >= ALWAYS_DRAWN && !report_has_time_for(report, reserved)) {
        outcome->search =
            job_fail(report->job, LODE_OUT_OF_TIME, "the time limit was reached while drawing");
    }
    return outcome->search == LODE_OK;
}

char *pictures_summary(const Report *report, const lode_pattern_list *list, size_t drawn) {
    char *summary = report_summary(report->plan, list->count, list->partial);
    if (drawn == list->count) {
        return summary;
    }
    job_note(report->job,
             "only the first %s of %s are drawn; choose fewer with --closed, --top or a higher "
             "--support, or write them all as text",
             text_thousands(drawn).text, text_count(list->count, "pattern").text);
    char *longer =
        g_strdup_printf("%s Only the first %s are drawn.", summary, text_thousands(drawn).text);
    g_free(summary);
    return longer;
}

static void append_classes(GString *caption, const lode_plan *plan, const uint32_t *supports) {
    const lode_dataset *data = plan->space.data;
    Contrast contrast = contrast_of(plan, supports);
    bool all = data->class_names.count <= MOST_CLASSES_CAPTIONED;
    const char *separator = "\n";
    for (uint32_t c = 0; c < data->class_names.count; c++) {
        if (all || c == contrast.target) {
            text_append_safe(g_string_append(caption, separator), data->class_names.texts[c]);
            g_string_append_printf(caption, ": %.1f%%",
                                   100 * share_of(supports[c], data->class_sizes[c]));
            separator = ",  ";
        }
    }
    if (!all) {
        g_string_append_printf(caption, ",  others: %.1f%%",
                               100 * share_of(contrast.other_support, contrast.other_size));
    }
}

static lode_status add_pattern(const Report *report, const lode_pattern_list *list, size_t index,
                               Sheet *sheet) {
    const lode_plan *plan = report->plan;
    lode_found found;
    TRY(list->get(list->context, index, &found));
    g_autofree char *line = lode_pattern_text(&plan->space, &found.pattern);
    g_autoptr(GString) caption = g_string_new("");
    g_string_printf(caption, "#%zu   support %s (%.1f%%)", index,
                    text_thousands(found.support).text,
                    100 * share_of(found.support, plan->population));
    if (found.class_supports) {
        append_classes(caption, plan, found.class_supports);
    }
    g_string_append_printf(caption, "\n%s", line ? line : "");
    if (list->partial && (report->folder || list->count == 1)) {
        g_string_append(caption, "\nPARTIAL, the search was stopped");
    }
    return sheet_add(sheet, figure_of_pattern(&plan->space, &found.pattern), caption->str);
}

static char *file_path(const Report *report, size_t index) {
    g_autofree char *name = g_strdup_printf("pattern-%04zu.%s", index, report->format->name);
    return g_build_filename(report->folder, name, NULL);
}

static lode_status save_file(const Report *report, size_t index, lode_picture picture,
                             bool partial) {
    g_autofree char *path = file_path(report, index);
    Output *output = NULL;
    TRY(output_open(path, report->options->inputs, report->job, &output));
    if (partial) {
        output_mark_partial(output);
    }
    return output_close(output, output_write(output, picture.bytes, picture.size));
}

static lode_status write_file(const Report *report, const lode_pattern_list *list, size_t index,
                              lode_picture_format format) {
    Sheet *sheet = sheet_new(format, report->job);
    lode_picture picture = {0};
    lode_status status = add_pattern(report, list, index, sheet);
    if (status == LODE_OK) {
        status = sheet_render(sheet, NULL, &picture);
    }
    if (status == LODE_OK) {
        status = save_file(report, index, picture, list->partial);
    }
    free(picture.bytes);
    sheet_free(sheet);
    return status;
}

static lode_status write_folder(const Report *report, const lode_pattern_list *list,
                                lode_picture_format format, Outcome *outcome) {
    size_t most = MIN(list->count, MOST_FILES);
    for (; outcome->count < most && pictures_have_time(report, 0, outcome); outcome->count++) {
        TRY(write_file(report, list, outcome->count, format));
    }
    g_free(pictures_summary(report, list, outcome->count));
    g_autofree char *next = file_path(report, outcome->count);
    if (g_file_test(next, G_FILE_TEST_EXISTS)) {
        job_note(report->job, "%s and any after it are from an earlier run, and not of this result",
                 next);
    }
    return LODE_OK;
}

static lode_status write_sheet(const Report *report, const lode_pattern_list *list, Sheet *sheet,
                               double cost, Outcome *outcome) {
    double started = report_now(report);
    for (; outcome->count < list->count && !sheet_is_full(sheet) &&
           pictures_have_time(report, cost * (report_now(report) - started), outcome);
         outcome->count++) {
        TRY(add_pattern(report, list, outcome->count, sheet));
    }
    g_autofree char *summary = pictures_summary(report, list, outcome->count);
    g_autofree char *title = g_strjoin("\n", summary, report->options->command, NULL);
    lode_picture picture;
    TRY(sheet_render(sheet, title, &picture));
    lode_status status = output_write(report->output, picture.bytes, picture.size);
    free(picture.bytes);
    return status;
}

static Outcome write_pictures(const Report *report, const lode_pattern_list *list,
                              lode_picture_format format) {
    Outcome outcome = {0};
    if (report->folder) {
        outcome.writing = write_folder(report, list, format, &outcome);
        return outcome;
    }
    Sheet *sheet = sheet_new(format, report->job);
    double cost = format == LODE_PICTURE_PNG ? PNG_RENDERING_COST : RENDERING_COST;
    outcome.writing = write_sheet(report, list, sheet, cost, &outcome);
    sheet_free(sheet);
    return outcome;
}

Outcome dot_write_list(const Report *report, const lode_pattern_list *list) {
    return write_pictures(report, list, LODE_PICTURE_DOT);
}

Outcome svg_write_list(const Report *report, const lode_pattern_list *list) {
    return write_pictures(report, list, LODE_PICTURE_SVG);
}

Outcome png_write_list(const Report *report, const lode_pattern_list *list) {
    return write_pictures(report, list, LODE_PICTURE_PNG);
}
