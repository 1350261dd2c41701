/* The table of output formats. A format either encodes a pattern at a time, and so can stream, or
 * takes the whole list. */
#ifndef LODE_WRITE_FORMAT_H
#define LODE_WRITE_FORMAT_H

#include "write/report.h"

typedef struct Format Format;

typedef enum {
    WRITES_ANYTHING,
    WRITES_TREES,
    WRITES_MOLECULES,
} FormatScope;

struct Format {
    const char *name;
    const char *endings; /* with their dots, and a space after each */
    const char *help;
    const struct Encoder *encoder;
    /* For a format with no encoder. The list gives class supports whenever there are classes, and
     * records if the options ask for them. A partial list is to be marked as such. */
    Outcome (*write_list)(const Report *report, const lode_pattern_list *list);
    /* For a format that needs neither an order nor the patterns kept; usually NULL. */
    Outcome (*mine)(const Report *report);
    FormatScope scope;
    bool for_people;    /* sorted by support, unless another order is asked for */
    bool fills_folders; /* can write a file a pattern */
    bool shows_classes, shows_records, shows_embeddings;
};

/* Ends with a row that has no name. */
extern const Format formats[];

/* `endings` is as in a Format, and `path` may be NULL. */
bool path_has_ending(const char *path, const char *endings);
/* The format that this path's ending names, or NULL. `path` may be NULL. */
const Format *format_of_path(const char *path);

/* One that exists, or a path that ends in a slash. `path` may be NULL. */
bool path_is_folder(const char *path);
/* For a caller that found no format by the path's ending: if it has one, says what was `used`. */
void note_unknown_ending(const lode_write_options *options, const char *used, lode_job *job);

/* The format that the options ask for. LODE_BAD_QUERY if there is none, or if it does not suit
 * them or `data`, which may be NULL. */
lode_status format_choose(const lode_write_options *options, const lode_dataset *data,
                          lode_job *job, const Format **out);

#endif
