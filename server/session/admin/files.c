/* Files on their way to and from the host. They travel in parts, as base64, and never by path. */
#include "base/base64.h"
#include "engine/maze/read.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PART_BYTES = 21 * 1024, /* under PART_MAX_BYTES once it is encoded */
};

struct file_errand {
    struct errand errand;
    FILE *file; /* the session's, lent to the job */
    struct name room;
    char part[PART_BYTES];
    size_t length;
};

static struct transfer *transfer_of(struct session *session)
{
    if (!session->transfer)
        session->transfer = allocate(sizeof *session->transfer);
    return session->transfer;
}

void transfer_free(struct transfer *transfer)
{
    if (!transfer)
        return;
    buffer_clear(&transfer->upload);
    if (transfer->download)
        fclose(transfer->download);
    free(transfer);
}

bool admin_upload(struct session *session, const struct request *request, struct error *error)
{
    struct buffer *upload = &transfer_of(session)->upload;
    const char *data = admin_text(request, "data");
    if (request->offset == 0)
        buffer_clear(upload);
    if (!admin_needs(data, "data", error))
        return false;
    if ((uint32_t)request->offset != upload->length)
        return fail(error, ERROR_BAD_REQUEST, "The field \"offset\" must be %u, the bytes so far.",
                    upload->length);
    if (upload->length > MAZE_MAX_FILE_MIB * 1024 * 1024)
        return fail(error, ERROR_BAD_REQUEST, "A file may have at most %d MiB.", MAZE_MAX_FILE_MIB);
    if (!base64_decode(data, upload))
        return fail(error, ERROR_BAD_REQUEST, "The field \"data\" must be base64.");
    return admin_reply(session, NULL);
}

struct buffer admin_take_upload(struct session *session)
{
    struct buffer upload = transfer_of(session)->upload;
    session->transfer->upload = (struct buffer){0};
    return upload;
}

static bool system_failure(struct error *error)
{
    return fail(error, ERROR_UNAVAILABLE, "The server could not make the file: %s.",
                strerror(errno));
}

/* A file that will have no name. Until the caller has unlinked path, it is among the waste that the
 * next start clears away. */
static char *scratch_path(const struct errand *errand)
{
    return archive_growing_path(errand->service->lobby->archive, "scratch");
}

static bool make_backup(struct errand *errand)
{
    struct file_errand *self = (struct file_errand *)errand;
    char *path = scratch_path(errand);
    bool is_copied = store_backup(errand_store(errand), path, &errand->error);
    self->file = is_copied ? fopen(path, "re") : NULL;
    bool is_made = is_copied && (self->file || system_failure(&errand->error));
    unlink(path);
    free(path);
    return is_made;
}

static bool make_export(struct errand *errand)
{
    struct file_errand *self = (struct file_errand *)errand;
    char *path = scratch_path(errand);
    self->file = fopen(path, "w+e");
    unlink(path);
    free(path);
    if (!self->file)
        return system_failure(&errand->error);
    store_begin(errand_store(errand));
    store_export(errand_store(errand), *self->room.key ? self->room.key : NULL, self->file);
    return store_commit(errand_store(errand), &errand->error) &&
           ((!ferror(self->file) && fseek(self->file, 0, SEEK_SET) == 0) ||
            system_failure(&errand->error));
}

static bool read_part(struct errand *errand)
{
    struct file_errand *self = (struct file_errand *)errand;
    self->length = fread(self->part, 1, sizeof self->part, self->file);
    return !ferror(self->file) || system_failure(&errand->error);
}

static bool make_backup_and_read(struct errand *errand)
{
    return make_backup(errand) && read_part(errand);
}

static bool make_export_and_read(struct errand *errand)
{
    return make_export(errand) && read_part(errand);
}

static bool send_part(struct errand *errand)
{
    struct file_errand *self = (struct file_errand *)errand;
    bool more = errand->has_succeeded && errand->session && self->length == sizeof self->part;
    if (more)
        transfer_of(errand->session)->download = self->file;
    else if (self->file)
        fclose(self->file);
    if (!errand->has_succeeded)
        return false;
    struct buffer data = {0};
    base64_encode(self->part, self->length, &data);
    admin_reply(errand->session, json_pack("{ss sb}", "data", buffer_text(&data), "more", more));
    buffer_clear(&data);
    return true;
}

static bool start(struct session *session, bool (*run)(struct errand *errand),
                  const struct name *room)
{
    struct transfer *transfer = transfer_of(session);
    struct file_errand *self = allocate(sizeof *self);
    self->errand = (struct errand){.run = run, .finish = send_part};
    if (room)
        self->room = *room;
    if (run == read_part)
        self->file = transfer->download;
    else if (transfer->download)
        fclose(transfer->download);
    transfer->download = NULL;
    return errand_start(session, &self->errand, QUEUE_DISK);
}

static bool has_storage(const struct session *session, struct error *error)
{
    const struct archive *archive = session->service->lobby->archive;
    return (archive && archive->folder) ||
           fail(error, ERROR_UNAVAILABLE,
                "This server stores nothing: it was started with --data off.");
}

bool admin_backup(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    return has_storage(session, error) && start(session, make_backup_and_read, NULL);
}

bool admin_export(struct session *session, const struct request *request, struct error *error)
{
    struct name room = {0};
    return has_storage(session, error) &&
           (!request->room || name_parse(request->room, &room, error)) &&
           start(session, make_export_and_read, &room);
}

bool admin_download(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    if (!transfer_of(session)->download)
        return fail(error, ERROR_BAD_REQUEST,
                    "No file is on its way. Ask for a backup or an export.");
    return start(session, read_part, NULL);
}

FILE *admin_scratch_file(struct error *error)
{
    int memory = memfd_create("mazed", MFD_CLOEXEC);
    if (memory >= 0)
        return must(fdopen(memory, "w+"));
    system_failure(error);
    return NULL;
}

bool admin_send_file(struct session *session, FILE *file)
{
    if (!session) {
        fclose(file);
        return true;
    }
    struct transfer *transfer = transfer_of(session);
    if (transfer->download)
        fclose(transfer->download);
    rewind(file);
    transfer->download = file;
    return start(session, read_part, NULL);
}
