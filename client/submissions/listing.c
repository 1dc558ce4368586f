#include "client/submissions/listing.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

enum {
    BLOCK_SIZE = 16384,
    LONGEST_PATH = 1000,
};

/* In NFC, since a Mac parts the accents from the letters and a source file does not. */
static char *decode_name(const char *name, bool is_zip)
{
    char *text = (char *)utf8proc_NFC((const uint8_t *)name);
    if (text)
        return text;
    return must(
        encoding_decode(is_zip ? ENCODING_DOS_850 : ENCODING_WINDOWS_1252, name, strlen(name))
            .text);
}

static bool is_too_long(const char *path)
{
    if (strlen(path) > LONGEST_PATH)
        return true;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length > NAME_MAX)
            return true;
    }
    return false;
}

static void release_entry(struct entry *entry)
{
    free(entry->path);
    free(entry->target);
    free(entry->disk_path);
}

static void judge_path(struct entry *entry, const char *written)
{
    size_t start = 0;
    entry->path = path_tidy(written);
    entry->is_stray = path_is_absolute(written) || path_within(entry->path, "..");
    if (entry->is_stray && *entry->path) {
        free(entry->path);
        entry->path = must(strdup(written));
    }
    if (entry->is_stray || path_climbs(entry->path)) {
        entry->fault = "points outside its folder";
    } else if (path_is_junk(entry->path, &start)) {
        entry->kind = ENTRY_FOLDER;
        entry->fault = NULL;
        entry->is_clone = path_within(entry->path + start, ".git") != NULL;
        entry->path[start ? start - 1 : 0] = '\0';
    } else if (is_too_long(entry->path)) {
        entry->fault = "has too long a name";
    }
    if (strlen(entry->path) > LONGEST_PATH)
        entry->path[LONGEST_PATH] = '\0';
}

/* A hard link's target is written from the top, and a symbolic link's from its own folder. */
struct written {
    const char *path, *symbolic_link, *hard_link;
    bool is_zip;
};

static char *follow_link(const char *path, const struct written *written)
{
    const char *link = written->hard_link ? written->hard_link : written->symbolic_link;
    if (!link || strlen(link) > LONGEST_PATH)
        return NULL;
    char *folder = path_folder(written->hard_link ? "" : path);
    char *name = decode_name(link, written->is_zip), *target = path_follow(folder, name);
    free(folder);
    free(name);
    return target;
}

/* Takes over entry. */
static void add_entry(struct listing *listing, struct entry entry, const struct written *written)
{
    char *name = decode_name(written->path, written->is_zip);
    judge_path(&entry, name);
    free(name);
    if (entry.kind == ENTRY_LINK)
        entry.target = follow_link(entry.path, written);
    if (!*entry.path) {
        release_entry(&entry);
        return;
    }
    listing->entries =
        array_grow(listing->entries, &listing->capacity, listing->count + 1, sizeof entry);
    listing->entries[listing->count++] = entry;
}

static bool spend(struct effort *effort, int64_t bytes, struct error *error)
{
    if (--effort->entries < 0)
        return fail(error, ERROR_BAD_REQUEST, "has too many entries");
    if (bytes < 0 || bytes > effort->bytes)
        return fail(error, ERROR_BAD_REQUEST, "unpacks to too much to look through");
    effort->bytes -= bytes;
    return true;
}

/* Python's environments have any name, and links to the interpreter that would be refused. */
static void drop_environments(struct listing *listing)
{
    enum {
        MOST = 4096
    }; /* each costs a pass over the entries */
    for (size_t i = 0, found = 0; i < listing->count && found < MOST; i++) {
        if (strcmp(path_name(listing->entries[i].path), "pyvenv.cfg") != 0)
            continue;
        found++;
        char *folder = path_folder(listing->entries[i].path);
        for (struct entry *entry = listing->entries; entry < listing->entries + listing->count;
             entry++) {
            const char *rest = path_within(entry->path, folder);
            if (rest &&
                path_has_part(rest, "bin lib lib64 include share Scripts pyvenv.cfg", &(size_t){0}))
                entry->kind = ENTRY_FOLDER;
        }
        free(folder);
    }
}

