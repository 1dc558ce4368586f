#include "server/match/playlist.h"

#include "protocol/rules.h"
#include "server/room/hall.h"

#include <stdlib.h>

struct playlist {
    struct maze_spec spec;
    struct prepared_maze **fixed; /* played in turn; none if every round gets a fresh maze */
    size_t fixed_count, turn;
    struct prepared_maze *next;
    struct seed next_seed;
};

static struct playlist *playlist_new(size_t fixed_count)
{
    struct playlist *playlist = allocate(sizeof *playlist);
    playlist->fixed = allocate(fixed_count * sizeof(struct prepared_maze *));
    playlist->fixed_count = fixed_count;
    return playlist;
}

struct playlist *playlist_of_mazes(struct maze **mazes, size_t count)
{
    struct playlist *playlist = playlist_new(count);
    for (size_t i = 0; i < count; i++)
        playlist->fixed[i] = prepared_maze_of(mazes[i]);
    return playlist;
}

struct playlist *playlist_of_spec(const struct maze_spec *spec)
{
    /* A spec with a seed has only one maze in it. */
    struct playlist *playlist = playlist_new(spec->seeded ? 1 : 0);
    playlist->spec = *spec;
    return playlist;
}

void playlist_free(struct playlist *playlist)
{
    if (!playlist)
        return;
    for (size_t i = 0; i < playlist->fixed_count; i++)
        prepared_maze_release(playlist->fixed[i]);
    prepared_maze_release(playlist->next);
    free(playlist->fixed);
    free(playlist);
}

bool playlist_starts_with_treasures(const struct playlist *playlist)
{
    return playlist->spec.generator ? playlist->spec.treasures != 0
                                    : playlist->fixed[0]->maze->treasures > 0;
}

static bool always_has_treasures(const struct playlist *playlist)
{
    for (size_t i = 1; i < playlist->fixed_count; i++)
        if (playlist->fixed[i]->maze->treasures == 0)
            return false;
    return playlist_starts_with_treasures(playlist);
}

static bool always_has_goal(const struct playlist *playlist)
{
    for (size_t i = 0; i < playlist->fixed_count && !playlist->spec.generator; i++)
        if (playlist->fixed[i]->maze->treasures == 0 && playlist->fixed[i]->maze->exits == 0)
            return false;
    return true;
}

static int longest_side(const struct playlist *playlist)
{
    int side = int_max(playlist->spec.width, playlist->spec.height);
    for (size_t i = 0; i < playlist->fixed_count && !playlist->spec.generator; i++)
        side = int_max(side,
                       int_max(playlist->fixed[i]->maze->width, playlist->fixed[i]->maze->height));
    return side;
}

bool playlist_suits(const struct playlist *playlist, const struct rules *rules, struct error *error)
{
    enum mode_id mode = (enum mode_id)rules->mode;
    int most = mode_most_side(mode);
    if (longest_side(playlist) > most)
        return fail(error, ERROR_BAD_REQUEST, "A %s takes a maze of at most %dx%d.",
                    mode_noun(mode), most, most);
    if (mode != MODE_EMBERS && !always_has_goal(playlist))
        return fail(error, ERROR_BAD_REQUEST,
                    "This maze has no treasure and no exit, so it suits only embers.");
    return !RULE_IS_GIVEN(rules, mode) || !mode_needs_treasures(mode) ||
           always_has_treasures(playlist) ||
           fail(error, ERROR_BAD_REQUEST,
                "A %s needs treasures, and this maze has none. Play it as a race.",
                mode_noun(mode));
}

static struct prepared_maze *next_maze(struct playlist *playlist, struct seed seed)
{
    if (playlist->fixed_count == 0)
        return prepared_maze_of_spec(&playlist->spec, seed);
    struct prepared_maze **fixed = &playlist->fixed[playlist->turn++ % playlist->fixed_count];
    if (!*fixed)
        *fixed = prepared_maze_of_spec(&playlist->spec, seed);
    return prepared_maze_hold(*fixed);
}

void playlist_prepare(struct playlist *playlist, struct room *room, struct seed seed)
{
    playlist->next = next_maze(playlist, seed);
    playlist->next_seed = seed;
    prepared_maze_start(playlist->next, room);
}

struct prepared_maze *playlist_draw(struct playlist *playlist, struct room *table, struct seed seed)
{
    struct prepared_maze *maze = next_maze(playlist, seed);
    prepared_maze_start(maze, playlist->fixed_count > 0 ? room_hall(table) : table);
    return maze;
}

bool playlist_is_ready(const struct playlist *playlist)
{
    return playlist->next && playlist->next->maze;
}

void playlist_take(struct playlist *playlist, struct round_plan *plan)
{
    plan->maze = playlist->next;
    plan->seed = playlist->next_seed;
    playlist->next = NULL;
}
