#include "client/arena/command.h"

#include "base/memory.h"
#include "client/admin/standings.h"
#include "client/arena/bout.h"
#include "client/arena/review.h"
#include "protocol/rules.h"

#include <errno.h>
#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_MAZES = 30,
    MOST_MAZES = 10000,
    MOST_BOTS = 1000,
    USUAL_MOVE_SECONDS = 5,
    MOST_MOVE_SECONDS = 86400,
};

static const char about[] =
    "Grades bots on a private server. All play the same mazes, and a maze scores par divided by\n"
    "steps, or 0 if unfinished. A BOT is a built-in STRATEGY, NAME=STRATEGY, NAME=COMMAND, or\n"
    "NAME=mms:COMMAND for a program written for the mms simulator. A program that crashes or\n"
    "hangs scores 0 on that maze, and is started again for the next.\n"
    "\n"
    "Bots are not sandboxed: they can do whatever you can.\n";

static const char examples[] =
    "  maze arena --bot collector --bot tremaux --bot random --mazes 100 --seed 1\n"
    "  maze arena --bot 'ada=python3 bot.py' --bot collector --report report.html\n"
    "  maze arena --bot me=./bot --seed 1 --min-score 0.4\n"
    "  maze arena --bot mouse=mms:./mouse --maze micromouse-mazes/\n";

static const char mouse_advice[] =
    "maze arena: These mazes have treasures to collect, and most mms bots only seek the centre.\n"
    "For those, give --maze a folder of micromouse mazes.\n";

struct standings_file {
    const char *format, *path;
    struct atomic_file file;
    bool is_open;
};

enum {
    CSV,
    REPORT,
    EXPORT_COUNT
};

struct arena {
    struct venue_plan plan;
    struct lineup lineup;
    struct standings_file exports[EXPORT_COUNT];
    int move_seconds;
    double min_score;
    bool json, is_seed_ours;
};

static int complain(const struct error *error)
{
    fprintf(stderr, "maze arena: %s\n", error->message);
    return EXIT_FAILURE;
}

static int exports_to_output(const struct arena *arena)
{
    int count = 0;
    for (int i = 0; i < EXPORT_COUNT; i++)
        count += arena->exports[i].path && strcmp(arena->exports[i].path, "-") == 0;
    return count;
}

/* Beside programs, built-in bots are only yardsticks. */
static bool reaches_min_score(const struct arena *arena, const json_t *rows)
{
    const struct lineup *lineup = &arena->lineup;
    bool has_programs = lineup_speaks(lineup, "json") || lineup_speaks(lineup, "mms");
    bool is_reached = true;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const struct entry *entry = lineup_find(lineup, field_text(row, "name"));
        double score = json_number_value(json_object_get(row, "score"));
        if (!entry || (entry->strategy && has_programs) || score >= arena->min_score)
            continue;
        fprintf(stderr, "maze arena: %s scored %.4f, which is below %g.\n", entry->name.text, score,
                arena->min_score);
        is_reached = false;
    }
    return is_reached;
}

static bool write_export(struct standings_file *export, struct admin *admin, struct error *error)
{
    if (admin_receive(admin, standings_request(export->format), export->file.out, error) < 0)
        return false;
    export->is_open = false;
    return atomic_file_commit(&export->file, error);
}

static int publish(struct arena *arena, const struct venue *venue)
{
    struct admin *admin = venue->admin;
    struct error error;
    json_t *table = standings_fetch(admin, &error);
    if (!table)
        return complain(&error);
    if (exports_to_output(arena) == 0)
        (arena->json ? standings_print_json : standings_print)(table);
    int status = EXIT_SUCCESS;
    if (fflush(stdout) != 0) {
        fail(&error, ERROR_UNAVAILABLE, "cannot write the table: %s", strerror(errno));
        status = complain(&error);
    }
    for (int i = 0; i < EXPORT_COUNT; i++)
        if (arena->exports[i].is_open && !write_export(&arena->exports[i], admin, &error))
            status = complain(&error);
    const json_t *rows = json_object_get(table, "rows");
    if (arena->plan.replays && !review_offer(venue, &arena->lineup, rows, &error))
        status = complain(&error);
    if (arena->is_seed_ours)
        fprintf(stderr, "To play these mazes again, add --seed %s\n", arena->plan.rules.seed);
    if (!reaches_min_score(arena, rows))
        status = EXIT_FAILURE;
    json_decref(table);
    return status;
}

static int play(struct arena *arena, struct event_base *base)
{
    struct venue venue;
    struct error error;
    int status = venue_open(&venue, &arena->plan);
    if (status == 0)
        status = bout_play(base, &venue, &arena->lineup, arena->move_seconds, &error)
                     ? publish(arena, &venue)
                     : complain(&error);
    venue_close(&venue);
    return status;
}

/* The files are opened first, so that a wrong path does not waste a whole contest. */
static int play_with_exports(struct arena *arena, struct event_base *base)
{
    struct standings_file *const end = arena->exports + EXPORT_COUNT;
    struct error error;
    bool is_ready = true;
    for (struct standings_file *each = arena->exports; is_ready && each < end; each++)
        if (each->path)
            is_ready = each->is_open =
                atomic_file_begin(&each->file, each->path, FILE_ORDINARY, &error);
    int status = is_ready ? play(arena, base) : complain(&error);
    for (struct standings_file *each = arena->exports; each < end; each++)
        if (each->is_open)
            atomic_file_abort(&each->file);
    return status;
}

static void on_signal(evutil_socket_t number, short what, void *base)
{
    (void)number;
    (void)what;
    event_base_loopbreak(base);
}

