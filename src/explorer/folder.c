#include "explorer/folder.h"

#include <dirent.h>
#include <stdbool.h>
#include <string.h>

static int compare_names(gconstpointer left, gconstpointer right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    int folders_first = g_str_has_suffix(b, "/") - g_str_has_suffix(a, "/");
    return folders_first ? folders_first : g_ascii_strcasecmp(a, b);
}

static bool is_folder(const char *folder, const struct dirent *entry) {
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN) {
        return entry->d_type == DT_DIR;
    }
    g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

GPtrArray *folder_names(const char *folder, const char *prefix) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    DIR *entries = opendir(folder);
    if (!entries) {
        return names;
    }
    for (const struct dirent *entry; (entry = readdir(entries));) {
        const char *name = entry->d_name;
        if (g_str_has_prefix(name, prefix) && (name[0] != '.' || prefix[0] == '.')) {
            g_ptr_array_add(names, g_strconcat(name, is_folder(folder, entry) ? "/" : "", NULL));
        }
    }
    closedir(entries);
    g_ptr_array_sort(names, compare_names);
    return names;
}

char *path_expand(const char *typed) {
    bool at_home = strcmp(typed, "~") == 0 || g_str_has_prefix(typed, "~/");
    return at_home ? g_strconcat(g_get_home_dir(), typed + 1, NULL) : g_strdup(typed);
}

char *path_from(const char *base, const char *typed) {
    g_autofree char *path = path_expand(typed);
    return g_path_is_absolute(path) ? g_steal_pointer(&path) : g_build_filename(base, path, NULL);
}

char **path_complete(const char *base, const char *typed, size_t cursor, size_t *start) {
    const char *slash = memrchr(typed, '/', cursor);
    *start = slash ? (size_t)(slash + 1 - typed) : 0;
    g_autofree char *head = g_strndup(typed, *start);
    g_autofree char *folder = path_from(base, head);
    g_autofree char *prefix = g_strndup(typed + *start, cursor - *start);
    GPtrArray *names = folder_names(folder, prefix);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}
