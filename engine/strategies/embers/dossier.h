/* What a bot has found out about each ember on its list. */
#ifndef STRATEGIES_EMBERS_DOSSIER_H
#define STRATEGIES_EMBERS_DOSSIER_H

#include "engine/events/known_map.h"

struct reading {
    struct point from;
    int distance;
};

struct dossier {
    struct ember_view ember; /* as the latest view has it */
    int64_t opened;          /* the turn of the first view that listed it */

    /* One for each tile that the bot has stood on since. */
    struct reading *readings;
    size_t reading_count, reading_capacity;

    /* The tiles on which it may be. No guess rules one out, so the true tile is among them. */
    struct point *candidates;
    size_t candidate_count, candidate_capacity;
    bool has_ring; /* the candidates have been laid out */
};

/* Zeroed memory is an empty list. */
struct dossiers {
    int count;
    struct dossier items[EMBERS_MAX];
};

/* Opens one for each new ember of the latest view, and closes those of embers that are gone. */
void dossiers_follow(struct dossiers *dossiers, const struct known_map *map);
void dossiers_release(struct dossiers *dossiers);

/* These two learn from the latest view, and nothing more from seeing it twice. */
void dossier_add_reading(struct dossier *dossier, const struct known_map *map);
void dossier_narrow(struct dossier *dossier, const struct known_map *map);

/* For a tile on which the ember cannot be burning now, though it may have been. */
void dossier_rule_out(struct dossier *dossier, struct point at);

#endif
