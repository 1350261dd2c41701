#include "read/sources.h"

#include "read/gunzip.h"

#include <archive.h>
#include <archive_entry.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEEPEST_FOLDER = 32,
    DEEPEST_ARCHIVE = 4,
    /* Past its first FREE_EXPANSION bytes, a file may unpack to MOST_EXPANSION times its size. */
    FREE_EXPANSION = 256 << 20,
    MOST_EXPANSION = 500,
    POLL_MILLISECONDS = 10
};

typedef struct {
    lode_job *job;
    const char *encoding;
    SourceVisitor visit;
    void *context;
    locale_t utf8;
    struct stat folders[DEEPEST_FOLDER]; /* those that are being walked */

    int descriptor; /* of the file on disk */
    uint64_t packed, unpacked;
} Walk;

/* One level of unpacking: of the file on disk, or of the current member of `outer`. */
typedef struct Layer {
    Walk *walk;
    struct Layer *outer;
    unsigned depth;
    const char *name;
    Gunzip gunzip; /* the bytes underneath pass through this, and then the archive */
    struct archive *archive;
    lode_status status; /* why the bytes underneath could not be had */
    char *block;
} Layer;

const char *source_base_name(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static lode_status fail_to_read(lode_job *job, const char *name) {
    return job_fail(job, LODE_BAD_INPUT, "%s: cannot be read: %s", name, g_strerror(errno));
}

static lode_status fail_to_unpack(const Layer *layer) {
    TRY(layer->status);
    return fail_as_damaged(layer->walk->job, layer->name, archive_error_string(layer->archive));
}

/* Waits in short steps, so that a silent pipe cannot hold up cancelling. */
static lode_status read_disk(void *context, char *bytes, size_t *size) {
    const Layer *layer = context;
    Walk *walk = layer->walk;
    for (;;) {
        TRY(job_poll(walk->job));
        struct pollfd wanted = {.fd = walk->descriptor, .events = POLLIN};
        if (poll(&wanted, 1, POLL_MILLISECONDS) > 0) {
            ssize_t got = read(walk->descriptor, bytes, *size);
            if (got >= 0) {
                *size = (size_t)got;
                walk->packed += *size;
                return LODE_OK;
            }
            if (errno != EINTR && errno != EAGAIN) {
                return fail_to_read(walk->job, layer->name);
            }
        }
    }
}

static lode_status count_unpacked(const Layer *layer, size_t size) {
    Walk *walk = layer->walk;
    walk->unpacked += size;
    if (walk->unpacked > FREE_EXPANSION + walk->packed * MOST_EXPANSION) {
        return job_fail(walk->job, LODE_BAD_INPUT,
                        "%s: unpacks to over %d times its size, which is the limit; if that is "
                        "right, unpack it first",
                        layer->name, MOST_EXPANSION);
    }
    return job_poll(walk->job);
}

static lode_status read_member(void *context, char *bytes, size_t *size) {
    Layer *layer = context;
    la_ssize_t got = archive_read_data(layer->archive, bytes, *size);
    /* The raw format can take a failure underneath for the end. */
    if (got < 0 || layer->status != LODE_OK) {
        return fail_to_unpack(layer);
    }
    *size = (size_t)got;
    return count_unpacked(layer, *size);
}

static la_ssize_t supply_archive(struct archive *archive, void *context, const void **bytes) {
    (void)archive;
    Layer *layer = context;
    size_t size = INPUT_BLOCK;
    if (layer->status == LODE_OK) {
        layer->status = gunzip_read(&layer->gunzip, layer->block, &size);
    }
    *bytes = layer->block;
    return layer->status == LODE_OK ? (la_ssize_t)size : ARCHIVE_FATAL;
}

static la_int64_t seek_disk(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    const Layer *layer = context;
    off_t place = lseek(layer->walk->descriptor, offset, whence);
    return place < 0 ? ARCHIVE_FATAL : place;
}

static bool is_hidden(const char *path) {
    for (Slice rest = slice_of(path); rest.length > 0;) {
        Slice part = slice_until(&rest, '/');
        if ((slice_starts(part, ".") && !slice_is(part, ".") && !slice_is(part, "..")) ||
            slice_is(part, "__MACOSX")) {
            return true;
        }
    }
    return false;
}

/* Reading to the end verifies checksums, and keeps skipped members under the expansion limit. */
static lode_status drain_member(Layer *layer) {
    char bytes[4096];
    for (size_t size = sizeof bytes; size > 0;) {
        size = sizeof bytes;
        TRY(read_member(layer, bytes, &size));
    }
    return LODE_OK;
}

/* A tar archive ends before the gzip round it does, and the checksum comes last. */
static lode_status drain_gzip(Layer *layer) {
    for (size_t size = layer->gunzip.is_gzip; size > 0;) {
        size = INPUT_BLOCK;
        TRY(gunzip_read(&layer->gunzip, layer->block, &size));
        TRY(count_unpacked(layer, size));
    }
    return LODE_OK;
}

static lode_status visit_text(Layer *layer, bool found) {
    Walk *walk = layer->walk;
    Input input;
    lode_status status =
        input_open(&input, layer->name, read_member, layer, walk->encoding, walk->job);
    if (status == LODE_OK) {
        status = walk->visit(walk->context, &input, found);
    }
    input_close(&input);
    return status;
}

static lode_status unpack(Layer layer, bool found, bool seekable);

static lode_status visit_member(Layer *layer, struct archive_entry *entry) {
    const char *path = archive_entry_pathname(entry);
    bool is_link = archive_entry_hardlink(entry) || archive_entry_symlink(entry);
    if ((archive_entry_filetype(entry) != AE_IFREG && !is_link) || (path && is_hidden(path))) {
        return LODE_OK;
    }
    g_autofree char *name = g_strconcat(layer->name, "/", path ? path : "?", NULL);
    if (is_link) {
        return job_fail(layer->walk->job, LODE_BAD_INPUT,
                        "%s: is a link to another member; unpack the archive first", name);
    }
    if (layer->depth == DEEPEST_ARCHIVE) {
        return job_fail(layer->walk->job, LODE_BAD_INPUT,
                        "%s: archives are nested over %d deep, which is the limit; unpack them",
                        name, DEEPEST_ARCHIVE);
    }
    Layer inner = {.walk = layer->walk, .outer = layer, .depth = layer->depth + 1, .name = name};
    return unpack(inner, true, false);
}

/* libarchive converts a member's name for the thread's locale, and drops one that does not fit. */
static int next_header(const Layer *layer, struct archive_entry **entry) {
    locale_t usual = uselocale(layer->walk->utf8);
    int result = archive_read_next_header(layer->archive, entry);
    uselocale(usual);
    return result;
}

/* libarchive takes a tar that stops between two members for a whole one. The mark that ends a whole
 * one stands where the next header would. */
static bool lacks_end_mark(struct archive *archive) {
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
           archive_filter_bytes(archive, 0) == archive_read_header_position(archive);
}

static lode_status visit_members(Layer *layer, bool found) {
    struct archive_entry *entry = NULL;
    for (;;) {
        int result = next_header(layer, &entry);
        if (result == ARCHIVE_EOF) {
            TRY(layer->status);
            return lacks_end_mark(layer->archive)
                       ? fail_as_damaged(layer->walk->job, layer->name, "it ends early")
                       : drain_gzip(layer);
        }
        /* A warning is about the spelling of a member's name. */
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
            return fail_to_unpack(layer);
        }
        if (archive_format(layer->archive) == ARCHIVE_FORMAT_RAW) {
            return visit_text(layer, found);
        }
        TRY(visit_member(layer, entry));
        TRY(drain_member(layer));
    }
}

