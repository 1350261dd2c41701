#include "explain/diagram.h"

#include "draw/sheet.h"
#include "lode/match.h"
#include "model/text.h"

enum {
    /* More lines than this make a tangle, and take dot long. */
    MOST_LINES = 400
};

typedef struct {
    lode_graph *pattern;
    uint32_t support, best_extension;
} Entry;

/* The patterns up to one size. */
typedef struct {
    uint32_t most_edges;
    uint32_t count;
    Entry entries[MOST_DIAGRAM_NODES];
    bool overflowed, has_larger;
} Survey;

static lode_status note_pattern(void *context, G_GNUC_UNUSED unsigned worker, Visit *visit) {
    Survey *survey = context;
    const lode_graph *pattern = &visit->found->pattern;
    if (visit->node != 0 && survey->count == MOST_DIAGRAM_NODES) {
        survey->overflowed = true;
    } else if (visit->node != 0) {
        survey->entries[survey->count++] =
            (Entry){lode_graph_copy(pattern), visit->found->support, visit->best_extension};
    }
    bool stops =
        survey->overflowed || (visit->node != 0 && pattern->edge_count == survey->most_edges);
    for (Candidate *child = visit->children.items;
         child < visit->children.items + visit->children.count; child++) {
        survey->has_larger |= stops && child->fate == CANDIDATE_KEPT;
        child->node = stops ? LODE_NONE : 1;
    }
    return LODE_OK;
}

static void survey_clear(Survey *survey) {
    while (survey->count > 0) {
        lode_graph_free(survey->entries[--survey->count].pattern);
    }
}

/* Leaves out larger patterns by steering, not by a limit, which would change what is closed. */
static lode_status survey_take(const Teacher *teacher, uint32_t most_edges, lode_job *job,
                               Survey *survey) {
    lode_plan plan = teacher->plan;
    plan.keep = LODE_KEEP_ALL;
    plan.algorithm = LODE_AUTO;
    plan.filter = NULL;
    plan.min_edges = 0;
    *survey = (Survey){.most_edges = most_edges};
    Textbook textbook = {teacher->vertex_ranks, teacher->edge_ranks, NULL};
    SearchGuide guide = {.context = survey,
                         .wants_best_extension = true,
                         .visit = note_pattern,
                         .textbook = &textbook};
    return search_run(&plan, &(Sink){0}, &guide, job);
}

static FigureVertex box_of(const Teacher *teacher, const Entry *entry, Figure *figure) {
    bool closed = entry->best_extension < entry->support,
         maximal = entry->best_extension < teacher->plan.threshold;
    g_autoptr(GString) name = g_string_new("");
    write_pattern(name, &teacher->plan.space, entry->pattern);
    g_autofree char *caption = g_strdup_printf("support %u%s", entry->support,
                                               maximal  ? ", maximal"
                                               : closed ? ", closed"
                                                        : "");
    return (FigureVertex){.label = figure_text(figure, name->str),
                          .caption = figure_text(figure, caption),
                          .emphasis = maximal  ? EMPHASIS_NEW
                                      : closed ? EMPHASIS_MATCH
                                               : EMPHASIS_NONE};
}

/* NULL if there are too many lines. */
static Figure *figure_of_survey(const Teacher *teacher, const Survey *survey, lode_job *job) {
    Figure *figure = figure_new(survey->count, MOST_LINES);
    uint32_t lines = 0;
    figure->boxed = true;
    for (uint32_t small = 0; small < survey->count; small++) {
        const lode_graph *part = survey->entries[small].pattern;
        figure->vertices[small] = box_of(teacher, &survey->entries[small], figure);
        lode_matcher *matcher = lode_matcher_new(&teacher->plan.space, part, job);
        for (uint32_t large = 0; matcher && large < survey->count; large++) {
            const lode_graph *whole = survey->entries[large].pattern;
            if (whole->edge_count == part->edge_count + 1 && lode_matcher_holds(matcher, whole) &&
                lines++ < MOST_LINES) {
                figure->edges[lines - 1] = (FigureEdge){.from = small, .to = large};
            }
        }
        lode_matcher_free(matcher);
    }
    figure->edge_count = lines;
    if (lines > MOST_LINES) {
        g_clear_pointer(&figure, figure_free);
    }
    return figure;
}

/* Takes in one size more at a time, for as long as all of it fits. */
static lode_status grow_lattice(const Teacher *teacher, lode_job *job, Figure **figure) {
    g_autofree char *note = NULL;
    for (uint32_t edges = 0;; edges++) {
        Survey survey;
        lode_status status = survey_take(teacher, edges, job, &survey);
        bool fits = status == LODE_OK && (edges == 0 || !survey.overflowed);
        Figure *larger = fits ? figure_of_survey(teacher, &survey, job) : NULL;
        survey_clear(&survey);
        if (larger) {
            figure_free(*figure);
            *figure = larger;
        }
        TRY(status == LODE_OK ? job_poll(job) : status);
        if (*figure && (!larger || survey.overflowed)) {
            note = larger ? g_strdup_printf("only the first %d single vertices are drawn",
                                            MOST_DIAGRAM_NODES)
                          : g_strdup_printf("only the patterns of up to %s are drawn",
                                            text_count(edges - 1, "edge").text);
            (*figure)->note = figure_text(*figure, note);
            job_note(job, "%s; raise --support", note);
            return LODE_OK;
        }
        if (!survey.has_larger) {
            return LODE_OK;
        }
    }
}

lode_status diagram_lattice(const Teacher *teacher, lode_picture_format format, lode_job *job,
                            lode_picture *out) {
    Figure *figure = NULL;
    lode_status status = grow_lattice(teacher, job, &figure);
    if (status != LODE_OK) {
        figure_free(figure);
        return status;
    }
    g_autofree char *caption = g_strdup_printf("The patterns in at least %u of %s. Each stands "
                                               "under its parts. A maximal pattern is also closed.",
                                               teacher->plan.threshold,
                                               text_count(teacher->plan.population, "record").text);
    return sheet_of_one(figure, caption, format, job, out);
}
