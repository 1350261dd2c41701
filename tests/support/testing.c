#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char *scratch_folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(scratch_folder);
}

char *scratch_path(const char *name) {
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("lode-test-XXXXXX", NULL);
        assert_non_null(scratch_folder);
        assert_int_equal(atexit(remove_scratch_folder), 0);
    }
    return g_build_filename(scratch_folder, name, NULL);
}

char *scratch_file(const char *name, const char *text) {
    char *path = scratch_path(name);
    (void)remove(path); /* GLib would write over an old file without shortening it */
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    return path;
}
