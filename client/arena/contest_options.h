/* The flags for mazes and limits, which maze arena and maze grade have in common. */
#ifndef ARENA_CONTEST_OPTIONS_H
#define ARENA_CONTEST_OPTIONS_H

#include "base/buffer.h"
#include "client/admin/mazes.h"
#include "client/runner/sandbox.h"
#include "engine/scoring/contest_rules.h"

/* NULL or 0 is not given. */
struct contest_options {
    struct maze_choice choice;
    const char *mode, *seed, *round_seed, *max_steps, *turns, *round_seconds, *fog;
    bool is_duel, is_cup; /* a cup is made of duels, and has both */
    int mazes, move_seconds, start_seconds;
    int memory_mib, processes;
    int jobs;
    const char **shared; /* has room for argc */
    int shared_count;

    /* From contest_options_settle. */
    struct rules rules;
    bool is_seed_ours;
};

/* Rows for a table of flags. */
/* clang-format off */
#define CONTEST_FLAGS(options) \
    {"mode", "MODE", "the game: race, embers or laps (race)", .text = &(options)->mode}, \
    {"maze", "MAZE", "a spec, file, folder or bundled maze (fresh mazes)", .text = &(options)->choice.maze}, \
    {"mazes", "N", "how many mazes to play (30)", .number = &(options)->mazes, .low = 1, .high = CONTEST_MOST_MAZES}, \
    {"seed", "S", "the same seed gives the same mazes, and the same moves of built-in bots (random)", .text = &(options)->seed}, \
    {"jobs", "N", "how many bots run at once (one for each core)", .number = &(options)->jobs, .low = 1, .high = 1000}, \
    {"max-steps", "N", "moves allowed in a maze (4 times its open tiles; laps 12 times)", .text = &(options)->max_steps}, \
    {"turns", "N", "turns in each maze of embers (600)", .text = &(options)->turns}, \
    {"round-seconds", "N", "thinking time for a maze (120)", .text = &(options)->round_seconds}, \
    {"move-seconds", "N", "thinking time for one move (5)", .number = &(options)->move_seconds, .low = 1, .high = 86400}, \
    {"start-seconds", "N", "more time for a program's first move (10)", .number = &(options)->start_seconds, .low = 1, .high = 86400}, \
    {"fog", "N", "how far a bot sees, in tiles, or none for no fog (1; embers 2)", .text = &(options)->fog}, \
    MAZE_CHOICE_FLAGS(&(options)->choice)

#define SANDBOX_FLAGS(options) \
    {"memory", "MIB", "memory for each confined bot (512)", .number = &(options)->memory_mib, .low = 16, .high = 1 << 20}, \
    {"processes", "N", "processes and threads for each confined bot (64)", .number = &(options)->processes, .low = 8, .high = 10000}, \
    {"share", "PATH", "let confined bots read PATH; may be repeated", .text = (options)->shared, .count = &(options)->shared_count}
/* clang-format on */

/* Takes what is not given from an earlier run's settings, which it borrows. */
void contest_options_inherit(struct contest_options *options, const json_t *earlier);
/* Fills in the defaults, or says what is wrong with the usage. */
bool contest_options_settle(struct contest_options *options, struct error *error);
/* A new object with all that decides a score, for a later run to inherit. */
json_t *contest_options_to_json(const struct contest_options *options);

/* Adds the flags for those of the limits on time that are not the usual ones. */
void contest_options_add_limits(const struct contest_options *options, struct buffer *out);

/* Shares what is to be shared, hides the mazes, and tries the sandbox out. */
bool contest_options_open_sandbox(const struct contest_options *options, struct sandbox *sandbox,
                                  struct error *error);
struct sandbox_limits contest_options_limits(const struct contest_options *options);

/* The MAZE that was given, or else the mode's usual spec. */
const char *contest_options_maze(const struct contest_options *options);
/* Whether MAZE is a file, a folder or standard input, and not a spec or a bundled maze. */
bool maze_is_path(const char *maze);

#endif
