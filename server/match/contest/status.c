/* What a contest tells the host: who is there, how far it is, and the table. */
#include "server/match/contest/state.h"

#include "server/room/room.h"

#include <string.h>

static void add_progress(const struct contest *contest, json_t *status)
{
    const struct contest_plan *plan = &contest->plan;
    json_int_t left = contest->state == CONTEST_RUNNING ? plan->mazes - contest->played : 0;
    json_int_t milliseconds = left * (contest_plan_maze_ms(plan) + plan->rules.pause_ms);
    json_object_update_new(status, json_pack("{si ss si si sI}", "contest", contest->number,
                                             "state", contest_state_name(contest->state), "mazes",
                                             plan->mazes, "played", contest->played, "most_seconds",
                                             (milliseconds + 999) / 1000));
}

const char *contest_status_room(const struct matches *matches, const char *asked)
{
    return asked ? asked : matches->contest ? matches->contest->plan.room : MAIN_ROOM;
}

json_t *contest_whereabouts(const struct matches *matches, const char *room_name)
{
    const struct room *room = lobby_find_any(matches->lobby, room_name, &(struct error){0});
    json_t *present = room ? json_object() : NULL;
    if (room)
        LIST_EACH (struct account, account, &matches->accounts->all, link)
            json_object_set_new(present, account->name.key,
                                json_string(room_presence_of(room, account->name.key)));
    return json_pack("{so* so}", "present", present, "rooms",
                     lobby_accounts_whereabouts(matches->lobby));
}

/* NULL if no node has that table, or that key in it. A NULL key finds the table. */
static const json_t *look_up(const json_t *others, const char *table, const char *key)
{
    const json_t *value = NULL;
    for (size_t i = 0; !value && i < json_array_size(others); i++) {
        value = json_object_get(json_array_get(others, i), table);
        value = key ? json_object_get(value, key) : value;
    }
    return value;
}

static const char *find_elsewhere(const struct lobby *lobby, const json_t *others, const char *key)
{
    const char *room = lobby_whereabouts(lobby, key);
    return room ? room : json_string_value(look_up(others, "rooms", key));
}

json_t *contest_status_to_json(const struct matches *matches, const char *room_name, int offset,
                               const json_t *others)
{
    const struct contest *contest = matches->contest;
    const struct lobby *lobby = matches->lobby;
    const struct accounts *accounts = matches->accounts;
    room_name = contest_status_room(matches, room_name);
    const struct room *room = lobby_find_any(lobby, room_name, &(struct error){0});
    const json_t *present = look_up(others, "present", NULL);
    bool has_roster = roster_is_imported(accounts);
    json_t *players = json_array();
    int total = 0;
    int connected = 0;
    LIST_EACH (struct account, account, &accounts->all, link) {
        const char *state = room ? room_presence_of(room, account->name.key)
                                 : json_string_value(json_object_get(present, account->name.key));
        if (!state && !contest_lists(contest, account, has_roster))
            continue;
        connected += state && strcmp(state, presence_name(PRESENCE_AWAY)) != 0;
        if (total >= offset && total - offset < PAGE_MAX)
            json_array_append_new(
                players,
                json_pack("{ss ss ss*}", "name", account->name.text, "state",
                          state ? state : "missing", "elsewhere",
                          state ? NULL : find_elsewhere(lobby, others, account->name.key)));
        total++;
    }
    json_t *status = must(json_pack("{ss ss* si so}", "state", "none", "room",
                                    room || present ? room_name : NULL, "connected", connected,
                                    "players", players));
    if (contest)
        add_progress(contest, status);
    return page_to_json(status, page_at(offset, total));
}

static void add_row(struct table *table, const struct contest *contest,
                    const struct roster_row *student)
{
    struct name name;
    if (!name_parse(student->name, &name, &(struct error){0}))
        return;
    size_t size = (size_t)contest->played * sizeof(struct performance);
    struct table_row *row = &table->rows[table->row_count++];
    *row = (struct table_row){.name = name,
                              .details =
                                  student->details ? json_loads(student->details, 0, NULL) : NULL,
                              .performances = allocate(size)};
    const struct contestant *contestant = contest_find_contestant(contest, name.key);
    if (contestant)
        memcpy(row->performances, contestant->performances, size);
}

static struct table *make_table(const struct contest *contest, const struct roster *roster)
{
    size_t played = (size_t)contest->played;
    struct table *table = allocate(sizeof *table);
    *table = (struct table){.number = contest->number,
                            .mode = (enum mode_id)contest->plan.rules.mode,
                            .state = contest_state_name(contest->state),
                            .seed = secret_round_seed(contest->plan.rules.seed, 0),
                            .planned = contest->plan.mazes,
                            .played = contest->played,
                            .mazes = allocate(played * sizeof *table->mazes),
                            .rows = allocate(roster->count * sizeof *table->rows)};
    snprintf(table->room, sizeof table->room, "%s", contest->plan.room);
    memcpy(table->mazes, contest->mazes, played * sizeof *table->mazes);
    for (size_t i = 0; i < roster->count; i++)
        add_row(table, contest, &roster->rows[i]);
    return table;
}

struct table *contest_table(const struct contest *contest)
{
    if (contest->roster.count > 0)
        return make_table(contest, &contest->roster);
    struct roster current = contest_current_roster(contest);
    struct table *table = make_table(contest, &current);
    roster_release(&current);
    return table;
}
