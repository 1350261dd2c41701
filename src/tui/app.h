/* The interface is a stack of views over one explorer. A view is a table of operations.
 *
 * To add one: write a struct that begins with a View, and its ViewType; give it a function in
 * views.h that calls app_push; and put its keys, and the key that opens it, in the table in keys.c.
 * Slow work goes through task_start on app->explorer->tasks, whose end brings a repaint. */
#ifndef LODE_TUI_APP_H
#define LODE_TUI_APP_H

#include "explorer/explorer.h"
#include "tui/keys.h"
#include "tui/paint.h"

typedef struct App App;
typedef struct View View;

/* Only `paint` is needed. */
typedef struct {
    unsigned keys; /* KeyGroups, besides KEYS_ANYWHERE */
    bool overlay;  /* the view under it is painted first */
    /* `body` lies between the heading and the status line. */
    void (*paint)(View *view, App *app, Rect body);
    /* In place of the hints from the key table. */
    void (*paint_bottom)(View *view, App *app, Rect line);
    /* Sees each key before the table does. True if it has used it. */
    bool (*type)(View *view, App *app, Key key);
    /* False leaves the action to the app, which knows those of KEYS_ANYWHERE and KEYS_SUBJECT. */
    bool (*act)(View *view, App *app, Action action);
    /* False makes the wheel move up and down. */
    bool (*point)(View *view, App *app, Input mouse);
    /* What KEYS_SUBJECT works on; it may give NULL. */
    Subject *(*subject)(View *view, App *app);
    /* Releases what the view holds, but not the view itself. */
    void (*clear)(View *view);
} ViewType;

struct View {
    const ViewType *type;
};

struct App {
    Explorer *explorer;
    GPtrArray *views;      /* the list of patterns is the first */
    GPtrArray *closed;     /* freed once the call that closed them is over */
    GArray *buttons;       /* of the last frame */
    GHashTable *histories; /* by PromptType */
    char *folder;          /* where the file picker was */
    Source *source;        /* the data that the views are of */
    bool offers_focus;     /* once the data has been read again with classes */
    bool unfinished;       /* the last frame left something out, and another is due at once */
    bool awaits_drawing;   /* the last frame had a pane that was still empty */
    bool cramped;          /* the last frame had no room for the views, which then get no keys */
    bool quits_after_export;
    bool quitting;
};

/* Adds a zeroed view of `size` bytes to the top, and returns it. */
void *app_push(App *app, const ViewType *type, size_t size);
/* Takes a view off the stack. It stays valid until the current key has been dealt with. */
void app_close(App *app, View *view);

/* Does what the key for this action would do. */
void app_act(App *app, Action action);
/* In this frame, a click there is that action. */
void app_button(App *app, Rect rect, Action action);

/* For the main loop. */
void app_init(App *app, Explorer *explorer);
void app_clear(App *app);
void app_handle(App *app, Input input);
/* Takes in the background's news. */
void app_update(App *app);
void app_paint(App *app, Rect screen);

#endif
