/* Rows that describe the records holding a pattern. */
#ifndef LODE_TUI_RECORD_ROWS_H
#define LODE_TUI_RECORD_ROWS_H

#include "explorer/subject.h"
#include "tui/paint.h"

/* The widths that line some rows up. */
typedef struct {
    Subject *subject;
    int name_width, class_width;
    bool terse;     /* the names need the room that the word "matches" would take */
    bool sentences; /* the records have words, which say more than a long name */
} RecordRows;

/* For these records, in rows of `width`. It has their matches counted in the background. */
RecordRows record_rows_prepare(Subject *subject, const uint32_t *records, size_t count, int width);
void record_rows_write(const RecordRows *rows, uint32_t record, Pen *pen);

bool record_has_words(const lode_dataset *data, uint32_t record);

/* The record's sentence, with the words of `match` standing out and in view. `match` may be NULL.
 */
void write_sentence(Pen *pen, const Specimen *specimen, uint32_t record, const uint32_t *match);

/* As in "CA 45, CI 12", or "" without classes. The caller frees it. */
char *holders_by_class(const Subject *subject);

#endif
