/* Files on their way to and from the host. They travel in parts, as base64, and never by path. */
#include "base/base64.h"
#include "engine/maze/read.h"
#include "server/room/room.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    PART_BYTES = 21 * 1024, /* under PART_MAX_BYTES once it is encoded */
};

struct file_reply {
    struct deferred_reply reply;
    FILE *file; /* the session's, lent to the job */
    char part[PART_BYTES];
    size_t length;
};

struct export_reply {
    struct deferred_reply reply;
    FILE *file;
    struct name room;
};

/* What a session's transfer is part of. */
struct kept_transfer {
    struct transfer transfer;
    struct jobs *jobs;
};

struct closing {
    struct job job;
    FILE *file;
};

static void close_file(struct job *job)
{
    fclose(CONTAINER_OF(job, struct closing, job)->file);
}

static void on_closed(struct job *job)
{
    free(CONTAINER_OF(job, struct closing, job));
}

/* Closing a file without a name frees all of it, and for a large one that would hold up play.
 * Accepts NULL. */
static void close_later(struct jobs *jobs, FILE *file)
{
    if (!file)
        return;
    struct closing *closing = allocate(sizeof *closing);
    *closing = (struct closing){.job = {.run = close_file, .done = on_closed}, .file = file};
    jobs_submit(jobs, QUEUE_EXPORTS, &closing->job);
}

static struct transfer *transfer_of(struct session *session)
{
    if (!session->transfer) {
        struct kept_transfer *kept = allocate(sizeof *kept);
        kept->jobs = session->service->lobby->jobs;
        session->transfer = &kept->transfer;
    }
    return session->transfer;
}

void transfer_free(struct transfer *transfer)
{
    if (!transfer)
        return;
    struct kept_transfer *kept = CONTAINER_OF(transfer, struct kept_transfer, transfer);
    buffer_clear(&transfer->upload);
    close_later(kept->jobs, transfer->download);
    free(kept);
}

bool admin_upload(struct session *session, const struct request *request, struct error *error)
{
    struct buffer *upload = admin_upload_of(session);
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

struct buffer *admin_upload_of(struct session *session)
{
    return &transfer_of(session)->upload;
}

bool transfer_has_download(const struct session *session)
{
    return session->transfer && session->transfer->download;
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

static bool read_part(struct deferred_reply *reply)
{
    struct file_reply *self = (struct file_reply *)reply;
    self->length = fread(self->part, 1, sizeof self->part, self->file);
    return !ferror(self->file) || system_failure(&reply->error);
}

static bool send_part(struct deferred_reply *reply)
{
    struct file_reply *self = (struct file_reply *)reply;
    bool more = reply->has_succeeded && reply->session && self->length == sizeof self->part;
    if (more)
        transfer_of(reply->session)->download = self->file;
    else
        close_later(reply->service->lobby->jobs, self->file);
    if (!reply->has_succeeded)
        return false;
    struct buffer data = {0};
    base64_encode(self->part, self->length, &data);
    admin_reply(reply->session, json_pack("{ss sb}", "data", buffer_text(&data), "more", more));
    buffer_clear(&data);
    return true;
}

/* Takes over file, in place of any that was on its way. */
static bool send_next_part(struct session *session, FILE *file)
{
    struct transfer *transfer = transfer_of(session);
    if (transfer->download != file)
        close_later(session->service->lobby->jobs, transfer->download);
    transfer->download = NULL;
    struct file_reply *self = allocate(sizeof *self);
    self->reply = (struct deferred_reply){.run = read_part, .finish = send_part};
    self->file = file;
    return defer_to_job(session, &self->reply, QUEUE_EXPORTS);
}

static bool send_export(struct deferred_reply *reply)
{
    FILE *file = ((struct export_reply *)reply)->file;
    if (reply->has_succeeded && reply->session)
        return admin_send_file(reply->session, file);
    close_later(reply->service->lobby->jobs, file);
    return reply->has_succeeded;
}

static bool has_storage(const struct session *session, struct error *error)
{
    return storage_state(session_storage(session)) != STORAGE_OFF ||
           fail(error, ERROR_UNAVAILABLE,
                "This server stores nothing: it was started with --data off.");
}

bool admin_backup(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    if (!has_storage(session, error))
        return false;
    struct export_reply *self = allocate(sizeof *self);
    self->reply.finish = send_export;
    storage_back_up(session_storage(session), &self->file,
                    defer_admin_to_storage(session, &self->reply));
    return true;
}

bool admin_export(struct session *session, const struct request *request, struct error *error)
{
    struct name room = {0};
    if (!has_storage(session, error) || (request->room && !name_parse(request->room, &room, error)))
        return false;
    struct export_reply *self = allocate(sizeof *self);
    *self = (struct export_reply){.reply.finish = send_export, .room = room};
    const struct room *open = lobby_find_key(session->service->lobby, room.key);
    storage_export(session_storage(session), self->room.key, open && room_is_hosts(open),
                   &self->file, defer_admin_to_storage(session, &self->reply));
    return true;
}

bool admin_download(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    if (!transfer_of(session)->download)
        return fail(error, ERROR_BAD_REQUEST,
                    "No file is on its way. Ask for a backup or an export.");
    return send_next_part(session, session->transfer->download);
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
    rewind(file);
    return send_next_part(session, file);
}
