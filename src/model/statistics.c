#include "model/statistics.h"

#include <glib.h>
#include <math.h>

Contrast contrast_of(const lode_plan *plan, const uint32_t *class_supports) {
    const lode_dataset *data = plan->space.data;
    const uint32_t *sizes = data->class_sizes;
    uint32_t commonest = 0, support = 0, size = 0;
    if (data->class_names.count == 0) {
        return (Contrast){0};
    }
    for (uint32_t c = 0; c < data->class_names.count; c++) {
        support += class_supports[c];
        size += sizes[c];
        if (share_of(class_supports[c], sizes[c]) >
            share_of(class_supports[commonest], sizes[commonest])) {
            commonest = c;
        }
    }
    uint32_t target = plan->focus != LODE_NONE ? plan->focus : commonest;
    return (Contrast){target, class_supports[target], sizes[target],
                      support - class_supports[target], size - sizes[target]};
}

double contrast_enrichment(const Contrast *contrast) {
    /* One division of exact products, so that equal ratios sort as ties. */
    double expected = (double)(contrast->support + contrast->other_support) * contrast->size;
    double observed = (double)contrast->support * (contrast->size + contrast->other_size);
    return expected > 0 ? observed / expected : 0;
}

/* The hypergeometric distribution of k, the number of the holders that fall in the class. */
typedef struct {
    int64_t size, other_size, holders;
} Margins;

static double log_factorial(int64_t n) {
    int sign = 0;
    return lgamma_r((double)n + 1, &sign);
}

/* The logarithm of k's probability, but for a term that does not depend on k. */
static double log_weight(const Margins *m, int64_t k) {
    return -(log_factorial(k) + log_factorial(m->size - k) + log_factorial(m->holders - k) +
             log_factorial(m->other_size - m->holders + k));
}

/* The probability of k or more, over that of k. The terms fall, since k is at or past the mode. */
static double upper_tail(const Margins *m, int64_t k) {
    double sum = 0;
    for (double term = 1; term > sum * 1e-12; k++) {
        sum += term;
        term *= (double)(m->size - k) * (double)(m->holders - k) /
                ((double)(k + 1) * (double)(m->other_size - m->holders + k + 1));
    }
    return sum;
}

static int64_t mode_of(const Margins *m) {
    return (int64_t)((uint64_t)(m->size + 1) * (uint64_t)(m->holders + 1) /
                     (uint64_t)(m->size + m->other_size + 2));
}

/* The summed weight of the outcomes from the mode up that are no likelier than the observed one,
 * in units of that one. The margin keeps equally likely outcomes in, in spite of rounding. */
static double unlikely_mass(const Margins *m, double observed) {
    int64_t low = mode_of(m), last = MIN(m->size, m->holders), high = last + 1;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (log_weight(m, middle) <= observed + 1e-7) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low > last ? 0 : exp(log_weight(m, low) - observed) * upper_tail(m, low);
}

double contrast_log10_p(const Contrast *contrast) {
    int64_t holders = (int64_t)contrast->support + contrast->other_support;
    Margins m = {contrast->size, contrast->other_size, holders};
    Margins mirrored = {m.other_size, m.size, holders};
    int64_t records = m.size + m.other_size;
    double observed = log_weight(&m, contrast->support);
    if (log_weight(&m, mode_of(&m)) <= observed + 1e-7) {
        return 0;
    }
    double constant = log_factorial(m.size) + log_factorial(m.other_size) + log_factorial(holders) +
                      log_factorial(records - holders) - log_factorial(records);
    double mass = unlikely_mass(&m, observed) + unlikely_mass(&mirrored, observed);
    return fmin(0, (constant + observed + log(mass)) / G_LN10);
}

PValueText p_value_text(double log10_p) {
    PValueText out;
    if (log10_p >= -3) {
        g_ascii_formatd(out.text, sizeof out.text, "%.3g", pow(10, log10_p));
        return out;
    }
    int exponent = (int)floor(log10_p);
    int digits = (int)lround(100 * pow(10, log10_p - exponent));
    if (digits == 1000) {
        digits = 100;
        exponent++;
    }
    g_snprintf(out.text, sizeof out.text, "%d.%02de%d", digits / 100, digits % 100, exponent);
    return out;
}
