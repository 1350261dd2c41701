/* The prompt for --where: examples while it is incomplete, and then each condition's class. */
#include "tui/prompt.h"

#include "model/text.h"
#include "tui/views.h"

#include <string.h>

enum {
    MOST_CONDITIONS_SHOWN = 6
};

typedef struct {
    Prompt prompt;
    Binding *binding;
    char *parsed_text;
    Filter *parsed;         /* of that text, or NULL if it has a mistake */
    bool offered_direction; /* the last key was an Enter that failed for want of it */
} FilterPrompt;

/* As a string of the filter's language. The caller frees it. */
static char *quoted(const char *text) {
    GString *string = g_string_new(text);
    g_string_replace(string, "\\", "\\\\", 0);
    g_string_replace(string, "\"", "\\\"", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(string, '"'), '"'), FALSE);
}

/* The first label of the current pattern or of the data, to make the examples real. */
static const char *example_label(Explorer *explorer) {
    const lode_names *labels = &explorer->binding->plan->space.data->vertex_labels;
    const Subject *subject = explorer_selected(explorer);
    bool usable = subject && binding_same_space(subject->specimen->binding, explorer->binding);
    return labels->texts[usable ? subject->specimen->pattern->labels[0] : labels->count - 1];
}

static void advise_terms(Prompt *prompt, Explorer *explorer) {
    const lode_space *space = &explorer->binding->plan->space;
    const lode_dataset *data = space->data;
    g_autofree char *label = quoted(example_label(explorer));
    g_autofree char *count = g_strdup_printf("count(%s) >= 2", label);
    g_autofree char *root = g_strdup_printf("root = %s", label);
    if (data->trees) {
        prompt_advise(prompt, "vertices >= 5", "also edges, depth, leaves, max_degree");
        prompt_advise(prompt, root, "the label at the top");
    } else {
        prompt_advise(prompt, "edges >= 5", "also vertices, cycles, max_degree, density");
    }
    if (!data->trees && (space->directed || !data->molecules)) {
        prompt_advise(prompt, "has_directed_cycle", "a path leads back to where it began");
    }
    prompt_advise(prompt, count, "vertices with a label%s",
                  data->trees ? "" : "; also count_edges");
    prompt_advise(prompt, "contains(\"…\")", "has a pattern inside it; also within");
    if (data->classes && data->class_names.count > 0) {
        bool first_is_focus = explorer->binding->plan->focus == 0 && data->class_names.count > 1;
        g_autofree char *other = quoted(data->class_names.texts[first_is_focus]);
        g_autofree char *support = g_strdup_printf("support(%s) <= 1%%", other);
        prompt_advise(prompt, support, "the support in a class");
    }
    prompt_advise(prompt, NULL, "Join them with and, or, not. ↑ recalls; Ctrl-U clears the line.");
}

static void advise_condition(Prompt *prompt, const FilterCondition *condition, const char *action) {
    const struct {
        uint64_t count;
        const char *what;
    } tallies[] = {{condition->rejected, "rejections"},
                   {condition->cut, "cut with their branches"},
                   {condition->records_dropped, "records left out"}};
    g_autoptr(GString) text = g_string_new(condition->class_name);
    g_string_append_printf(text, ": %s", action);
    for (size_t i = 0; i < G_N_ELEMENTS(tallies); i++) {
        if (tallies[i].count > 0) {
            g_string_append_printf(text, " · %s %s", text_thousands(tallies[i].count).text,
                                   tallies[i].what);
        }
    }
    g_autofree char *term = g_strdup_printf("%*s%s", (int)condition->depth, "", condition->text);
    prompt_advise(prompt, term, "%s", text->str);
}

static void parse_as_typed(FilterPrompt *self) {
    const char *text = self->prompt.editor.text->str;
    if (g_strcmp0(text, self->parsed_text) == 0) {
        return;
    }
    g_free(self->parsed_text);
    self->parsed_text = g_strdup(text);
    g_clear_pointer(&self->parsed, filter_free);
    lode_job *job = lode_job_new(NULL);
    Filter *filter = NULL;
    if (*text && filter_parse(self->binding->plan, text, job, &filter) == LODE_OK) {
        self->parsed = filter;
    }
    lode_job_free(job);
}

static void advise_filter(Prompt *prompt, App *app) {
    FilterPrompt *self = (FilterPrompt *)prompt;
    const Result *result = app->explorer->rows.result;
    parse_as_typed(self);
    if (result && g_strcmp0(result->question.binding->query.where, self->parsed_text) == 0) {
        for (uint32_t i = 0; i < MIN(result->condition_count, MOST_CONDITIONS_SHOWN); i++) {
            const FilterCondition *condition = &result->conditions[i];
            advise_condition(prompt, condition,
                             result->pushed ? condition->action : "tested on stored patterns");
        }
    } else if (self->parsed) {
        for (uint32_t i = 0; i < MIN(filter_condition_count(self->parsed), MOST_CONDITIONS_SHOWN);
             i++) {
            FilterCondition condition = filter_condition(self->parsed, i);
            advise_condition(prompt, &condition, condition.action);
        }
    } else {
        advise_terms(prompt, app->explorer);
    }
}

static bool can_be_bound(Source *source, const lode_query *query) {
    lode_job *job = lode_job_new(NULL);
    Binding *binding = NULL;
    bool bound = binding_new(source, query, job, &binding) == LODE_OK;
    binding_release(binding);
    lode_job_free(job);
    return bound;
}

static bool submit_filter(Prompt *prompt, App *app, const char *text) {
    FilterPrompt *self = (FilterPrompt *)prompt;
    Explorer *explorer = app->explorer;
    g_autofree char *where = g_strdup(text);
    lode_query directed = explorer->binding->query;
    directed.where = where;
    directed.direction = LODE_DIRECTED;
    if (self->offered_direction) {
        return explorer_ask(explorer, &directed);
    }
    if (explorer_set(explorer, "where", text)) {
        return true;
    }
    self->offered_direction = can_be_bound(explorer->binding->source, &directed);
    if (self->offered_direction) {
        explorer_complain(explorer,
                          "This needs directed edges, and they are now read as undirected.\nEnter "
                          "again reads each edge as going from its first vertex to its second.");
    }
    return false;
}

static bool type_filter(Prompt *prompt, App *app, Key key) {
    (void)app;
    ((FilterPrompt *)prompt)->offered_direction &= key == PRESS_ENTER;
    return false;
}

static char **complete_filter(App *app, const char *text, size_t cursor, size_t *start) {
    return filter_complete(app->explorer->binding->plan, text, cursor, start);
}

static void clear_filter(Prompt *prompt) {
    FilterPrompt *self = (FilterPrompt *)prompt;
    g_clear_pointer(&self->parsed, filter_free);
    g_free(self->parsed_text);
    binding_release(self->binding);
}

void open_filter_prompt(App *app) {
    static const PromptType type = {"where:",        "Filter",    submit_filter, advise_filter,
                                    complete_filter, type_filter, clear_filter};
    const char *where = app->explorer->binding->query.where;
    FilterPrompt *self = prompt_open(app, &type, sizeof *self, where ? where : "");
    self->binding = binding_hold(app->explorer->binding);
}
