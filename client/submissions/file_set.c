#include "client/submissions/file_set.h"

#include "base/memory.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIXED_DATE = 946684800 /* the start of 2000, since tar and make complain of 1970 */
};

void file_set_add(struct file_set *files, struct file file)
{
    files->items = array_grow(files->items, &files->capacity, files->count + 1, sizeof file);
    files->items[files->count++] = file;
}

static void release_file(struct file *file)
{
    free(file->path);
    buffer_clear(&file->contents);
}

void file_set_release(struct file_set *files)
{
    for (size_t i = 0; i < files->count; i++)
        release_file(&files->items[i]);
    free(files->items);
    *files = (struct file_set){0};
}

struct file *file_set_find(const struct file_set *files, const char *folder, const char *name)
{
    for (size_t i = 0; i < files->count; i++) {
        const char *rest = path_within(files->items[i].path, folder);
        if (rest && strcmp(rest, name) == 0)
            return &files->items[i];
    }
    return NULL;
}

bool file_set_has_folder(const struct file_set *files, const char *folder)
{
    for (size_t i = 0; i < files->count; i++) {
        const char *rest = path_within(files->items[i].path, folder);
        if (rest && *rest)
            return true;
    }
    return false;
}

void file_set_remove(struct file_set *files, struct file *file)
{
    release_file(file);
    files->count--;
    memmove(file, file + 1, (size_t)(files->items + files->count - file) * sizeof *file);
}

static int compare_files(const void *left, const void *right)
{
    const struct file *one = left, *other = right;
    int order = strcmp(one->path, other->path);
    return order ? order : one->nesting - other->nesting;
}

static bool is_same(const struct buffer *one, const struct buffer *other)
{
    return one->length == other->length &&
           (!one->length || memcmp(one->bytes, other->bytes, one->length) == 0);
}

bool file_set_settle(struct file_set *files, struct error *error)
{
    if (files->count)
        qsort(files->items, files->count, sizeof *files->items, compare_files);
    for (size_t i = 0; i < files->count; i++) {
        struct file *file = &files->items[i], *next = file + 1;
        /* A loose file wins over the one in an archive beside it, which is likely a backup. */
        while (i + 1 < files->count && strcmp(file->path, next->path) == 0) {
            if (file->nesting == next->nesting && !is_same(&file->contents, &next->contents) &&
                !path_is_document(file->path))
                return fail(error, ERROR_BAD_REQUEST,
                            "There are two different files named %.150s. Keep only one.",
                            file->path);
            file_set_remove(files, next);
        }
        if (file_set_has_folder(files, file->path))
            return fail(error, ERROR_BAD_REQUEST, "%.150s is both a file and a folder.",
                        file->path);
    }
    return true;
}

void file_set_enter(struct file_set *files, const char *folder)
{
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        struct file file = files->items[i];
        const char *rest = path_within(file.path, folder);
        if (rest && *rest) {
            memmove(file.path, rest, strlen(rest) + 1);
            files->items[kept++] = file;
        } else {
            release_file(&file);
        }
    }
    files->count = kept;
}

/* A new string, or NULL. */
static char *find_wrapper(const struct file_set *files)
{
    char *folder = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        if (path_is_document(path))
            continue;
        folder = folder ? folder : text_copy(path, strcspn(path, "/"));
        const char *rest = path_within(path, folder);
        /* A Python package is imported by its folder's name. */
        if (!rest || !*rest || strcmp(rest, "__init__.py") == 0) {
            free(folder);
            return NULL;
        }
    }
    return folder;
}

void file_set_unwrap(struct file_set *files)
{
    for (char *folder; (folder = find_wrapper(files)); free(folder))
        file_set_enter(files, folder);
}

static bool begins_with(const struct file *file, const char *start)
{
    size_t length = strlen(start);
    return file->contents.length >= length && memcmp(file->contents.bytes, start, length) == 0;
}

static bool is_script(const struct file *file)
{
    return begins_with(file, "#!") || text_fits(file->path, "*.sh");
}

static void drop_carriage_returns(struct buffer *text)
{
    if (!text->length || memchr(text->bytes, '\0', text->length))
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < text->length; i++)
        if (text->bytes[i] != '\r' || i + 1 == text->length || text->bytes[i + 1] != '\n')
            text->bytes[kept++] = text->bytes[i];
    text->length = kept;
}

void file_set_mend_scripts(struct file_set *files)
{
    for (size_t i = 0; i < files->count; i++) {
        struct file *file = &files->items[i];
        if (begins_with(file, "\uFEFF#!"))
            buffer_take(&file->contents, strlen("\uFEFF"));
        if (is_script(file) || text_fits(path_name(file->path), "Makefile"))
            drop_carriage_returns(&file->contents);
    }
}

static la_ssize_t add_to_buffer(struct archive *archive, void *tar, const void *bytes, size_t count)
{
    (void)archive;
    buffer_add(tar, bytes, count);
    return (la_ssize_t)count;
}

static void write_header(struct archive *archive, const char *path, mode_t mode, size_t size)
{
    struct archive_entry *header = must(archive_entry_new());
    archive_entry_set_pathname(header, path);
    archive_entry_set_mode(header, mode);
    archive_entry_set_size(header, (la_int64_t)size);
    archive_entry_set_mtime(header, FIXED_DATE, 0);
    if (archive_write_header(archive, header) == ARCHIVE_FATAL)
        out_of_memory();
    archive_entry_free(header);
}

static void write_new_folders(struct archive *archive, const char *path, const char *previous)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = text_copy(path, (size_t)(slash - path));
        if (!path_within(previous, folder))
            write_header(archive, folder, AE_IFDIR | 0755, 0);
        free(folder);
    }
}

void file_set_write_tar(const struct file_set *files, struct buffer *tar)
{
    struct archive *archive = must(archive_write_new());
    archive_write_set_format_gnutar(archive);
    archive_write_set_bytes_per_block(archive, 0);
    archive_write_open(archive, tar, NULL, add_to_buffer, NULL);
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->items[i];
        /* By the contents, since Windows and most course systems lose the permissions. */
        bool is_program = is_script(file) || begins_with(file, "\177ELF");
        write_new_folders(archive, file->path, i ? file[-1].path : "");
        write_header(archive, file->path, AE_IFREG | (is_program ? 0755 : 0644),
                     file->contents.length);
        if (file->contents.length)
            archive_write_data(archive, file->contents.bytes, file->contents.length);
    }
    archive_write_free(archive);
}
