/* The inside of a round, for the files of this folder alone. */
#ifndef GAME_STATE_H
#define GAME_STATE_H

#include "engine/game/crowd.h"
#include "engine/game/fog.h"
#include "engine/game/round.h"

struct player {
    struct crowd_link link; /* first, so that a link is its player */
    struct progress progress;
    int64_t moves, bumps, revisits;
    int64_t first_turn, last_turn;
    struct fog fog;
    void *mode_state;
    player_id id;

    /* The turn in hand. */
    enum direction direction;
    struct player *next_actor;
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
    void *mode_state;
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

    /* What a mode adds to the upkeep. */
    size_t mode_bytes;
    int64_t tiles_searched;
};

/* What makes one mode differ from another. */
struct mode {
    bool needs_treasures, needs_exit;
    int most_side;          /* 0 for any */
    const char *usual_maze; /* a spec; NULL for that of all modes */
    bool wins_only_by_finishing, wins_only_by_scoring;
    bool shows_rivals_anywhere; /* and not only by torchlight */
    bool has_wizard;
    bool has_runs; /* so it has reset and stop, and its take_action is told of moves too */

    /* Scores a turn, after all of round->actors have moved. */
    void (*settle)(struct round *round);
    /* Whether the treasure that the maze has at a tile is gone, for player or (NULL) a watcher.
     * A mode whose maze has no treasures needs neither of these two. */
    bool (*is_taken)(const struct round *round, const struct player *player, struct point at);
    int (*treasures_left)(const struct round *round, const struct player *player);
    /* Negative if a did better than b, and 0 if they share a rank. */
    int (*compare)(const struct rules *rules, const struct standing *a, const struct standing *b);

    /* The rest is for modes with state of their own, and may be NULL. False is out of memory. */
    bool (*start)(struct round *round); /* may put a maze of its own in round->maze */
    void (*release)(struct round *round);
    struct point (*start_of)(const struct round *round, player_id player);
    bool (*join)(struct round *round, struct player *player, enum player_role role);
    /* For actions other than moves: why it cannot be done, or NULL; and taking it, for settle. */
    const char *(*refuse)(const struct round *round, const struct player *player,
                          const struct action *action);
    void (*take_action)(struct round *round, struct player *player, const struct action *action);
    /* Whoever is on the board besides the players. */
    bool (*find_foe)(const struct round *round, struct rival *foe);
    /* Whether a player learns of a take there. Without it: if it has ever seen the tile. */
    bool (*shows_take)(const struct round *round, const struct player *player, struct point at);
    /* Adds to a view that is otherwise whole. */
    void (*describe)(const struct round *round, const struct player *player, struct view *view);
};

extern const struct mode mode_hunt, mode_race, mode_quest, mode_embers, mode_laps;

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
/* Returns items with room for one more than count, or NULL. */
void *round_make_room(struct round *round, void *items, size_t count, size_t *capacity,
                      size_t size);
void round_carry_player(struct round *round, struct player *player, struct point to); /* visited */
void round_finish_player(struct round *round, struct player *player, enum finish_reason why);
void round_announce(struct round *round, struct news news); /* takes over its text */
/* Notes that a tile which has been seen is different now. */
void round_change_tile(struct round *round, struct point at);
void round_end(struct round *round);

#endif
