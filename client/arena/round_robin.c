/* maze arena --duel: every pair has a duel on every maze. */
#include "client/arena/arena.h"

/* Maze by maze, so that Ctrl-C leaves all pairs about equally far. */
static struct pairing *pairing_of(const struct arena *arena, size_t task)
{
    return &arena->pairings.all[task % arena->pairings.count];
}

static int maze_of(const struct arena *arena, size_t task)
{
    return (int)(task / arena->pairings.count);
}

static struct entry *side_of(const struct arena *arena, size_t task, int side)
{
    return &arena->lineup.entries[pairing_of(arena, task)->sides[side]];
}

static void run(void *context, size_t task, FILE *reports)
{
    const struct arena *arena = context;
    int64_t legs = (int64_t)arena->series.count * (arena->lineup.count - 1) * DUEL_LEGS;
    struct entry *sides[] = {side_of(arena, task, 0), side_of(arena, task, 1)};
    arena_play_duel(arena, sides,
                    (struct duel_plan){.maze = maze_of(arena, task),
                                       .most_mark_bytes = arena_most_mark_bytes(arena, legs),
                                       .reports = reports});
}

static bool count_leg(struct arena *arena, size_t task, int leg, const struct attempt *attempts,
                      int64_t sums[DUEL_SIDES], struct error *error)
{
    struct joint_player players[DUEL_SIDES];
    for (int start = 0; start < DUEL_SIDES; start++) {
        int side = duel_side_at(leg, start);
        struct entry *entry = side_of(arena, task, side);
        const struct attempt *attempt = &attempts[start];
        sums[side] += entry_count_leg(entry, attempt);
        arena_remark_on_fault(arena, entry, "maze", maze_of(arena, task), attempt);
        players[start] = (struct joint_player){.name = entry->name.text, .attempt = attempt};
    }
    return !arena->replays || arena_keep_leg(arena, maze_of(arena, task), players, error);
}

static bool on_report(void *context, size_t task, json_t *report, struct error *error)
{
    struct arena *arena = context;
    struct entry *sides[] = {side_of(arena, task, 0), side_of(arena, task, 1)};
    struct scorecard card = {0};
    arena_hear_duel(arena, sides, report, &card);
    if (card.played == 0)
        return true;
    int64_t sums[DUEL_SIDES] = {0};
    bool goes_on = true;
    for (int leg = 0; leg < card.played / DUEL_SIDES && goes_on; leg++)
        goes_on =
            count_leg(arena, task, leg, card.attempts + (size_t)leg * DUEL_SIDES, sums, error);
    scorecard_release(&card);
    tally_add(&pairing_of(arena, task)->tally, sums[0], sums[1]);
    progress_bar_draw(&arena->progress, (int)++arena->attempts,
                      (int)arena->pairings.count * arena->series.count, "duels");
    return goes_on;
}

static bool on_end(void *context, size_t task, bool is_whole, struct error *error)
{
    struct entry *sides[] = {side_of(context, task, 0), side_of(context, task, 1)};
    return is_whole || arena_duel_was_killed(sides, error);
}

enum tasks_end arena_play_duels(struct arena *arena, int stop_signals, struct error *error)
{
    pairings_make(&arena->pairings, arena->lineup.count);
    struct tasks tasks = {.count = arena->pairings.count * (size_t)arena->series.count,
                          .context = arena,
                          .run = run,
                          .on_report = on_report,
                          .on_end = on_end};
    return arena_run_tasks(arena, tasks, stop_signals, error);
}
