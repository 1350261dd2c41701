/* Reads many one-line forms, with one note for each label that the data lacks. */
#ifndef LODE_NOTATION_PATTERN_READER_H
#define LODE_NOTATION_PATTERN_READER_H

#include "lode/query.h"

typedef struct PatternReader PatternReader;

PatternReader *pattern_reader_new(const lode_space *space, lode_job *job);
void pattern_reader_free(PatternReader *reader);

/* As lode_pattern_parse. `origin`, such as "FILE:LINE: ", starts the message of a mistake. */
lode_status pattern_reader_read(PatternReader *reader, const char *text, const char *origin,
                                lode_graph **out);

/* The label with this text, or LODE_NONE and a note. An ignored label is blank. */
lode_label pattern_reader_label(PatternReader *reader, const char *text, bool of_edge);

/* A graph from another data set, in this one's labels. The caller frees it. */
lode_graph *pattern_reader_adopt(PatternReader *reader, const lode_dataset *source,
                                 const lode_graph *graph);

/* For patterns that lode wrote: a ring with alternating bonds is then never taken as aromatic. */
void pattern_reader_take_literally(PatternReader *reader, bool literally);

#endif
