/* A pattern that is being looked at. Its drawing and its holders are found in the background, and
 * appear here once they are ready. */
#ifndef LODE_EXPLORER_SUBJECT_H
#define LODE_EXPLORER_SUBJECT_H

#include "draw/drawing.h"
#include "explorer/source.h"
#include "explorer/tasks.h"
#include "match/census.h"

/* A pattern with the query that gives it meaning. It never changes, and threads share it. */
typedef struct {
    References references;
    Binding *binding;
    lode_graph *pattern;
    char *text;
} Specimen;

/* Copies the pattern and its text. */
Specimen *specimen_new(Binding *binding, const lode_graph *pattern, const char *text);
Specimen *specimen_hold(Specimen *specimen);
void specimen_release(Specimen *specimen);
/* An empty array that releases the specimens that leave it. */
GPtrArray *specimen_list_new(void);

/* Matches in one record are counted up to this many. */
enum {
    MOST_MATCHES = 1000
};

typedef struct {
    uint32_t record;
    uint32_t match_count;
    uint32_t *first_match; /* the record's vertex for each of the pattern's */
} Sighting;

typedef struct {
    Specimen *specimen;
    Tasks *tasks;
    Drawing *drawing; /* NULL until it is ready */
    bool counted;
    Census census; /* once it is counted */
    char *problem; /* why something will never be ready, or NULL */
    GHashTable *sightings;
    Task *drawing_task, *counting_task, *sighting_task;
} Subject;

/* Takes over the caller's hold on `specimen`. */
Subject *subject_new(Tasks *tasks, Specimen *specimen, bool ascii);
void subject_free(Subject *subject);

/* What is known of the matches in a holder, or NULL. */
const Sighting *subject_sighting(const Subject *subject, uint32_t record);
/* Starts on those of these holders that have no sighting yet, unless it is busy with others. */
void subject_want_sightings(Subject *subject, const uint32_t *records, size_t count);

/* The holders in one class, or with LODE_NONE all of them, the focus class first. */
GArray *subject_records(const Subject *subject, uint32_t class_index, size_t most);

#endif
