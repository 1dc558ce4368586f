#include "tests/unit/harness.h"

#include "tests/unit/client/submissions/fixtures.h"

#include "client/runner/shell.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <ftw.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_all(const char *path)
{
    nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

int scratch_enter(void **state)
{
    char *folder = *state = text_format("/tmp/maze-test-XXXXXX");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int scratch_leave(void **state)
{
    remove_all(*state);
    free(*state);
    return chdir("/");
}

static void fill(const struct item *item, struct buffer *contents)
{
    if (item->inside)
        pack(item->path, item->inside, contents);
    buffer_add_text(contents, item->text ? item->text : "");
    memset(buffer_reserve(contents, item->filler), 0, item->filler);
    contents->length += (uint32_t)item->filler;
}

static la_ssize_t collect(struct archive *archive, void *out, const void *bytes, size_t count)
{
    (void)archive;
    buffer_add(out, bytes, count);
    return (la_ssize_t)count;
}

static void pack_item(struct archive *archive, const struct item *item)
{
    struct buffer contents = {0};
    fill(item, &contents);
    struct archive_entry *header = archive_entry_new();
    archive_entry_set_pathname(header, item->path);
    mode_t type = item->link ? AE_IFLNK : text_fits(item->path, "*/") ? AE_IFDIR : AE_IFREG;
    archive_entry_set_mode(header, type | 0644);
    archive_entry_set_symlink(header, item->link);
    archive_entry_set_hardlink(header, item->hard_link);
    archive_entry_set_size(header, contents.length);
    assert_true(archive_write_header(archive, header) >= ARCHIVE_WARN);
    if (contents.length)
        archive_write_data(archive, contents.bytes, contents.length);
    archive_entry_free(header);
    buffer_clear(&contents);
}

void pack(const char *name, const struct item *items, struct buffer *out)
{
    /* In the C locale a zip's names are written as they are, and not marked as UTF-8. */
    setlocale(LC_CTYPE, text_fits(name, "unmarked*") ? "C" : "C.UTF-8");
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_set_format_filter_by_ext_def(archive, name, ".tar.gz"), 0);
    archive_write_set_bytes_in_last_block(archive, 1);
    assert_int_equal(archive_write_open(archive, out, NULL, collect, NULL), ARCHIVE_OK);
    for (; items->path; items++)
        pack_item(archive, items);
    archive_write_free(archive);
    setlocale(LC_CTYPE, "C");
}

void save(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes ? bytes : "", 1, length, file), length);
    fclose(file);
}

static void make_item(const char *folder, const struct item *item)
{
    struct buffer contents = {0};
    char *path = path_under(folder, item->path);
    assert_true(shell_make_folders(path));
    fill(item, &contents);
    if (item->link)
        assert_int_equal(symlink(item->link, path), 0);
    else if (!text_fits(path, "*/"))
        save(path, contents.bytes, contents.length);
    buffer_clear(&contents);
    free(path);
}

void make_download(const char *path, const struct item *items)
{
    remove_all(path);
    if (path_is_archive(path))
        make_item("", &(struct item){.path = path, .inside = items});
    else
        for (mkdir(path, 0777); items->path; items++)
            make_item(path, items);
}

struct submissions read_download(const char *path, const struct item *items, bool is_single)
{
    make_download(path, items);
    struct submissions submissions;
    struct error error;
    if (!submissions_read(&submissions, path, is_single, NULL, &error))
        fail_msg("%s", error.message);
    return submissions;
}

void unpack(const struct submission *submission, const char *folder, struct buffer *paths)
{
    struct archive *archive = archive_read_new();
    archive_read_support_format_tar(archive);
    assert_int_equal(
        archive_read_open_memory(archive, submission->files.bytes, submission->files.length), 0);
    if (folder)
        remove_all(folder);
    for (struct archive_entry *header; archive_read_next_header(archive, &header) == ARCHIVE_OK;) {
        mode_t type = archive_entry_filetype(header);
        assert_true(type == AE_IFREG || type == AE_IFDIR);
        if (paths && type == AE_IFREG)
            buffer_printf(paths, " %s", archive_entry_pathname(header));
        if (!folder)
            continue;
        char *path = path_under(folder, archive_entry_pathname(header));
        archive_entry_set_pathname(header, path);
        assert_int_equal(archive_read_extract(archive, header, 0), ARCHIVE_OK);
        free(path);
    }
    archive_read_free(archive);
}

void expect_submissions(struct submissions submissions, const char *expected)
{
    struct buffer text = {0};
    for (size_t i = 0; i < submissions.count; i++) {
        const struct submission *submission = &submissions.items[i];
        buffer_printf(&text, "%s%s%s%s", i ? " | " : "", submission->label,
                      submission->is_late ? " (late)" : "", submission->problem ? "! " : ":");
        if (submission->problem)
            buffer_add_text(&text, submission->problem);
        else
            unpack(submission, NULL, &text);
    }
    assert_string_equal(buffer_text(&text), expected);
    buffer_clear(&text);
    submissions_release(&submissions);
}
