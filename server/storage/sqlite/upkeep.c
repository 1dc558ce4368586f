/* What is done to the database's files behind the server's back. SQLite goes on writing to those
 * that it has open, whether or not a later start could find them.
 *
 * Nothing here opens them, since closing any descriptor of a file gives up all locks on it. */
#include "base/memory.h"
#include "server/storage/file_system.h"
#include "server/storage/sqlite/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    SCHEMA_STAMP_OFFSET = 40, /* in a database's header, where it is called the schema cookie */
};

enum fate {
    IN_PLACE,
    DELETED,
    REPLACED,
    UNKNOWN, /* errno says why */
};

/* Of a file beside the database, once links are followed. The caller uses sqlite3_free. */
static char *path_beside(const struct store *writer, const char *ending)
{
    return must(sqlite3_mprintf("%s%s", sqlite3_db_filename(writer->database, "main"), ending));
}

static const char *log_path(const struct store *writer)
{
    return sqlite3_filename_wal(sqlite3_db_filename(writer->database, "main"));
}

/* As it is in the file itself, whatever the log says. */
static uint32_t read_schema_stamp(const struct store *writer)
{
    sqlite3_file *file = NULL;
    uint8_t bytes[4] = {0};
    sqlite3_file_control(writer->database, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    file->pMethods->xRead(file, bytes, sizeof bytes, SCHEMA_STAMP_OFFSET);
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* A file that is open keeps its number, so no other can be taken for it. */
static enum fate fate_of(const char *path, const struct stat *before, struct stat *now)
{
    if (stat(path, now) != 0)
        return errno == ENOENT || errno == ENOTDIR ? DELETED : UNKNOWN;
    return now->st_dev == before->st_dev && now->st_ino == before->st_ino ? IN_PLACE : REPLACED;
}

void file_note_opening(struct store *writer)
{
    struct database_file *file = writer->file;
    stat(file->place.path, &file->database);
    stat(log_path(writer), &file->log);
    file->schema_stamp = read_schema_stamp(writer);
}

void file_note_change(struct store *writer)
{
    struct database_file *file = writer->file;
    struct stat now;
    if (fate_of(file->place.path, &file->database, &now) == IN_PLACE)
        file->database = now;
    file->schema_stamp = read_schema_stamp(writer);
}

static bool is_untouched(const struct stat *before, const struct stat *now)
{
    return now->st_size == before->st_size && now->st_mtim.tv_sec == before->st_mtim.tv_sec &&
           now->st_mtim.tv_nsec == before->st_mtim.tv_nsec;
}

/* Somebody has written to the file: cp, which keeps its number, or else a program that shares it
 * through SQLite, which does no harm. Over a network the time can also change by itself. */
static bool is_overwritten(struct store *writer, const struct stat *now)
{
    struct database_file *file = writer->file;
    writer->has_failed = false;
    uint32_t stamp = read_schema_stamp(writer);
    if (now->st_size == 0 ||
        (stamp != file->schema_stamp &&
         stamp != database_number(writer, database_query(writer, "PRAGMA schema_version", ""))))
        return true;
    if (file->place.is_remote)
        return false;
    file->delay = "the database was changed by another program, and is being checked";
    enum verdict verdict =
        file_inspect(sqlite3_db_filename(writer->database, "main"), false, &(struct error){0});
    file->delay = NULL;
    sqlite3_db_release_memory(writer->database); /* what it has cached may be out of date */
    return verdict == FILE_UNFIT;
}

static void remove_beside(const struct store *writer, const char *ending)
{
    char *path = path_beside(writer, ending);
    unlink(path);
    sqlite3_free(path);
}

/* Else the next start would take it for the log of the other database, and so ruin that. */
static void set_log_aside(const struct store *writer)
{
    char *aside = path_beside(writer, "-wal-orphaned");
    if (rename(log_path(writer), aside) == 0)
        remove_beside(writer, "-shm");
    sqlite3_free(aside);
}

static bool system_failure(struct error *error)
{
    return fail(error, ERROR_UNAVAILABLE, "%s", strerror(errno));
}

static bool put_in_place(struct store *writer, const char *copy, struct error *error)
{
    struct database_file *file = writer->file;
    if (fate_of(file->place.path, &file->database, &(struct stat){0}) == REPLACED)
        return fail(error, ERROR_UNAVAILABLE, "another file has taken its place");
    remove_beside(writer, "-wal");
    remove_beside(writer, "-shm");
    if (rename(copy, file->place.path) != 0 || (errno = folder_sync_above(file->place.path)) != 0)
        return system_failure(error);
    database_leave_log(writer);
    if (!file_reconnect(writer, error))
        return false;
    file->rewrites++;
    return true;
}

static bool write_out_again(struct store *writer, struct error *error)
{
    struct database_file *file = writer->file;
    char *copy = must(sqlite3_mprintf("%s-new", file->place.path));
    struct error cause;
    file->delay = "the database was deleted, and is being written out again";
    bool has_folder = !file->place.restore_folder ||
                      file->place.restore_folder(file->place.context) || system_failure(&cause);
    bool is_written = false;
    if (has_folder) {
        unlink(copy);
        is_written = file_copy(writer, copy, &cause) && put_in_place(writer, copy, &cause);
        unlink(copy);
    }
    file->delay = NULL;
    sqlite3_free(copy);
    return is_written ||
           fail(error, ERROR_UNAVAILABLE,
                "the database was deleted, and cannot be written out again: %s", cause.message);
}

bool file_is_in_place(struct store *writer, struct error *error)
{
    if (writer->is_in_memory)
        return true;
    struct database_file *file = writer->file;
    struct stat now;
    enum fate log = fate_of(log_path(writer), &file->log, &now);
    enum fate database = log == UNKNOWN ? log : fate_of(file->place.path, &file->database, &now);
    if (database == UNKNOWN)
        return fail(error, ERROR_UNAVAILABLE, "the database is out of reach: %s", strerror(errno));

    if (database == IN_PLACE && !file->is_overwritten && !is_untouched(&file->database, &now)) {
        file->is_overwritten = log != IN_PLACE || is_overwritten(writer, &now);
        file_note_change(writer);
    }
    if (file->is_overwritten || database == REPLACED || log == REPLACED) {
        if (log == IN_PLACE)
            set_log_aside(writer);
        return fail(error, ERROR_UNAVAILABLE,
                    "the database was replaced under the server, which needs a restart");
    }
    return (database == IN_PLACE && log == IN_PLACE) || write_out_again(writer, error);
}

void store_look_after_file(struct store *writer)
{
    file_is_in_place(writer, &(struct error){0});
}

int store_rewrites(const struct store *writer)
{
    return writer->file->rewrites;
}

const char *store_delay(const struct store *writer)
{
    return writer->file->delay;
}
