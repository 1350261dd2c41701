#include "model/machine.h"

#include <glib.h>
#include <malloc.h>
#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define UNKNOWN SIZE_MAX
#define CGROUP_ROOT "/sys/fs/cgroup"

enum {
    /* Threads' stacks may take a quarter of the address space that is left. */
    ADDRESS_SPACE_FOR_A_THREAD = 16 << 20,
};

static char *read_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

/* The number that follows `key` in one of the kernel's files. */
static size_t read_number(const char *folder, const char *name, const char *key) {
    g_autofree char *text = read_file(folder, name);
    const char *found = text ? strstr(text, key) : NULL;
    if (!found) {
        return UNKNOWN;
    }
    char *end = NULL;
    size_t number = g_ascii_strtoull(found + strlen(key), &end, 10);
    if (end == found + strlen(key)) {
        return UNKNOWN;
    }
    return g_str_has_prefix(end, " kB") ? number << 10 : number;
}

/* The least that `measure` gives for this process's control group and the groups above it. */
static size_t least_in_groups(size_t (*measure)(const char *folder)) {
    g_autofree char *membership = read_file("/proc/self", "cgroup");
    const char *line = membership ? strstr(membership, "0::/") : NULL;
    const char *group = line ? line + strlen("0::") : "/";
    g_autofree char *folder =
        g_strdup_printf(CGROUP_ROOT "%.*s/", (int)strcspn(group, "\n"), group);
    size_t least = UNKNOWN;
    while (strlen(folder) > strlen(CGROUP_ROOT)) {
        *strrchr(folder, '/') = '\0';
        size_t amount = measure(folder);
        least = MIN(least, amount);
    }
    return least;
}

static size_t room_under(size_t limit, size_t used) {
    return limit == UNKNOWN || used == UNKNOWN ? limit : limit - MIN(limit, used);
}

/* The page cache counts as free, since the kernel gives it up. */
static size_t group_room(const char *folder) {
    size_t limit = read_number(folder, "memory.max", "");
    return limit == UNKNOWN ? limit
                            : room_under(limit, read_number(folder, "memory.stat", "anon "));
}

static size_t version_1_group_room(void) {
    const char *folder = CGROUP_ROOT "/memory";
    return room_under(read_number(folder, "memory.limit_in_bytes", ""),
                      read_number(folder, "memory.stat", "total_rss "));
}

static size_t group_cores(const char *folder) {
    size_t quota = read_number(folder, "cpu.max", "");
    size_t period = quota == UNKNOWN ? UNKNOWN : read_number(folder, "cpu.max", " ");
    return period == UNKNOWN || period == 0 ? UNKNOWN : (quota + period - 1) / period;
}

static size_t limit_room(int resource, const char *usage_key) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return UNKNOWN;
    }
    return room_under(limit.rlim_cur, read_number("/proc/self", "status", usage_key));
}

static size_t address_room(void) {
    size_t whole = limit_room(RLIMIT_AS, "VmSize:"), data = limit_room(RLIMIT_DATA, "VmData:");
    return MIN(whole, data);
}

unsigned machine_cores(void) {
    cpu_set_t allowed;
    size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? (size_t)CPU_COUNT(&allowed)
                       : (size_t)g_get_num_processors();
    size_t quota = least_in_groups(group_cores);
    size_t stacks = address_room() / ADDRESS_SPACE_FOR_A_THREAD;
    cores = MIN(cores, quota);
    return (unsigned)CLAMP(stacks, 1, MAX(cores, 1));
}

size_t machine_memory_budget(size_t wanted) {
    size_t group = least_in_groups(group_room), old_group = version_1_group_room();
    size_t addresses = address_room();
    group = MIN(group, old_group);
    size_t hard = MIN(group, addresses);
    if (wanted > 0) {
        return MIN(wanted, hard / 3 * 2);
    }
    size_t available = read_number("/proc", "meminfo", "MemAvailable:");
    if (available == UNKNOWN) {
        available = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    }
    return MIN(available, hard) / 2;
}

size_t machine_resident_bytes(void) {
    size_t resident = read_number("/proc/self", "status", "VmRSS:");
    return resident == UNKNOWN ? 0 : resident;
}

void machine_fit_allocator(void) {
    if (address_room() != UNKNOWN) {
        mallopt(M_ARENA_MAX, 1);
    }
}