static lode_status unpack(Layer layer, bool found, bool seekable) {
    layer.archive = archive_read_new();
    if (!layer.archive) {
        return LODE_OUT_OF_MEMORY;
    }
    layer.block = g_malloc(INPUT_BLOCK);
    layer.status = gunzip_open(&layer.gunzip, layer.name, layer.outer ? read_member : read_disk,
                               layer.outer ? layer.outer : &layer, layer.walk->job);
    /* Not "all": some filters run other programs, and some formats would claim plain text. */
    archive_read_support_filter_gzip(layer.archive);
    archive_read_support_filter_xz(layer.archive);
    archive_read_support_filter_bzip2(layer.archive);
    archive_read_support_filter_zstd(layer.archive);
    archive_read_support_format_zip(layer.archive);
    archive_read_support_format_tar(layer.archive);
    archive_read_support_format_empty(layer.archive);
    archive_read_support_format_raw(layer.archive);
    if (seekable && !layer.gunzip.is_gzip) {
        archive_read_set_seek_callback(layer.archive, seek_disk);
    }
    lode_status status = archive_read_open(layer.archive, &layer, NULL, supply_archive, NULL) < 0
                             ? fail_to_unpack(&layer)
                             : visit_members(&layer, found);
    archive_read_free(layer.archive);
    gunzip_close(&layer.gunzip);
    g_free(layer.block);
    return status;
}

