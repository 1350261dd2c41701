#include "write/format.h"

#include "model/suggest.h"
#include "model/text.h"
#include "write/counts.h"
#include "write/encoder.h"
#include "write/pictures.h"

const Format formats[] = {
    {"text", ".txt ", "a table for people", &text_encoder, .for_people = true,
     .shows_classes = true, .shows_records = true, .shows_embeddings = true},
    {"csv", ".csv ", "the same columns, for a spreadsheet", &csv_encoder, .shows_classes = true,
     .shows_records = true},
    {"counts", ".counts ", "for each size: edges, patterns and the sum of their supports",
     .write_list = counts_write_list, .mine = counts_mine},
    {"jsonl", ".jsonl .ndjson .json ", "a JSON object a line", &jsonl_encoder,
     .shows_classes = true, .shows_records = true, .shows_embeddings = true},
    {"gspan", ".gspan .lg .fp ", "gSpan text", &gspan_encoder, .shows_records = true},
    {"zaki", ".zaki ", "trees as string encodings", &zaki_encoder, .scope = WRITES_TREES},
    {"brackets", ".brackets .mrg .ptb ", "trees as a treebank has them", &brackets_encoder,
     .scope = WRITES_TREES},
    {"smarts", ".smarts .sma ", "molecules as SMARTS", &smarts_encoder, .scope = WRITES_MOLECULES},
    {"dot", ".dot .gv ", "drawings for Graphviz", .write_list = dot_write_list, .for_people = true,
     .fills_folders = true, .shows_classes = true},
    {"svg", ".svg ", "a sheet of drawings, or a file each in a folder",
     .write_list = svg_write_list, .for_people = true, .fills_folders = true,
     .shows_classes = true},
    {"png", ".png ", "the same in pixels", .write_list = png_write_list, .for_people = true,
     .fills_folders = true, .shows_classes = true},
    {"html", ".html .htm ", "a gallery for the browser", .write_list = html_write_list,
     .for_people = true, .shows_classes = true, .shows_records = true},
    {0},
};

bool path_has_ending(const char *path, const char *endings) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    g_autofree char *ending = dot ? g_strconcat(dot, " ", NULL) : NULL;
    return ending && strcasestr(endings, ending);
}

const Format *format_of_path(const char *path) {
    for (const Format *format = formats; format->name; format++) {
        if (path_has_ending(path, format->endings)) {
            return format;
        }
    }
    return NULL;
}

bool path_is_folder(const char *path) {
    return path && (g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR));
}

void note_unknown_ending(const lode_write_options *options, const char *used, lode_job *job) {
    const char *dot = options->path ? strrchr(options->path, '.') : NULL;
    if (!options->format && dot && !strchr(dot, '/') && !path_is_folder(options->path)) {
        job_note(job,
                 "the ending of %s names no format of this command, so it is written as %s; "
                 "--to chooses",
                 options->path, used);
    }
}

static lode_status find_format(const char *name, lode_job *job, const Format **out) {
    const char *names[G_N_ELEMENTS(formats)] = {0};
    for (size_t i = 0; formats[i].name; i++) {
        names[i] = formats[i].name;
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            *out = &formats[i];
            return LODE_OK;
        }
    }
    const char *nearest = suggest_nearest(name, names, G_N_ELEMENTS(formats) - 1);
    g_autofree char *choices = text_alternatives(names);
    return job_fail(job, LODE_BAD_QUERY, "--to %s: there is no such format; %s %s%s", name,
                    nearest ? "did you mean" : "give", nearest ? nearest : choices,
                    nearest ? "?" : "");
}

lode_status format_choose(const lode_write_options *options, const lode_dataset *data,
                          lode_job *job, const Format **out) {
    const Format *format = format_of_path(options->path);
    if (options->format || path_is_folder(options->path)) {
        TRY(find_format(options->format ? options->format : "svg", job, &format));
    }
    *out = format = format ? format : &formats[0];
    if (options->embeddings && !format->shows_embeddings) {
        return job_fail(job, LODE_BAD_QUERY,
                        "%s has no place for --embeddings; use --to text or --to jsonl",
                        format->name);
    }
    if (data && format->scope == WRITES_TREES && !data->trees) {
        return job_fail(job, LODE_BAD_QUERY,
                        "%s is a format for trees, and these records are graphs; use --to gspan",
                        format->name);
    }
    if (data && format->scope == WRITES_MOLECULES && !data->molecules) {
        return job_fail(job, LODE_BAD_QUERY,
                        "%s is a format for molecules, and these labels are not elements and "
                        "bonds; use --to gspan, or name the labels with --label-names",
                        format->name);
    }
    return LODE_OK;
}
