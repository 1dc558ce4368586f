/* The host starts and stops a cup, and is told of success only once that is stored. */
#include "server/match/cup/state.h"

#include "server/match/ladder/ladder.h"
#include "server/room/hall.h"
#include "server/room/room.h"

#include <stdlib.h>

struct change {
    struct matches *matches;
    struct cup *cup; /* that is to begin */
    struct match_reply reply;
};

static void save_change(struct change change, struct cup *cup,
                        void (*on_saved)(void *change, struct storage_outcome outcome))
{
    struct change *copy = allocate(sizeof *copy);
    struct cup_record record = cup_record_of(cup, NULL);
    *copy = change;
    (change.cup ? storage_add_cup
                : storage_save_cup)(change.matches->lobby->storage, &record,
                                    (struct completion){.call = on_saved, .context = copy});
}

static void reply_to(struct change *change, const struct error *error)
{
    change->reply.send(change->reply.context, error ? NULL : cup_to_json(change->matches->cup, 0),
                       error);
    free(change);
}

static void on_start_saved(void *context, struct storage_outcome outcome)
{
    struct change *change = context;
    struct matches *matches = change->matches;
    struct cup *cup = change->cup;
    struct error error;
    matches->cup_is_starting = false;
    /* The room may have closed meanwhile, or been taken. */
    struct room *room = outcome.error ? NULL : cup_find_room(cup, &error);
    if (room) {
        cup_free(matches->cup);
        matches->cup = cup;
        cup_take_room(cup, room);
        log_line(matches->lobby->log, "cup %d begins in room %s: %d players", cup->number,
                 cup->room, cup->bracket.player_count);
        reply_to(change, NULL);
        return;
    }
    if (outcome.error && outcome.error->code == ERROR_FORBIDDEN)
        error = *outcome.error;
    else if (outcome.error)
        fail(&error, ERROR_UNAVAILABLE, "The cup could not be saved, so it has not begun: %s.",
             outcome.error->message);
    cup->state = CUP_STOPPED;
    struct cup_record record = cup_record_of(cup, NULL);
    if (!outcome.error)
        storage_save_cup(matches->lobby->storage, &record, (struct completion){0});
    cup_free(cup);
    reply_to(change, &error);
}

static json_t *wishes_of(const struct request *request, const struct room *room)
{
    static const char *const fields[] = {"players",      "maze",    "rules",
                                         "wait_seconds", "pace_ms", "by_hand"};
    struct board board = room_board(room);
    json_t *wishes = json_pack("{ss ss}", "room", board.room.text, "code_hash", board.code_hash);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (json_object_get(request->document, fields[i]))
            json_object_set(wishes, fields[i], json_object_get(request->document, fields[i]));
    return wishes;
}

/* Else a slip in a name would show only as a forfeit, in front of the class. */
static bool check_players(const struct cup *cup, const struct room *room, struct error *error)
{
    const struct bracket *bracket = &cup->bracket;
    for (const struct name *name = bracket->players;
         name < bracket->players + bracket->player_count; name++) {
        if (bans_find_name(cup->matches->bans, name))
            return fail(error, ERROR_BAD_REQUEST, "%s is banned. Leave it out, or unban it.",
                        name->text);
        const struct account *account = accounts_find(cup->matches->accounts, name->key);
        if (!(account && *account->token_hash) && !room_presence_of(room, name->key))
            return fail(error, ERROR_BAD_REQUEST, "%s has no account, and is not in room %s.",
                        name->text, room_name(room));
    }
    return true;
}

bool cup_start(struct matches *matches, const struct request *request, struct match_reply reply,
               struct error *error)
{
    if (matches->cup_is_starting || cup_has_room(matches->cup) || cup_running_in(matches->cup))
        return fail(error, ERROR_FORBIDDEN, CUP_IS_RUNNING);
    struct room *room = lobby_find_any(matches->lobby, request->room, error);
    struct cup *cup =
        room ? cup_new(matches, cup_number(matches->cup) + 1, wishes_of(request, room), error)
             : NULL;
    if (!cup || !cup_find_room(cup, error) || !check_players(cup, room, error)) {
        cup_free(cup);
        return false;
    }
    matches->cup_is_starting = true;
    save_change((struct change){.matches = matches, .cup = cup, .reply = reply}, cup,
                on_start_saved);
    return true;
}

static void on_stop_saved(void *change, struct storage_outcome outcome)
{
    struct error error;
    ((struct change *)change)->matches->cup_stop_is_unsaved = outcome.error != NULL;
    if (outcome.error)
        fail(&error, ERROR_UNAVAILABLE,
             "The cup has stopped, but that could not be saved, so it would go on after a restart. "
             "Stop it again once this is mended: %s.",
             outcome.error->message);
    reply_to(change, outcome.error ? &error : NULL);
}

static bool refuse_without_cup(struct error *error)
{
    return fail(error, ERROR_BAD_REQUEST, "No cup is running.");
}

bool cup_stop(struct matches *matches, const struct request *request, struct match_reply reply,
              struct error *error)
{
    (void)request;
    struct cup *cup = matches->cup;
    if (cup_running_in(cup))
        cup_end(cup, CUP_STOPPED);
    else if (!matches->cup_stop_is_unsaved)
        return refuse_without_cup(error);
    save_change((struct change){.matches = matches, .reply = reply}, cup, on_stop_saved);
    return true;
}

bool cup_next(struct matches *matches, const struct request *request, struct match_reply reply,
              struct error *error)
{
    struct cup *cup = matches->cup;
    if (!cup_has_room(cup) || cup->state != CUP_RUNNING)
        return refuse_without_cup(error);
    if (cup->is_called)
        return fail(error, ERROR_FORBIDDEN, "The last match that was called is not over yet.");
    cup_call_match(cup);
    return cup_status(matches, request, reply, error);
}

bool cup_status(struct matches *matches, const struct request *request, struct match_reply reply,
                struct error *error)
{
    (void)error;
    reply.send(reply.context, cup_to_json(matches->cup, request->offset), NULL);
    return true;
}
