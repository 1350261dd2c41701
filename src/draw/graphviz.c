#include "draw/graphviz.h"

#include <stdlib.h>

/* Made once and kept: it holds the loaded plug-ins and fonts. The lock guards it. */
static GVC_t *context;

#if defined(__has_feature)
#define SANITIZING __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define SANITIZING 1
#else
#define SANITIZING 0
#endif

#if SANITIZING
#include <sanitizer/lsan_interface.h>

/* Fontconfig keeps what it loads, and Graphviz's layouts leak a little each time. A graph that is
 * not closed is still reported, since libcgraph allocates it. */
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\nleak:libgvc\nleak:libgvplugin\n";
}

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif

#if defined(__has_feature)
#define FINDING_RACES __has_feature(thread_sanitizer)
#elif defined(__SANITIZE_THREAD__)
#define FINDING_RACES 1
#else
#define FINDING_RACES 0
#endif

#if FINDING_RACES
/* Pango loads fonts on threads of its own, under GLib's locks, which the sanitizer cannot see. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) {
    return "called_from_lib:libfontconfig.so\nrace:libfontconfig\nrace:libpango\n";
}
#endif

/* Older versions take `char *` where they mean `const char *`, hence the casts in this file. */

Agraph_t *graphviz_open(const char *name, bool directed) {
    /* Messages are kept from standard error, where they would spoil the screen. */
    agseterr(AGMAX);
    if (!context) {
        context = gvContext();
    }
    return agopen((char *)name, directed ? Agdirected : Agundirected, NULL);
}

Agnode_t *graphviz_node(Agraph_t *graph, const char *name_format, ...) {
    va_list arguments;
    va_start(arguments, name_format);
    g_autofree char *name = g_strdup_vprintf(name_format, arguments);
    va_end(arguments);
    return agnode(graph, name, 1);
}

void graphviz_default(Agraph_t *graph, int kind, const char *name, const char *value) {
    agattr(graph, kind, (char *)name, (char *)value);
}

void graphviz_set(void *object, const char *name, const char *value) {
    agsafeset(object, (char *)name, (char *)value, (char *)"");
}

void graphviz_append_numbers(GString *text, const double *numbers, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, "%.2f", numbers[i]);
        g_string_append(g_string_append(text, i > 0 ? "," : ""), number);
    }
}

void graphviz_set_numbers(void *object, const char *name, const double *numbers, unsigned count) {
    g_autoptr(GString) value = g_string_new("");
    graphviz_append_numbers(value, numbers, count);
    graphviz_set(object, name, value->str);
}

void graphviz_set_size(Agnode_t *node, Point points) {
    graphviz_set_numbers(node, "width", (double[]){points.x / GRAPHVIZ_POINTS_PER_INCH}, 1);
    graphviz_set_numbers(node, "height", (double[]){points.y / GRAPHVIZ_POINTS_PER_INCH}, 1);
}

void graphviz_set_text(void *object, const char *name, const char *text) {
    g_autoptr(GString) value = g_string_new(text);
    g_string_replace(value, "\\", "\\\\", 0);
    g_string_replace(value, "&", "&amp;", 0);
    g_string_replace(value, "\n", "\\n", 0);
    /* XML has no way to write these two. */
    g_string_replace(value, "\uFFFE", "\uFFFD", 0);
    g_string_replace(value, "\uFFFF", "\uFFFD", 0);
    graphviz_set(object, name, value->str);
}

bool graphviz_layout(Agraph_t *graph, const char *engine) {
    return gvLayout(context, graph, engine) == 0;
}

void graphviz_forget_layout(Agraph_t *graph) {
    gvFreeLayout(context, graph);
}

bool graphviz_render(Agraph_t *graph, const char *format, char **bytes, size_t *size) {
    *bytes = NULL;
    FILE *stream = open_memstream(bytes, size);
    if (!stream) {
        return false;
    }
    bool done = (format ? gvRender(context, graph, format, stream) : agwrite(graph, stream)) == 0;
    done = fclose(stream) == 0 && done && *size > 0;
    if (!done) {
        free(*bytes);
        *bytes = NULL;
    }
    return done;
}
