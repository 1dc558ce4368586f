/* Running a contest, and reading its table. */
#include "server/match/contest/contest.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"
#include "server/storage/sqlite/contests.h"

#include <stdlib.h>
#include <string.h>

#define TABLE_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(6))

enum {
    QUICK_SCORES = 10000
};

enum table_format {
    AS_JSON,
    AS_CSV,
    AS_HTML,
    FORMAT_COUNT
};

struct table_errand {
    struct errand errand;
    struct table *table;
    enum table_format format;
    FILE *file;
};

struct publishing_errand {
    struct errand errand;
    int number;
    struct table *table; /* NULL to withdraw it */
};

/* Starts an errand for a contest that need not outlive the call. */
typedef bool contest_use(struct session *session, const struct contest *contest, int option,
                         struct error *error);

struct reading_errand {
    struct errand errand;
    int number, option;
    contest_use *use;
    struct contest *contest;
};

static bool read_contest(struct errand *errand)
{
    struct reading_errand *self = (struct reading_errand *)errand;
    return contest_read(errand->service->lobby, &errand->service->accounts, self->number,
                        &self->contest, &errand->error) &&
           (contest_number(self->contest) == self->number ||
            fail(&errand->error, ERROR_BAD_REQUEST, "There is no contest %d.", self->number));
}

static bool use_contest(struct errand *errand)
{
    struct reading_errand *self = (struct reading_errand *)errand;
    bool is_used = errand->has_succeeded && errand->session &&
                   self->use(errand->session, self->contest, self->option, &errand->error);
    contest_free(self->contest);
    return is_used;
}

/* The latest contest is at hand, and an earlier one has to be read. */
static bool with_contest(struct session *session, const struct request *request, contest_use *use,
                         int option, struct error *error)
{
    const struct contest *latest = session->service->contest;
    if (!latest)
        return fail(error, ERROR_BAD_REQUEST, "There has been no contest yet.");
    if (request->contest == 0 || request->contest == contest_number(latest))
        return use(session, latest, option, error);
    struct reading_errand *self = allocate(sizeof *self);
    *self = (struct reading_errand){
        {.run = read_contest, .finish = use_contest}, request->contest, option, use};
    return errand_start(session, &self->errand, QUEUE_DISK);
}

bool admin_contest_status(struct session *session, const struct request *request,
                          struct error *error)
{
    struct service *service = session->service;
    return (!request->room || admin_room(session, request, error)) &&
           admin_reply(session, contest_status(service->contest, service->lobby, &service->accounts,
                                               request->room, request->offset));
}

static bool do_nothing(struct errand *errand)
{
    (void)errand;
    return true;
}

static bool tell_status(struct errand *errand)
{
    const struct service *service = errand->service;
    return admin_reply(errand->session, contest_status(service->contest, service->lobby,
                                                       &service->accounts, NULL, 0));
}

/* The disk's queue keeps its order, so this waits until the contest's new state is stored. */
static bool reply_once_stored(struct session *session)
{
    struct errand *errand = allocate(sizeof *errand);
    *errand = (struct errand){.run = do_nothing, .finish = tell_status};
    return errand_start(session, errand, QUEUE_DISK);
}

bool admin_contest_start(struct session *session, const struct request *request,
                         struct error *error)
{
    struct service *service = session->service;
    if (contest_is_running(service->contest))
        return fail(error, ERROR_FORBIDDEN, "A contest is running already. Stop it first.");
    if (service->accounts.all.count == 0)
        return fail(error, ERROR_FORBIDDEN,
                    "A contest takes no guests, and there are no accounts. Import a roster first.");
    struct contest *contest =
        contest_start(service->lobby, &service->accounts, contest_number(service->contest) + 1,
                      request->document, error);
    if (!contest)
        return false;
    contest_free(service->contest);
    service->contest = contest;
    return reply_once_stored(session);
}

bool admin_contest_stop(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    if (!contest_is_running(session->service->contest))
        return fail(error, ERROR_BAD_REQUEST, "No contest is running.");
    contest_stop(session->service->contest);
    return reply_once_stored(session);
}

static bool write_table(struct errand *errand)
{
    struct table_errand *self = (struct table_errand *)errand;
    self->file = admin_scratch_file(&errand->error);
    if (!self->file)
        return false;
    table_rank(self->table);
    if (self->format == AS_CSV) {
        table_write_csv(self->table, self->file);
    } else if (self->format == AS_HTML) {
        table_write_report(self->table, errand->service->lobby->archive, self->file);
    } else {
        json_t *json = table_to_json(self->table, true);
        json_dumpf(json, self->file, TABLE_STYLE);
        json_decref(json);
    }
    return true;
}

static bool send_table(struct errand *errand)
{
    struct table_errand *self = (struct table_errand *)errand;
    table_free(self->table);
    return errand->has_succeeded && admin_send_file(errand->session, self->file);
}

static bool start_table(struct session *session, const struct contest *contest, int format,
                        struct error *error)
{
    (void)error;
    struct table_errand *self = allocate(sizeof *self);
    *self = (struct table_errand){{.run = write_table, .finish = send_table},
                                  contest_table(contest),
                                  (enum table_format)format};
    /* A class's grades should not wait behind a huge maze. */
    bool is_quick =
        format != AS_HTML && self->table->row_count * self->table->played <= QUICK_SCORES;
    return errand_start(session, &self->errand, is_quick ? QUEUE_COMPUTE : QUEUE_BULK);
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

static bool publish(struct errand *errand)
{
    struct publishing_errand *self = (struct publishing_errand *)errand;
    char *text = NULL;
    if (self->table) {
        table_rank(self->table);
        json_t *json = table_to_json(self->table, false);
        text = must(json_dumps(json, TABLE_STYLE));
        json_decref(json);
    }
    store_begin(errand_store(errand));
    store_publish_contest(errand_store(errand), self->number, text);
    bool is_stored = store_commit(errand_store(errand), &errand->error);
    free(text);
    return is_stored;
}

static bool tell_published(struct errand *errand)
{
    struct publishing_errand *self = (struct publishing_errand *)errand;
    table_free(self->table);
    return errand->has_succeeded &&
           admin_reply(errand->session, json_pack("{si}", "contest", self->number));
}

static bool start_publishing(struct session *session, const struct contest *contest, int on,
                             struct error *error)
{
    if (contest_is_running(contest))
        return fail(error, ERROR_FORBIDDEN, "The contest is still running.");
    struct publishing_errand *self = allocate(sizeof *self);
    *self = (struct publishing_errand){{.run = publish, .finish = tell_published},
                                       contest_number(contest),
                                       on ? contest_table(contest) : NULL};
    return errand_start(session, &self->errand, QUEUE_DISK);
}

bool admin_contest_publish(struct session *session, const struct request *request,
                           struct error *error)
{
    return with_contest(session, request, start_publishing, admin_switch(request, "on", true),
                        error);
}
