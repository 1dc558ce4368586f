/* maze admin cup: its command line, and what each action asks of the server. */
#include "base/memory.h"
#include "client/admin/columns.h"
#include "client/admin/cup_progress.h"
#include "client/admin/mazes.h"
#include "client/admin/seeding.h"
#include "client/admin/subcommands.h"
#include "client/lib/identity.h"
#include "engine/scoring/bracket.h"
#include "protocol/lines.h"
#include "protocol/names.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_LADDER "ladder"

enum {
    NOT_GIVEN = -1,
    INLINE_MAX_BYTES = REQUEST_MAX_BYTES / 2, /* of names; the rest of the request needs room too */
};

static const char *const open_rules[] = {"mode", "turns", "seed", "pause_ms", NULL};

struct options {
    char **names;
    const char *ladder, *list, *column;
    int contest, top; /* 0 if not given */
    const char *maze, *rules[COUNT_OF(open_rules)];
    int wait_seconds, pace_ms;
    bool is_by_hand, waits;
};

/* The room that was named, if that is a ladder, and else the usual one. */
static bool seed_by_default(struct call *call, struct seeding *seeding)
{
    const char *const rooms[] = {call->room ? call->room : USUAL_LADDER, USUAL_LADDER};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        if (seeding_from_ladder(seeding, call->admin, rooms[i], &call->error))
            return true;
        if (call->error.code != ERROR_NO_SUCH_ROOM)
            return false;
    }
    return call_mistake(call, "there is no room ladder to seed from, so give the players' names, "
                              "--list FILE, --contest N or --ladder ROOM");
}

/* Connects too. */
static bool seed(struct call *call, const struct options *options, struct seeding *seeding)
{
    struct error *error = &call->error;
    if (*options->names)
        return seeding_from_words(seeding, options->names, error) && call_connect(call);
    if (options->list)
        return seeding_from_file(seeding, options->list, options->column, error) &&
               call_connect(call);
    if (!call_connect(call))
        return false;
    if (options->contest > 0)
        return seeding_from_contest(seeding, call->admin, options->contest, error);
    return options->ladder ? seeding_from_ladder(seeding, call->admin, options->ladder, error)
                           : seed_by_default(call, seeding);
}

static bool keep_top(struct seeding *seeding, int top, struct error *error)
{
    while (top > 0 && json_array_size(seeding->names) > (size_t)top)
        json_array_remove(seeding->names, json_array_size(seeding->names) - 1);
    size_t count = json_array_size(seeding->names);
    return count >= 2 ||
           fail(error, ERROR_BAD_REQUEST, "A cup needs two players, and there is %s in %s.",
                count ? "only one" : "none", buffer_text(&seeding->source));
}

static bool add_players(struct call *call, json_t *request, json_t *names)
{
    char *text = must(json_dumps(names, JSON_COMPACT));
    struct buffer file = {0};
    buffer_add_text(&file, text);
    free(text);
    bool is_long = file.length > INLINE_MAX_BYTES;
    bool is_added = !is_long || admin_upload(call->admin, &file, &call->error);
    json_object_set(request, is_long ? "uploaded" : "players", is_long ? json_true() : names);
    buffer_clear(&file);
    return is_added;
}

static bool ask_to_start(struct call *call, const struct options *options,
                         const struct seeding *seeding, const struct rules *rules)
{
    /* --room outweighs the seeding's room, but MAZE_ROOM does not. */
    bool is_room_given = call->room != identity_from_environment().room;
    json_t *request = with_text(admin_request("cup_start"), "room",
                                is_room_given || !*seeding->room ? call->room : seeding->room);
    with_text(request, "maze", options->maze);
    json_object_set_new(request, "rules", given_rules(rules));
    json_object_set_new(request, "by_hand", json_boolean(options->is_by_hand));
    if (options->wait_seconds != NOT_GIVEN)
        with_integer(request, "wait_seconds", options->wait_seconds);
    if (options->pace_ms != NOT_GIVEN)
        with_integer(request, "pace_ms", options->pace_ms);
    if (add_players(call, request, seeding->names))
        return admin_order(call->admin, request, &call->error);
    json_decref(request);
    return false;
}

