#include "draw/glyphs.h"

#include "model/text.h"

#include <string.h>
#include <uchar.h>

Brush brush_of(const FigureEdge *edge, bool ascii) {
    return (Brush){edge->stroke, edge->emphasis >= EMPHASIS_MATCH, ascii,
                   emphasis_ink(edge->emphasis, INK_EDGE)};
}

void brush_put(Brush brush, Canvas *canvas, Spot spot, uint32_t code) {
    canvas_put(canvas, spot.x, spot.y, code, brush.ink, brush.heavy);
}

uint32_t glyph_line(Brush brush, Heading heading) {
    static const char32_t *const light[STROKE_COUNT] = {U"─╲│╱", U"═╲║╱", U"≡≡≡≡", U"┄⋱┆⋰"};
    static const char32_t *const heavy[STROKE_COUNT] = {U"━╲┃╱", U"═╲║╱", U"≡≡≡≡", U"┅⋱┇⋰"};
    static const char32_t *const ascii[STROKE_COUNT] = {U"-\\|/", U"=\\|/", U"####", U".:::"};
    return (brush.ascii ? ascii : brush.heavy ? heavy : light)[brush.stroke][heading % 4];
}

bool glyph_line_is_paired(Brush brush, Heading heading) {
    return brush.stroke == STROKE_DOUBLE &&
           (heading % 2 == 1 || (brush.ascii && heading % 4 == SOUTH));
}

uint32_t glyph_arrow(Brush brush, Heading heading) {
    const char32_t *heads = brush.stroke == STROKE_DOTTED ? U"▷⇘▽⇙◁⇖△⇗" : U"►↘▼↙◄↖▲↗";
    return (brush.ascii ? U">vvv<^^^" : heads)[heading];
}

uint32_t glyph_joint(Brush brush, Arms arms) {
    /* By north, then south, then west, then east, each none, light or heavy. */
    static const char32_t joints[] = U" ╶╺╴─╼╸╾━╷╭┍╮┬┮┑┭┯╻┎┏┒┰┲┓┱┳"
                                     U"╵╰┕╯┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈"
                                     U"╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋";
    bool corner = !arms.east != !arms.west && !arms.north != !arms.south;
    if (brush.ascii) {
        return '+';
    }
    if (corner && brush.stroke == STROKE_DOUBLE) {
        return U"╔╗╚╝"[2 * !arms.south + !arms.east];
    }
    return joints[27 * arms.north + 9 * arms.south + 3 * arms.west + arms.east];
}

char *lettering_text(Lettering lettering, const char *text) {
    g_autofree char *folded = lettering.ascii ? g_str_to_ascii(text, "C") : NULL;
    text = folded ? folded : text;
    if (text_width(text) <= (size_t)lettering.longest) {
        return g_strdup(text);
    }
    return g_strdup_printf("%.*s%s", (int)text_fit(text, (size_t)lettering.longest - 1), text,
                           lettering.ascii ? "~" : "…");
}

Tag tag_new(const FigureVertex *vertex, Lettering lettering) {
    g_autofree char *text = lettering_text(lettering, vertex->label);
    if (vertex->waypoint) {
        return (Tag){g_steal_pointer(&text), g_strdup(""),
                     emphasis_ink(vertex->emphasis, INK_EDGE_LABEL), false};
    }
    bool invisible = text_width(text + strspn(text, " ")) == 0;
    const char *shown = !invisible ? text : lettering.ascii ? "*" : "●";
    int padding = MAX(lettering.narrowest - (int)text_width(shown), 0) / 2;
    const char *brackets = vertex->emphasis == EMPHASIS_MATCH     ? "[]"
                           : vertex->emphasis == EMPHASIS_NEW     ? "{}"
                           : lettering.parentheses || padding > 0 ? "()"
                                                                  : NULL;
    return (Tag){brackets ? g_strdup_printf("%c%*s%s%*s%c", brackets[0], padding, "", shown,
                                            padding, "", brackets[1])
                          : g_strdup(shown),
                 lettering_text(lettering, vertex->caption ? vertex->caption : ""),
                 emphasis_ink(vertex->emphasis, vertex->ink), vertex->emphasis != EMPHASIS_FADED};
}

void tag_free(Tag *tag) {
    g_free(tag->label);
    g_free(tag->caption);
}
