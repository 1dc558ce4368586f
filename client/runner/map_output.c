#include "client/runner/map_output.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    REACH_ACROSS = 39,
    REACH_DOWN = 20,
};

/* The smallest rectangle that holds all that is known of a region. */
static struct rect known_part(const struct known_map *map, struct rect region)
{
    struct point low = {map->width, map->height};
    struct point high = {-1, -1};
    int right = int_min(region.x + region.width, map->width);
    int bottom = int_min(region.y + region.height, map->height);
    for (int y = int_max(region.y, 0); y < bottom; y++) {
        for (int x = int_max(region.x, 0); x < right; x++) {
            if (known_map_tile(map, (struct point){x, y}) == TILE_UNSEEN)
                continue;
            low = (struct point){int_min(low.x, x), int_min(low.y, y)};
            high = (struct point){int_max(high.x, x), y};
        }
    }
    if (high.x < 0)
        return (struct rect){0};
    return (struct rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static char sign_at(const struct known_map *map, struct point at)
{
    char tile = known_map_tile(map, at);
    return tile == TILE_FLOOR && known_map_is_visited(map, at) ? (char)TILE_VISITED : tile;
}

json_t *map_to_message(const struct known_map *map, struct rect region)
{
    struct rect area = known_part(map, region);
    json_t *rows = must(json_array());
    char *row = allocate((size_t)area.width + 1);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++)
            row[x] = sign_at(map, (struct point){area.x + x, area.y + y});
        json_array_append_new(rows, json_string(row));
    }
    free(row);
    return must(json_pack("{ss si si so}", "type", "map", "x", area.x, "y", area.y, "rows", rows));
}

void map_print(const struct known_map *map, FILE *out)
{
    struct rect area =
        known_part(map, (struct rect){map->at.x - REACH_ACROSS, map->at.y - REACH_DOWN,
                                      2 * REACH_ACROSS + 1, 2 * REACH_DOWN + 1});
    for (struct point at = {0, area.y}; at.y < area.y + area.height; at.y++) {
        for (at.x = area.x; at.x < area.x + area.width; at.x++)
            fputc(point_equal(at, map->at) ? '@' : sign_at(map, at), out);
        fputc('\n', out);
    }
    fprintf(out, "The top left is %d,%d. @ is the player, . was walked on, ? was not seen.\n",
            area.x, area.y);
}
