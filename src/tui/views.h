/* Each of these puts a view on top of the stack. */
#ifndef LODE_TUI_VIEWS_H
#define LODE_TUI_VIEWS_H

#include "tui/app.h"

void open_patterns(App *app);
void open_records(App *app, Specimen *specimen);
void open_neighbours(App *app, Specimen *specimen);
void open_files(App *app);
void open_steps(App *app);
/* Enter goes to the pattern `chosen`, which may be NULL; with `at_once`, the view opens there. */
void open_steps_at(App *app, const char *chosen, bool at_once);
/* With no specimen, it asks for a pattern. */
void open_why(App *app, const Specimen *specimen);
/* Limits, variants and read options. */
void open_form(App *app);
/* The read options alone, for the file that failed to load. */
void open_retry_form(App *app);

/* The sections of these KeyGroups come first. */
void open_help(App *app, unsigned groups);
void open_info(App *app);

void open_support_prompt(App *app);
void open_filter_prompt(App *app);
void open_pattern_prompt(App *app);
/* `current` may be NULL. */
void open_export_prompt(App *app, Specimen *current, bool all_rows);

void open_sort_menu(App *app);
/* Where the data has no classes, it first asks where they are. */
void open_focus_menu(App *app);

#endif
