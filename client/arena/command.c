#include "client/arena/command.h"

#include "base/memory.h"
#include "client/arena/arena.h"
#include "client/arena/baseline.h"
#include "client/arena/stop_signals.h"
#include "client/lib/tcp.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BOTS = 1000,
    MOST_DUELS = 10000000,
    SEEDING_MAZES = 5,
};

static const char about[] =
    "Scores bots offline, all on the same mazes. A BOT is a built-in STRATEGY (see\n"
    "maze bot --help), NAME=STRATEGY, NAME=COMMAND, or NAME=mms:COMMAND for a program\n"
    "written for the mms simulator. Without --sandbox, bots can do whatever you can.\n";

static const char examples[] =
    "  maze arena --bot collector --bot tremaux --bot random --mazes 100 --seed 1\n"
    "  maze arena --bot 'ada=python3 bot.py' --bot collector --report report.html\n"
    "  maze arena --bot me=./bot --json > before.json\n"
    "  maze arena --bot me=./bot --baseline before.json\n"
    "  maze arena --bot me=./bot --bot value --mode embers\n"
    "  maze arena --bot me=./bot --bot value --bot rival --duel\n"
    "  maze arena --cup --bot rival --bot value --bot me=./bot\n"
    "  maze arena --cup submissions.zip --roster class.csv\n"
    "  maze arena --bot mouse=mms:./mouse --mode laps --maze micromouse-mazes/\n";

static const struct help_group groups[] = {
    {MAIN_FLAGS, .names = "--bot --mode --maze --mazes --report"},
    {"The game and its score", .names = "--seed --round-seed --fog --turns",
     .note = "A race scores par (the fewest steps possible) divided by the bot's steps, or 0\n"
             "if unfinished. Embers scores the bot's sum divided by the best possible.\n"
             "\n"
             "Laps, the micromouse contest, scores the least possible lap score divided by the\n"
             "bot's, or 0 with no run. Once a bot has a run, it may exit, idle or run into a\n"
             "limit on time or steps.\n"},
    {"Output and comparison", .names = "--json --csv --replays --baseline --min-score"},
    {"Limits", .names = "--max-steps --round-seconds --move-seconds --start-seconds --jobs",
     .note = "A program that crashes or hangs scores 0 on that maze, and is started again for\n"
             "the next.\n"},
    {"Duels and cups", .names = "--duel --cup --roster --column --out",
     .note = "A cup's bots are seeded in their order. SUBMISSIONS, a folder or an archive as\n"
             "for maze grade, follow by how they score alone on --mazes mazes (5). Submissions\n"
             "are confined.\n"},
    {"Sandbox", .names = "--sandbox --no-sandbox --memory --processes --share"},
    {"Reading a maze file", .names = "--format --start --exit"},
    {0},
};

static const char mouse_advice[] =
    "maze arena: These mazes have treasures to collect, and most mms bots only seek the centre.\n"
    "For those, add --mode laps, or give --maze a folder of micromouse mazes.\n";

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
                              : lineup_find_programs(&arena->lineup, &error)))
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

static bool check_cup(const struct arena *arena, int bots, bool has_min_score, struct error *error)
{
    const struct cup_options *cup = &arena->cup;
    const struct contest_options *options = &arena->options;
    if (!cup->submissions && (cup->roster || cup->is_unconfined))
        return fail(error, ERROR_BAD_REQUEST,
                    "--roster and --no-sandbox are for --cup SUBMISSIONS");
    if (cup->column && !cup->roster)
        return fail(error, ERROR_BAD_REQUEST, "--column is for a --roster");
    if (!cup->is_wanted)
        return !cup->out || fail(error, ERROR_BAD_REQUEST, "--out is for --cup");
    if (!cup->submissions && bots < 2)
        return fail(error, ERROR_BAD_REQUEST, "--cup needs two bots or more, or SUBMISSIONS");
    if (options->is_duel || arena->paths[ARENA_CSV] || arena->baseline_path || has_min_score ||
        options->round_seed)
        return fail(error, ERROR_BAD_REQUEST,
                    "--duel, --csv, --baseline, --min-score and --round-seed are not for --cup");
    if (cup->out && !*cup->out)
        return fail(error, ERROR_BAD_REQUEST, "--out needs the name of a folder");
    if (cup->out && arena->replays && arena->paths[ARENA_REPORT])
        return fail(error, ERROR_BAD_REQUEST, "--report and --replays leave nothing for --out");
    return !(cup->is_unconfined && arena->is_sandboxed) ||
           fail(error, ERROR_BAD_REQUEST, "give either --sandbox or --no-sandbox");
}

