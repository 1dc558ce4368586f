/* How a cup stands, for its host and for whoever looks on. */
#include "server/match/cup/state.h"

#include "protocol/message.h"
#include "protocol/rules.h"
#include "server/room/room.h"

#include <string.h>

bool cup_is_open_to(const struct cup *cup, const char *code)
{
    const char *hash = cup ? field_text(cup->wishes, "code_hash") : "";
    struct board board;
    board_of(NULL, code, &board);
    return !*hash || strcmp(hash, board.code_hash) == 0;
}

static json_t *absent_players(const struct cup *cup, const struct bracket_match *match)
{
    json_t *names = json_array();
    for (int side = 0; side < 2; side++) {
        const struct name *name = &cup->bracket.players[match->sides[side]];
        const char *presence = room_presence_of(cup->match.room, name->key);
        if (!presence || strcmp(presence, presence_name(PRESENCE_AWAY)) == 0)
            json_array_append_new(names, json_string(name->text));
    }
    return names;
}

static json_t *next_to_json(const struct cup *cup)
{
    const struct bracket_match *match = bracket_next(&cup->bracket);
    if (!match || !cup->match.room)
        return NULL;
    bool is_playing = cup->bout && cup->is_called;
    json_t *json = bracket_match_to_json(&cup->bracket, match);
    const char *state = is_playing ? "playing" : cup->is_called ? "called" : "ready";
    json_object_update_new(
        json, json_pack("{ss so}", "state", state, "absent", absent_players(cup, match)));
    if (room_is_paused(cup->match.room))
        json_object_set_new(json, "halted", json_true());
    moment left = moment_later(0, cup->due - cup->matches->lobby->timers->now);
    if (!is_playing && cup->due != NEVER && (cup->is_called || !cup->is_by_hand))
        json_object_set_new(json, "due_ms", json_integer(left / MILLISECOND));
    return json;
}

json_t *cup_to_json(const struct cup *cup, int offset)
{
    if (!cup)
        return page_to_json(json_pack("{ss s[]}", "state", "none", "matches"), page_at(0, 0));
    const struct bracket *bracket = &cup->bracket;
    const struct name *winner = bracket_winner(bracket);
    struct page page = page_at(offset, bracket->match_count);
    json_t *matches = json_array();
    for (int i = page.offset; i < page.offset + page.count; i++)
        json_array_append_new(matches, bracket_match_to_json(bracket, &bracket->matches[i]));
    return page_to_json(
        must(json_pack("{si ss ss si si sb si ss* so* so}", "cup", cup->number, "room", cup->room,
                       "state", cup_state_name(cup->state), "entrants", bracket->player_count,
                       "stages", bracket->stages, "by_hand", cup->is_by_hand, "wait_seconds",
                       cup->wait_seconds, "winner", winner ? winner->text : NULL, "current",
                       next_to_json(cup), "matches", matches)),
        page);
}
