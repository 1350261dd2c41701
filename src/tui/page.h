/* A view of text to read and scroll: headings, paragraphs, and terms with their explanations. */
#ifndef LODE_TUI_PAGE_H
#define LODE_TUI_PAGE_H

#include "tui/app.h"

typedef struct Page Page;

/* `title` is a constant. The other texts are copied. */
Page *page_open(App *app, const char *title);
void page_heading(Page *page, const char *text);
/* Keys with a word each; those that follow one another share lines. */
void page_add_hint(Page *page, const char *keys, const char *word);
/* `term` may be NULL. */
void page_add(Page *page, const char *term, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
