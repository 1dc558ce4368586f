/* One run of maze arena. command.c reads its flags, arena.c or round_robin.c plays, and
 * outputs.c tells. */
#ifndef ARENA_ARENA_H
#define ARENA_ARENA_H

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

struct arena {
    struct contest_options options;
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
/* Does tasks of which only the count and the calls are set. */
enum tasks_end arena_run_tasks(struct arena *arena, struct tasks tasks, int stop_signals,
                               struct error *error);
/* round_robin.c: as arena_play, but fills in the pairings. */
enum tasks_end arena_play_duels(struct arena *arena, int stop_signals, struct error *error);

/* remarks.c: neither says the same twice running. errors may be NULL. */
void arena_remark(struct arena *arena, struct entry *entry, const char *sentence,
                  const char *errors);
void arena_remark_on_fault(struct arena *arena, struct entry *entry, int maze,
                           const struct attempt *attempt); /* if it has one */

/* outputs.c */
int arena_files_on_output(const struct arena *arena);
/* Whether they could be written, so that a wrong path does not waste a whole contest. */
bool arena_check_outputs(struct arena *arena, struct error *error);
/* Tells of the mazes that were played. Returns the exit status. */
int arena_publish(struct arena *arena, bool is_whole);
int arena_complain(const struct error *error); /* likewise */
/* The replay of one leg of a duel. */
bool arena_keep_leg(const struct arena *arena, int index, const struct joint_player players[2],
                    struct error *error);

#endif
