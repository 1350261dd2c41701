#include "support/shell.h"

#include <string.h>
#include <sys/wait.h>

ShellRun shell_run(const char *script) {
    static char *out, *err;
    g_clear_pointer(&out, g_free);
    g_clear_pointer(&err, g_free);
    g_autofree char *folder = scratch_path(".");
    g_autofree char *programs = g_path_get_dirname(LODE_PROGRAM);
    g_autofree char *path = g_strconcat(programs, ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    environment = g_environ_setenv(environment, "SAMPLES", LODE_SOURCE_DIR "/samples", TRUE);
    char *words[] = {"bash", "-o", "pipefail", "-c", (char *)script, NULL};
    int status = 0;
    assert_true(g_spawn_sync(folder, words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out,
                             &err, &status, NULL));
    return (ShellRun){WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out, err};
}

ShellRun shell_expect(int status, const char *script) {
    ShellRun run = shell_run(script);
    if (run.status != status) {
        fail_msg("%s\nended with %d, not %d:\n%.1000s%.4000s", script, run.status, status, run.out,
                 run.err);
    }
    return run;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in:\n%.2000s", part, text);
    }
}
