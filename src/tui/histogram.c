#include "tui/histogram.h"

#include "model/statistics.h"
#include "tui/columns.h"

#include <math.h>

enum {
    EIGHTHS = 8
};

static double span(const Histogram *histogram) {
    return log((double)histogram->highest / histogram->lowest);
}

uint32_t histogram_threshold_at(const Histogram *histogram, int x) {
    int last = MAX(histogram->area.width - 1, 1);
    double along = (double)CLAMP(x - histogram->area.x, 0, last) / last;
    return (uint32_t)lround(histogram->highest * exp(-along * span(histogram)));
}

static int column_of(const Histogram *histogram, uint32_t threshold) {
    double along = log((double)histogram->highest / threshold) / fmax(span(histogram), 1e-9);
    return (int)lround(CLAMP(along, 0, 1) * (histogram->area.width - 1));
}

/* The right end moves in large steps, so that + and - move the mark and not the bars. */
static void choose_axis(Histogram *histogram, uint32_t population, uint32_t threshold) {
    histogram->highest = histogram->lowest = MAX(population, 1);
    while (histogram->lowest > 1 && histogram->lowest > threshold / 3 * 2) {
        histogram->lowest = MAX(histogram->lowest / 3, 1);
    }
}

static void paint_bar(Rect bars, int column, double height, Style style, bool exact) {
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int eighths = (int)ceil(height * bars.height * EIGHTHS);
    for (int row = 0; row < bars.height; row++, eighths -= EIGHTHS) {
        Pen pen = pen_at((Rect){bars.x + column, bars.y, 1, bars.height}, bars.height - 1 - row);
        if (exact) {
            pen_write(&pen, style, blocks[CLAMP(eighths, 0, EIGHTHS)]);
        } else if (eighths > 0 || row == 0) {
            pen_write(&pen, eighths > 0 ? style : STYLE_FAINT, eighths > 0 ? "▒" : "░");
        }
    }
}

/* The marked column stands for the threshold itself. */
static uint32_t column_threshold(const Histogram *histogram, int column, uint32_t threshold) {
    return column == column_of(histogram, threshold)
               ? threshold
               : histogram_threshold_at(histogram, histogram->area.x + column);
}

static uint32_t count_at(const Listing *listing, uint32_t threshold) {
    return threshold >= listing->count_floor && threshold <= listing->population
               ? listing->counts[threshold]
               : 0;
}

/* Where the count is not known, a shaded bar shows how many have been found so far. */
static void paint_bars(const Histogram *histogram, const Result *result, uint32_t threshold) {
    const Listing *listing = &result->listing;
    Rect bars = histogram->area;
    bars.height--;
    uint32_t most = 1;
    for (int column = 0; column < bars.width; column++) {
        uint32_t count = count_at(listing, column_threshold(histogram, column, threshold));
        most = MAX(most, count);
    }
    for (int column = 0; column < bars.width; column++) {
        uint32_t at = column_threshold(histogram, column, threshold);
        paint_bar(bars, column, log1p(count_at(listing, at)) / log1p(most),
                  at >= threshold ? STYLE_ACCENT : STYLE_YELLOW,
                  at >= MAX(result->complete_to, listing->count_floor));
    }
}

static void paint_axis(const Histogram *histogram, uint32_t threshold) {
    Rect area = histogram->area;
    int mark = area.x + column_of(histogram, threshold);
    ShortText value = text_thousands(threshold), highest = text_thousands(histogram->highest);
    int width = paint_width(value.text) + 1;
    bool on_right = mark + width <= area.x + area.width;
    Pen left = pen_at(area, area.height - 1), middle = left, right = left;
    middle.x = on_right ? mark : mark + 1 - width;
    if (left.x + paint_width(highest.text) < middle.x) {
        pen_write(&left, STYLE_FAINT, highest.text);
    }
    pen_printf(&middle, STYLE_KEY, on_right ? "▲%s" : "%s▲", value.text);
    right.x = middle.x + 1;
    pen_write_last(&right, STYLE_FAINT, text_thousands(histogram->lowest).text);
}

/* What one more press of - would give, if that is known. The caller frees it. */
static char *next_step_text(const Result *result, uint32_t threshold) {
    const Listing *listing = &result->listing;
    uint32_t next = threshold_below(threshold);
    if (next == threshold || next < listing->count_floor || next > listing->population ||
        (next < result->complete_to && result->plan.keep == LODE_KEEP_MAXIMAL)) {
        return NULL;
    }
    return g_strdup_printf("%s gives %s%s", text_thousands(next).text,
                           text_thousands(listing->counts[next]).text,
                           next < result->complete_to ? "+" : "");
}

void histogram_paint(Histogram *histogram, const Explorer *explorer, Rect frame, bool focused) {
    const Result *result = explorer->rows.result;
    uint32_t threshold = explorer_threshold(explorer);
    histogram->area = rect_inset(frame, 2, 1);
    if (!histogram->held) {
        choose_axis(histogram, explorer->binding->plan->population, threshold);
    }
    bool current = result && binding_same_space(result->question.binding, explorer->binding);
    g_autofree char *next = current ? next_step_text(result, threshold) : NULL;
    paint_title(frame, "Patterns by support", next, focused);
    if (current) {
        paint_bars(histogram, result, threshold);
    }
    paint_axis(histogram, threshold);
}
