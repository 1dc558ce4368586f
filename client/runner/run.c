#include "client/runner/run.h"

#include "base/memory.h"
#include "client/lib/private_server.h"
#include "client/lib/tcp.h"
#include "client/runner/program_bot.h"
#include "client/runner/replay_check.h"
#include "client/runner/replay_folder.h"
#include "protocol/laps.h"
#include "protocol/names.h"
#include "protocol/rule_flags.h"
#include "protocol/rules.h"
#include "protocol/verdict.h"

#include <errno.h>
#include <event2/event.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    NOT_GIVEN = -1,
    MOST_MOVES_A_SECOND = 10000,
};

static const char about[] =
    "Plays any program as a bot. It joins for the program, gives it the server's\n"
    "lines on standard input, sends on the requests that it prints, and resumes after\n"
    "a lost connection. The program's standard error passes through.\n";

static const char examples[] = "  maze run --maze lesson -- python3 bot.py\n"
                               "  maze run --maze gen --mode embers --watch -- python3 bot.py\n"
                               "  maze run --maze gen --rounds 20 --seed 1 --json -- ./bot\n"
                               "  maze run --server tls://example.org --name ada -- node bot.js\n"
                               "  maze run --replay round.jsonl --name ada -- ./bot\n"
                               "  maze run --api mms --maze contest.num -- ./mouse\n";

static const struct help_group groups[] = {
    {MAIN_FLAGS, .names = "--maze --watch --rounds --server --name"},
    {"Joining a server", .names = "--room --code --token --role"},
    {"Playing alone, with --maze", .names = "--replays --format --start --exit",
     .note = "With --maze it plays on a private server, under the room rules below. There,\n"
             "--rate and --pause-ms are 0 unless given, and embers are played in lockstep.\n"
             "--maze gen is a fresh maze each round.\n"},
    {"Debugging", .names = "--speed --paused --log --replay",
     .note = "With --watch it is shown full screen, with its marks and its standard error.\n"
             "Space pauses it, and n lets it make one move.\n"
             "\n"
             "With --replay it is given what the player --name saw in that round, and is\n"
             "stopped at its first different move. The exit status is 0 only if there is none.\n"},
    {"Input and output", .names = "--api --json"},
    {0},
};

struct run {
    struct program_bot_plan plan;
    struct private_plan private;
    const char *log, *replay, *replays;
    bool json, is_watched;
    struct run_pace pace;
    run_screen *screen;

    FILE *results, *notices; /* standard output and error, unless the screen has the terminal */
    struct replay_folder replay_folder;
    struct event_base *base;
    struct program_bot *bot;
    int status;
};

static void on_notice(void *context, const char *sentence)
{
    const struct run *run = context;
    fprintf(run->notices, "maze run: %s\n", sentence);
}

static int cannot_write(const char *what)
{
    fprintf(stderr, "maze run: cannot write %s: %s\n", what, strerror(errno));
    return EXIT_FAILURE;
}

static void print_summary(FILE *out, const json_t *result, const json_t *row)
{
    fprintf(out, "Round %d: rank %d of %d, score %d, steps %" PRId64, field_int(result, "round"),
            field_int(row, "rank"), field_int(result, "players"), field_int(row, "score"),
            field_number(row, "steps"));
    if (field_number(result, "par") > 0)
        fprintf(out, ", par %" PRId64, field_number(result, "par"));
    if (!field_is_true(row, "finished"))
        fputs(", unfinished", out);
}

static void print_embers_summary(FILE *out, const json_t *result, const json_t *row)
{
    int best = field_int(result, "best");
    fprintf(out, "Round %d: rank %d of %d, score %d, best %s%d", field_int(result, "round"),
            field_int(row, "rank"), field_int(result, "players"), field_int(row, "score"),
            field_is_true(result, "best_exact") ? "" : "at most ", best);
    if (best > 0)
        fprintf(out, " (%d%%)", share_of_best(field_int(row, "score"), best));
}

