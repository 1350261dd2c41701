#include "match/assignment.h"

#include <string.h>

typedef struct Claimant {
    uint32_t held;         /* its choice */
    uint32_t seen, rival;  /* the latest search to reach it, and from whom */
    uint32_t next_in_line; /* that search's queue */
} Claimant;

void assignment_begin(Assignment *assignment, size_t claimants, uint32_t range) {
    lode_job *job = assignment->job;
    Numbers *owners = &assignment->owners;
    assignment->choices.count = assignment->starts.count = 0;
    assignment->enough = claimants;
    assignment->failed = !VECTOR_PUSH(job, &assignment->starts, 0) ||
                         !VECTOR_RESERVE(job, &assignment->claimants, claimants) ||
                         !VECTOR_RESERVE(job, owners, range);
    if (!assignment->failed && owners->count < range) {
        memset(owners->items + owners->count, 0, (range - owners->count) * sizeof(uint32_t));
        owners->count = range;
    }
}

static size_t offered(const Assignment *assignment) {
    return assignment->choices.count - assignment->starts.items[assignment->starts.count - 1];
}

bool assignment_offer(Assignment *assignment, uint32_t choice) {
    assignment->failed |= !VECTOR_PUSH(assignment->job, &assignment->choices, choice);
    /* With as many choices as there are claimants, one is always left over. */
    return !assignment->failed && offered(assignment) < assignment->enough;
}

bool assignment_next(Assignment *assignment) {
    assignment->failed =
        assignment->failed || offered(assignment) == 0 ||
        !VECTOR_PUSH(assignment->job, &assignment->starts, (uint32_t)assignment->choices.count);
    return !assignment->failed;
}

/* `claimant` takes a free choice, and each rival on the way back takes what that releases. */
static void hand_over(Assignment *assignment, uint32_t claimant, uint32_t choice) {
    for (; claimant != LODE_NONE; claimant = assignment->claimants.items[claimant].rival) {
        uint32_t released = assignment->claimants.items[claimant].held;
        assignment->claimants.items[claimant].held = choice;
        assignment->owners.items[choice] = claimant + 1;
        choice = released;
    }
}

/* Breadth-first search for an augmenting path. */
static bool seat(Assignment *assignment, uint32_t newcomer) {
    Claimant *claimants = assignment->claimants.items;
    const uint32_t *starts = assignment->starts.items;
    claimants[newcomer] = (Claimant){LODE_NONE, newcomer, LODE_NONE, LODE_NONE};
    for (uint32_t c = newcomer, last = c; c != LODE_NONE; c = claimants[c].next_in_line) {
        for (uint32_t i = starts[c]; i < starts[c + 1]; i++) {
            uint32_t choice = assignment->choices.items[i];
            if (assignment->owners.items[choice] == 0) {
                hand_over(assignment, c, choice);
                return true;
            }
            uint32_t owner = assignment->owners.items[choice] - 1;
            if (claimants[owner].seen != newcomer) {
                claimants[owner] = (Claimant){choice, newcomer, c, LODE_NONE};
                last = claimants[last].next_in_line = owner;
            }
        }
    }
    return false;
}

bool assignment_exists(Assignment *assignment) {
    if (assignment->failed) {
        return false;
    }
    uint32_t count = (uint32_t)assignment->starts.count - 1, seated = 0;
    while (seated < count && seat(assignment, seated)) {
        seated++;
    }
    for (uint32_t c = 0; c < seated; c++) {
        assignment->owners.items[assignment->claimants.items[c].held] = 0;
    }
    return seated == count;
}

void assignment_free(Assignment *assignment) {
    VECTOR_FREE(assignment->job, &assignment->choices);
    VECTOR_FREE(assignment->job, &assignment->starts);
    VECTOR_FREE(assignment->job, &assignment->claimants);
    VECTOR_FREE(assignment->job, &assignment->owners);
}
