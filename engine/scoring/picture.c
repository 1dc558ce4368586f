#include "engine/scoring/picture.h"

#include "base/memory.h"
#include "engine/maze/formats/svg.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAWN_TILES_MOST = 128 * 128
};

bool picture_open(struct picture *picture, const struct maze *maze,
                  const struct replay_header *header)
{
    *picture = (struct picture){.maze = maze, .mode = (enum mode_id)header->rules.mode};
    if (maze->width * maze->height > DRAWN_TILES_MOST)
        return false;
    return picture->mode == MODE_EMBERS
               ? schedule_draw(&picture->schedule, maze, &header->rules, header->seed)
               : maze_par_route(maze, &picture->par);
}

void picture_close(struct picture *picture)
{
    route_release(&picture->par);
    free(picture->schedule.embers);
}

static bool is_step(const struct maze *maze, struct point at, enum direction direction)
{
    return direction != STAY && maze_tile(maze, point_step(at, direction)) != TILE_WALL;
}

static void draw_route(const struct maze *maze, const char *moves, const struct route *par,
                       FILE *out)
{
    struct buffer steps = {0};
    for (struct point at = maze->start; *moves; moves++) {
        enum direction direction = replay_direction_of(*moves);
        if (!is_step(maze, at, direction))
            continue;
        buffer_add_byte(&steps, (char)direction);
        at = point_step(at, direction);
    }
    const struct svg_trail trails[] = {
        {(const uint8_t *)steps.bytes, steps.length, "stroke=\"#56b4e9\" stroke-width=\".55\""},
        {par->directions, par->par.steps, "stroke=\"#d55e00\" stroke-width=\".16\""},
    };
    svg_write_inline(maze, trails, par->directions ? 2 : 1, out);
    buffer_clear(&steps);
}

/* A new maze, in which an ember is an exit if those moves took it, and else a treasure. */
static struct maze *maze_of_embers(const struct picture *picture, const char *moves)
{
    const struct maze *maze = picture->maze;
    const struct ember *embers = picture->schedule.embers;
    struct maze *drawn = must(maze_without_goals(maze));
    struct point at = drawn->start = picture->schedule.starts[0];
    for (int i = 0; i < picture->schedule.count; i++)
        drawn->tiles[embers[i].at.y * maze->width + embers[i].at.x] = TILE_TREASURE;
    for (int turn = 1; *moves; turn++, moves++) {
        enum direction direction = replay_direction_of(*moves);
        at = is_step(maze, at, direction) ? point_step(at, direction) : at;
        for (int i = 0; i < picture->schedule.count && embers[i].lit < turn; i++)
            if (turn < embers[i].out && point_equal(at, embers[i].at))
                drawn->tiles[at.y * maze->width + at.x] = TILE_EXIT;
    }
    drawn->treasures = maze_count(drawn, TILE_TREASURE);
    drawn->exits = maze_count(drawn, TILE_EXIT);
    return drawn;
}

void picture_draw(const struct picture *picture, const char *moves, FILE *out)
{
    struct maze *drawn = picture->mode == MODE_EMBERS ? maze_of_embers(picture, moves) : NULL;
    draw_route(drawn ? drawn : picture->maze, moves, &picture->par, out);
    maze_free(drawn);
}

void picture_caption(int maze, struct performance performance, struct yardstick yardstick,
                     FILE *out)
{
    fprintf(out, "maze %d: <span class=\"own\">", maze + 1);
    if (yardstick.mode == MODE_EMBERS)
        fprintf(out, "sum %d", performance.sum);
    else
        fprintf(out, "%" PRId64 " steps", performance.steps);
    fprintf(out, "%s</span>, <span class=\"par\">%s %" PRId64 "</span>",
            performance.state == PERFORMANCE_FINISHED ? "" : " and unfinished",
            yardstick.mode == MODE_EMBERS ? "best" : "par", yardstick.value);
}

const char *picture_legend(enum mode_id mode)
{
    if (mode == MODE_EMBERS)
        return "<p>The line is its <span class=\"own\">own route</span>. It took the embers on the "
               "green squares, and missed the diamonds.</p>\n";
    return "<p>Its <span class=\"own\">own route</span> is the broad one, and the "
           "<span class=\"par\">par route</span> the thin one.</p>\n";
}
