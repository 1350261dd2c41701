/* Fuzzes the reader that the variable PARSER names, or without it all of them, by content. */
#include "support/soundness.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *fault = fault_in_loading(bytes, size, g_getenv("PARSER"), size);
    if (fault) {
        g_error("%s", fault);
    }
    return 0;
}
