#include "engine/events/map_parts.h"

enum {
    PART_OVERHEAD = 1024, /* for all but the rows, the longest id included */
    ROW_OVERHEAD = 3,     /* two quotes and a comma */
};

struct map_event map_next_part(struct sight sight, struct rect *rest, char tiles[PART_MAX_BYTES])
{
    struct rect area = *rest;
    area.height =
        int_min(area.height, (PART_MAX_BYTES - PART_OVERHEAD) / (area.width + ROW_OVERHEAD));
    rest->y += area.height;
    rest->height -= area.height;
    if (area.height > 0)
        sight_read(sight, area, tiles);
    return (struct map_event){.area = area, .tiles = tiles, .more = rest->height > 0};
}
