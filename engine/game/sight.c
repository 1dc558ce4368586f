#include "engine/game/sight.h"

#include "engine/game/state.h"
#include "engine/game/torch.h"

#include <string.h>

static const struct player *player_of(struct sight sight)
{
    return sight.player == NO_PLAYER ? NULL : sight.round->players[sight.player];
}

static const struct fog *fog_of(struct sight sight)
{
    static const struct fog nothing_seen;
    if (sight.is_blind)
        return &nothing_seen;
    return sight.player == NO_PLAYER ? &sight.round->explored : &player_of(sight)->fog;
}

static bool knows_all(struct sight sight)
{
    return !sight.is_blind && (sight.sees_all || sight.round->rules.fog == FOG_NONE);
}

/* A tile of the maze as things stand now. */
static char tile_for(const struct round *round, const struct player *player, struct point at)
{
    char tile = round->maze->tiles[at.y * round->maze->width + at.x];
    if (tile == TILE_TREASURE && round->mode->is_taken(round, player, at))
        return TILE_FLOOR;
    return tile;
}

struct rect sight_bounds(struct sight sight, struct rect region)
{
    const struct maze *maze = sight.round->maze;
    if (knows_all(sight))
        return rect_intersect(region, (struct rect){0, 0, maze->width, maze->height});
    return fog_bounds_within(fog_of(sight), region);
}

/* Reads from `at` up to the end of its patch of fog, or up to end_x. Returns how many. */
static int read_run(struct sight sight, struct point at, int end_x, char *tiles)
{
    int count = int_min(FOG_PATCH_SIDE - at.x % FOG_PATCH_SIDE, end_x - at.x);
    struct fog_marks marks = fog_read(fog_of(sight), at);
    uint32_t known = knows_all(sight) ? UINT32_MAX : marks.seen;
    memset(tiles, TILE_UNSEEN, (size_t)count);
    for (int i = 0; i < count && known >> i; i++) {
        if (!(known >> i & 1))
            continue;
        tiles[i] = tile_for(sight.round, player_of(sight), (struct point){at.x + i, at.y});
        if ((marks.visited >> i & 1) && tiles[i] == TILE_FLOOR)
            tiles[i] = TILE_VISITED;
    }
    return count;
}

void sight_read(struct sight sight, struct rect area, char *tiles)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width;) {
            int count = read_run(sight, (struct point){x, y}, area.x + area.width, tiles);
            x += count;
            tiles += count;
        }
    }
}

static bool sight_knows(struct sight sight, struct point at)
{
    return knows_all(sight) || fog_has_seen(fog_of(sight), at);
}

bool sight_learns(struct sight sight, const struct news *news)
{
    if (news->kind != NEWS_TAKEN)
        return news->kind == NEWS_FIGHT || news->player == sight.player;
    /* Whoever stands there took it too. */
    if (point_equal(player_of(sight)->progress.at, news->at))
        return false;
    const struct mode *mode = sight.round->mode;
    return mode->shows_take ? mode->shows_take(sight.round, player_of(sight), news->at)
                            : sight_knows(sight, news->at);
}

bool sight_locates(struct sight sight, player_id player)
{
    return !sight.is_blind && (sight.player == NO_PLAYER || sight.player == player);
}

bool sight_foe(struct sight sight, struct rival *foe)
{
    const struct mode *mode = sight.round->mode;
    return sight.player == NO_PLAYER && mode->find_foe && mode->find_foe(sight.round, foe) &&
           sight_knows(sight, foe->at);
}

int sight_changes(struct sight sight, int64_t since, struct rect *areas, int most)
{
    const struct round *round = sight.round;
    const struct fog *fog = fog_of(sight);
    int count = 0;
    struct rect patch;
    /* A known tile changes when its knower explores, or when anybody takes its treasure. */
    for (uint32_t cursor = 0;
         fog_next_patch(knows_all(sight) ? &round->explored : fog, &cursor, &patch);) {
        struct point corner = {patch.x, patch.y};
        if (fog_changed_at(fog, corner) <= since &&
            fog_changed_at(&round->explored, corner) <= since)
            continue;
        if (count == most)
            return -1;
        areas[count++] =
            rect_intersect(patch, (struct rect){0, 0, round->maze->width, round->maze->height});
    }
    return count;
}

static inline void draw_inner_light(const struct maze *maze, const struct light *light, size_t side,
                                    char *restrict tiles)
{
    const char *row = &maze->tiles[light->corner.y * maze->width + light->corner.x];
    for (size_t y = 0; y < side; y++, row += maze->width, tiles += side) {
        memcpy(tiles, row, side);
        for (uint32_t dark = ~light->rows[y] & ((1U << side) - 1); dark; dark &= dark - 1)
            tiles[__builtin_ctz(dark)] = TILE_UNSEEN;
    }
}

static void draw_outer_light(const struct maze *maze, const struct light *light,
                             char *restrict tiles)
{
    for (int y = 0; y < light->side; y++) {
        struct point at = {light->corner.x, light->corner.y + y};
        uint32_t lit = light->rows[y];
        for (int end = at.x + light->side; at.x < end; at.x++, lit >>= 1) {
            if (lit & 1)
                *tiles++ = maze->tiles[at.y * maze->width + at.x];
            else
                *tiles++ = maze_contains(maze, at) ? TILE_UNSEEN : TILE_WALL;
        }
    }
}

static void hide_taken(const struct round *round, const struct player *player,
                       const struct light *light, char *tiles)
{
    for (int y = 0; y < light->side; y++)
        for (int x = 0; x < light->side; x++, tiles++)
            if (*tiles == TILE_TREASURE)
                *tiles = tile_for(round, player,
                                  (struct point){light->corner.x + x, light->corner.y + y});
}

void sight_view(const struct round *round, player_id id, struct view *view)
{
    const struct player *player = round->players[id];
    view->at = player->progress.at;
    view->turn = round->rules.clock == CLOCK_FREE ? player->moves : round->status.turn;
    view->steps = player->progress.steps;
    view->score = player->progress.score;
    view->left = round->mode->treasures_left ? round->mode->treasures_left(round, player) : 0;
    view->bump = player->bumped;
    view->fighter.body.kind = NULL;
    view->has_embers = false;
    view->laps.score = 0;

    struct light light;
    torch_shine(round->maze, view->at, round_torch_radius(round), &light);
    view->side = light.side;
    if (!light_is_inside(&light, round->maze))
        draw_outer_light(round->maze, &light, view->tiles);
    else if (light.side == 3) /* so that the compiler makes three plain copies of it */
        draw_inner_light(round->maze, &light, 3, view->tiles);
    else
        draw_inner_light(round->maze, &light, (size_t)light.side, view->tiles);
    if (round->maze->treasures > 0 &&
        memchr(view->tiles, TILE_TREASURE, (size_t)light.side * (size_t)light.side))
        hide_taken(round, player, &light, view->tiles);
    if (round->mode->describe)
        round->mode->describe(round, player, view);
}
