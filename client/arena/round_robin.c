/* maze arena --duel: every pair has a duel on every maze. */
#include "client/arena/arena.h"

#include "client/arena/duel.h"
#include "client/arena/play.h"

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
    struct entrant entrants[DUEL_SIDES];
    struct duel_plan plan = {.series = &arena->series,
                             .maze = maze_of(arena, task),
                             .keeps_moves = arena->replays != NULL,
                             .reports = reports};
    for (int side = 0; side < DUEL_SIDES; side++) {
        const struct entry *entry = side_of(arena, task, side);
        entrant_init(&entrants[side], entry, arena->is_sandboxed ? &arena->sandbox : NULL,
                     &arena->options);
        entrants[side].program.most_mark_bytes = arena_most_mark_bytes(arena, legs);
        plan.sides[side] = &entrants[side];
        plan.is_given_up[side] = !entry->has_moved && entry->overruns >= SILENT_MAZES;
    }
    duel_play(&plan);
    for (int side = 0; side < DUEL_SIDES; side++)
        entrant_release(&entrants[side]);
}

static bool count_leg(struct arena *arena, size_t task, int leg, const struct attempt *attempts,
                      int64_t sums[DUEL_SIDES], struct error *error)
{
    struct joint_player players[DUEL_SIDES];
    for (int start = 0; start < DUEL_SIDES; start++) {
        int side = duel_side_at(leg, start);
        struct entry *entry = side_of(arena, task, side);
        const struct attempt *attempt = &attempts[start];
        sums[side] += attempt->is_finished ? attempt->sum : 0;
        entry->has_moved |= attempt->steps > 0;
        entry->overruns += attempt->is_overrun;
        entry->forfeits += !attempt->is_finished;
        arena_remark_on_fault(arena, entry, maze_of(arena, task), attempt);
        players[start] = (struct joint_player){.name = entry->name.text, .attempt = attempt};
    }
    return !arena->replays || arena_keep_leg(arena, maze_of(arena, task), players, error);
}

static bool on_report(void *context, size_t task, json_t *report, struct error *error)
{
    struct arena *arena = context;
    json_t *attempts = json_object_get(report, "attempts");
    if (!attempts) {
        bool is_second =
            lineup_find(&arena->lineup, field_text(report, "name")) == side_of(arena, task, 1);
        arena_remark(arena, side_of(arena, task, is_second), field_text(report, "notice"), NULL);
        return true;
    }
    struct scorecard card = {0};
    for (size_t i = 0; i < json_array_size(attempts); i++)
        scorecard_take(&card, json_array_get(attempts, i));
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
    return is_whole ||
           fail(error, ERROR_UNAVAILABLE, "the process that played %s against %s was killed",
                side_of(context, task, 0)->name.text, side_of(context, task, 1)->name.text);
}

enum tasks_end arena_play_duels(struct arena *arena, int stop_signals, struct error *error)
{
    pairings_make(&arena->pairings, arena->lineup.count);
    struct tasks tasks = {.count = arena->pairings.count * (size_t)arena->series.count,
                          .run = run,
                          .on_report = on_report,
                          .on_end = on_end};
    return arena_run_tasks(arena, tasks, stop_signals, error);
}
