/* What has been played: leaderboards, contests and replays. */
#include "server/room/room.h"
#include "server/session/boards.h"
#include "server/session/commands.h"
#include "server/session/deferred_reply.h"
#include "server/session/replay_access.h"
#include "server/watch/watcher.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct scores_reply {
    struct deferred_reply reply;
    struct scores_query query;
    struct board_search search;
};

struct rounds_reply {
    struct deferred_reply reply;
    struct rounds_query query;
    struct board_search search;
    bool (*use)(struct deferred_reply *reply); /* of a round that was asked for by key */
    struct replay_plan plan;                   /* if the round is to be shown */
};

struct replay_reply {
    struct deferred_reply reply;
    char key[REPLAY_KEY_SIZE];
    struct replay_plan plan;
    int file;
};

struct contest_reply {
    struct deferred_reply reply;
    struct published_query query;
};

static bool tell_scores(struct deferred_reply *reply)
{
    const struct scores_reply *self = (struct scores_reply *)reply;
    const struct scores_query *query = &self->query;
    if (!reply->has_succeeded || !board_search_end(&self->search, &query->board,
                                                   query->page.total > 0, "scores", &reply->error))
        return false;
    struct scores_event scores = {.room = query->board.room.text,
                                  .page = query->page,
                                  .rows = query->rows,
                                  .by_guest = query->board.is_guests};
    return deferred_reply_send(reply, (struct wire_event){.type = EVENT_SCORES, .scores = scores});
}

bool command_scores(struct session *session, const struct request *request, struct error *error)
{
    struct scores_reply *self = allocate(sizeof *self);
    *self = (struct scores_reply){
        .reply.finish = tell_scores,
        .query = {.offset = request->offset, .is_by_contested = request->contested}};
    if (!board_search_begin(&self->search, session, request, &self->query.board,
                            &self->query.preferred, error)) {
        free(self);
        return false;
    }
    storage_read_scores(session_storage(session), &self->query,
                        defer_to_storage(session, &self->reply));
    return true;
}

static bool tell_contest(struct deferred_reply *reply)
{
    json_t *table = ((struct contest_reply *)reply)->query.fields;
    if (reply->has_succeeded)
        deferred_reply_send(reply, (struct wire_event){.type = EVENT_CONTEST, .fields = table});
    json_decref(table);
    return reply->has_succeeded;
}

bool command_contest(struct session *session, const struct request *request, struct error *error)
{
    (void)error;
    struct contest_reply *self = allocate(sizeof *self);
    *self = (struct contest_reply){
        .reply.finish = tell_contest,
        .query = {.number = request->contest > 0 ? request->contest : INT_MAX,
                  .offset = request->offset}};
    storage_read_published(session_storage(session), &self->query,
                           defer_to_storage(session, &self->reply));
    return true;
}

static bool tell_rounds(struct deferred_reply *reply)
{
    const struct rounds_reply *self = (struct rounds_reply *)reply;
    const struct rounds_query *query = &self->query;
    bool is_found = reply->has_succeeded &&
                    board_search_end(&self->search, &query->board,
                                     json_array_size(query->rounds) > 0, "rounds", &reply->error);
    json_t *fields = json_pack("{so? so}", "rounds", query->rounds, "next",
                               query->next > 0 ? json_integer(query->next) : json_null());
    if (is_found)
        deferred_reply_send(reply, (struct wire_event){.type = EVENT_ROUNDS, .fields = fields});
    json_decref(fields);
    return is_found;
}

/* Copies wish. */
static bool read_rounds(struct session *session, const struct rounds_reply *wish)
{
    struct rounds_reply *self = allocate(sizeof *self);
    *self = *wish;
    storage_read_rounds(session_storage(session), &self->query,
                        defer_to_storage(session, &self->reply));
    return true;
}

static bool ask_nodes(const struct rounds_reply *found)
{
    struct session *session = found->reply.session;
    struct rounds_reply *self = allocate(sizeof *self);
    *self = *found;
    defer_to_all_rooms(session, &self->reply,
                       replay_access_question(&self->query.round, session->receiver.address));
    return true;
}

