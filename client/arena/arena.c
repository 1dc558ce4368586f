#include "client/arena/arena.h"

#include "client/arena/entrant.h"
#include "client/arena/play.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEPT_MOVES_MOST = 1 << 30,
    ROUND_MARK_BYTES = 4 << 20,
    RUN_MARK_BYTES = 256 << 20,
};

size_t arena_most_mark_bytes(const struct arena *arena, int64_t rounds)
{
    int64_t share = RUN_MARK_BYTES / rounds / int_max(lineup_programs(&arena->lineup), 1);
    return arena->replays ? (size_t)int_min((int)share, ROUND_MARK_BYTES) : 0;
}

/* The built-in bots come first: they are done at once, and so are in the table after Ctrl-C. */
static struct entry *entry_of_task(const struct arena *arena, size_t task)
{
    const struct lineup *lineup = &arena->lineup;
    for (int is_program = false; is_program <= true; is_program++)
        for (struct entry *entry = lineup->entries; entry < lineup->entries + lineup->count;
             entry++)
            if ((entry->strategy == NULL) == is_program && task-- == 0)
                return entry;
    abort();
}

static void run(void *context, size_t task, FILE *reports)
{
    const struct arena *arena = context;
    const struct entry *entry = entry_of_task(arena, task);
    struct play_plan plan = {.series = &arena->series,
                             .name = entry->name.text,
                             .keeps_moves = arena->replays || arena->paths[ARENA_REPORT],
                             .reports = reports};
    struct entrant entrant;
    entrant_init(&entrant, entry, arena->is_sandboxed ? &arena->sandbox : NULL, &arena->options);
    entrant.program.most_mark_bytes = arena_most_mark_bytes(arena, arena->series.count);
    if (entrant.strategy)
        play_strategy(&plan, entrant.strategy);
    else
        play_program(&plan, &entrant.program);
    entrant_release(&entrant);
}

static bool on_report(void *context, size_t task, json_t *report, struct error *error)
{
    struct arena *arena = context;
    struct entry *entry = entry_of_task(arena, task);
    if (*field_text(report, "failure"))
        return fail(error, ERROR_BAD_REQUEST, "%s: %s", entry->name.text,
                    field_text(report, "failure"));
    const struct attempt *attempt = scorecard_take(&entry->card, report);
    if (!attempt) {
        arena_remark(arena, entry, field_text(report, "notice"), NULL);
        return true;
    }
    arena_remark_on_fault(arena, entry, "maze", entry->card.played - 1, attempt);
    progress_bar_draw(&arena->progress, (int)(++arena->attempts / arena->lineup.count),
                      arena->series.count, "mazes");
    arena->kept_moves += attempt->moves ? (int64_t)strlen(attempt->moves) : 0;
    return arena->kept_moves <= KEPT_MOVES_MOST ||
           fail(error, ERROR_UNAVAILABLE,
                "--replays and --report can keep at most 1 GiB of moves: play fewer mazes");
}

static bool on_end(void *context, size_t task, bool is_whole, struct error *error)
{
    struct arena *arena = context;
    struct entry *entry = entry_of_task(arena, task);
    int count = scorecard_out_of_steps(&entry->card);
    struct error sentence;
    fail(&sentence, ERROR_BAD_REQUEST,
         "The program ran out of steps in %d %s (--max-steps), and an unfinished maze scores 0.",
         count, count == 1 ? "maze" : "mazes");
    if (count > 0 && !entry->strategy)
        arena_remark(arena, entry, sentence.message, NULL);
    if (arena->is_sandboxed && entry->card.played > 0 && entry->card.attempts[0].fault &&
        !entry->card.attempts[0].is_overrun)
        arena_remark(
            arena, entry,
            "In the sandbox it can read only the files that its command names. If it needs "
            "more, add --share .",
            NULL);
    return is_whole || fail(error, ERROR_UNAVAILABLE, "the process that played %s was killed",
                            entry->name.text);
}

enum tasks_end arena_run_tasks(struct arena *arena, struct tasks tasks, int stop_signals,
                               struct error *error)
{
    tasks.jobs = arena->options.jobs;
    tasks.stop_signals = stop_signals;
    enum tasks_end end = workers_run(&tasks, error);
    progress_bar_erase(&arena->progress);
    return end;
}

enum tasks_end arena_play(struct arena *arena, int stop_signals, struct error *error)
{
    struct tasks tasks = {.count = (size_t)arena->lineup.count,
                          .context = arena,
                          .run = run,
                          .on_report = on_report,
                          .on_end = on_end};
    return arena_run_tasks(arena, tasks, stop_signals, error);
}
