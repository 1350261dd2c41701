#include "write/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/self/fd"

enum {
    BUFFER_BYTES = 128 << 10,
    MOST_LINKS = 40,
    POLL_MILLISECONDS = 10,
};

struct Output {
    lode_job *job;
    char *name;               /* for messages */
    char *target, *temporary; /* NULL when it is written in place */
    int descriptor;
    bool owns_descriptor, nameless, terminal, replaces_content, partial;
    lode_status status;
    void (*on_start)(void *context);
    void *context;
    size_t buffered;
    char buffer[BUFFER_BYTES];
};

static lode_status fail(Output *output, const char *cause, const char *remedy) {
    /* A search that stopped early has left its own message, which stays. */
    job_explain(output->job, "%s%s: %s; %s", *lode_job_message(output->job) ? "\n" : "",
                output->name, cause, remedy);
    return output->status = LODE_WRITE_FAILED;
}

static lode_status fail_with_errno(Output *output) {
    int error = errno;
    const char *remedy = error == ENOENT                      ? "make its folder first"
                         : error == ENOSPC || error == EDQUOT ? "free some space, or write less"
                                                              : "write somewhere else";
    g_autofree char *cause = g_strconcat("cannot write: ", g_strerror(error), NULL);
    return fail(output, cause, remedy);
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_under(const char *path, const char *folder) {
    char *real_path = realpath(path, NULL), *real_folder = realpath(folder, NULL);
    bool under = real_path && real_folder && g_str_has_prefix(real_path, real_folder) &&
                 real_path[strlen(real_folder)] == '/';
    free(real_path);
    free(real_folder);
    return under;
}

static bool is_input(const char *path, const struct stat *file, const char *const *inputs) {
    for (; inputs && *inputs; inputs++) {
        struct stat input;
        int failed =
            strcmp(*inputs, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(*inputs, &input);
        if (!failed &&
            (S_ISDIR(input.st_mode) ? is_under(path, *inputs) : same_file(file, &input))) {
            return true;
        }
    }
    return false;
}

/* Where the links lead, even if nothing is there yet. */
static char *follow_links(const char *path) {
    char *target = g_strdup(path);
    for (int hops = 0; hops < MOST_LINKS; hops++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link) {
            break;
        }
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

/* Where the file system allows, the file has no name until it is whole, so that not even a killed
 * process leaves anything behind. `earlier` is the file that it will replace, or NULL. */
static lode_status open_temporary(Output *output, const char *path, const struct stat *earlier) {
    output->target = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *unique = g_uuid_string_random();
    output->temporary = g_strconcat(folder, "/.lode-", unique, NULL);
    mode_t mode = earlier ? earlier->st_mode & 0777 : 0666;
    if (access(DESCRIPTORS, X_OK) == 0) {
        output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
        output->nameless = output->descriptor >= 0;
    }
    if (!output->nameless) {
        output->descriptor = open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    }
    if (output->descriptor < 0) {
        return fail_with_errno(output);
    }
    output->owns_descriptor = true;
    if (earlier) {
        output->replaces_content = earlier->st_size > 0;
        /* Undoes the umask. A file system without modes refuses, and that does no harm. */
        (void)fchmod(output->descriptor, mode);
    }
    return LODE_OK;
}

/* A named pipe is tried until it has a reader: waiting inside open() could not be cancelled. */
static lode_status open_in_place(Output *output, const char *path, bool is_pipe) {
    while ((output->descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)) < 0) {
        if (!is_pipe || errno != ENXIO) {
            return fail_with_errno(output);
        }
        TRY(job_poll(output->job));
        poll(NULL, 0, POLL_MILLISECONDS);
    }
    output->owns_descriptor = true;
    return LODE_OK;
}

static lode_status open_path(Output *output, const char *path, const char *const *inputs) {
    struct stat file, standard;
    if (stat(path, &file) != 0) {
        return errno == ENOENT && *path ? open_temporary(output, path, NULL)
                                        : fail_with_errno(output);
    }
    if (S_ISDIR(file.st_mode)) {
        return fail(output, "this is a folder", "name a file in it");
    }
    if (S_ISREG(file.st_mode) && is_input(path, &file, inputs)) {
        return fail(output, "this is part of the input, which lode never overwrites",
                    "choose another name");
    }
    if (fstat(STDOUT_FILENO, &standard) == 0 && same_file(&file, &standard)) {
        return LODE_OK; /* /dev/stdout: the shell may have opened it to append */
    }
    if (S_ISREG(file.st_mode)) {
        return access(path, W_OK) == 0 ? open_temporary(output, path, &file)
                                       : fail_with_errno(output);
    }
    return open_in_place(output, path, S_ISFIFO(file.st_mode));
}

lode_status output_open(const char *path, const char *const *inputs, lode_job *job, Output **out) {
    bool standard = !path || strcmp(path, "-") == 0;
    Output *output = g_new0(Output, 1);
    output->job = job;
    output->name = g_strdup(standard ? "standard output" : path);
    output->descriptor = STDOUT_FILENO;
    *out = NULL;
    lode_status status = standard ? LODE_OK : open_path(output, path, inputs);
    if (status != LODE_OK) {
        return output_close(output, status);
    }
    output->terminal = isatty(output->descriptor);
    *out = output;
    return LODE_OK;
}

lode_status output_open_for(const lode_write_options *options, lode_job *job, Output **out) {
    TRY(output_open(options->path, options->inputs, job, out));
    if (*out && !(*out)->owns_descriptor) {
        (*out)->on_start = options->on_start;
        (*out)->context = options->context;
    }
    return LODE_OK;
}

static lode_status flush(Output *output) {
    if (output->on_start && output->buffered > 0) {
        output->on_start(output->context);
        output->on_start = NULL;
    }
    for (size_t done = 0; done < output->buffered && output->status == LODE_OK;) {
        ssize_t written = write(output->descriptor, output->buffer + done, output->buffered - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = output->descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            fail_with_errno(output);
        }
    }
    output->buffered = 0;
    return output->status;
}

lode_status output_write(Output *output, const void *bytes, size_t size) {
    for (const char *next = bytes; size > 0 && output->status == LODE_OK;) {
        size_t part = MIN(size, BUFFER_BYTES - output->buffered);
        memcpy(output->buffer + output->buffered, next, part);
        output->buffered += part;
        next += part;
        size -= part;
        if (output->buffered == BUFFER_BYTES) {
            flush(output);
        }
    }
    return output->status;
}

lode_status output_text(Output *output, const char *text) {
    return output_write(output, text, strlen(text));
}

lode_status output_printf(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return output_text(output, text);
}

lode_status output_show(Output *output) {
    return output->terminal ? flush(output) : output->status;
}

void output_mark_partial(Output *output) {
    output->partial = true;
}

/* NAME.partial.ENDING, or NAME.partial-2.ENDING and so on if that is taken. */
static char *partial_name(const char *target) {
    const char *dot = strrchr(target, '.');
    if (!dot || dot == target || dot[-1] == '/' || strchr(dot, '/')) {
        dot = target + strlen(target);
    }
    int stem = (int)(dot - target);
    char *name = g_strdup_printf("%.*s.partial%s", stem, target, dot);
    for (unsigned number = 2; g_file_test(name, G_FILE_TEST_EXISTS); number++) {
        g_free(name);
        name = g_strdup_printf("%.*s.partial-%u%s", stem, target, number, dot);
    }
    return name;
}

static void give_temporary_name(Output *output) {
    g_autofree char *handle = g_strdup_printf(DESCRIPTORS "/%d", output->descriptor);
    if (linkat(AT_FDCWD, handle, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) != 0) {
        fail_with_errno(output);
    }
}

static void put_in_place(Output *output) {
    g_autofree char *beside =
        output->partial && output->replaces_content ? partial_name(output->target) : NULL;
    if (rename(output->temporary, beside ? beside : output->target) != 0) {
        fail_with_errno(output);
    } else if (beside) {
        job_note(output->job, "%s is as it was; the partial result is in %s", output->name, beside);
    }
}

lode_status output_close(Output *output, lode_status status) {
    if (!output) {
        return status;
    }
    if (status == LODE_OK || !output->temporary) {
        flush(output);
    }
    if (output->nameless && status == LODE_OK && output->status == LODE_OK) {
        give_temporary_name(output);
    }
    if (output->owns_descriptor && close(output->descriptor) != 0 && output->status == LODE_OK) {
        fail_with_errno(output);
    }
    if (output->temporary && status == LODE_OK && output->status == LODE_OK) {
        put_in_place(output);
    }
    status = output->status != LODE_OK ? output->status : status;
    if (output->temporary && status != LODE_OK) {
        unlink(output->temporary);
    }
    g_free(output->name);
    g_free(output->target);
    g_free(output->temporary);
    g_free(output);
    return status;
}

lode_status output_save(const char *path, const char *const *inputs, const void *bytes, size_t size,
                        lode_job *job) {
    Output *output = NULL;
    lode_status status = output_open(path, inputs, job, &output);
    return output ? output_close(output, output_write(output, bytes, size)) : status;
}
