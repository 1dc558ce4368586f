/* maze admin contest: its command line, and what each action asks of the server. */
#include "client/admin/contest_progress.h"
#include "client/admin/mazes.h"
#include "client/admin/standings.h"
#include "client/admin/subcommands.h"
#include "protocol/rules.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static const char *const open_rules[] = {"max_steps", "round_seconds", "pause_ms", "fog",
                                         "seed",      "mode",          "turns",    NULL};

struct options {
    int mazes; /* 0 for the server's default */
    const char *maze;
    bool uses_room_mazes;
    int number; /* 0 for the latest contest */
    const char *rules[COUNT_OF(open_rules)];
    bool waits;
    const char *file, *report;
};

struct contest_action {
    const char *name;
    bool (*run)(struct call *call, const struct options *options);
    bool takes_plan, takes_wait, takes_report, takes_file, takes_number;
};

static json_t *with_number(json_t *request, const struct options *options)
{
    if (options->number > 0)
        json_object_set_new(request, "contest", json_integer(options->number));
    return request;
}

static bool write_report(struct call *call, const struct options *options)
{
    return !options->report ||
           admin_download(call->admin, with_number(standings_request("html"), options),
                          options->report, FILE_ORDINARY, &call->error) >= 0;
}

/* Finds a path that cannot be written before an hour's wait, and not after. */
static bool can_write(const char *path, struct error *error)
{
    struct atomic_file file;
    if (!atomic_file_begin(&file, path, FILE_ORDINARY, error))
        return false;
    atomic_file_abort(&file);
    return true;
}

static void show_status(const json_t *status)
{
    contest_print_status(status);
    const json_t *table = json_object_get(status, "table");
    if (table) {
        putchar('\n');
        standings_print(table);
    }
}

/* Takes over status, and shows it with the table if the contest is over. */
static bool conclude(struct call *call, const struct options *options, json_t *status)
{
    if (status && field_int(status, "played") > 0 && !contest_status_is_running(status)) {
        json_t *table = standings_fetch(call->admin, &call->error);
        if (json_object_set_new(status, "table", table) != 0) {
            json_decref(status);
            return false;
        }
    }
    return call_show(call, status, show_status) && write_report(call, options);
}

static bool tell(struct call *call, const struct options *options, bool waits)
{
    json_t *status = contest_ask_status(call);
    if (waits && contest_status_is_running(status)) {
        if (!call->json)
            contest_print_status(status);
        int number = field_int(status, "contest");
        json_decref(status);
        status = contest_follow(call, number) ? contest_ask_status(call) : NULL;
    }
    return conclude(call, options, status);
}

static bool start(struct call *call, const struct options *options)
{
    struct rules rules = rules_default();
    if (!rules_from_flags(call, open_rules, options->rules, &rules) || !call_connect(call))
        return false;
    json_t *request = with_text(call_request(call, "contest_start"), "maze", options->maze);
    json_object_set_new(request, "rules", given_rules(&rules));
    if (options->uses_room_mazes)
        json_object_set_new(request, "room_mazes", json_true());
    if (options->mazes > 0)
        json_object_set_new(request, "mazes", json_integer(options->mazes));
    return admin_order(call->admin, request, &call->error) &&
           tell(call, options, options->waits || options->report || isatty(STDOUT_FILENO));
}

static bool look(struct call *call, const struct options *options)
{
    return call_connect(call) && tell(call, options, options->waits);
}

static bool stop(struct call *call, const struct options *options)
{
    return call_connect(call) &&
           admin_order(call->admin, admin_request("contest_stop"), &call->error) &&
           tell(call, options, false);
}

/* So that nobody takes half a contest, or the wrong one, for the grades. */
static void introduce_latest(struct call *call, bool is_quiet)
{
    json_t *status = admin_ask(call->admin, admin_request("contest_status"), &call->error);
    if (contest_status_is_running(status))
        fprintf(stderr, "%s: contest %d is still running, so these grades are not final\n",
                call->name, field_int(status, "contest"));
    if (!is_quiet && field_int(status, "contest") > 0)
        contest_print_progress(status);
    json_decref(status);
}

static bool export(struct call *call, const struct options *options)
{
    if (!call_connect(call))
        return false;
    bool is_printed = !options->file || strcmp(options->file, "-") == 0;
    bool is_quiet = is_printed || call->json;
    if (options->number == 0)
        introduce_latest(call, is_quiet);
    if (!write_report(call, options))
        return false;
    if (options->report && !is_quiet)
        printf("Wrote the report to %s.\n", options->report);
    json_t *request =
        with_number(standings_request(is_printed && call->json ? "json" : "csv"), options);
    if (is_printed && call->json)
        return call_show(call, standings_receive(call->admin, request, &call->error), NULL);
    return call_save(call, request, is_printed ? "-" : options->file, FILE_ORDINARY);
}

