/* A question in the bottom line, with history, completion, and a drawer of advice above it. */
#ifndef LODE_TUI_PROMPT_H
#define LODE_TUI_PROMPT_H

#include "tui/app.h"
#include "tui/editor.h"

typedef struct Prompt Prompt;

/* Only `label` and `submit` are needed. */
typedef struct {
    const char *label;
    const char *title; /* of the drawer */
    /* `text` has no spaces at its ends. False keeps the prompt open, under the explorer's message.
     */
    bool (*submit)(Prompt *prompt, App *app, const char *text);
    /* Fills the drawer, by prompt_advise. */
    void (*advise)(Prompt *prompt, App *app);
    /* What may replace the text from `*start` up to `cursor`; freed with g_strfreev. */
    char **(*complete)(App *app, const char *text, size_t cursor, size_t *start);
    /* Sees each key first. True if it has used it. */
    bool (*type)(Prompt *prompt, App *app, Key key);
    void (*clear)(Prompt *prompt);
} PromptType;

struct Prompt {
    View view;
    const PromptType *type;
    Editor editor;
    const char *placeholder; /* shown faintly while there is no text; may be NULL */
    unsigned recalled;       /* how far back in the history the text is from */
    char *draft;             /* the text before that */
    char **completions;      /* after Tab, or NULL */
    size_t completion_start;
    unsigned next_completion;
    GArray *advice;
};

/* `size` is that of a struct that begins with a Prompt. */
void *prompt_open(App *app, const PromptType *type, size_t size, const char *text);

/* Adds a line to the drawer: a term, which may be NULL, and what is to be said of it. */
void prompt_advise(Prompt *prompt, const char *term, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* For a PromptType's `complete`. */
char **prompt_complete_path(App *app, const char *text, size_t cursor, size_t *start);

#endif