/* Comes between a query by key and its use. */
static bool check_access(struct deferred_reply *reply)
{
    struct rounds_reply *self = (struct rounds_reply *)reply;
    struct hearsay others = {reply->answers, reply->has_all_answers};
    enum replay_access access =
        reply->has_succeeded && reply->session
            ? replay_access_of(reply->service->lobby, &self->query, reply->answers ? &others : NULL,
                               &reply->error)
            : ACCESS_REFUSED;
    if (access == ACCESS_NEEDS_NODES)
        return ask_nodes(self);
    self->plan.is_restricted = access == ACCESS_OWN_VIEWS;
    if (access == ACCESS_WHOLE || access == ACCESS_OWN_VIEWS)
        return self->use(reply);
    json_decref(self->query.rounds);
    if (access == ACCESS_REFUSED)
        return false;
    struct rounds_reply again = {
        .reply.finish = check_access, .query = self->query, .use = self->use, .plan = self->plan};
    again.query.rounds = NULL;
    again.query.wants_walls = true;
    return read_rounds(reply->session, &again);
}

static bool ask_by_key(const char *key, const struct request *request, struct rounds_query *query,
                       struct error *error)
{
    if (!replay_key_is_valid(key))
        return storage_no_such_replay(error);
    snprintf(query->key, sizeof query->key, "%s", key);
    return board_of(NULL, request->code, &query->board);
}

bool command_rounds(struct session *session, const struct request *request, struct error *error)
{
    struct rounds_reply wish = {.reply.finish = request->key ? check_access : tell_rounds,
                                .query.before = request->offset,
                                .use = tell_rounds};
    replay_access_identify(session, request, &wish.query);
    bool is_clear =
        request->key ? ask_by_key(request->key, request, &wish.query, error)
                     : (!request->name || name_parse(request->name, &wish.query.player, error)) &&
                           board_search_begin(&wish.search, session, request, &wish.query.board,
                                              &wish.query.preferred, error);
    return is_clear && read_rounds(session, &wish);
}

static bool show_replay(struct deferred_reply *reply)
{
    const struct replay_reply *self = (struct replay_reply *)reply;
    struct session *session = reply->session;
    if (!session || !reply->has_succeeded) {
        if (self->file >= 0)
            close(self->file);
        return false;
    }
    receiver_stop_watching(&session->receiver);
    return replay_viewer_start(&session->service->viewers, &session->receiver, self->file,
                               &self->plan, &reply->error);
}

static bool fetch_replay(struct deferred_reply *reply)
{
    const struct rounds_reply *found = (struct rounds_reply *)reply;
    json_decref(found->query.rounds);
    struct replay_reply *self = allocate(sizeof *self);
    *self = (struct replay_reply){.reply.finish = show_replay, .plan = found->plan};
    memcpy(self->key, found->query.key, sizeof self->key);
    storage_fetch_replay(session_storage(reply->session), self->key, &self->file,
                         defer_to_storage(reply->session, &self->reply));
    return true;
}

bool command_replay(struct session *session, const struct request *request, struct error *error)
{
    struct service *service = session->service;
    struct replay_plan plan = {.from = request->from,
                               .to = int_max(request->to, request->from),
                               .speed = request->speed,
                               .views = request->views};
    if (request->follow && !name_parse(request->follow, &plan.follow, error))
        return false;
    if (plan.views && !request->follow)
        return fail(error, ERROR_BAD_REQUEST, "The field \"views\" needs \"follow\".");

    struct replay_viewer *viewer = session->receiver.viewer;
    const char *key = request->key ? request->key : viewer ? replay_viewer_key(viewer) : NULL;
    if (viewer && !replay_viewer_is_restricted(viewer) &&
        strcmp(key, replay_viewer_key(viewer)) == 0) {
        replay_viewer_seek(viewer, &plan);
        return true;
    }
    if (!key && service->replay_file) {
        receiver_stop_watching(&session->receiver);
        return replay_viewer_start(&service->viewers, &session->receiver,
                                   open(service->replay_file, O_RDONLY | O_CLOEXEC), &plan, error);
    }
    if (!key)
        return fail(error, ERROR_BAD_REQUEST, "A replay request needs the field \"key\".");
    struct rounds_reply wish = {.reply.finish = check_access, .use = fetch_replay, .plan = plan};
    replay_access_identify(session, request, &wish.query);
    return ask_by_key(key, request, &wish.query, error) && read_rounds(session, &wish);
}
