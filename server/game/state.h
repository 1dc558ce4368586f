/* The inside of a round, for the files of this folder alone. */
#ifndef GAME_STATE_H
#define GAME_STATE_H

#include "server/game/crowd.h"
#include "server/game/fog.h"
#include "server/game/round.h"

struct player {
    struct crowd_link link; /* first, so that a link is its player */
    struct progress progress;
    player_id id;
    int64_t moves, bumps, revisits;
    int64_t first_turn, last_turn;
    struct fog fog;
    bool reached_goal;

    /* The turn in hand. */
    struct player *next_actor;
    struct action action;
    bool is_acting;
    bool bumped;
    bool is_new_here; /* this player had not been on the tile before */
    bool is_pioneer;  /* nobody had, before this turn */
    bool is_first;    /* one pioneer on each tile, so that the tile is counted once */

    char name[NAME_SIZE];
};

struct round {
    const struct maze *maze;
    const struct mode *mode;
    struct rules rules;
    struct seed seed;
    struct round_status status;
    bool out_of_memory;

    struct player **players;
    size_t player_capacity;
    int playing;
    struct player *actors, **last_actor;

    struct fog explored; /* by anyone */
    struct crowd crowd;  /* empty when rivals are hidden */

    struct news *news;
    size_t news_count, news_capacity;
};

/* What makes one mode differ from another. */
struct mode {
    bool needs_treasures;
    /* Scores a turn, after all of round->actors have moved. */
    void (*settle)(struct round *round);
    /* Whether the treasure that the maze has at a tile is gone, for player or (NULL) a watcher. */
    bool (*is_taken)(const struct round *round, const struct player *player, struct point at);
    int (*treasures_left)(const struct round *round, const struct player *player);
    /* Negative if a did better than b, and 0 if they share a rank. */
    int (*compare)(const struct rules *rules, const struct standing *a, const struct standing *b);
};

extern const struct mode mode_hunt, mode_race;

static inline bool player_is_playing(const struct player *player)
{
    return player->progress.finish == FINISH_NOT_YET && !player->progress.has_left;
}

static inline int round_torch_radius(const struct round *round)
{
    return round->rules.fog == FOG_NONE ? 1 : round->rules.fog;
}

static inline int fewer_first(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* For modes. */
void round_finish_player(struct round *round, struct player *player, enum finish_reason why);
void round_announce(struct round *round, struct news news);
void round_end(struct round *round);

#endif
