/* The host starts and stops a contest, and is told of success only once that is stored. */
#include "server/match/contest/state.h"
#include "server/room/room.h"

#include <stdlib.h>

struct change {
    struct matches *matches;
    struct contest *contest; /* that is to begin */
    struct match_reply reply;
};

static struct completion
completion_of(struct change change, void (*on_saved)(void *change, struct storage_outcome outcome))
{
    struct change *copy = allocate(sizeof *copy);
    *copy = change;
    return (struct completion){.call = on_saved, .context = copy};
}

static void reply_to(struct change *change, const struct matches *matches,
                     const struct error *error)
{
    change->reply.send(
        change->reply.context,
        error ? NULL : contest_status_to_json(matches, NULL, 0, change->reply.others), error);
    free(change);
}

static struct room *find_free_room(struct contest *contest, struct error *error)
{
    struct room *room = lobby_find_any(contest->matches->lobby, contest->plan.room, error);
    if (room && !room_is_hosts(room)) {
        fail(error, ERROR_FORBIDDEN,
             "A player made room %s, and a contest needs one of the host's.", room_name(room));
        return NULL;
    }
    return room && contest_check_room(contest, room, error) ? room : NULL;
}

static void on_start_saved(void *context, struct storage_outcome outcome)
{
    struct change *change = context;
    struct contest *contest = change->contest;
    struct matches *matches = contest->matches;
    struct error error;
    matches->contest_is_starting = false;
    /* The room may have closed meanwhile, or begun its last round. */
    struct room *room = outcome.error ? NULL : find_free_room(contest, &error);
    if (room) {
        contest_free(matches->contest);
        matches->contest = contest;
        contest_take_room(contest, room);
        log_line(matches->lobby->log, "contest %d begins in room %s: %d mazes", contest->number,
                 contest->plan.room, contest->plan.mazes);
        reply_to(change, matches, NULL);
        return;
    }
    if (outcome.error && outcome.error->code == ERROR_FORBIDDEN)
        error = *outcome.error;
    else if (outcome.error)
        fail(&error, ERROR_UNAVAILABLE, "The contest could not be saved, so it has not begun: %s.",
             outcome.error->message);
    else
        storage_remove_contest(matches->lobby->storage, contest->number, (struct completion){0});
    contest_free(contest);
    reply_to(change, matches, &error);
}

static bool check_none_is_starting(const struct matches *matches, struct error *error)
{
    return !matches->contest_is_starting ||
           fail(error, ERROR_RATE_LIMITED, "A contest is just being started. Try again.");
}

/* It is stored first, so that nobody is put out for a contest that then fails to begin. */
bool contest_start(struct matches *matches, const struct request *request, struct match_reply reply,
                   struct error *error)
{
    if (!check_none_is_starting(matches, error))
        return false;
    if (contest_is_running(matches->contest))
        return fail(error, ERROR_FORBIDDEN, CONTEST_IS_RUNNING);
    if (matches->accounts->all.count == 0)
        return fail(error, ERROR_FORBIDDEN,
                    "A contest takes no guests, and there are no accounts. Import a roster first.");
    struct contest *contest =
        contest_new(matches, contest_number(matches->contest) + 1, request->document, error);
    struct room *room = contest ? find_free_room(contest, error) : NULL;
    if (!room) {
        contest_free(contest);
        return false;
    }
    if (matches->contest && matches->contest->stop_is_unsaved) {
        struct contest_record stopped = contest_record_of(matches->contest);
        storage_save_contest(matches->lobby->storage, &stopped, (struct completion){0});
    }
    matches->contest_is_starting = true;
    struct contest_record record = contest_note_start(contest, room);
    storage_add_contest(matches->lobby->storage, &record,
                        completion_of((struct change){matches, contest, reply}, on_start_saved));
    return true;
}

static void on_stop_saved(void *context, struct storage_outcome outcome)
{
    struct change *change = context;
    struct error error;
    struct contest *contest = change->matches->contest;
    if (contest && !contest_is_running(contest))
        contest->stop_is_unsaved = outcome.error != NULL;
    if (outcome.error)
        fail(&error, ERROR_UNAVAILABLE,
             "The contest has stopped, but that could not be saved, so it would go on after a "
             "restart. Stop it again once this is mended: %s.",
             outcome.error->message);
    reply_to(change, change->matches, outcome.error ? &error : NULL);
}

bool contest_stop(struct matches *matches, const struct request *request, struct match_reply reply,
                  struct error *error)
{
    (void)request;
    struct contest *contest = matches->contest;
    if (!check_none_is_starting(matches, error))
        return false;
    if (contest_is_running(contest))
        contest_end(contest, CONTEST_STOPPED);
    else if (!contest || !contest->stop_is_unsaved)
        return fail(error, ERROR_BAD_REQUEST, "No contest is running.");
    struct contest_record record = contest_record_of(contest);
    storage_save_contest(
        matches->lobby->storage, &record,
        completion_of((struct change){.matches = matches, .reply = reply}, on_stop_saved));
    return true;
}
