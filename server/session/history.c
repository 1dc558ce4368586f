/* What has been played: leaderboards, contests and replays. */
#include "base/secrets.h"
#include "engine/replay/replay.h"
#include "server/session/commands.h"
#include "server/session/deferred_reply.h"
#include "server/storage/sqlite/contests.h"
#include "server/watch/replay_viewer.h"
#include "server/watch/watcher.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct scores_errand {
    struct errand errand;
    struct board board;
    bool room_is_open;
    struct page page;
    struct score_row rows[PAGE_MAX];
};

struct rounds_errand {
    struct errand errand;
    struct board board;
    bool room_is_open;
    int before, next;
    char key[REPLAY_KEY_SIZE]; /* empty for a page */
    json_t *rounds;
};

struct contest_errand {
    struct errand errand;
    int number, offset;
    json_t *table;
};

struct replay_errand {
    struct errand errand;
    struct replay_plan plan;
    bool is_admin;
    char key[REPLAY_KEY_SIZE], code_hash[HASH_SIZE];
};

static bool no_such_board(const struct board *board, const char *what, struct error *error)
{
    fail(error, ERROR_NO_SUCH_ROOM, "There is no room %s, and it has no %s.", board->room.text,
         what);
    error->is_wrong_secret = *board->code_hash != '\0';
    return false;
}

static bool read_scores(struct errand *errand)
{
    struct scores_errand *self = (struct scores_errand *)errand;
    store_begin(errand_store(errand));
    self->page =
        store_read_scores(errand_store(errand), &self->board, self->page.offset, self->rows);
    if (!store_commit(errand_store(errand), &errand->error))
        return false;
    return self->room_is_open || self->page.total > 0 ||
           no_such_board(&self->board, "scores", &errand->error);
}

static bool tell_scores(struct errand *errand)
{
    struct scores_errand *self = (struct scores_errand *)errand;
    return errand->has_succeeded &&
           errand_reply(errand,
                        (struct wire_event){EVENT_SCORES, .scores = {self->board.room.text,
                                                                     self->page, self->rows}});
}

static bool board_meant(const struct session *session, const struct request *request,
                        struct board *board, bool *is_open, struct error *error)
{
    const struct room *room = session_room_meant(session, request->room, request->code, error);
    *is_open = room != NULL;
    if (room)
        *board = room_board(room);
    /* A room that has closed still has its history. */
    return room ||
           (error->code == ERROR_NO_SUCH_ROOM && board_of(request->room, request->code, board));
}

bool command_scores(struct session *session, const struct request *request, struct error *error)
{
    struct board board;
    bool is_open = false;
    if (!board_meant(session, request, &board, &is_open, error))
        return false;
    struct scores_errand *self = allocate(sizeof *self);
    *self = (struct scores_errand){
        {.run = read_scores, .finish = tell_scores}, board, is_open, {request->offset}};
    return errand_start(session, &self->errand, QUEUE_DISK);
}

/* Cuts the table down to a page. With nothing published, that is an empty one. */
static bool read_contest(struct errand *errand)
{
    struct contest_errand *self = (struct contest_errand *)errand;
    int previous = 0;
    store_begin(errand_store(errand));
    char *text = store_read_published(errand_store(errand), self->number, &previous);
    json_t *stored = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    self->table = must(json_object());
    json_object_update(self->table, stored);

    const json_t *all = json_object_get(stored, "rows");
    struct page page = page_at(self->offset, (int)json_array_size(all));
    json_t *rows = json_array();
    for (int i = page.offset; i < page.offset + page.count; i++)
        json_array_append(rows, json_array_get(all, (size_t)i));
    json_object_set_new(page_to_json(self->table, page), "rows", rows);
    if (previous > 0)
        json_object_set_new(self->table, "previous", json_integer(previous));
    json_decref(stored);
    return store_commit(errand_store(errand), &errand->error);
}

static bool tell_contest(struct errand *errand)
{
    struct contest_errand *self = (struct contest_errand *)errand;
    if (errand->has_succeeded)
        errand_reply(errand, (struct wire_event){EVENT_CONTEST, .fields = self->table});
    json_decref(self->table);
    return errand->has_succeeded;
}

bool command_contest(struct session *session, const struct request *request, struct error *error)
{
    (void)error;
    struct contest_errand *self = allocate(sizeof *self);
    *self = (struct contest_errand){{.run = read_contest, .finish = tell_contest},
                                    request->contest > 0 ? request->contest : INT_MAX,
                                    request->offset};
    return errand_start(session, &self->errand, QUEUE_DISK);
}

static bool no_such_replay(struct error *error)
{
    return fail(error, ERROR_NO_SUCH_REPLAY,
                "No replay has that key. A round has one once it has ended, if it was saved.");
}

