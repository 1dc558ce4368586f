#include "client/arena/command.h"

#include "base/memory.h"
#include "client/arena/arena.h"
#include "client/arena/baseline.h"
#include "client/arena/stop_signals.h"
#include "client/lib/tcp.h"

#include <stdlib.h>

enum {
    MOST_BOTS = 1000,
    MOST_DUELS = 10000000,
};

static const char about[] =
    "Scores bots offline. All play the same mazes. A race scores par divided by steps, or 0 if\n"
    "unfinished, and embers the sum divided by the best possible. A BOT is a built-in STRATEGY,\n"
    "NAME=STRATEGY, NAME=COMMAND, or NAME=mms:COMMAND for a program written for the mms\n"
    "simulator. A program that crashes or hangs scores 0 on that maze, and is started again for\n"
    "the next.\n"
    "\n"
    "Without --sandbox, bots can do whatever you can.\n";

static const char examples[] =
    "  maze arena --bot collector --bot tremaux --bot random --mazes 100 --seed 1\n"
    "  maze arena --bot 'ada=python3 bot.py' --bot collector --report report.html\n"
    "  maze arena --bot me=./bot --json > before.json\n"
    "  maze arena --bot me=./bot --baseline before.json\n"
    "  maze arena --bot me=./bot --bot value --mode embers\n"
    "  maze arena --bot me=./bot --bot value --bot rival --duel\n"
    "  maze arena --bot mouse=mms:./mouse --maze micromouse-mazes/\n";

static const char mouse_advice[] =
    "maze arena: These mazes have treasures to collect, and most mms bots only seek the centre.\n"
    "For those, give --maze a folder of micromouse mazes.\n";

static bool find_programs(const struct lineup *lineup, struct error *error)
{
    struct error why;
    for (const struct entry *entry = lineup->entries; entry < lineup->entries + lineup->count;
         entry++)
        if (!entry->strategy && !child_find_program(entry->command.we_wordv[0], &why))
            return fail(error, why.code, "%s: %s", entry->name.text, why.message);
    return true;
}

static bool open_sandbox(struct arena *arena, struct error *error)
{
    sandbox_hide(&arena->sandbox, arena->baseline_path);
    sandbox_hide(&arena->sandbox, arena->replays);
    return contest_options_open_sandbox(&arena->options, &arena->sandbox, error);
}

static int run(struct arena *arena)
{
    struct error error;
    if (!arena->options.choice.maze && arena->options.rules.mode == MODE_RACE &&
        lineup_speaks(&arena->lineup, "mms"))
        fputs(mouse_advice, stderr);
    if (!maze_series_open(&arena->series, &arena->options))
        return EXIT_FAILURE;
    if ((arena->baseline &&
         !baseline_check(arena->baseline, &arena->series, &arena->lineup, &error)) ||
        !arena_check_outputs(arena, &error) ||
        !(arena->is_sandboxed ? open_sandbox(arena, &error)
                              : find_programs(&arena->lineup, &error)))
        return arena_complain(&error);

    raise_descriptor_limit();
    int stop_signals = stop_signals_catch();
    enum tasks_end end = TASKS_STOPPED;
    if (maze_series_measure(&arena->series, stop_signals))
        end = (arena->options.is_duel ? arena_play_duels : arena_play)(arena, stop_signals, &error);
    return end == TASKS_FAILED ? arena_complain(&error) : arena_publish(arena, end == TASKS_DONE);
}

static bool read_min_score(struct arena *arena, const char *text, struct error *error)
{
    return !text || word_to_share(text, &arena->min_score) ||
           fail(error, ERROR_BAD_REQUEST, "--min-score must be a number from 0 to 1, not '%.40s'",
                text);
}

