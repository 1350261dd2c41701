/* What this process may use of the machine. */
#ifndef LODE_MODEL_MACHINE_H
#define LODE_MODEL_MACHINE_H

#include <stddef.h>

unsigned machine_cores(void);

/* `wanted` bytes, or half of the available memory if that is 0. */
size_t machine_memory_budget(size_t wanted);

#endif