/* Inside a transaction. given is the hash of the client's code, or NULL for the admin. */
static bool may_see_replay(struct store *store, const char *key, const char *given,
                           struct error *error)
{
    char code_hash[HASH_SIZE];
    if (!store_find_replay(store, key, code_hash))
        return no_such_replay(error);
    return !*code_hash || !given || strcmp(code_hash, given) == 0 ||
           fail_slowly(error, ERROR_FORBIDDEN,
                       "That round was in a private room, and needs its code.");
}

static bool read_rounds(struct errand *errand)
{
    struct rounds_errand *self = (struct rounds_errand *)errand;
    struct store *store = errand_store(errand);
    store_begin(store);
    bool is_allowed =
        !*self->key || may_see_replay(store, self->key, self->board.code_hash, &errand->error);
    self->rounds = store_read_rounds(store, &self->board, *self->key ? self->key : NULL,
                                     self->before, &self->next);
    return store_commit(store, &errand->error) && is_allowed &&
           (self->room_is_open || json_array_size(self->rounds) > 0 ||
            no_such_board(&self->board, "rounds", &errand->error));
}

static bool tell_rounds(struct errand *errand)
{
    struct rounds_errand *self = (struct rounds_errand *)errand;
    json_t *fields = json_pack("{so so}", "rounds", self->rounds, "next",
                               self->next > 0 ? json_integer(self->next) : json_null());
    if (errand->has_succeeded)
        errand_reply(errand, (struct wire_event){EVENT_ROUNDS, .fields = fields});
    json_decref(fields);
    return errand->has_succeeded;
}

bool command_rounds(struct session *session, const struct request *request, struct error *error)
{
    struct board board;
    bool is_open = false;
    if (request->key && !replay_key_is_valid(request->key))
        return no_such_replay(error);
    if (request->key)
        board_of(NULL, request->code, &board);
    else if (!board_meant(session, request, &board, &is_open, error))
        return false;
    struct rounds_errand *self = allocate(sizeof *self);
    *self = (struct rounds_errand){
        {.run = read_rounds, .finish = tell_rounds}, board, is_open, request->offset};
    snprintf(self->key, sizeof self->key, "%s", request->key ? request->key : "");
    return errand_start(session, &self->errand, QUEUE_DISK);
}

static bool find_replay(struct errand *errand)
{
    struct replay_errand *self = (struct replay_errand *)errand;
    store_begin(errand_store(errand));
    bool is_allowed = may_see_replay(errand_store(errand), self->key,
                                     self->is_admin ? NULL : self->code_hash, &errand->error);
    return store_commit(errand_store(errand), &errand->error) && is_allowed;
}

static bool start_viewer(struct session *session, const char *path, const struct replay_plan *plan,
                         struct error *error)
{
    receiver_stop_watching(&session->receiver);
    return replay_viewer_start(session->service->lobby, &session->receiver, path, plan, error);
}

static bool show_replay(struct errand *errand)
{
    struct replay_errand *self = (struct replay_errand *)errand;
    if (!errand->has_succeeded || !errand->session)
        return false;
    char *path = archive_replay_path(errand->service->lobby->archive, self->key);
    bool has_started = start_viewer(errand->session, path, &self->plan, &errand->error);
    free(path);
    return has_started;
}

bool command_replay(struct session *session, const struct request *request, struct error *error)
{
    struct replay_plan plan = {.from = request->from,
                               .to = int_max(request->to, request->from),
                               .speed = request->speed,
                               .views = request->views};
    if (request->follow && !name_parse(request->follow, &plan.follow, error))
        return false;
    if (plan.views && !request->follow)
        return fail(error, ERROR_BAD_REQUEST, "The field \"views\" needs \"follow\".");

    struct replay_viewer *viewer = session->receiver.viewer;
    if (viewer && (!request->key || strcmp(request->key, replay_viewer_key(viewer)) == 0)) {
        replay_viewer_seek(viewer, &plan);
        return true;
    }
    if (!request->key && session->service->replay_file)
        return start_viewer(session, session->service->replay_file, &plan, error);
    if (!request->key)
        return fail(error, ERROR_BAD_REQUEST, "A replay request needs the field \"key\".");
    if (!replay_key_is_valid(request->key))
        return no_such_replay(error);

    struct replay_errand *self = allocate(sizeof *self);
    *self = (struct replay_errand){
        {.run = find_replay, .finish = show_replay}, plan, session_is_admin(session, request)};
    snprintf(self->key, sizeof self->key, "%s", request->key);
    if (request->code)
        secret_hash(request->code, self->code_hash);
    return errand_start(session, &self->errand, QUEUE_DISK);
}