static lode_status visit_descriptor(Walk *walk, const char *name, int descriptor, bool found,
                                    bool seekable) {
    walk->descriptor = descriptor;
    walk->packed = walk->unpacked = 0;
    return unpack((Layer){.walk = walk, .name = name}, found, seekable);
}

static lode_status visit_path(Walk *walk, const char *path, unsigned depth);

static lode_status visit_folder(Walk *walk, const char *path, const struct stat *about,
                                unsigned depth) {
    for (unsigned i = 0; i < depth; i++) {
        if (walk->folders[i].st_dev == about->st_dev && walk->folders[i].st_ino == about->st_ino) {
            return LODE_OK; /* a link back up */
        }
    }
    if (depth == DEEPEST_FOLDER) {
        return job_fail(walk->job, LODE_BAD_INPUT,
                        "%s: folders are nested over %d deep, which is the limit; name inner ones",
                        path, DEEPEST_FOLDER);
    }
    walk->folders[depth] = *about;
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, versionsort);
    lode_status status = count < 0 ? fail_to_read(walk->job, path) : LODE_OK;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (status == LODE_OK && name[0] != '.' && !is_hidden(name)) {
            g_autofree char *inner = g_build_filename(path, name, NULL);
            status = visit_path(walk, inner, depth + 1);
        }
        free(entries[i]);
    }
    free(entries);
    return status;
}

static lode_status visit_path(Walk *walk, const char *path, unsigned depth) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return fail_to_read(walk->job, path);
    }
    if (S_ISDIR(about.st_mode)) {
        return visit_folder(walk, path, &about, depth);
    }
    if (depth > 0 && !S_ISREG(about.st_mode)) {
        return LODE_OK;
    }
    /* Opening a named pipe would otherwise wait for its writer, past cancelling. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return fail_to_read(walk->job, path);
    }
    lode_status status =
        visit_descriptor(walk, path, descriptor, depth > 0, S_ISREG(about.st_mode));
    close(descriptor);
    return status;
}

lode_status sources_visit(const char *path, const char *encoding, SourceVisitor visit,
                          void *context, lode_job *job) {
    Walk walk = {.job = job, .encoding = encoding, .visit = visit, .context = context};
    walk.utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    lode_status status = strcmp(path, "-") == 0
                             ? visit_descriptor(&walk, STANDARD_INPUT, STDIN_FILENO, false, false)
                             : visit_path(&walk, path, 0);
    if (walk.utf8) {
        freelocale(walk.utf8);
    }
    return status;
}