static void print_laps_summary(FILE *out, const json_t *result, const json_t *row)
{
    struct lap_sheet sheet = lap_sheet_read(row);
    struct buffer runs = {0};
    lap_sheet_describe(&sheet, &runs);
    fprintf(out, "Round %d: rank %d of %d, %s", field_int(result, "round"), field_int(row, "rank"),
            field_int(result, "players"), buffer_text(&runs));
    buffer_clear(&runs);
}

static void print_quest_summary(FILE *out, const json_t *result, const json_t *row)
{
    fprintf(out, "Round %d: quest %s, fellowship of %d, orcs slain %d, turns %" PRId64,
            field_int(result, "round"), result_is_victory(result) ? "won" : "lost",
            field_int(result, "players"), field_int(row, "score"), field_number(row, "turns"));
}

/* Returns the file's path, for the caller to free. Failing to keep it ends the run. */
static char *keep_replay(struct run *run, const json_t *result)
{
    struct error error;
    fail(&error, ERROR_UNAVAILABLE, "the replay was not saved: $TMPDIR is full, or too slow");
    const char *key = result_saved_key(result);
    char *path =
        key ? replay_folder_keep(&run->replay_folder, field_int(result, "round"), key, &error)
            : NULL;
    if (!path) {
        on_notice(run, error.message);
        run->status = EXIT_FAILURE;
        program_bot_stop(run->bot);
    }
    return path;
}

static void on_result(void *context, const struct message *result)
{
    struct run *run = context;
    const json_t *row = json_object_get(result->json, "you");
    char *file = run->replays ? keep_replay(run, result->json) : NULL;
    const char *replay = run->replays ? file : result_saved_key(result->json);
    if (run->json)
        json_dumpf(row, run->results, JSON_COMPACT | JSON_REAL_PRECISION(12));
    else if (program_bot_is_on_quest(run->bot))
        print_quest_summary(run->results, result->json, row);
    else if (json_object_get(row, "lap_score"))
        print_laps_summary(run->results, result->json, row);
    else if (json_object_get(result->json, "best"))
        print_embers_summary(run->results, result->json, row);
    else
        print_summary(run->results, result->json, row);
    if (!run->json && replay)
        fprintf(run->results, ", replay %s", replay);
    free(file);
    if (fputc('\n', run->results) == EOF || fflush(run->results) != 0) {
        run->status = cannot_write("the result");
        program_bot_stop(run->bot);
    }
}

static void on_end(void *context, const char *why)
{
    struct run *run = context;
    if (why) {
        on_notice(run, why);
        run->status = EXIT_FAILURE;
    }
    if (run->base)
        event_base_loopbreak(run->base);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)number;
    (void)what;
    const struct run *run = context;
    program_bot_stop(run->bot);
}

/* What would have been printed on the way waits until the terminal has been given back. */
static int play_on_screen(struct run *run)
{
    char *results = NULL;
    char *notices = NULL;
    size_t sizes[2];
    run->results = must(open_memstream(&results, &sizes[0]));
    run->notices = must(open_memstream(&notices, &sizes[1]));
    int status = run->screen(&run->plan, run->pace, &run->bot);
    fclose(run->results);
    fclose(run->notices);
    fputs(results, run->results = stdout);
    fputs(notices, run->notices = stderr);
    free(results);
    free(notices);
    return status != 0 ? status : run->status;
}

static int play(struct run *run)
{
    if (run->is_watched)
        return play_on_screen(run);
    if (run->replay)
        return replay_check_run(&run->plan.program, run->replay, &run->plan.identity);
    run->base = must(event_base_new());
    /* First, since the program may be at work before we are back from starting it. */
    struct event *stops[] = {must(evsignal_new(run->base, SIGINT, on_signal, run)),
                             must(evsignal_new(run->base, SIGTERM, on_signal, run))};
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        evsignal_add(stops[i], NULL);
    struct error error;
    run->bot = program_bot_start(run->base, &run->plan, &error);
    if (run->bot) {
        event_base_dispatch(run->base);
    } else {
        on_end(run, error.message);
        if (error.code == ERROR_UNAVAILABLE && !run->plan.is_private)
            on_notice(run, "To play without a server, put --maze lesson before the command.");
    }
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        event_free(stops[i]);
    program_bot_free(run->bot);
    event_base_free(run->base);
    return run->status;
}

