#include "explorer/neighbourhood.h"

enum {
    MOST_LARGER = 100
};

static lode_status survey(void *work, lode_job *job) {
    Neighbourhood *found = work;
    const lode_plan *plan = found->centre->binding->plan;
    const lode_graph *pattern = found->centre->pattern;
    TRY(census_take(plan, pattern, NULL, job, &found->census));
    TRY(neighbours_smaller(plan, pattern, job, &found->smaller));
    return neighbours_larger(plan, pattern, &found->census.records, MOST_LARGER, job,
                             &found->larger);
}

static void take_survey(void *owner, void *work, const TaskEnd *end) {
    Neighbourhood *neighbourhood = owner, *found = work;
    if (end->status != LODE_OK) {
        neighbourhood->problem = g_strdup(end->message);
        return;
    }
    Neighbourhood empty = *neighbourhood;
    *neighbourhood = *found;
    *found = empty;
    neighbourhood->ready = true;
}

static void free_survey(void *work) {
    neighbourhood_clear(work);
    g_free(work);
}

void neighbourhood_find(Neighbourhood *neighbourhood, Tasks *tasks, Specimen *centre) {
    static const TaskType type = {survey, take_survey, free_survey};
    Neighbourhood *work = g_new0(Neighbourhood, 1);
    work->centre = specimen_hold(centre);
    neighbourhood_clear(neighbourhood);
    neighbourhood->centre = specimen_hold(work->centre);
    task_start(tasks, &neighbourhood->task, &type, neighbourhood, work);
}

void neighbourhood_clear(Neighbourhood *neighbourhood) {
    task_cancel(&neighbourhood->task);
    specimen_release(neighbourhood->centre);
    g_free(neighbourhood->problem);
    census_free(&neighbourhood->census);
    neighbours_free(&neighbourhood->smaller);
    neighbours_free(&neighbourhood->larger);
    *neighbourhood = (Neighbourhood){0};
}

size_t neighbourhood_size(const Neighbourhood *neighbourhood) {
    return neighbourhood->smaller.list.count + neighbourhood->ready +
           neighbourhood->larger.list.count;
}

lode_found neighbourhood_row(const Neighbourhood *neighbourhood, size_t row, const char **text) {
    size_t middle = neighbourhood->smaller.list.count;
    if (row == middle) {
        *text = neighbourhood->centre->text;
        return neighbourhood->census.found;
    }
    const Neighbour *neighbour = row < middle ? &neighbourhood->smaller.list.items[row]
                                              : &neighbourhood->larger.list.items[row - middle - 1];
    *text = neighbour->text;
    return (lode_found){*neighbour->pattern, neighbour->support,
                        .class_supports = neighbour->class_supports};
}