static void choose_cup(struct arena *arena)
{
    struct contest_options *options = &arena->options;
    if (options->mazes && !arena->cup.submissions)
        fputs("maze arena: In a cup, --mazes only seeds submissions. A match is two legs.\n",
              stderr);
    options->mazes = options->mazes ? options->mazes : SEEDING_MAZES;
    options->is_duel = options->is_cup = true;
}

static bool check_usage(struct arena *arena, int bots, struct error *error)
{
    const struct contest_options *options = &arena->options;
    if ((bots < 1 && !arena->cup.is_wanted) || bots > MOST_BOTS)
        return fail(error, ERROR_BAD_REQUEST, "name from 1 to %d bots, each with --bot", MOST_BOTS);
    if (arena_files_on_output(arena) + arena->json > 1)
        return fail(error, ERROR_BAD_REQUEST,
                    "only one of --json, --csv and --report can have standard output");
    return arena->is_sandboxed || (arena->cup.submissions && !arena->cup.is_unconfined) ||
           !(options->memory_mib || options->processes || options->shared_count) ||
           fail(error, ERROR_BAD_REQUEST, "--memory, --processes and --share are for --sandbox");
}

static int read_flags(struct arena *arena, const char **bots, int argc, char **argv)
{
    int count = 0;
    const char *min_score = NULL;
    const struct flag flags[] = {
        {"bot", "BOT", "enter a bot; repeat the flag for each", .text = bots, .count = &count},
        CONTEST_FLAGS(&arena->options),
        {"duel", NULL, "every pair plays embers against each other", .on = &arena->options.is_duel},
        {"cup", NULL, "play a knock-out of embers", .on = &arena->cup.is_wanted},
        {"roster", "FILE", "the class list for a cup's SUBMISSIONS", .text = &arena->cup.roster},
        {"column", "TITLE", "the roster's column to take names from", .text = &arena->cup.column},
        {"out", "DIR", "where a cup's page and replays go (cup)", .text = &arena->cup.out},
        {"round-seed", "S", "play one maze again, by the seed in its result or feedback",
         .text = &arena->options.round_seed},
        {"baseline", "FILE",
         "play the mazes of an earlier --json output again, and compare the scores",
         .text = &arena->baseline_path},
        {"min-score", "X", "exit with 1 if a program scores less", .text = &min_score},
        {"json", NULL, "print the table as JSON", .on = &arena->json},
        {"csv", "FILE", "write the table as CSV", .text = &arena->paths[ARENA_CSV]},
        {"report", "FILE", "write an HTML page, with each bot's worst maze or the bracket",
         .text = &arena->paths[ARENA_REPORT]},
        {"replays", "DIR", "keep the replays there, and name each program's worst",
         .text = &arena->replays},
        {"sandbox", NULL, "confine the programs, as maze grade does", .on = &arena->is_sandboxed},
        SANDBOX_FLAGS(&arena->options),
        {"no-sandbox", NULL, "let SUBMISSIONS do whatever you can",
         .on = &arena->cup.is_unconfined},
        {0},
    };
    struct command_line line = {.name = "maze arena",
                                .synopsis = "[--bot BOT]... [--cup [SUBMISSIONS]] [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .groups = groups,
                                .max_operands = 1};
    struct error error;
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    arena->cup.submissions = line.operands[0];
    if (arena->cup.submissions && !arena->cup.is_wanted)
        return flags_mistake(&line, "did not expect '%s'%s", line.operands[0],
                             count > 0 && strchr(bots[count - 1], '=')
                                 ? "; a command needs quotes, as in --bot 'me=python3 bot.py'"
                                 : "");
    if (!check_usage(arena, count, &error) || !check_cup(arena, count, min_score != NULL, &error) ||
        (arena->options.is_duel && !check_duels(arena, count, min_score != NULL, &error)) ||
        !read_min_score(arena, min_score, &error) ||
        !lineup_read(&arena->lineup, bots, count, &error))
        return flags_mistake(&line, "%s", error.message);
    if (arena->cup.is_wanted)
        choose_cup(arena);
    if (arena->baseline_path &&
        !(arena->baseline = baseline_read(arena->baseline_path, &arena->options, &error)))
        return arena_complain(&error);
    return contest_options_settle(&arena->options, &error)
               ? FLAGS_GO_ON
               : flags_mistake(&line, "%s", error.message);
}

int arena_main(int argc, char **argv, int (*play_cup)(struct arena *arena))
{
    const char **bots = allocate((size_t)argc * sizeof *bots);
    struct arena arena = {.options.shared = allocate((size_t)argc * sizeof(char *))};
    int status = read_flags(&arena, bots, argc, argv);
    if (status == FLAGS_GO_ON)
        status = arena.cup.is_wanted ? play_cup(&arena) : run(&arena);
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