static int play_with_log(struct run *run)
{
    if (!run->log)
        return play(run);
    FILE *log = run->plan.program.log = fopen(run->log, "we");
    if (!log)
        return cannot_write(run->log);
    /* The log of a run that hangs is the one most worth reading. */
    setvbuf(log, NULL, _IOLBF, 0);
    int status = play(run);
    bool has_failed = ferror(log);
    if (fclose(log) == 0 && !has_failed)
        return status;
    fprintf(stderr, "maze run: could not write all of %s\n", run->log);
    return EXIT_FAILURE;
}

/* No person plays here, so turns need no beat. A pause must stop them altogether. */
static void choose_clock(const struct run *run, struct rules *rules)
{
    struct error error;
    bool needs_no_beat =
        rules->mode == MODE_EMBERS || (rules->mode == MODE_QUEST && run->is_watched);
    if (needs_no_beat && !RULE_IS_GIVEN(rules, clock))
        rules_set_text(rules, rule_find("clock"), "lockstep", &error);
    if (run->is_watched && rules->clock == CLOCK_LOCKSTEP && !RULE_IS_GIVEN(rules, turn_ms))
        rules_set_text(rules, rule_find("turn_ms"), "0", &error);
}

static int play_alone(struct run *run, const struct rules *given)
{
    struct rules rules = rules_default();
    struct error error;
    rules_set_text(&rules, rule_find("rate"), "0", &error);
    rules_set_text(&rules, rule_find("pause_ms"), "0", &error);
    rules_override(&rules, given);
    choose_clock(run, &rules);
    struct private_plan private = run->private;
    private.rules = &rules;
    const char *const data[] = {"--data", run->replay_folder.data, NULL};
    private.more = run->replay_folder.data ? data : NULL;

    struct private_server server = {0};
    int status = private_server_start(&server, &private);
    if (status != 0)
        return status;
    run->plan.identity = (struct identity){
        .server = server.address, .name = run->plan.identity.name, .role = run->plan.identity.role};
    run->plan.is_private = true;
    status = play_with_log(run);
    private_server_stop(&server);
    return status;
}

static int play_alone_keeping_replays(struct run *run, const struct rules *given)
{
    struct error error;
    int status = EXIT_FAILURE;
    if (!run->replays || replay_folder_open(&run->replay_folder, run->replays, &error))
        status = play_alone(run, given);
    else
        on_notice(run, error.message);
    replay_folder_close(&run->replay_folder);
    return status;
}

static bool gives_rules(const struct command_line *line)
{
    const struct rules *rules = line->table.target;
    return rules->given != 0;
}

static int check_place(const struct command_line *line, const struct run *run,
                       const struct identity *inherited)
{
    const struct identity *identity = &run->plan.identity;
    const struct private_plan *private = &run->private;
    if (private->maze &&
        (identity->server != inherited->server || identity->room != inherited->room))
        return flags_mistake(line, "--maze starts a server of its own, so it takes no --%s",
                             identity->server != inherited->server ? "server" : "room");
    if (!private->maze && (gives_rules(line) || private->format || private->start || private->exit))
        return flags_mistake(line, "on a shared server the host sets the maze and the rules; to "
                                   "set your own, add --maze MAZE");
    if (!private->maze && run->replays)
        return flags_mistake(line, "--replays DIR keeps the rounds of --maze MAZE; to go through a "
                                   "past round, use --replay");
    return FLAGS_GO_ON;
}

static int check_replay(const struct command_line *line, const struct run *run,
                        const struct identity *inherited)
{
    const struct identity *identity = &run->plan.identity;
    const struct private_plan *private = &run->private;
    struct error error;
    if (private->maze || private->format || private->start || private->exit || gives_rules(line) ||
        identity->room != inherited->room || run->plan.rounds != NOT_GIVEN || run->json ||
        run->replays)
        return flags_mistake(line, "--replay goes through one round as it was, so it takes no "
                                   "maze, rule, --room, --rounds, --replays or --json");
    if (!identity->name)
        return flags_mistake(line, "--replay needs --name, to say whose place the program takes");
    if (!name_parse(identity->name, &(struct name){0}, &error))
        return flags_mistake(line, "%s", error.message);
    return FLAGS_GO_ON;
}