static bool check_duels(const struct arena *arena, int bots, bool has_min_score,
                        struct error *error)
{
    if (bots < 2)
        return fail(error, ERROR_BAD_REQUEST,
                    "--duel needs two bots or more; try adding --bot value");
    if (arena->paths[ARENA_REPORT] || arena->baseline_path || has_min_score)
        return fail(
            error, ERROR_BAD_REQUEST,
            "--report, --baseline and --min-score are for bots that play alone, not --duel");
    int mazes = arena->options.mazes ? arena->options.mazes : CONTEST_USUAL_MAZES;
    return (int64_t)bots * (bots - 1) / 2 * mazes <= MOST_DUELS ||
           fail(error, ERROR_BAD_REQUEST, "that is over %d duels: name fewer bots or --mazes",
                MOST_DUELS);
}

static bool check_usage(struct arena *arena, int bots, struct error *error)
{
    const struct contest_options *options = &arena->options;
    if (bots < 1 || bots > MOST_BOTS)
        return fail(error, ERROR_BAD_REQUEST, "name from 1 to %d bots, each with --bot", MOST_BOTS);
    if (arena_files_on_output(arena) + arena->json > 1)
        return fail(error, ERROR_BAD_REQUEST,
                    "only one of --json, --csv and --report can have standard output");
    return arena->is_sandboxed ||
           !(options->memory_mib || options->processes || options->shared_count) ||
           fail(error, ERROR_BAD_REQUEST, "--memory, --processes and --share are for --sandbox");
}

static int read_flags(struct arena *arena, const char **bots, int argc, char **argv)
{
    int count = 0;
    const char *min_score = NULL;
    const struct flag flags[] = {
        {"bot", "BOT", "enter a bot; once for each", .text = bots, .count = &count},
        CONTEST_FLAGS(&arena->options),
        {"duel", NULL, "every pair plays embers against each other", .on = &arena->options.is_duel},
        {"round-seed", "S", "play the one maze whose result or feedback gives this seed",
         .text = &arena->options.round_seed},
        {"baseline", "FILE", "play an earlier --json's mazes, and compare",
         .text = &arena->baseline_path},
        {"min-score", "X", "exit with 1 if a program scores less", .text = &min_score},
        {"json", NULL, "print the table as JSON", .on = &arena->json},
        {"csv", "FILE", "write the table as CSV", .text = &arena->paths[ARENA_CSV]},
        {"report", "FILE", "write an HTML page, with each bot's worst maze",
         .text = &arena->paths[ARENA_REPORT]},
        {"replays", "DIR", "keep the replays there, and name each program's worst",
         .text = &arena->replays},
        {"sandbox", NULL, "confine the programs, as maze grade does", .on = &arena->is_sandboxed},
        SANDBOX_FLAGS(&arena->options),
        {0},
    };
    struct command_line line = {.name = "maze arena",
                                .synopsis = "--bot BOT [--bot BOT]... [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags};
    struct error error;
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    if (!check_usage(arena, count, &error) ||
        (arena->options.is_duel && !check_duels(arena, count, min_score != NULL, &error)) ||
        !read_min_score(arena, min_score, &error) ||
        !lineup_read(&arena->lineup, bots, count, &error))
        return flags_mistake(&line, "%s", error.message);
    if (arena->baseline_path &&
        !(arena->baseline = baseline_read(arena->baseline_path, &arena->options, &error)))
        return arena_complain(&error);
    return contest_options_settle(&arena->options, &error)
               ? FLAGS_GO_ON
               : flags_mistake(&line, "%s", error.message);
}

int arena_main(int argc, char **argv)
{
    const char **bots = allocate((size_t)argc * sizeof *bots);
    struct arena arena = {.options.shared = allocate((size_t)argc * sizeof(char *))};
    int status = read_flags(&arena, bots, argc, argv);
    if (status == FLAGS_GO_ON)
        status = run(&arena);
    replay_folder_close(&arena.replay_folder);
    sandbox_release(&arena.sandbox);
    maze_series_release(&arena.series);
    pairings_release(&arena.pairings);
    lineup_release(&arena.lineup);
    json_decref(arena.baseline);
    free(arena.options.shared);
    free(bots);
    return status;
}
