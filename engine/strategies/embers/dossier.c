#include "engine/strategies/embers/dossier.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Removes the ember's dossier from the list, or else opens one. */
static struct dossier take_out(struct dossiers *dossiers, int id, int64_t turn)
{
    for (int i = 0; i < dossiers->count; i++) {
        struct dossier found = dossiers->items[i];
        if (found.ember.id == id) {
            dossiers->items[i] = dossiers->items[--dossiers->count];
            return found;
        }
    }
    return (struct dossier){.opened = turn};
}

void dossiers_follow(struct dossiers *dossiers, const struct known_map *map)
{
    struct dossiers before = *dossiers;
    dossiers->count = map->embers.count;
    for (int i = 0; i < dossiers->count; i++) {
        dossiers->items[i] = take_out(&before, map->embers.items[i].id, map->turn);
        dossiers->items[i].ember = map->embers.items[i];
    }
    dossiers_release(&before);
}

void dossiers_release(struct dossiers *dossiers)
{
    for (int i = 0; i < dossiers->count; i++) {
        free(dossiers->items[i].readings);
        free(dossiers->items[i].candidates);
    }
}

void dossier_add_reading(struct dossier *dossier, const struct known_map *map)
{
    for (size_t i = 0; i < dossier->reading_count; i++)
        if (point_equal(dossier->readings[i].from, map->at))
            return;
    dossier->readings = array_grow(dossier->readings, &dossier->reading_capacity,
                                   dossier->reading_count + 1, sizeof *dossier->readings);
    dossier->readings[dossier->reading_count++] =
        (struct reading){.from = map->at, .distance = dossier->ember.distance};
}

/* Whether the latest view would be as it is, were the ember on that tile. */
static bool fits(const struct ember_view *ember, const struct known_map *map, struct point at)
{
    if (known_map_tile(map, at) == TILE_WALL)
        return false;
    if (ember->is_located)
        return point_equal(at, ember->at);
    return !known_map_is_lit(map, at) &&
           (int)sqrt(point_distance_squared(map->at, at)) == ember->distance;
}

static void add_candidate(struct dossier *dossier, struct point at)
{
    dossier->candidates = array_grow(dossier->candidates, &dossier->candidate_capacity,
                                     dossier->candidate_count + 1, sizeof at);
    dossier->candidates[dossier->candidate_count++] = at;
}

/* Every tile at the ember's distance. It goes along the rim, since the disc may be huge. */
static void lay_ring(struct dossier *dossier, const struct known_map *map)
{
    int inner = int_max(int_min(dossier->ember.distance, map->width + map->height), 0);
    int outer = inner + 1;
    for (int y = -inner; y <= inner; y++) {
        for (int x = (int)ceil(sqrt(inner * inner - y * y)); x * x + y * y < outer * outer; x++) {
            add_candidate(dossier, (struct point){map->at.x + x, map->at.y + y});
            if (x > 0)
                add_candidate(dossier, (struct point){map->at.x - x, map->at.y + y});
        }
    }
    dossier->has_ring = true;
}

void dossier_narrow(struct dossier *dossier, const struct known_map *map)
{
    if (!dossier->has_ring)
        lay_ring(dossier, map);
    size_t kept = 0;
    for (size_t i = 0; i < dossier->candidate_count; i++)
        if (fits(&dossier->ember, map, dossier->candidates[i]))
            dossier->candidates[kept++] = dossier->candidates[i];
    dossier->candidate_count = kept;
    /* What the torch shows outweighs whatever was ruled out. */
    if (kept == 0 && dossier->ember.is_located && known_map_contains(map, dossier->ember.at))
        add_candidate(dossier, dossier->ember.at);
}

void dossier_rule_out(struct dossier *dossier, struct point at)
{
    for (size_t i = 0; i < dossier->candidate_count; i++)
        if (point_equal(dossier->candidates[i], at))
            dossier->candidates[i] = dossier->candidates[--dossier->candidate_count];
}
