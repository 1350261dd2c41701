#include "model/machine.h"

#include <sched.h>
#include <unistd.h>

unsigned machine_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

size_t machine_memory_budget(size_t wanted) {
    return wanted ? wanted : (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 2;
}
