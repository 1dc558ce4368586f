/* The mazes of one room, in the order of its rounds, each ready before it is needed. */
#ifndef MATCH_PLAYLIST_H
#define MATCH_PLAYLIST_H

#include "base/jobs.h"
#include "engine/maze/spec.h"
#include "protocol/error.h"

/* A maze, and what is known about it. */
struct stage {
    struct maze *maze;
    bool is_measured; /* par is known, which may be well after the maze is ready */
    int64_t par;
    bool par_exact;
};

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

/* on_progress is called whenever a job has made or measured a maze. */
void playlist_start(struct playlist *playlist, struct jobs *jobs,
                    void (*on_progress)(void *context), void *context);

/* Begins work on the next maze. Once at first, and once after each take. */
void playlist_prepare(struct playlist *playlist, struct seed seed);
bool playlist_is_ready(const struct playlist *playlist);

/* The prepared maze, which stays good until the caller gives it back. */
struct stage *playlist_take(struct playlist *playlist);
struct stage *stage_hold(struct stage *stage);
void stage_release(struct stage *stage); /* accepts NULL */

#endif
