#include "cli/exit_status.h"

int exit_status(lode_status status) {
    static const int statuses[] = {
        [LODE_OK] = 0,          [LODE_BAD_INPUT] = 1,     [LODE_WRITE_FAILED] = 1,
        [LODE_BAD_QUERY] = 2,   [LODE_OUT_OF_MEMORY] = 3, [LODE_OUT_OF_TIME] = 3,
        [LODE_CANCELLED] = 130,
    };
    return statuses[status];
}