static void add_from_disk(struct listing *listing, const FTSENT *found, const char *path)
{
    char link[PATH_MAX] = "";
    struct entry entry = {.kind = ENTRY_FOLDER};
    if (found->fts_info == FTS_F) {
        entry = (struct entry){.kind = ENTRY_FILE,
                               .size = found->fts_statp->st_size,
                               .disk_path = must(strdup(found->fts_path))};
    } else if (found->fts_info == FTS_SL) {
        entry.kind = ENTRY_LINK;
        if (readlink(found->fts_path, link, sizeof link - 1) < 0)
            entry.fault = "cannot be read";
    } else if (found->fts_info != FTS_D) {
        entry.fault = "cannot be read";
    }
    add_entry(listing, entry, &(struct written){.path = path, .symbolic_link = link});
}

static bool walk(struct listing *listing, FTS *tree, const char *top, const char *ignored,
                 struct effort *effort, struct error *error)
{
    for (FTSENT *found; (found = fts_read(tree));) {
        if (found->fts_level == 0 && found->fts_errno)
            return fail(error, ERROR_BAD_REQUEST, "cannot be read: %s", strerror(found->fts_errno));
        /* The latter are pipes and devices, which are never opened. */
        if (found->fts_info == FTS_DP || found->fts_info == FTS_DEFAULT)
            continue;
        if (found->fts_level == 0) {
            if (found->fts_info == FTS_F)
                add_from_disk(listing, found, path_name(top));
            continue;
        }
        if (!spend(effort, 0, error))
            return false;
        const char *path = found->fts_path + strlen(top);
        path += *path == '/';
        /* A folder that is only there to hold what is ignored is no student's. */
        const char *to_ignored = ignored ? path_within(ignored, found->fts_path) : NULL;
        if (!to_ignored)
            add_from_disk(listing, found, path);
        if ((to_ignored && !*to_ignored) || path_is_junk(found->fts_name, &(size_t){0}) ||
            is_too_long(path))
            fts_set(tree, found, FTS_SKIP);
    }
    return true;
}

static int compare_found(const FTSENT **one, const FTSENT **other)
{
    return strcmp((*one)->fts_name, (*other)->fts_name);
}

