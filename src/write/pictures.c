#include "write/pictures.h"

#include "draw/sheet.h"
#include "lode/notation.h"
#include "model/statistics.h"
#include "model/text.h"

#include <stdlib.h>

enum {
    MOST_FILES = 10000,
    MOST_CLASSES_CAPTIONED = 4
};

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

static lode_status write_file(const Report *report, const lode_pattern_list *list, size_t index,
                              lode_picture_format format) {
    Sheet *sheet = sheet_new(format, report->job);
    lode_picture picture = {0};
    lode_status status = add_pattern(report, list, index, sheet);
    if (status == LODE_OK) {
        status = sheet_render(sheet, NULL, &picture);
    }
    if (status == LODE_OK) {
        g_autofree char *path = file_path(report, index);
        status =
            output_save(path, report->options->inputs, picture.bytes, picture.size, report->job);
    }
    free(picture.bytes);
    sheet_free(sheet);
    return status;
}

static lode_status write_folder(const Report *report, const lode_pattern_list *list,
                                lode_picture_format format) {
    size_t count = MIN(list->count, MOST_FILES);
    for (size_t index = 0; index < count; index++) {
        TRY(write_file(report, list, index, format));
    }
    g_free(pictures_summary(report, list, count));
    g_autofree char *next = file_path(report, count);
    if (g_file_test(next, G_FILE_TEST_EXISTS)) {
        job_note(report->job, "%s and any after it are from an earlier run, and not of this result",
                 next);
    }
    return LODE_OK;
}

static lode_status fill_sheet(const Report *report, const lode_pattern_list *list, Sheet *sheet,
                              lode_picture *picture) {
    size_t drawn = 0;
    for (; drawn < list->count && !sheet_is_full(sheet); drawn++) {
        TRY(add_pattern(report, list, drawn, sheet));
    }
    g_autofree char *summary = pictures_summary(report, list, drawn);
    g_autofree char *title = g_strjoin("\n", summary, report->options->command, NULL);
    return sheet_render(sheet, title, picture);
}

static lode_status write_pictures(const Report *report, const lode_pattern_list *list,
                                  lode_picture_format format) {
    if (report->folder) {
        return write_folder(report, list, format);
    }
    Sheet *sheet = sheet_new(format, report->job);
    lode_picture picture = {0};
    lode_status status = fill_sheet(report, list, sheet, &picture);
    sheet_free(sheet);
    if (status == LODE_OK) {
        status = output_write(report->output, picture.bytes, picture.size);
    }
    free(picture.bytes);
    return status;
}

lode_status dot_write_list(const Report *report, const lode_pattern_list *list) {
    return write_pictures(report, list, LODE_PICTURE_DOT);
}

lode_status svg_write_list(const Report *report, const lode_pattern_list *list) {
    return write_pictures(report, list, LODE_PICTURE_SVG);
}

lode_status png_write_list(const Report *report, const lode_pattern_list *list) {
    return write_pictures(report, list, LODE_PICTURE_PNG);
}