/* Signals are caught from first to last, so that none leaves a temporary file behind. */
static int run(struct arena *arena)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct event *stops[COUNT_OF(signals)];
    struct event_base *base = must(event_base_new());
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        stops[i] = must(evsignal_new(base, signals[i], on_signal, base));
        /* As under nohup. */
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            evsignal_add(stops[i], NULL);
    }
    raise_descriptor_limit();
    if (!arena->plan.choice.maze && lineup_speaks(&arena->lineup, "mms"))
        fputs(mouse_advice, stderr);
    int status = play_with_exports(arena, base);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        event_free(stops[i]);
    event_base_free(base);
    return status;
}

/* Flags that are read once the whole line is known. NULL for those not given. */
struct options {
    const char **bots;
    const char *seed, *max_steps, *round_seconds, *fog, *min_score;
};

static bool read_rules(struct arena *arena, const struct options *options, struct error *error)
{
    char seed[SECRET_SIZE];
    make_secret(seed);
    arena->is_seed_ours = !options->seed;
    const struct {
        const char *flag, *rule, *value;
    } settings[] = {
        {"seed", "seed", options->seed ? options->seed : seed},
        {"max-steps", "max_steps", options->max_steps},
        {"round-seconds", "round_seconds", options->round_seconds},
        {"fog", "fog", options->fog},
    };
    struct rules *rules = &arena->plan.rules;
    *rules = rules_default();
    rules_set_text(rules, rule_find("pause_ms"), "0", error);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const struct rule *rule = rule_find(settings[i].rule);
        char accepted[80];
        rule_describe(rule, accepted, sizeof accepted);
        if (settings[i].value && !rules_set_text(rules, rule, settings[i].value, error))
            return fail(error, ERROR_BAD_REQUEST, "--%s must be %s", settings[i].flag, accepted);
    }
    return (rules->max_steps > 0 && rules->round_seconds > 0) ||
           fail(error, ERROR_BAD_REQUEST,
                "a contest needs its limits: --max-steps and --round-seconds cannot be 0");
}

static bool read_min_score(struct arena *arena, const char *text, struct error *error)
{
    char *end = NULL;
    arena->min_score = strtod(text, &end);
    return (end > text && !*end && arena->min_score >= 0 && arena->min_score <= 1) ||
           fail(error, ERROR_BAD_REQUEST, "--min-score must be a number from 0 to 1, not '%.40s'",
                text);
}

static bool read_options(struct arena *arena, const struct options *options, struct error *error)
{
    struct venue_plan *plan = &arena->plan;
    plan->keeps_replays = arena->exports[REPORT].path || plan->replays;
    if (plan->seats < 1 || plan->seats > MOST_BOTS)
        return fail(error, ERROR_BAD_REQUEST, "name from 1 to %d bots, each with --bot", MOST_BOTS);
    if ((plan->choice.format || plan->choice.start || plan->choice.exit) &&
        !maze_is_path(plan->choice.maze))
        return fail(error, ERROR_BAD_REQUEST,
                    "--format, --start and --exit are for a MAZE that is a file or a folder");
    if (exports_to_output(arena) + arena->json > 1)
        return fail(error, ERROR_BAD_REQUEST,
                    "only one of --json, --csv and --report can have standard output");
    return read_rules(arena, options, error) && read_min_score(arena, options->min_score, error) &&
           lineup_read(&arena->lineup, options->bots, plan->seats, error);
}

int arena_main(int argc, char **argv)
{
    struct arena arena = {.plan.mazes = USUAL_MAZES,
                          .exports = {[CSV] = {"csv"}, [REPORT] = {"html"}},
                          .move_seconds = USUAL_MOVE_SECONDS};
    struct options options = {allocate((size_t)argc * sizeof *options.bots), .round_seconds = "120",
                              .min_score = "0"};
    const struct flag flags[] = {
        {"bot", "BOT", "enter a bot; once for each", .text = options.bots,
         .count = &arena.plan.seats},
        {"maze", "MAZE", "a spec, file, folder or bundled maze (fresh ones)",
         .text = &arena.plan.choice.maze},
        {"mazes", "N", "how many to play (30)", .number = &arena.plan.mazes, .low = 1,
         .high = MOST_MAZES},
        {"seed", "S", "decides the mazes and the built-in bots (random)", .text = &options.seed},
        {"max-steps", "N", "moves in a maze (four times its open tiles)",
         .text = &options.max_steps},
        {"round-seconds", "N", "time for a maze (120)", .text = &options.round_seconds},
        {"move-seconds", "N", "time for one move, after which a program has hung (5)",
         .number = &arena.move_seconds, .low = 1, .high = MOST_MOVE_SECONDS},
        {"fog", "N", "the torch's radius, or none (1)", .text = &options.fog},
        {"min-score", "X", "exit with 1 if a program scores less", .text = &options.min_score},
        {"json", NULL, "print the table as JSON", .on = &arena.json},
        {"csv", "FILE", "write the table as CSV", .text = &arena.exports[CSV].path},
        {"report", "FILE", "write an HTML page, with each bot's worst maze",
         .text = &arena.exports[REPORT].path},
        {"replays", "DIR", "keep the replays there, and name each program's worst",
         .text = &arena.plan.replays},
        MAZE_CHOICE_FLAGS(&arena.plan.choice),
        {0},
    };
    struct command_line line = {.name = "maze arena",
                                .synopsis = "--bot BOT [--bot BOT]... [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags};
    struct error error;
    int status = flags_parse(&line, argc, argv);
    if (status == FLAGS_GO_ON)
        status = read_options(&arena, &options, &error) ? run(&arena)
                                                        : flags_mistake(&line, "%s", error.message);
    lineup_release(&arena.lineup);
    free(options.bots);
    return status;
}
