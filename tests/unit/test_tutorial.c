/* Runs the commands of the tutorial, and checks that they print what it shows. */
#include "support/shell.h"

#include <stdbool.h>
#include <string.h>

#define INDENT "    "
#define PROMPT INDENT "$ "

/* A line of ... stands for any lines. */
static bool lines_match(char **expected, char **actual) {
    for (; *expected; expected++, actual++) {
        if (strcmp(*expected, "...") == 0) {
            while (*actual && !lines_match(expected + 1, actual)) {
                actual++;
            }
            return *actual || !expected[1];
        }
        if (!*actual || strcmp(*expected, *actual) != 0) {
            return false;
        }
    }
    return !*actual;
}

static void check_command(const char *command, GString *shown) {
    g_autofree char *script = g_strdup_printf("export LC_ALL=C.UTF-8; { %s; } 2>&1", command);
    g_autofree char *printed = g_strchomp(g_strdup(shell_expect(0, script).out));
    g_auto(GStrv) expected = g_strsplit(g_strchomp(shown->str), "\n", -1);
    g_auto(GStrv) actual = g_strsplit(printed, "\n", -1);
    if (!lines_match(expected, actual)) {
        fail_msg("%s\nprinted:\n%.2000s\nbut the tutorial shows:\n%s", command, printed,
                 shown->str);
    }
}

static void each_command_prints_what_is_shown(G_GNUC_UNUSED void **state) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(LODE_SOURCE_DIR "/man/lode-tutorial.7.md", &text, NULL, NULL));
    shell_expect(0, "cp $SAMPLES/* .");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    unsigned commands = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, PROMPT)) {
            continue;
        }
        g_autoptr(GString) shown = g_string_new("");
        for (char **next = line + 1; *next && !g_str_has_prefix(*next, PROMPT) &&
                                     (!**next || g_str_has_prefix(*next, INDENT));
             next++) {
            g_string_append_printf(shown, "%s\n", **next ? *next + strlen(INDENT) : "");
        }
        check_command(*line + strlen(PROMPT), shown);
        commands++;
    }
    assert_true(commands >= 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_command_prints_what_is_shown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
