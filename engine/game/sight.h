/* All that a player or a watcher may know of a round. This is where fog is enforced: whatever is
 * sent about tiles and rivals is built from these calls, never from the maze. */
#ifndef GAME_SIGHT_H
#define GAME_SIGHT_H

#include "engine/game/round.h"

/* Borrows the round. */
struct sight {
    const struct round *round;
    player_id player; /* through whose fog; NO_PLAYER for what anybody has seen */
    bool sees_all;    /* no fog at all */
    bool is_blind;    /* no tiles and no positions, whatever the rest says */
};

/* The smallest rectangle that holds all that is known within region; empty if nothing is. */
struct rect sight_bounds(struct sight sight, struct rect region);

/* Fills tiles row by row. area must lie inside the maze. */
void sight_read(struct sight sight, struct rect area, char *tiles);

/* Whether the news may be told to the player whose sight this is. The battle log names no place,
 * and is for all. */
bool sight_learns(struct sight sight, const struct news *news);

/* Whether a watcher may be told where this player is. */
bool sight_locates(struct sight sight, player_id player);

/* A mode's own creature, if a watcher of the whole board may see it. */
bool sight_foe(struct sight sight, struct rival *foe);

/* The embers that a watcher may know of. False if the mode has none, or the watcher is blind. */
bool sight_embers(struct sight sight, struct ember_list *list);
/* Who took what, since *told takes were; or the latest of those. Returns how many. */
int sight_takes(struct sight sight, int64_t *told, struct ember_take takes[TAKES_MAX]);
/* Whether a score is, for now, only for its player and for those who may see the board. */
bool sight_hides_scores(const struct round *round);

/* Finds small areas that cover all known tiles that have changed since the round had taken that
 * many inputs. Returns how many, or -1 if there are more than most. */
int sight_changes(struct sight sight, int64_t since, struct rect *areas, int most);

/* What a player's torch shows now. */
void sight_view(const struct round *round, player_id id, struct view *view);
void sight_others(const struct round *round, player_id id, struct others *others);

#endif
