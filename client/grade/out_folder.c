#include "client/grade/out_folder.h"

#include "base/folders.h"
#include "base/memory.h"
#include "client/lib/atomic_file.h"
#include "client/runner/shell.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define GRADEBOOK_FILES "canvas.csv", "moodle.csv"

static const char *const our_files[] = {RUN_FILE, GRADES_FILE, REPORT_FILE, FEEDBACK_FOLDER,
                                        GRADEBOOK_FILES};

static bool has(const struct out_folder *folder, const char *name)
{
    char *path = path_join(folder->path, name);
    bool is_there = access(path, F_OK) == 0;
    free(path);
    return is_there;
}

bool out_folder_look(struct out_folder *folder, struct error *error)
{
    folder->last_run = out_folder_read_json(folder, RUN_FILE);
    for (size_t i = 0; i < COUNT_OF(our_files) && !json_object_get(folder->last_run, "settings");
         i++)
        if (has(folder, our_files[i]))
            return fail(error, ERROR_BAD_REQUEST,
                        "%s has a %s that would be written over, and no " RUN_FILE
                        " from maze grade. Give another --out.",
                        folder->path, our_files[i]);
    return true;
}

static bool is_ours(const char *whole_folder, const char *path)
{
    char whole[PATH_MAX];
    if (!path || !realpath(path, whole) || !path_is_inside(whole, whole_folder))
        return false;
    for (size_t i = 0; i < COUNT_OF(our_files); i++)
        if (strcmp(whole + strlen(whole_folder) + 1, our_files[i]) == 0)
            return true;
    return false;
}

bool out_folder_take(struct out_folder *folder, const char *roster, struct error *error)
{
    char whole[PATH_MAX];
    if (!folder_make(folder->path) || !realpath(folder->path, whole) || access(whole, W_OK) != 0 ||
        !(folder->lock = fopen(whole, "re")))
        return fail(error, ERROR_UNAVAILABLE, "cannot write to %s: %s", folder->path,
                    strerror(errno));
    if (flock(fileno(folder->lock), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(error, ERROR_UNAVAILABLE, "another maze grade is writing to %s", folder->path);
    if (is_ours(whole, roster))
        return fail(error, ERROR_BAD_REQUEST,
                    "the roster %s would be written over: copy it elsewhere first", roster);
    folder->scratch = path_join(whole, ".maze-work");
    shell_remove_tree(folder->scratch);
    return true;
}

void out_folder_release(struct out_folder *folder)
{
    if (folder->scratch)
        shell_remove_tree(folder->scratch);
    if (folder->lock)
        fclose(folder->lock);
    free(folder->scratch);
    json_decref(folder->last_run);
}

void feedback_file_name(const char *student, char name[FEEDBACK_NAME_SIZE])
{
    snprintf(name, FEEDBACK_NAME_SIZE, FEEDBACK_FOLDER "/%s.html", student);
}

bool out_folder_write(const struct out_folder *folder, const char *name,
                      void (*write)(const void *context, FILE *out), const void *context,
                      struct error *error)
{
    char *path = path_join(folder->path, name);
    struct atomic_file file = {0};
    bool is_written =
        shell_make_folders(path)
            ? atomic_file_begin(&file, path, FILE_ORDINARY, error)
            : fail(error, ERROR_UNAVAILABLE, "cannot make %s: %s", path, strerror(errno));
    if (is_written) {
        write(context, file.out);
        is_written = atomic_file_commit(&file, error);
    }
    free(path);
    return is_written;
}

static void write_json(const void *json, FILE *out)
{
    json_dumpf(json, out,
               (json_is_object((const json_t *)json) ? JSON_INDENT(2) : JSON_COMPACT) |
                   JSON_REAL_PRECISION(10));
    putc('\n', out);
}

bool out_folder_write_json(const struct out_folder *folder, const char *name, json_t *json,
                           struct error *error)
{
    bool is_written = out_folder_write(folder, name, write_json, must(json), error);
    json_decref(json);
    return is_written;
}

json_t *out_folder_read_json(const struct out_folder *folder, const char *name)
{
    char *path = path_join(folder->path, name);
    json_t *json = json_load_file(path, 0, NULL);
    free(path);
    return json;
}

void out_folder_remove(const struct out_folder *folder, const char *name)
{
    char *path = path_join(folder->path, name);
    unlink(path);
    free(path);
}

static const char *const imports[] = {GRADEBOOK_FILES};

const char *out_folder_find_import(const struct out_folder *folder)
{
    for (size_t i = 0; i < COUNT_OF(imports); i++)
        if (has(folder, imports[i]))
            return imports[i];
    return NULL;
}

void out_folder_remove_imports(const struct out_folder *folder)
{
    for (size_t i = 0; i < COUNT_OF(imports); i++)
        out_folder_remove(folder, imports[i]);
}