bool listing_of_disk(struct listing *listing, const char *path, const char *ignored,
                     struct effort *effort, struct error *error)
{
    *listing = (struct listing){0};
    char *top = realpath(path, NULL);
    if (!top)
        return fail(error, ERROR_BAD_REQUEST, "cannot be read: %s", strerror(errno));
    char *real_ignored = ignored ? realpath(ignored, NULL) : NULL;
    FTS *tree = must(fts_open((char *[]){top, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_found));
    bool is_listed = walk(listing, tree, top, real_ignored, effort, error);
    fts_close(tree);
    free(real_ignored);
    free(top);
    drop_environments(listing);
    return is_listed;
}

static void close_archive(struct listing *listing)
{
    archive_read_free(listing->archive);
    listing->archive = NULL;
    listing->position = 0;
}

static bool fail_as_damaged(struct listing *listing, struct error *error)
{
    const char *cause = archive_error_string(listing->archive);
    cause = cause ? cause : "it ends too soon";
    return fail(error, ERROR_BAD_REQUEST, "cannot be unpacked (%.*s)", (int)strcspn(cause, "\n"),
                cause);
}

static bool open_archive(struct listing *listing)
{
    close_archive(listing);
    struct archive *archive = listing->archive = must(archive_read_new());
    /* Not every format: an mtree would read the teacher's files. And a zip only by its directory,
     * so that half a download is not taken for a smaller class. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    if (listing->path)
        return archive_read_open_filename(archive, listing->path, BLOCK_SIZE) == ARCHIVE_OK;
    return archive_read_open_memory(archive, listing->bytes->bytes, listing->bytes->length) ==
           ARCHIVE_OK;
}

/* ARCHIVE_OK, ARCHIVE_EOF or a failure. A warning is about a name's encoding. */
static int next_header(struct listing *listing, struct archive_entry **header)
{
    int status = archive_read_next_header(listing->archive, header);
    listing->position++;
    return status == ARCHIVE_WARN ? ARCHIVE_OK : status;
}

static bool is_zip(const struct listing *listing)
{
    return (archive_format(listing->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

static void add_from_archive(struct listing *listing, struct archive_entry *header)
{
    struct written written = {.path = archive_entry_pathname(header),
                              .symbolic_link = archive_entry_symlink(header),
                              .hard_link = archive_entry_hardlink(header),
                              .is_zip = is_zip(listing)};
    struct entry entry = {.size = archive_entry_size(header), .position = listing->position};
    mode_t type = archive_entry_filetype(header);
    if (!written.path) {
        written.path = "?";
        entry.fault = "has a name that cannot be read";
    }
    if (written.hard_link || type == AE_IFLNK)
        entry.kind = ENTRY_LINK;
    else if (type == AE_IFDIR || text_fits(written.path, "*\\\\"))
        entry.kind = ENTRY_FOLDER;
    else if (type != AE_IFREG)
        return;
    add_entry(listing, entry, &written);
}

bool listing_of_archive(struct listing *listing, const char *path, const struct buffer *bytes,
                        struct effort *effort, struct error *error)
{
    *listing = (struct listing){.path = path ? must(strdup(path)) : NULL, .bytes = bytes};
    if (!open_archive(listing))
        return fail_as_damaged(listing, error);
    struct archive_entry *header;
    int status;
    while ((status = next_header(listing, &header)) == ARCHIVE_OK) {
        if (!spend(effort, is_zip(listing) ? 0 : archive_entry_size(header), error))
            return false;
        add_from_archive(listing, header);
    }
    drop_environments(listing);
    return status == ARCHIVE_EOF || fail_as_damaged(listing, error);
}

void listing_release(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        release_entry(&listing->entries[i]);
    free(listing->entries);
    free(listing->path);
    close_archive(listing);
    *listing = (struct listing){0};
}

static bool load_from_disk(const char *path, size_t most, struct buffer *out, struct error *error)
{
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    char block[BLOCK_SIZE];
    ssize_t count = file < 0 ? -1 : 0;
    while (file >= 0 && out->length <= most && (count = read(file, block, sizeof block)) > 0)
        buffer_add(out, block, (size_t)count);
    bool is_read =
        count >= 0 || fail(error, ERROR_BAD_REQUEST, "cannot be read: %s", strerror(errno));
    if (file >= 0)
        close(file);
    return is_read;
}

static bool load_from_archive(struct listing *listing, size_t position, size_t most,
                              struct buffer *out)
{
    if ((!listing->archive || listing->position >= position) && !open_archive(listing))
        return false;
    struct archive_entry *header;
    while (listing->position < position)
        if (next_header(listing, &header) != ARCHIVE_OK)
            return false;
    char block[BLOCK_SIZE];
    ssize_t count = 0;
    while (out->length <= most &&
           (count = archive_read_data(listing->archive, block, sizeof block)) > 0)
        buffer_add(out, block, (size_t)count);
    return count >= 0;
}

bool listing_load(struct listing *listing, const struct entry *entry, size_t most,
                  struct buffer *out, struct error *error)
{
    if (entry->disk_path)
        return load_from_disk(entry->disk_path, most, out, error);
    if (load_from_archive(listing, entry->position, most, out))
        return true;
    fail_as_damaged(listing, error);
    /* libarchive reads no further after some faults, and the next student is not to blame. */
    close_archive(listing);
    return false;
}
