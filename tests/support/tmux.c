#include "support/tmux.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    PATIENCE_SECONDS = 60,
    POLL_MICROSECONDS = 5000
};

static char *socket_path, *printed;

static bool try_words(GPtrArray *words) {
    g_free(g_steal_pointer(&printed));
    g_ptr_array_add(words, NULL);
    int status = -1;
    g_spawn_sync(NULL, (char **)words->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &printed, NULL,
                 &status, NULL);
    return status == 0;
}

static GPtrArray *command_start(void) {
    const char *const start[] = {"tmux", "-u", "-f", "/dev/null", "-S", socket_path};
    GPtrArray *words = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++) {
        g_ptr_array_add(words, (gpointer)start[i]);
    }
    return words;
}

const char *tmux_run(const char *word, ...) {
    g_autoptr(GPtrArray) words = command_start();
    va_list arguments;
    va_start(arguments, word);
    for (; word; word = va_arg(arguments, const char *)) {
        g_ptr_array_add(words, (gpointer)word);
    }
    va_end(arguments);
    assert_true(try_words(words));
    return printed;
}

int tmux_stop(void **state) {
    (void)state;
    if (socket_path) {
        g_autoptr(GPtrArray) words = command_start();
        g_ptr_array_add(words, (gpointer) "kill-server");
        try_words(words);
        g_free(g_steal_pointer(&socket_path));
    }
    g_free(g_steal_pointer(&printed));
    return 0;
}

void tmux_start(const char *script) {
    /* A server that is still leaving would answer on the old socket. */
    static unsigned started;
    tmux_stop(NULL);
    g_autofree char *name = g_strdup_printf("tmux-%u", started++);
    socket_path = scratch_path(name);
    g_autofree char *folder = scratch_path(".");
    g_autofree char *bin = g_path_get_dirname(LODE_PROGRAM);
    g_autofree char *whole = g_strconcat(
        "export PATH=$1:$PATH SAMPLES=$2 LC_ALL=C.UTF-8; unset NO_COLOR DISPLAY WAYLAND_DISPLAY\n"
        "trap : INT; modes=$(stty -g)\n{ ",
        script,
        "\n} 2>errors\necho \"ended with $?\"; cat errors\n"
        "[ \"$(stty -g)\" = \"$modes\" ] && echo restored; sleep 300",
        NULL);
    tmux_run("new-session", "-d", "-x", "80", "-y", "24", "-c", folder, "bash", "-c", whole, "bash",
             bin, LODE_SOURCE_DIR "/samples", ";", "set", "status", "off", NULL);
}

typedef enum {
    MOUSE_PRESS = 0,
    MOUSE_RELEASE = 3,
    MOUSE_MOVE = 32
} MouseCode;

static void append_mouse(GString *reports, bool decimal, MouseCode code, int x, int y) {
    if (decimal) {
        g_string_append_printf(reports, "\033[<%d;%d;%d%c", code & MOUSE_MOVE, x + 1, y + 1,
                               code == MOUSE_RELEASE ? 'm' : 'M');
    } else {
        g_string_append_printf(reports, "\033[M%c%c%c", ' ' + code, '!' + x, '!' + y);
    }
}

void tmux_drag(int from_x, int to_x, int y) {
    /* In the encoding that the program has asked for. */
    bool decimal = tmux_run("display", "-p", "#{mouse_sgr_flag}", NULL)[0] == '1';
    g_autoptr(GString) reports = g_string_new("");
    append_mouse(reports, decimal, MOUSE_PRESS, from_x, y);
    for (int x = from_x + 1; x <= to_x; x++) {
        append_mouse(reports, decimal, MOUSE_MOVE, x, y);
    }
    append_mouse(reports, decimal, MOUSE_RELEASE, to_x, y);
    tmux_run("send-keys", "-l", reports->str, NULL);
}

void tmux_await(const char *pattern) {
    gint64 deadline = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
    while (!g_regex_match_simple(pattern, tmux_run("capture-pane", "-p", NULL), G_REGEX_MULTILINE,
                                 0)) {
        if (g_get_monotonic_time() > deadline) {
            fputs(printed, stderr);
            fail_msg("the screen above should match: %s", pattern);
        }
        g_usleep(POLL_MICROSECONDS);
    }
}

void tmux_await_end(int status) {
    g_autofree char *pattern = g_strdup_printf("ended with %d\nrestored", status);
    tmux_await(pattern);
    assert_string_equal(
        tmux_run("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}", NULL),
        "0 1 0\n");
}
