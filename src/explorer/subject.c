#include "explorer/subject.h"

Specimen *specimen_new(Binding *binding, const lode_graph *pattern, const char *text) {
    Specimen *specimen = g_new0(Specimen, 1);
    specimen->binding = binding_hold(binding);
    specimen->pattern = lode_graph_copy(pattern);
    specimen->text = g_strdup(text);
    return specimen;
}

Specimen *specimen_hold(Specimen *specimen) {
    references_add(&specimen->references);
    return specimen;
}

void specimen_release(Specimen *specimen) {
    if (specimen && references_drop(&specimen->references)) {
        binding_release(specimen->binding);
        lode_graph_free(specimen->pattern);
        g_free(specimen->text);
        g_free(specimen);
    }
}

static void release_item(gpointer specimen) {
    specimen_release(specimen);
}

GPtrArray *specimen_list_new(void) {
    return g_ptr_array_new_with_free_func(release_item);
}

/* The work of any of a subject's tasks. */
typedef struct {
    Specimen *specimen;
    bool ascii;
    Drawing *drawing;
    Census census;
    GPtrArray *sightings;
} Study;

static Study *study_new(Specimen *specimen) {
    Study *study = g_new0(Study, 1);
    study->specimen = specimen_hold(specimen);
    return study;
}

static void free_sighting(gpointer sighting) {
    if (sighting) {
        g_free(((Sighting *)sighting)->first_match);
        g_free(sighting);
    }
}

static void free_study(void *work) {
    Study *study = work;
    specimen_release(study->specimen);
    g_clear_pointer(&study->drawing, drawing_free);
    census_free(&study->census);
    g_clear_pointer(&study->sightings, g_ptr_array_unref);
    g_free(study);
}

static bool succeeded(Subject *subject, const TaskEnd *end) {
    if (end->status != LODE_OK && !subject->problem) {
        subject->problem = g_strdup(end->message);
    }
    return end->status == LODE_OK;
}

static lode_status draw(void *work, lode_job *job) {
    Study *study = work;
    const Specimen *specimen = study->specimen;
    Figure *figure = figure_of_pattern(&specimen->binding->plan->space, specimen->pattern);
    study->drawing = drawing_new(figure, study->ascii, job);
    figure_free(figure);
    return job_poll(job);
}

static void take_drawing(void *owner, void *work, const TaskEnd *end) {
    Subject *subject = owner;
    if (succeeded(subject, end)) {
        subject->drawing = g_steal_pointer(&((Study *)work)->drawing);
    }
}

static lode_status count(void *work, lode_job *job) {
    Study *study = work;
    const Specimen *specimen = study->specimen;
    return census_take(specimen->binding->plan, specimen->pattern, NULL, job, &study->census);
}

static void take_holders(void *owner, void *work, const TaskEnd *end) {
    Subject *subject = owner;
    Study *study = work;
    if (succeeded(subject, end)) {
        subject->census = study->census;
        subject->counted = true;
        study->census = (Census){0};
    }
}

typedef struct {
    Sighting *sighting;
    size_t match_bytes;
} MatchCounter;

static bool count_match(void *context, const lode_match *match) {
    const MatchCounter *counter = context;
    if (counter->sighting->match_count++ == 0) {
        counter->sighting->first_match = g_memdup2(match->vertices, counter->match_bytes);
    }
    return counter->sighting->match_count < MOST_MATCHES;
}

static lode_status sight(void *work, lode_job *job) {
    Study *study = work;
    const lode_space *space = &study->specimen->binding->plan->space;
    const lode_graph *pattern = study->specimen->pattern;
    lode_matcher *matcher = lode_matcher_new(space, pattern, job);
    for (unsigned i = 0; matcher && i < study->sightings->len; i++) {
        MatchCounter counter = {study->sightings->pdata[i],
                                pattern->vertex_count * sizeof(uint32_t)};
        lode_graph record = lode_record(space->data, counter.sighting->record);
        lode_matcher_each(matcher, &record, count_match, &counter);
    }
    lode_matcher_free(matcher);
    return job_poll(job);
}

static void take_sightings(void *owner, void *work, const TaskEnd *end) {
    Subject *subject = owner;
    GPtrArray *sightings = ((Study *)work)->sightings;
    for (unsigned i = 0; i < sightings->len && succeeded(subject, end); i++) {
        Sighting *sighting = g_steal_pointer(&sightings->pdata[i]);
        g_hash_table_replace(subject->sightings, &sighting->record, sighting);
    }
}

Subject *subject_new(Tasks *tasks, Specimen *specimen, bool ascii) {
    static const TaskType drawing = {draw, take_drawing, free_study};
    static const TaskType counting = {count, take_holders, free_study};
    Subject *subject = g_new0(Subject, 1);
    subject->specimen = specimen;
    subject->tasks = tasks;
    subject->sightings = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, free_sighting);
    Study *study = study_new(specimen);
    study->ascii = ascii;
    task_start(tasks, &subject->drawing_task, &drawing, subject, study);
    task_start(tasks, &subject->counting_task, &counting, subject, study_new(specimen));
    return subject;
}

void subject_free(Subject *subject) {
    if (!subject) {
        return;
    }
    task_cancel(&subject->drawing_task);
    task_cancel(&subject->counting_task);
    task_cancel(&subject->sighting_task);
    specimen_release(subject->specimen);
    g_clear_pointer(&subject->drawing, drawing_free);
    census_free(&subject->census);
    g_hash_table_destroy(subject->sightings);
    g_free(subject->problem);
    g_free(subject);
}

const Sighting *subject_sighting(const Subject *subject, uint32_t record) {
    return g_hash_table_lookup(subject->sightings, &record);
}

void subject_want_sightings(Subject *subject, const uint32_t *records, size_t count) {
    static const TaskType sighting = {sight, take_sightings, free_study};
    if (subject->sighting_task || subject->problem) {
        return;
    }
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(free_sighting);
    for (size_t i = 0; i < count; i++) {
        if (!subject_sighting(subject, records[i])) {
            g_ptr_array_add(wanted, g_memdup2(&(Sighting){.record = records[i]}, sizeof(Sighting)));
        }
    }
    if (wanted->len > 0) {
        Study *study = study_new(subject->specimen);
        study->sightings = g_steal_pointer(&wanted);
        task_start(subject->tasks, &subject->sighting_task, &sighting, subject, study);
    }
}

GArray *subject_records(const Subject *subject, uint32_t class_index, size_t most) {
    const lode_plan *plan = subject->specimen->binding->plan;
    const Numbers *holders = &subject->census.records;
    uint32_t first = class_index != LODE_NONE ? class_index : plan->focus;
    GArray *records = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (int pass = 0; pass < (class_index == LODE_NONE ? 2 : 1); pass++) {
        for (size_t i = 0; i < holders->count && records->len < most; i++) {
            uint32_t record = holders->items[i];
            bool leads = first == LODE_NONE || plan->space.data->classes[record] == first;
            if (leads == (pass == 0)) {
                g_array_append_val(records, record);
            }
        }
    }
    return records;
}