static const char *key_of(const char *text, struct name *name)
{
    return text && name_parse(text, name, &(struct error){0}) ? name->key : "";
}

/* Gives the status `absent`: those of the names who are not in its room. */
static bool add_absent(struct call *call, json_t *status, const json_t *names)
{
    json_t *request = with_text(admin_request("players"), "room", field_text(status, "room"));
    json_t *reply = admin_ask_all(call->admin, request, "players", &call->error);
    if (!reply)
        return false;
    const json_t *players = json_object_get(reply, "players");
    json_t *present = must(json_object()), *absent = must(json_array());
    struct name name;
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        if (strcmp(field_text(player, "state"), presence_name(PRESENCE_AWAY)) != 0)
            json_object_set_new(present, key_of(field_text(player, "name"), &name), json_true());
    }
    for (size_t i = 0; i < json_array_size(names); i++)
        if (!json_object_get(present, key_of(json_string_value(json_array_get(names, i)), &name)))
            json_array_append(absent, json_array_get(names, i));
    json_object_set_new(status, "absent", absent);
    json_decref(present);
    json_decref(reply);
    return true;
}

static void print_start(const json_t *status, struct seeding *seeding)
{
    const json_t *absent = json_object_get(status, "absent");
    line_print("Cup %d has begun in room %s: %d players, seeded by %s.", field_int(status, "cup"),
               field_text(status, "room"), field_int(status, "entrants"),
               buffer_text(&seeding->source));
    printf("A player who is absent when its match is called has %d s to come, and then forfeits.\n",
           field_int(status, "wait_seconds"));
    if (json_array_size(absent) > 0)
        names_print("Absent now", absent);
    if (json_array_size(absent) == json_array_size(seeding->names))
        puts("If they are in another room, stop the cup and start it with --room.");
    cup_print_outlook(status);
}

/* Takes over status, which has been shown, and shows how the cup ends. */
static bool see_through(struct call *call, json_t *status)
{
    bool is_over = !cup_status_is_running(status) || cup_follow(call, status);
    json_decref(status);
    if (is_over && !call->json)
        putchar('\n');
    return is_over && call_show(call, cup_ask_status(call), cup_print_status);
}

static bool tell_start(struct call *call, const struct options *options, struct seeding *seeding)
{
    json_t *status = cup_ask_status(call);
    if (!status || !add_absent(call, status, seeding->names)) {
        json_decref(status);
        return false;
    }
    if (!call->json)
        print_start(status, seeding);
    return options->waits ? see_through(call, status) : call_show(call, status, NULL);
}

static bool read_rules(struct call *call, const struct options *options, struct rules *rules)
{
    /* A cup's usual mode. Under another, given_rules would leave out the turns. */
    rules->mode = MODE_EMBERS;
    return rules_from_flags(call, open_rules, options->rules, rules) &&
           (rules->mode == MODE_EMBERS || !RULE_IS_GIVEN(rules, turns) ||
            call_mistake(call, "--turns is for embers"));
}

static bool start(struct call *call, const struct options *options)
{
    struct rules rules = rules_default();
    struct seeding seeding = {0};
    bool is_done = read_rules(call, options, &rules) && seed(call, options, &seeding) &&
                   keep_top(&seeding, options->top, &call->error) &&
                   ask_to_start(call, options, &seeding, &rules) &&
                   tell_start(call, options, &seeding);
    seeding_release(&seeding);
    return is_done;
}

static bool look(struct call *call, const struct options *options)
{
    json_t *status = call_connect(call) ? cup_ask_status(call) : NULL;
    if (!options->waits || !cup_status_is_running(status))
        return call_show(call, status, cup_print_status);
    if (!call->json)
        cup_print_status(status);
    return see_through(call, status);
}

static bool order(struct call *call, const char *operation)
{
    return call_connect(call) && admin_order(call->admin, admin_request(operation), &call->error) &&
           call_show(call, cup_ask_status(call), cup_print_outlook);
}

static bool next(struct call *call, const struct options *options)
{
    (void)options;
    return order(call, "cup_next");
}

