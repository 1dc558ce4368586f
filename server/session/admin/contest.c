/* How a contest stands, and its table: fetching that, and publishing it. */
#include "server/match/contest/contest.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"
#include "server/session/nodes/nodes.h"

#include <stdlib.h>
#include <string.h>

#define TABLE_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(6))

enum table_format {
    AS_JSON,
    AS_CSV,
    AS_HTML,
    FORMAT_COUNT
};

struct table_reply {
    struct deferred_reply reply;
    struct table *table;
    enum table_format format;
    FILE *file;
};

struct publishing_reply {
    struct deferred_reply reply;
    int number;
    struct table *table; /* NULL to withdraw it */
    char *text;
};

/* Starts the work on a contest that need not outlive the call. */
typedef bool contest_use(struct session *session, const struct contest *contest, int option,
                         struct error *error);

struct reading_reply {
    struct deferred_reply reply;
    int number, option;
    contest_use *use;
    struct contest_query query;
};

bool admin_contest_status(struct session *session, const struct request *request,
                          struct error *error)
{
    const struct service *service = session->service;
    const char *room = contest_status_room(&service->matches, request->room);
    struct hearsay heard = HEARSAY_OF_NOBODY;
    if (!ask_whereabouts(session, request, room, &heard))
        return true;
    if (request->room && !answers_find(heard.answers, "present") &&
        !lobby_find_any(service->lobby, room, error))
        return heard.has_all ? false : refuse_without_all_nodes(error);
    return admin_reply(
        session, contest_status_to_json(&service->matches, room, request->offset, heard.answers));
}

static bool use_contest(struct deferred_reply *reply)
{
    const struct reading_reply *self = (struct reading_reply *)reply;
    struct contest *contest = self->query.contest;
    if (reply->has_succeeded && contest_number(contest) != self->number)
        reply->has_succeeded =
            fail(&reply->error, ERROR_BAD_REQUEST, "There is no contest %d.", self->number);
    bool is_used = reply->has_succeeded && reply->session &&
                   self->use(reply->session, contest, self->option, &reply->error);
    contest_free(contest);
    return is_used;
}

/* The latest contest is at hand, and an earlier one has to be read. */
static bool with_contest(struct session *session, const struct request *request, contest_use *use,
                         int option, struct error *error)
{
    const struct contest *latest = session->service->matches.contest;
    if (!latest)
        return fail(error, ERROR_BAD_REQUEST, "There has been no contest yet.");
    if (request->contest == 0 || request->contest == contest_number(latest))
        return use(session, latest, option, error);
    struct reading_reply *self = allocate(sizeof *self);
    *self = (struct reading_reply){.reply.finish = use_contest,
                                   .number = request->contest,
                                   .option = option,
                                   .use = use,
                                   .query.matches = &session->service->matches};
    contest_read(&self->query, self->number, defer_admin_to_storage(session, &self->reply));
    return true;
}

static FILE *open_replay(void *storage, const char *key)
{
    int file = storage_open_replay(storage, key);
    return file >= 0 ? must(fdopen(file, "r")) : NULL;
}

static bool write_table(struct deferred_reply *reply)
{
    struct table_reply *self = (struct table_reply *)reply;
    self->file = admin_scratch_file(&reply->error);
    if (!self->file)
        return false;
    table_rank(self->table);
    if (self->format == AS_CSV) {
        table_write_csv(self->table, self->file);
    } else if (self->format == AS_HTML) {
        struct replay_opener replays = {.open = open_replay,
                                        .context = reply->service->lobby->storage};
        table_write_report(self->table, replays, self->file);
    } else {
        json_t *json = table_to_json(self->table, true);
        json_dumpf(json, self->file, TABLE_STYLE);
        json_decref(json);
    }
    return true;
}

static bool send_table(struct deferred_reply *reply)
{
    struct table_reply *self = (struct table_reply *)reply;
    table_free(self->table);
    return reply->has_succeeded && admin_send_file(reply->session, self->file);
}

static bool start_table(struct session *session, const struct contest *contest, int format,
                        struct error *error)
{
    (void)error;
    struct table_reply *self = allocate(sizeof *self);
    *self = (struct table_reply){.reply = {.run = write_table, .finish = send_table},
                                 .table = contest_table(contest),
                                 .format = (enum table_format)format};
    return defer_to_job(session, &self->reply, QUEUE_EXPORTS);
}

bool admin_contest_table(struct session *session, const struct request *request,
                         struct error *error)
{
    static const char *const formats[] = {[AS_JSON] = "json", [AS_CSV] = "csv", [AS_HTML] = "html"};
    const char *wanted = admin_text(request, "format");
    enum table_format format = AS_JSON;
    while (wanted && format < FORMAT_COUNT && strcmp(wanted, formats[format]) != 0)
        format++;
    if (format == FORMAT_COUNT)
        return fail(error, ERROR_BAD_REQUEST, "The field \"format\" must be json, csv or html.");
    return with_contest(session, request, start_table, (int)format, error);
}

static bool tell_published(struct deferred_reply *reply)
{
    struct publishing_reply *self = (struct publishing_reply *)reply;
    free(self->text);
    return reply->has_succeeded &&
           admin_reply(reply->session, json_pack("{si}", "contest", self->number));
}

static bool write_public_table(struct deferred_reply *reply)
{
    struct publishing_reply *self = (struct publishing_reply *)reply;
    if (!self->table)
        return true;
    table_rank(self->table);
    json_t *json = table_to_json(self->table, false);
    self->text = must(json_dumps(json, TABLE_STYLE));
    json_decref(json);
    table_free(self->table);
    return true;
}

static bool store_public_table(struct deferred_reply *reply)
{
    const struct publishing_reply *written = (struct publishing_reply *)reply;
    if (!reply->session) {
        free(written->text);
        return false;
    }
    struct publishing_reply *self = allocate(sizeof *self);
    *self = (struct publishing_reply){
        .reply.finish = tell_published, .number = written->number, .text = written->text};
    storage_publish_contest(session_storage(reply->session), self->number, self->text,
                            defer_admin_to_storage(reply->session, &self->reply));
    return true;
}

static bool start_publishing(struct session *session, const struct contest *contest, int on,
                             struct error *error)
{
    if (contest_is_running(contest))
        return fail(error, ERROR_FORBIDDEN, "The contest is still running.");
    /* Its table would bring the name back. */
    if (session->service->is_deleting_account)
        return fail(error, ERROR_RATE_LIMITED, "An account is being deleted. Try again.");
    struct publishing_reply *self = allocate(sizeof *self);
    *self = (struct publishing_reply){
        .reply = {.run = write_public_table, .finish = store_public_table},
        .number = contest_number(contest),
        .table = on ? contest_table(contest) : NULL};
    return defer_to_job(session, &self->reply, QUEUE_EXPORTS);
}

bool admin_contest_publish(struct session *session, const struct request *request,
                           struct error *error)
{
    return with_contest(session, request, start_publishing, admin_switch(request, "on", true),
                        error);
}
