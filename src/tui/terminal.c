#include "tui/terminal.h"

#include "tui/paint.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum {
    ESCAPE_MILLISECONDS = 25
};

static const int handled_signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,  SIGUSR1,
                                      SIGUSR2, SIGALRM, SIGXCPU, SIGWINCH, SIGTSTP};
static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGSYS};

/* Curses asks for clicks only, so dragging is turned on and off here. */
static const char DRAGS_ON[] = "\033[?1002h", DRAGS_OFF[] = "\033[?1002l";

/* There is one terminal, and signal handlers must reach it. */
static struct {
    SCREEN *screen;
    FILE *keyboard;
    int keyboard_descriptor;
    int signals[2];  /* a pipe; a handler on any thread writes its signal's number */
    int real_errors; /* standard error while it is kept off the screen, or -1 */
    bool has_mouse;
    atomic_bool taken;
    struct termios modes;
    char farewell[256]; /* undoes what curses has set up */
    struct sigaction earlier[G_N_ELEMENTS(fatal_signals)];
} terminal;

static bool send(int descriptor, const char *bytes, size_t size) {
    return write(descriptor, bytes, size) == (ssize_t)size;
}

static void pass_signal_on(int number) {
    int saved = errno;
    char byte = (char)number;
    send(terminal.signals[1], &byte, 1);
    errno = saved;
}

/* Libraries under Graphviz print warnings that would spoil the screen. */
static void hide_errors(void) {
    int nowhere = isatty(STDERR_FILENO) ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    terminal.real_errors = nowhere >= 0 ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
}

static void show_errors(void) {
    if (terminal.real_errors >= 0) {
        dup2(terminal.real_errors, STDERR_FILENO);
        close(terminal.real_errors);
    }
}

void terminal_give_back_in_haste(void) {
    if (atomic_exchange(&terminal.taken, false)) {
        send(STDOUT_FILENO, terminal.farewell, strlen(terminal.farewell));
        tcsetattr(terminal.keyboard_descriptor, TCSANOW, &terminal.modes);
        show_errors();
    }
}

static void die(int number) {
    terminal_give_back_in_haste();
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        sigaction(fatal_signals[i], &terminal.earlier[i], NULL);
    }
    raise(number);
}

static void handle(int number, void (*handler)(int), struct sigaction *earlier) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, earlier);
}

static void install_handlers(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(handled_signals); i++) {
        handle(handled_signals[i], pass_signal_on, NULL);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        handle(fatal_signals[i], die, &terminal.earlier[i]);
    }
    /* An export that meets these fails with a message instead. */
    handle(SIGPIPE, SIG_IGN, NULL);
    handle(SIGXFSZ, SIG_IGN, NULL);
}

/* Curses would rather believe LINES and COLUMNS, which may be left over from another window. */
static void follow_size(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        resizeterm(size.ws_row, size.ws_col);
    }
    paint_afresh();
}

static void take(void) {
    refresh();
    follow_size();
    if (terminal.has_mouse) {
        send(STDOUT_FILENO, DRAGS_ON, strlen(DRAGS_ON));
    }
    hide_errors();
    terminal.taken = true;
}

static void give_back(void) {
    terminal.taken = false;
    if (terminal.has_mouse) {
        send(STDOUT_FILENO, DRAGS_OFF, strlen(DRAGS_OFF));
    }
    endwin();
    show_errors();
}

static void compose_farewell(void) {
    static const char *const capabilities[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    if (terminal.has_mouse) {
        g_strlcpy(terminal.farewell, "\033[?1002;1006;1000l", sizeof terminal.farewell);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        const char *text = tigetstr(capabilities[i]);
        if (text && !strstr(text, "$<")) {
            g_strlcat(terminal.farewell, text, sizeof terminal.farewell);
        }
    }
}

static void set_modes(void) {
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    /* Curses waits a whole second after Esc, unless the user has chosen a time. */
    if (!getenv("ESCDELAY")) {
        set_escdelay(ESCAPE_MILLISECONDS);
    }
    /* Shift with an arrow, which tmux and screen send though TERM=screen does not list it. */
    define_key("\033[1;2A", KEY_SR);
    define_key("\033[1;2B", KEY_SF);
    define_key("\033[1;2C", KEY_SRIGHT);
    define_key("\033[1;2D", KEY_SLEFT);
    mouseinterval(0);
    terminal.has_mouse = mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED |
                                       BUTTON5_PRESSED | REPORT_MOUSE_POSITION,
                                   NULL) != 0;
}

const char *terminal_open(void) {
    setlocale(LC_CTYPE, "");
    /* Standard input may be the data. */
    terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    terminal.keyboard_descriptor = terminal.keyboard ? fileno(terminal.keyboard) : -1;
    if (!terminal.keyboard || tcgetattr(terminal.keyboard_descriptor, &terminal.modes) != 0) {
        return "the explorer has no keyboard to read; `lode mine` needs none";
    }
    if (pipe2(terminal.signals, O_NONBLOCK | O_CLOEXEC) != 0 ||
        atexit(terminal_give_back_in_haste) != 0) {
        return "the system is short of files or memory";
    }
    /* First, or curses installs handlers of its own. */
    install_handlers();
    terminal.screen = newterm(NULL, stdout, terminal.keyboard);
    if (!terminal.screen || !tigetstr("cup")) {
        endwin();
        return "the explorer cannot draw on this kind of terminal; set TERM, or use `lode mine`";
    }
    set_modes();
    compose_farewell();
    paint_init();
    take();
    return NULL;
}

void terminal_close(void) {
    give_back();
    paint_free();
    delscreen(terminal.screen);
    for (size_t i = 0; i < G_N_ELEMENTS(handled_signals); i++) {
        handle(handled_signals[i], SIG_DFL, NULL);
    }
}

static void suspend(void) {
    give_back();
    handle(SIGTSTP, SIG_DFL, NULL);
    raise(SIGTSTP);
    handle(SIGTSTP, pass_signal_on, NULL);
    take();
}

int terminal_wait(int descriptor, int milliseconds) {
    struct pollfd waits[] = {{terminal.keyboard_descriptor, POLLIN, 0},
                             {terminal.signals[0], POLLIN, 0},
                             {descriptor, POLLIN, 0}};
    poll(waits, G_N_ELEMENTS(waits), milliseconds);
    for (char number; read(terminal.signals[0], &number, 1) == 1;) {
        if (number == SIGWINCH) {
            follow_size();
        } else if (number == SIGTSTP) {
            suspend();
        } else {
            return number;
        }
    }
    return waits[0].revents & (POLLHUP | POLLERR | POLLNVAL) ? SIGHUP : 0;
}
