/* The mazes of one match, in the order of its rounds, each ready before it is needed. */
#ifndef MATCH_PLAYLIST_H
#define MATCH_PLAYLIST_H

#include "base/jobs.h"
#include "engine/maze/spec.h"
#include "server/room/match.h"

struct playlist;

/* Takes over the mazes, but not the array. */
struct playlist *playlist_of_mazes(struct maze **mazes, size_t count);
struct playlist *playlist_of_spec(const struct maze_spec *spec);
/* A bundled maze, a spec, or for NULL the usual fresh mazes; never a file. NULL if refused. */
struct playlist *playlist_named(const char *maze, int most_side, struct error *error);
/* Accepts NULL. Work on the mazes that nobody else holds is called off. */
void playlist_free(struct playlist *playlist);

/* Whether every maze can be played in the mode that rules give. */
bool playlist_suits(const struct playlist *playlist, const struct rules *rules,
                    struct error *error);
bool playlist_starts_with_treasures(const struct playlist *playlist);

/* Begins work on the next maze. Once at first, and once after each take. The playlist must be freed
 * by the time the room is. */
void playlist_prepare(struct playlist *playlist, struct room *room, struct seed seed);
bool playlist_is_ready(const struct playlist *playlist);
/* In place of the three around it, for the tables of one hall. The caller releases it. */
struct prepared_maze *playlist_draw(struct playlist *playlist, struct room *table,
                                    struct seed seed);
/* Puts the prepared maze and its seed into plan. */
void playlist_take(struct playlist *playlist, struct round_plan *plan);

#endif
