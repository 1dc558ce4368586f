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

json_t *contest_status_to_json(const struct matches *matches, const char *room_name, int offset)
{
    const struct contest *contest = matches->contest;
    const struct lobby *lobby = matches->lobby;
    const struct accounts *accounts = matches->accounts;
    room_name = room_name ? room_name : contest ? contest->plan.room : MAIN_ROOM;
    const struct room *room = lobby_find_any(lobby, room_name, &(struct error){0});
    bool has_roster = roster_is_imported(accounts);
    json_t *players = json_array();
    int total = 0;
    int connected = 0;
    LIST_EACH (struct account, account, &accounts->all, link) {
        const char *state = room ? room_presence_of(room, account->name.key) : NULL;
        if (!state && !contest_lists(contest, account, has_roster))
            continue;
        connected += state && strcmp(state, presence_name(PRESENCE_AWAY)) != 0;
        if (total >= offset && total - offset < PAGE_MAX)
            json_array_append_new(
                players, json_pack("{ss ss ss*}", "name", account->name.text, "state",
                                   state ? state : "missing", "elsewhere",
                                   state ? NULL : lobby_whereabouts(lobby, account->name.key)));
        total++;
    }
    json_t *status =
        must(json_pack("{ss ss* si so}", "state", "none", "room", room ? room_name : NULL,
                       "connected", connected, "players", players));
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
