/* What a player or a watcher may know of the embers. */
#include "engine/game/sight.h"

#include "engine/game/embers/hearth.h"

#include <math.h>
#include <stdlib.h>

static bool is_in_torchlight(const struct round *round, const struct player *player,
                             struct point at)
{
    struct point from = player->progress.at;
    int radius = round_torch_radius(round);
    if (round->rules.fog == FOG_NONE)
        return true;
    if (abs(at.x - from.x) > radius || abs(at.y - from.y) > radius)
        return false;
    struct light light;
    torch_shine(round->maze, from, radius, &light);
    return light_reaches(&light, at);
}

ember_set hearth_in_sight(const struct round *round, const struct player *player)
{
    const struct hearth *hearth = round->mode_state;
    ember_set in_sight = 0;
    for (int i = hearth->oldest; i < hearth->next; i++)
        if (is_in_torchlight(round, player, hearth->schedule.embers[i].at))
            in_sight |= ember_bit(i);
    return in_sight;
}

bool hearth_shows_take(const struct round *round, const struct player *player, struct point at)
{
    return player_is_playing(player) && is_in_torchlight(round, player, at);
}

/* Rounded down. A double's root is exact enough for that, on every machine. */
static int square_root(int square)
{
    return (int)sqrt(square);
}

/* from is NULL for no distances. */
static void list_embers(const struct round *round, ember_set gone, ember_set located,
                        const struct point *from, struct ember_list *list)
{
    const struct hearth *hearth = round->mode_state;
    list->count = 0;
    for (int i = hearth->oldest; i < hearth->next; i++) {
        const struct ember *ember = &hearth->schedule.embers[i];
        bool is_located = located & ember_bit(i);
        if (!(gone & ember_bit(i)))
            list->items[list->count++] = (struct ember_view){
                .id = i + 1,
                .size = ember->size,
                .worth = ember_worth(ember, round->status.turn),
                .distance =
                    from ? square_root(point_distance_squared(*from, ember->at)) : NO_DISTANCE,
                .is_located = is_located,
                .at = is_located ? ember->at : (struct point){0}};
    }
}

static void list_for_player(const struct round *round, const struct player *player,
                            struct ember_list *list)
{
    const struct hearth *hearth = round->mode_state;
    list_embers(round, hearth->written_off[player->id], hearth_in_sight(round, player),
                &player->progress.at, list);
}

void hearth_describe(const struct round *round, const struct player *player, struct view *view)
{
    list_for_player(round, player, &view->embers);
    view->has_embers = true;
    view->left = view->embers.count;
    for (const struct ember_view *ember = view->embers.items;
         ember < view->embers.items + view->embers.count; ember++) {
        int x = ember->at.x - view->at.x + view->side / 2;
        int y = ember->at.y - view->at.y + view->side / 2;
        if (ember->is_located && x >= 0 && y >= 0 && x < view->side && y < view->side)
            view->tiles[y * view->side + x] = TILE_TREASURE;
    }
}

static bool sees_embers(struct sight sight)
{
    return sight.round->mode == &mode_embers && !sight.is_blind;
}

bool sight_embers(struct sight sight, struct ember_list *list)
{
    const struct round *round = sight.round;
    const struct hearth *hearth = round->mode_state;
    if (!sees_embers(sight))
        return false;
    if (sight.player != NO_PLAYER)
        list_for_player(round, round->players[sight.player], list);
    else
        list_embers(round, hearth->taken, sight.sees_all ? UINT32_MAX : hearth->ever_seen, NULL,
                    list);
    return true;
}

int sight_takes(struct sight sight, int64_t *told, struct ember_take takes[TAKES_MAX])
{
    const struct hearth *hearth = sight.round->mode_state;
    if (!sees_embers(sight))
        return 0;
    int count = 0;
    for (*told = *told > hearth->take_count - TAKES_MAX ? *told : hearth->take_count - TAKES_MAX;
         *told < hearth->take_count; ++*told) {
        const struct logged_take *take = &hearth->takes[*told % TAKES_MAX];
        const struct ember *ember = &hearth->schedule.embers[take->ember];
        takes[count++] = (struct ember_take){.ember = take->ember + 1,
                                             .size = ember->size,
                                             .worth = take->worth,
                                             .turn = take->turn,
                                             .by = sight.round->players[take->player]->name,
                                             .is_located = sight_locates(sight, take->player),
                                             .at = ember->at};
    }
    return count;
}

bool sight_hides_scores(const struct round *round)
{
    return round->mode == &mode_embers && round->rules.spectate == SPECTATE_NONE &&
           !round->status.is_over;
}