static int check_watch(const struct command_line *line, const struct run *run)
{
    if (!run->is_watched && (run->pace.speed > 0 || run->pace.is_paused))
        return flags_mistake(line, "--speed and --paused go with --watch");
    if (run->is_watched && run->replay)
        return flags_mistake(line, "--replay takes no --watch; to see that round, use maze replay");
    if (run->is_watched && !isatty(STDOUT_FILENO))
        return flags_mistake(line, "--watch needs a terminal as its standard output");
    return FLAGS_GO_ON;
}

int run_main(int argc, char **argv, run_screen *screen)
{
    const struct identity inherited = identity_from_environment();
    struct run run = {.plan = {.program.errors = stderr,
                               .identity = inherited,
                               .rounds = NOT_GIVEN,
                               .on_result = on_result,
                               .on_notice = on_notice,
                               .on_end = on_end,
                               .context = &run},
                      .screen = screen,
                      .results = stdout,
                      .notices = stderr};
    struct rules rules = rules_default();
    const char *api = "json";
    const struct flag flags[] = {
        {"rounds", "N", "leave after this many rounds (1 with --maze, else 0: never)",
         .number = &run.plan.rounds, .high = INT_MAX},
        {"json", NULL, "print its own row of each result as JSON", .on = &run.json},
        {"watch", NULL, "show it playing, full screen", .on = &run.is_watched},
        {"speed", "N", "with --watch, moves a second (10)", .number = &run.pace.speed, 1,
         MOST_MOVES_A_SECOND},
        {"paused", NULL, "with --watch, start paused", .on = &run.pace.is_paused},
        {"log", "FILE", "keep what the program reads (<) and prints (>)", .text = &run.log},
        {"api", "API", "JSON lines, or the mms micromouse simulator's commands: json or mms (json)",
         .text = &api},
        {"replay", "FILE|KEY", "compare its moves with those of --name in that round",
         .text = &run.replay},
        {"maze", "MAZE", "play alone and offline on this file, folder, bundled maze or spec",
         .text = &run.private.maze},
        {"replays", "DIR", "keep each round's replay there", .text = &run.replays},
        {"format", "FORMAT", "read MAZE as this format (detected)", .text = &run.private.format},
        {"start", "X,Y", "start on this tile of MAZE", .text = &run.private.start},
        {"exit", "X,Y", "put the exit on this tile of MAZE", .text = &run.private.exit},
        IDENTITY_FLAGS(&run.plan.identity),
        ROLE_FLAG(&run.plan.identity),
        {0},
    };
    struct command_line line = {.name = "maze run",
                                .synopsis = "[FLAGS] -- COMMAND...",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .groups = groups,
                                .table = rule_flags(&rules),
                                .min_operands = 1,
                                .max_operands = ANY_NUMBER};
    int status = flags_parse(&line, argc, argv);
    if (status == FLAGS_GO_ON)
        status = (run.replay ? check_replay : check_place)(&line, &run, &inherited);
    if (status == FLAGS_GO_ON)
        status = check_watch(&line, &run);
    if (status != FLAGS_GO_ON)
        return status;

    run.plan.program.launch.command = line.operands;
    run.plan.program.dialect = dialect_find(api);
    if (!run.plan.program.dialect)
        return flags_mistake(&line, "--api must be json or mms, not '%s'", api);
    if (!identity_has_valid_role(&run.plan.identity))
        return flags_mistake(&line, BAD_ROLE);
    /* For the program, from which the keeper then withholds the token. */
    if (server_is_tls(run.plan.identity.server))
        setenv(SERVER_VARIABLE, run.plan.identity.server, true);
    if (run.plan.rounds == NOT_GIVEN)
        run.plan.rounds = run.private.maze ? 1 : 0;
    return run.private.maze ? play_alone_keeping_replays(&run, &rules) : play_with_log(&run);
}
