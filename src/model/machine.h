/* What this process may use of the machine. */
#ifndef LODE_MODEL_MACHINE_H
#define LODE_MODEL_MACHINE_H

#include <stddef.h>

/* Those that it may run on, or fewer under a container's quota or a tight `ulimit -v`. */
unsigned machine_cores(void);

/* `wanted` bytes, or half of the available memory if that is 0. Never more than fits under the
 * limits of the container and of `ulimit`, where going over means being killed or refused. */
size_t machine_memory_budget(size_t wanted);

size_t machine_resident_bytes(void);

/* For a program to call before it starts threads. Under `ulimit -v`, it stops malloc from
 * reserving 64 MB of address space for each one. */
void machine_fit_allocator(void);

#endif
