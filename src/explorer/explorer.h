/* The explorer's state, and what the user can do to it. Nothing here waits, or knows of curses. One
 * thread makes all the calls, and calls explorer_update whenever the tasks' descriptor wakes it. */
#ifndef LODE_EXPLORER_EXPLORER_H
#define LODE_EXPLORER_EXPLORER_H

#include "explorer/miner.h"
#include "explorer/request.h"
#include "explorer/rows.h"
#include "explorer/subject.h"

/* Anyone may read the fields. */
typedef struct {
    const ExplorerRequest *request;
    bool ascii; /* for drawings */
    Tasks *tasks;
    Miner *miner;

    Source *opening; /* being loaded, or the last that failed to load; else NULL */
    lode_query opening_query;
    Task *loading;
    char *load_error;
    char *load_notes; /* of the open data */

    Binding *binding; /* the open data and the query; NULL until there is data */
    bool picked;      /* the threshold is the explorer's choice, not the user's */
    bool narrowed;    /* a filter has been put on a picked threshold, and has not been answered */
    SortKey sort;
    GArray *undo;
    SearchStatus status;
    Rows rows;
    Subject *selected; /* see explorer_selected */
    GPtrArray *marks;  /* Specimens, in the order of marking */

    Task *exporting;
    char *view_folder; /* holds the pictures that were made for the desktop's viewer */

    char *message; /* for the user, or NULL; it may have several lines, and is not yet safe text */
    bool message_is_error;
} Explorer;

/* Starts to load the request's files, if it has any. NULL if the system refuses a pipe or thread.
 */
Explorer *explorer_new(const ExplorerRequest *request, bool ascii);
void explorer_free(Explorer *explorer);

/* Takes in what the background has finished. */
void explorer_update(Explorer *explorer);

void explorer_tell(Explorer *explorer, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Returns false, for a failing action to return in turn. */
bool explorer_complain(Explorer *explorer, const char *format, ...) G_GNUC_PRINTF(2, 3);
void explorer_clear_message(Explorer *explorer);

/* What is asked of data when the user has asked nothing. */
lode_query explorer_plain_query(void);

/* Loads in the background, and then asks `query`. Until it succeeds, the open data stays. */
void explorer_open(Explorer *explorer, const char *const *paths, const lode_read_options *read,
                   const lode_query *query);

/* Stops the export, or else the load, or else the sort or the search. False if none is running. */
bool explorer_cancel(Explorer *explorer);

/* All that follows needs open data. An action that returns false has changed nothing, and has left
 * a message that says why. */

bool explorer_ask(Explorer *explorer, const lode_query *query);
/* Sets one query option, by its name on the command line. */
bool explorer_set(Explorer *explorer, const char *option, const char *text);
/* Reads the same files with other options, and then asks `query`. */
bool explorer_reread(Explorer *explorer, const lode_read_options *read, const lode_query *query);
bool explorer_undo(Explorer *explorer);

/* The threshold of the query or, where the miner has to find one, how far down it has come. */
uint32_t explorer_threshold(const Explorer *explorer);
bool explorer_set_threshold(Explorer *explorer, const char *text);
bool explorer_move_threshold(Explorer *explorer, uint32_t threshold);
/* Keeps only the first `count` changes to undo, so that the later ones go with the last of those.
 */
void explorer_merge_undo(Explorer *explorer, unsigned count);
bool explorer_step_threshold(Explorer *explorer, bool up);
/* Leaves the threshold to the explorer again. */
bool explorer_pick_threshold(Explorer *explorer);

bool explorer_set_keep(Explorer *explorer, lode_keep keep);
/* Between directed and undirected graphs, or embedded and induced subtrees. */
bool explorer_switch_variant(Explorer *explorer);
bool explorer_filter_to_limits(Explorer *explorer);
void explorer_sort(Explorer *explorer, SortKey sort);
/* Pauses a running search, and resumes a paused or stopped one. */
void explorer_toggle_pause(Explorer *explorer);

/* The pattern under the cursor, or NULL. It lasts until the next call. */
Subject *explorer_selected(Explorer *explorer);
/* A typed pattern, which the caller releases. NULL after a message. */
Specimen *explorer_read_pattern(Explorer *explorer, const char *text);

bool explorer_is_marked(const Explorer *explorer, const char *text);
void explorer_toggle_mark(Explorer *explorer, Specimen *specimen);

/* The `lode mine` command that gives the rows. The caller frees it with g_free. */
char *explorer_command(const Explorer *explorer);

#endif