static bool set_published(struct call *call, const struct options *options, bool on)
{
    if (!call_connect(call))
        return false;
    json_t *request = with_number(admin_request("contest_publish"), options);
    json_object_set_new(request, "on", json_boolean(on));
    json_t *reply = admin_ask(call->admin, request, &call->error);
    return call_report(call, reply, "The table of contest %d is %s.", field_int(reply, "contest"),
                       on ? "public" : "for the admin only");
}

static bool publish(struct call *call, const struct options *options)
{
    return set_published(call, options, true);
}

static bool unpublish(struct call *call, const struct options *options)
{
    return set_published(call, options, false);
}

static const struct contest_action actions[] = {
    {"start", start, .takes_plan = true, .takes_wait = true, .takes_report = true},
    {"status", look, .takes_wait = true, .takes_report = true},
    {"stop", stop, .takes_report = true},
    {"export", export, .takes_report = true, .takes_file = true, .takes_number = true},
    {"publish", publish, .takes_number = true},
    {"unpublish", unpublish, .takes_number = true},
};

static bool check(struct call *call, const struct contest_action *action,
                  const struct options *options)
{
    bool has_plan = options->mazes > 0 || options->maze || options->uses_room_mazes;
    for (size_t i = 0; i < COUNT_OF(open_rules); i++)
        has_plan |= options->rules[i] != NULL;
    if (has_plan && !action->takes_plan)
        return call_mistake(call, "mazes and rules are chosen with start");
    if (options->maze && options->uses_room_mazes)
        return call_mistake(call, "give either --maze or --room-mazes, not both");
    if (options->number > 0 && !action->takes_number)
        return call_mistake(call, "--contest is for export, publish and unpublish");
    if (options->waits && !action->takes_wait)
        return call_mistake(call, "--wait is for start and status");
    if (options->file && !action->takes_file)
        return call_mistake(call, "only export takes a FILE");
    if (!options->report)
        return true;
    if (!action->takes_report)
        return call_mistake(call, "--report is for start, status, stop and export");
    if (strcmp(options->report, "-") == 0 ||
        (options->file && strcmp(options->report, options->file) == 0))
        return call_mistake(call, "--report needs a file of its own");
    return can_write(options->report, &call->error);
}

bool run_contest(struct call *call)
{
    struct options options = {0};
    const struct flag flags[] = {
        {"mazes", "N", "how many mazes (30)", .number = &options.mazes, 1, 10000},
        {"mode", "MODE", "the game: race or embers (race)", .text = &options.rules[5]},
        {"maze", "MAZE", "a spec to make mazes from, or a bundled maze", .text = &options.maze},
        {"room-mazes", NULL, "play the room's own mazes, as from a file or folder",
         .on = &options.uses_room_mazes},
        {"max-steps", "N", "moves allowed in a maze (4 times its open tiles)",
         .text = &options.rules[0]},
        {"turns", "N", "turns in each maze of embers (600)", .text = &options.rules[6]},
        {"round-seconds", "N", "the time for a maze (120; embers 1 for each turn)",
         .text = &options.rules[1]},
        {"pause-ms", "N", "the wait between mazes (1000)", .text = &options.rules[2]},
        {"fog", "RADIUS", "how far one sees: 1 to 8 tiles, or none for no fog (1; embers 2)",
         .text = &options.rules[3]},
        {"seed", "SEED", "repeat the mazes; keep it long and secret", .text = &options.rules[4]},
        {"contest", "N", "which contest to export or publish (the latest)",
         .number = &options.number, 1, INT_MAX},
        {"wait", NULL, "follow the contest to its end", .on = &options.waits},
        {"report", "FILE", "also write a report, as one HTML page", .text = &options.report},
        {0},
    };
    static const struct help_group groups[] = {
        {MAIN_FLAGS, .names = "--mazes --maze --mode --report --room"},
        {"Mazes", .names = "--room-mazes --seed --fog --turns"},
        {"Limits and pace", .names = "--max-steps --round-seconds --pause-ms"},
        {"Results", .names = "--wait --contest"},
        {CALL_GROUP},
        {0},
    };
    call->groups = groups;
    if (!call_parse(call, flags, NULL))
        return false;
    struct guess guess = {.typed = call->line.operands[0]};
    options.file = call->line.operands[1];
    for (const struct contest_action *action = actions; action < actions + COUNT_OF(actions);
         action++) {
        if (strcmp(guess.typed, action->name) == 0)
            return check(call, action, &options) && action->run(call, &options);
        guess_offer(&guess, action->name);
    }
    call->status = flags_no_such(call->line.name, "action", &guess,
                                 "start, status, stop, export, publish and unpublish");
    return false;
}
