#include "model/threshold.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* The ceiling of `population` times the number whose last `decimals` digits follow the point, by
 * long multiplication. It saturates, since only whether it passes the population matters then. */
static uint64_t scale(const char *digits, size_t decimals, uint32_t population) {
    size_t length = strlen(digits);
    uint64_t carry = 0;
    bool inexact = false;
    for (size_t place = 0; place < decimals; place++) {
        if (length > 0) {
            carry += (uint64_t)(digits[--length] - '0') * population;
        }
        inexact |= carry % 10 != 0;
        carry /= 10;
    }
    uint64_t whole = 0;
    for (size_t i = 0; i < length; i++) {
        whole = MIN(whole * 10 + (uint64_t)(digits[i] - '0'), UINT32_MAX - 1);
    }
    return whole * population + carry + inexact;
}

const char *threshold_parse(const char *text, uint32_t population, uint32_t *records) {
    text += strspn(text, " ");
    size_t whole = strspn(text, G_CSET_DIGITS);
    bool has_point = text[whole] == '.';
    const char *fraction = text + whole + has_point;
    size_t decimals = strspn(fraction, G_CSET_DIGITS);
    const char *rest = fraction + decimals + strspn(fraction + decimals, " ");
    bool is_percent = *rest == '%';
    rest += is_percent;
    if (whole + decimals == 0 || rest[strspn(rest, " ")] != '\0') {
        return "give a number of records (21), a percentage (5%) or a fraction (0.05)";
    }
    g_autofree char *digits =
        g_strdup_printf("%.*s%.*s", (int)whole, text, (int)decimals, fraction);
    decimals += is_percent ? 2 : 0;
    uint64_t rounded_up = scale(digits, decimals, 1);
    if (rounded_up == 0) {
        return "it must be above zero; 1 gives every pattern that occurs";
    }
    if (!has_point && !is_percent) {
        *records = (uint32_t)rounded_up;
        return NULL;
    }
    if (rounded_up > 1) {
        return is_percent ? "a percentage is at most 100%"
                          : "a number with a point is a fraction, at most 1.0; write records "
                            "without one, or add %";
    }
    *records = (uint32_t)MAX(scale(digits, decimals, population), 1);
    return NULL;
}
