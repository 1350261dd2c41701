/* A small list of choices, in a box over the view. */
#ifndef LODE_TUI_MENU_H
#define LODE_TUI_MENU_H

#include "tui/app.h"

typedef struct Menu Menu;

/* `choose` gets the value of the chosen item, after the menu has closed. */
Menu *menu_open(App *app, const char *title, void (*choose)(App *app, uint32_t value));

/* Copies the texts. The cursor starts on the item that is `current`. */
void menu_add(Menu *menu, uint32_t value, const char *label, const char *detail, bool current);

#endif
