/* Which rivals a player is told of. */
#include "engine/game/sight.h"

#include "engine/game/state.h"
#include "engine/game/torch.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Among more players than this, it is quicker to look at the tiles nearby, up to so far. */
    FEW_PLAYERS = 256,
    MOST_RINGS = 16,
};

/* Puts rival into the list if it is among the nearest. False if it is not. */
static bool offer_rival(struct others *others, struct point from, struct rival rival)
{
    int distance = point_distance_squared(from, rival.at);
    int place = others->count;
    while (place > 0 && point_distance_squared(from, others->nearest[place - 1].at) > distance)
        place--;
    if (place == OTHERS_MAX)
        return false;
    others->count = int_min(others->count + 1, OTHERS_MAX);
    for (int i = others->count - 1; i > place; i--)
        others->nearest[i] = others->nearest[i - 1];
    others->nearest[place] = rival;
    return true;
}

/* Returns how many rivals stand on the tile, having looked at no more than the list can hold. */
static int offer_tile(const struct round *round, const struct player *player, struct point at,
                      struct others *others)
{
    const struct crowd_tile *tile = crowd_at(&round->crowd, at);
    const struct crowd_link *link = tile->first;
    for (int i = 0; i < tile->count; i++, link = link->next) {
        const struct player *rival = (const struct player *)link;
        if (rival != player &&
            !offer_rival(
                others, player->progress.at,
                (struct rival){.name = rival->name, .at = at, .body = rival->progress.body}))
            break;
    }
    return tile->count - point_equal(at, player->progress.at);
}

static int offer_crowd(const struct round *round, const struct player *player,
                       const struct light *light, struct others *others)
{
    int total = 0;
    for (int y = 0; y < light->side; y++) {
        for (int x = 0; x < light->side; x++) {
            struct point at = {light->corner.x + x, light->corner.y + y};
            if ((light->rows[y] >> x & 1) && maze_tile(round->maze, at) != TILE_WALL)
                total += offer_tile(round, player, at, others);
        }
    }
    return total;
}

/* Ring after ring. False if the nearest are not all that near. */
static bool offer_nearby(const struct round *round, const struct player *player,
                         struct others *others)
{
    struct point from = player->progress.at;
    for (int ring = 0; ring <= MOST_RINGS; ring++) {
        if (others->count == OTHERS_MAX &&
            point_distance_squared(from, others->nearest[OTHERS_MAX - 1].at) <= ring * ring)
            return true;
        for (int y = -ring; y <= ring; y++) {
            for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring) {
                struct point at = {from.x + x, from.y + y};
                if (maze_tile(round->maze, at) != TILE_WALL)
                    offer_tile(round, player, at, others);
            }
        }
    }
    return false;
}

/* As offering each in turn would, but only the nearest are ever copied. */
static void offer_all(const struct round *round, const struct player *player, struct others *others)
{
    uint64_t keys[OTHERS_MAX]; /* the distance, and then the id */
    memset(keys, 0xff, sizeof keys);
    struct point from = player->progress.at;
    for (player_id id = 0; id < round->status.players; id++) {
        const struct player *rival = round->players[id];
        uint64_t key =
            (uint64_t)point_distance_squared(from, rival->progress.at) << 32 | (uint32_t)id;
        if (key > keys[OTHERS_MAX - 1] || rival == player || !player_is_playing(rival))
            continue;
        /* Without a branch, which could not be predicted. */
        for (int i = 0; i < OTHERS_MAX; i++) {
            uint64_t held = keys[i];
            keys[i] = key < held ? key : held;
            key = key < held ? held : key;
        }
    }
    others->count = int_min(OTHERS_MAX, round->playing - 1);
    for (int i = 0; i < others->count; i++) {
        const struct player *rival = round->players[(uint32_t)keys[i]];
        others->nearest[i] = (struct rival){.name = rival->name, .at = rival->progress.at};
    }
}

static void offer_everybody(const struct round *round, const struct player *player,
                            struct others *others)
{
    if (round->status.players <= FEW_PLAYERS || !offer_nearby(round, player, others))
        offer_all(round, player, others);
    others->more = round->playing - 1 - others->count;
}

void sight_others(const struct round *round, player_id id, struct others *others)
{
    const struct player *player = round->players[id];
    bool shows_rivals = round->rules.rivals == RIVALS_SHOWN;
    others->count = others->more = 0;
    if ((!shows_rivals && !round->mode->find_foe) || !player_is_playing(player))
        return;
    if (round->mode->shows_rivals_anywhere) {
        offer_everybody(round, player, others);
        return;
    }

    struct light light;
    torch_shine(round->maze, player->progress.at, round_torch_radius(round), &light);
    int total = shows_rivals ? offer_crowd(round, player, &light, others) : 0;
    struct rival foe;
    if (round->mode->find_foe && round->mode->find_foe(round, &foe) &&
        light_reaches(&light, foe.at)) {
        /* No crowd of friends may hide it. */
        others->count = int_min(others->count, OTHERS_MAX - 1);
        offer_rival(others, player->progress.at, foe);
        total++;
    }
    others->more = total - others->count;
}
