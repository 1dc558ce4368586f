/* What a contest tells the host: who is there, how far it is, and the table. */
#include "server/match/contest/state.h"

#include "server/room/room.h"

#include <string.h>

/* With a roster, those on it and whoever else took part; without one, every account. */
static bool is_listed(const struct contest *contest, const struct account *account,
                      bool is_from_roster)
{
    return !is_from_roster || account->details ||
           (contest && contest_find_contestant(contest, account->name.key));
}

static bool has_roster(const struct accounts *accounts)
{
    LIST_EACH (struct account, account, &accounts->all, link)
        if (account->details)
            return true;
    return false;
}

static void add_progress(const struct contest *contest, json_t *status)
{
    const struct contest_plan *plan = &contest->plan;
    json_int_t left = contest->state == CONTEST_RUNNING ? plan->mazes - contest->played : 0;
    json_int_t milliseconds =
        left * (plan->rules.round_seconds * INT64_C(1000) + plan->rules.pause_ms);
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
    bool is_from_roster = has_roster(accounts);
    json_t *players = json_array();
    int total = 0;
    int connected = 0;
    LIST_EACH (struct account, account, &accounts->all, link) {
        const char *state = room ? room_presence_of(room, account->name.key) : NULL;
        if (!state && !is_listed(contest, account, is_from_roster))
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

struct table *contest_table(const struct contest *contest)
{
    const struct accounts *accounts = contest->matches->accounts;
    size_t played = (size_t)contest->played;
    struct table *table = allocate(sizeof *table);
    *table = (struct table){.number = contest->number,
                            .state = contest_state_name(contest->state),
                            .seed = secret_round_seed(contest->plan.rules.seed, 0),
                            .planned = contest->plan.mazes,
                            .played = contest->played,
                            .mazes = allocate(played * sizeof *table->mazes),
                            .rows = allocate((size_t)accounts->all.count * sizeof *table->rows)};
    snprintf(table->room, sizeof table->room, "%s", contest->plan.room);
    memcpy(table->mazes, contest->mazes, played * sizeof *table->mazes);

    bool is_from_roster = has_roster(accounts);
    LIST_EACH (struct account, account, &accounts->all, link) {
        if (!is_listed(contest, account, is_from_roster))
            continue;
        struct table_row *row = &table->rows[table->row_count++];
        *row = (struct table_row){
            .name = account->name,
            .details = account->details ? json_loads(account->details, 0, NULL) : NULL,
            .marks = allocate(played * sizeof *row->marks)};
        const struct contestant *contestant = contest_find_contestant(contest, account->name.key);
        if (contestant)
            memcpy(row->marks, contestant->marks, played * sizeof *row->marks);
    }
    return table;
}