static bool stop(struct call *call, const struct options *options)
{
    (void)options;
    return order(call, "cup_stop");
}

static const struct cup_action {
    const char *name;
    bool (*run)(struct call *call, const struct options *options);
    bool takes_plan, takes_wait;
} actions[] = {
    {"start", start, .takes_plan = true, .takes_wait = true},
    {"status", look, .takes_wait = true},
    {"next", .run = next},
    {"stop", .run = stop},
};

static bool check(struct call *call, const struct cup_action *action, const struct options *options)
{
    int seedings = !!*options->names + !!options->ladder + !!options->list + (options->contest > 0);
    bool has_plan = seedings > 0 || options->top > 0 || options->maze || options->is_by_hand ||
                    options->wait_seconds != NOT_GIVEN || options->pace_ms != NOT_GIVEN;
    for (size_t i = 0; open_rules[i]; i++)
        has_plan |= options->rules[i] != NULL;
    if (has_plan && !action->takes_plan)
        return call_mistake(call, "players and rules are chosen with start");
    if (seedings > 1)
        return call_mistake(call, "give only one of names, --list, --contest and --ladder");
    if (options->column && !options->list)
        return call_mistake(call, "--column goes with --list");
    if (*options->names && !options->names[1])
        return call_mistake(call, "a cup needs two names or more; for a file, use --list FILE");
    return !options->waits || action->takes_wait ||
           call_mistake(call, "--wait is for start and status");
}

bool run_cup(struct call *call)
{
    struct options options = {.wait_seconds = NOT_GIVEN, .pace_ms = NOT_GIVEN};
    const struct flag flags[] = {
        {"ladder", "ROOM", "seed by this ladder's ratings", .text = &options.ladder},
        {"contest", "N", "seed by this contest's table", .number = &options.contest, 1, INT_MAX},
        {"list", "FILE", "seed by a file: one name on each line, a class list or an export",
         .text = &options.list},
        {"column", "NAME", "take the list's names from this column (detected)",
         .text = &options.column},
        {"top", "N", "only the best N play (all)", .number = &options.top, 2, BRACKET_MOST_PLAYERS},
        {"by-hand", NULL, "each match waits for maze admin cup next", .on = &options.is_by_hand},
        {"wait-seconds", "N", "how long an absent player has to come (60)",
         .number = &options.wait_seconds, 0, 24 * 60 * 60},
        {"pace-ms", "N", "the shortest turn while somebody watches (25)",
         .number = &options.pace_ms, 0, 10000},
        {"pause-ms", "N", "the wait between matches (the ladder's, or the usual)",
         .text = &options.rules[3]},
        {"mode", "MODE", "the game: embers, hunt or race (the ladder's, or embers)",
         .text = &options.rules[0]},
        {"maze", "MAZE", "a spec to make mazes from, or a bundled maze", .text = &options.maze},
        {"turns", "N", "turns in each leg of embers", .text = &options.rules[1]},
        {"seed", "SEED", "repeat the mazes; keep it long and secret", .text = &options.rules[2]},
        {"wait", NULL, "follow the cup to its end", .on = &options.waits},
        {0},
    };
    static const struct help_group groups[] = {
        {MAIN_FLAGS, .names = "--top --by-hand --wait --mode --room"},
        {"Who plays, and in what order", .names = "--ladder --contest --list --column"},
        {"Mazes", .names = "--maze --seed --turns"},
        {"Pace", .names = "--wait-seconds --pace-ms --pause-ms"},
        {CALL_GROUP},
        {0},
    };
    call->groups = groups;
    if (!call_parse(call, flags, NULL))
        return false;
    struct guess guess = {.typed = call->line.operands[0]};
    options.names = call->line.operands + 1;
    for (const struct cup_action *action = actions; action < actions + COUNT_OF(actions);
         action++) {
        if (strcmp(guess.typed, action->name) == 0)
            return check(call, action, &options) && action->run(call, &options);
        guess_offer(&guess, action->name);
    }
    call->status = flags_no_such(call->line.name, "action", &guess, "start, status, next and stop");
    return false;
}
