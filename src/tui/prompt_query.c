/* The prompts for a support and for a pattern. */
#include "tui/prompt.h"

#include "tui/views.h"

static bool submit_support(Prompt *prompt, App *app, const char *text) {
    (void)prompt;
    return !*text || explorer_set_threshold(app->explorer, text);
}

void open_support_prompt(App *app) {
    static const PromptType type = {"support:", .submit = submit_support};
    Prompt *prompt = prompt_open(app, &type, sizeof *prompt, "");
    prompt->placeholder = "a number of records, such as 21, or a share, such as 5%";
}

static bool submit_pattern(Prompt *prompt, App *app, const char *text) {
    (void)prompt;
    Specimen *specimen = *text ? explorer_read_pattern(app->explorer, text) : NULL;
    if (specimen) {
        open_records(app, specimen);
        specimen_release(specimen);
    }
    return specimen || !*text;
}

static void advise_pattern(Prompt *prompt, App *app) {
    const Subject *subject = explorer_selected(app->explorer);
    prompt_advise(prompt, NULL, "Write it as the list does. It need not be frequent.");
    if (subject) {
        prompt_advise(prompt, "Tab", "starts from %s", subject->specimen->text);
    }
}

static bool type_pattern(Prompt *prompt, App *app, Key key) {
    const Subject *subject = key == PRESS_TAB ? explorer_selected(app->explorer) : NULL;
    if (subject) {
        editor_replace(&prompt->editor, prompt->editor.cursor, subject->specimen->text);
    }
    return subject != NULL;
}

void open_pattern_prompt(App *app) {
    static const PromptType type = {"pattern:", "Find a pattern", submit_pattern, advise_pattern,
                                    .type = type_pattern};
    prompt_open(app, &type, sizeof(Prompt), "");
}
