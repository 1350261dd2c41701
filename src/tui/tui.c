/* The one loop that owns input and painting. It sleeps unless there is something new to show. */
#include "tui/tui.h"

#include "tui/app.h"
#include "tui/terminal.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 100, /* for clocks and counters, while something runs */
    QUICK_LOAD_MILLISECONDS = 60,
    QUICK_DRAWING_MILLISECONDS = 8,
    TIDYING_SECONDS = 2,
    EXIT_BAD_INPUT = 1,
    EXIT_USAGE = 2,
    EXIT_SIGNALLED = 128,
};

/* Gives the background a moment, so that what is quick never shows as an empty pane. */
static void linger(App *app, int milliseconds) {
    struct pollfd wake = {tasks_descriptor(app->explorer->tasks), POLLIN, 0};
    poll(&wake, 1, milliseconds);
    app_update(app);
}

static void paint(App *app, bool after_input) {
    app_paint(app, paint_begin());
    if (app->awaits_drawing && after_input) {
        linger(app, QUICK_DRAWING_MILLISECONDS);
        app_paint(app, paint_begin());
    }
    paint_end();
}

static int time_to_next_frame(const App *app) {
    const Explorer *explorer = app->explorer;
    if (app->unfinished) {
        return 0;
    }
    bool busy = explorer->loading || explorer->exporting ||
                (explorer->binding && explorer->status.state == SEARCH_MINING);
    return busy ? TICK_MILLISECONDS : -1;
}

/* Returns the signal that ended it, or 0. */
static int run_loop(App *app) {
    linger(app, app->explorer->loading ? QUICK_LOAD_MILLISECONDS : 0);
    for (;;) {
        /* Keys come before news, so that none clears a message that has not been on screen. */
        bool had_input = false;
        for (Input input; !app->quitting && (input = input_read()).kind != INPUT_NONE;) {
            app_handle(app, input);
            had_input = true;
        }
        app_update(app);
        if (app->quitting) {
            return 0;
        }
        paint(app, had_input);
        int ending = terminal_wait(tasks_descriptor(app->explorer->tasks), time_to_next_frame(app));
        if (ending != 0) {
            return ending;
        }
    }
}

static int refuse(const char *problem) {
    fprintf(stderr, "lode: %s\n", problem);
    return EXIT_USAGE;
}

/* Leaves behind what the user may want: the command for the rows, or why there were none. */
static int take_leave(const Explorer *explorer) {
    if (explorer->binding) {
        g_autofree char *command = explorer_command(explorer);
        printf("%s\n", command);
        fflush(stdout);
        if (explorer->exporting) {
            fputs("lode: the export was not finished\n", stderr);
        }
    } else if (explorer->load_error) {
        g_autoptr(GPtrArray) lines = paint_wrap(explorer->load_error, G_MAXINT);
        for (unsigned i = 0; i < lines->len; i++) {
            fprintf(stderr, "%s\n", (const char *)lines->pdata[i]);
        }
        return EXIT_BAD_INPUT;
    }
    return 0;
}

static volatile sig_atomic_t leaving_status;

static void leave_at_once(int number) {
    (void)number;
    _exit(leaving_status);
}

/* Cancelling cannot reach a task that is waiting on a pipe, or is deep in a library. */
static void tidy_up(App *app, int status) {
    Explorer *explorer = app->explorer;
    leaving_status = status;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = leave_at_once}, NULL);
    alarm(TIDYING_SECONDS);
    app_clear(app);
    explorer_free(explorer);
    alarm(0);
}

int tui_run(const ExplorerRequest *request) {
    if (!isatty(STDOUT_FILENO)) {
        return refuse("the explorer needs a terminal; for a pipe or a file use `lode mine`");
    }
    if (request->paths && g_strv_contains(request->paths, "-") && isatty(STDIN_FILENO)) {
        return refuse("- is standard input, which is the keyboard here; pipe the data in");
    }
    const char *problem = terminal_open();
    if (problem) {
        return refuse(problem);
    }
    Explorer *explorer = explorer_new(request, paint_is_ascii());
    if (!explorer) {
        terminal_close();
        return refuse("the system is short of threads or files");
    }
    App app;
    app_init(&app, explorer);
    int ending = run_loop(&app);
    terminal_close();
    int status = take_leave(explorer);
    status = ending != 0 ? EXIT_SIGNALLED + ending : status;
    tidy_up(&app, status);
    return status;
}
