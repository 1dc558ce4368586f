/* One run of maze arena. command.c reads its flags, arena.c or round_robin.c plays, and
 * outputs.c tells. */
#ifndef ARENA_ARENA_H
#define ARENA_ARENA_H

#include "client/arena/duel.h"
#include "client/arena/joint_replay.h"
#include "client/arena/pairings.h"
#include "client/arena/progress_bar.h"
#include "client/arena/workers.h"
#include "client/lib/atomic_file.h"
#include "client/runner/replay_folder.h"

enum arena_file {
    ARENA_CSV,
    ARENA_REPORT,
    ARENA_FILES
};

/* --cup, and the flags that only it has. client/cup/ plays it. */
struct cup_options {
    bool is_wanted, is_unconfined;
    const char *submissions, *roster, *column, *out; /* NULL if not given */
};

struct arena {
    struct contest_options options;
    struct cup_options cup;
    struct lineup lineup;
    bool json, is_sandboxed;
    double min_score;
    const char *replays, *baseline_path;
    const char *paths[ARENA_FILES]; /* NULL for those that are not wanted */

    json_t *baseline; /* may be NULL */
    struct maze_series series;
    struct pairings pairings; /* with --duel */
    struct sandbox sandbox;
    struct replay_folder replay_folder;
    struct progress_bar progress;
    int64_t attempts, kept_moves; /* so far */
};

/* arena.c: fills in the lineup's scorecards, and shows progress and faults on standard error. */
enum tasks_end arena_play(struct arena *arena, int stop_signals, struct error *error);
/* How much of a program's marks is kept in each of the rounds that it plays. */
size_t arena_most_mark_bytes(const struct arena *arena, int64_t rounds);
/* Does tasks of which only the count, the context and the calls are set. */
enum tasks_end arena_run_tasks(struct arena *arena, struct tasks tasks, int stop_signals,
                               struct error *error);
/* round_robin.c: as arena_play, but fills in the pairings. */
enum tasks_end arena_play_duels(struct arena *arena, int stop_signals, struct error *error);

/* duelling.c: what the round robin and the cup do alike. */
/* In a worker. Plays the plan, whose sides are these bots unless they are set already. */
void arena_play_duel(const struct arena *arena, struct entry *const sides[DUEL_SIDES],
                     struct duel_plan plan);
/* Adds a duel's attempts to card, or else passes on what the worker has to say. */
void arena_hear_duel(struct arena *arena, struct entry *const sides[DUEL_SIDES],
                     const json_t *report, struct scorecard *card);
bool arena_duel_was_killed(struct entry *const sides[DUEL_SIDES], struct error *error); /* false */
/* Returns the sum that counts. */
int entry_count_leg(struct entry *entry, const struct attempt *attempt);

/* remarks.c: neither says the same twice running. errors may be NULL. */
void arena_remark(struct arena *arena, struct entry *entry, const char *sentence,
                  const char *errors);
void arena_remark_on_fault(struct arena *arena, struct entry *entry, const char *noun, int index,
                           const struct attempt *attempt); /* if it has one */

/* outputs.c */
int arena_files_on_output(const struct arena *arena);
/* Whether they could be written, so that a wrong path does not waste a whole contest. */
bool arena_check_outputs(struct arena *arena, struct error *error);
/* Tells of the mazes that were played. Returns the exit status. */
int arena_publish(struct arena *arena, bool is_whole);
int arena_complain(const struct error *error); /* likewise */
/* Takes over path. pair is NULL for all who played that maze alone. */
bool arena_write_replay(const struct arena *arena, int index, const struct joint_player *pair,
                        char *path, struct error *error);
bool arena_flush_table(struct error *error);
void arena_tell_seed(const struct arena *arena); /* unless it was given */
/* The replay of one leg of a duel. */
bool arena_keep_leg(const struct arena *arena, int index, const struct joint_player players[2],
                    struct error *error);

#endif
