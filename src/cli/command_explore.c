#include "cli/commands.h"
#include "tui/tui.h"

/* Beside the program in a build tree, and under its prefix once installed; otherwise NULL. */
static char *find_samples(void) {
    static const char *const places[] = {"samples", LODE_SAMPLES_FROM_BIN};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
    for (size_t i = 0; folder && i < G_N_ELEMENTS(places); i++) {
        char *samples = g_canonicalize_filename(places[i], folder);
        if (g_file_test(samples, G_FILE_TEST_IS_DIR)) {
            return samples;
        }
        g_free(samples);
    }
    return NULL;
}

int command_explore(const Arguments *arguments) {
    g_autofree char *samples = find_samples();
    ExplorerRequest request = {.paths = arguments->operands,
                               .read = arguments->read,
                               .query = arguments->query,
                               .job = arguments->job,
                               .sort = arguments->sort,
                               .samples = samples,
                               .no_mining_ahead = arguments->no_mining_ahead};
    return tui_run(&request);
}
