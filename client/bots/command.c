#include "client/bots/command.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/words.h"
#include "client/bots/bot.h"
#include "client/lib/stream.h"
#include "protocol/laps.h"

#include <errno.h>
#include <event2/event.h>
#include <event2/util.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BOTS = 10000,
    /* Connecting blocks, so those who are through get to join before the next lot connects. */
    BOTS_AT_A_TIME = 100,
};

struct member {
    struct team *team;
    struct bot *bot; /* NULL before its start and after its end */
    int rounds_played, notices_heard;
    bool is_away;
};

struct team {
    struct bot_plan plan;
    int rounds; /* 0 for no end */
    bool json;

    struct event_base *base;
    struct event *starter;
    struct member *members; /* plan.count of them */
    int started, ended, away, notices_shown;
    bool is_stopping, has_failed, has_waited;
    struct error last_complaint;
};

/* A thousand bots tend to fail for one reason. */
static void complain(struct team *team, const char *why)
{
    if (!team->has_failed || strcmp(why, team->last_complaint.message) != 0)
        fprintf(stderr, "maze bot: %s\n", why);
    fail(&team->last_complaint, ERROR_BAD_REQUEST, "%s", why);
    team->has_failed = true;
}

static void exit_if_done(struct team *team)
{
    if (team->ended == (team->is_stopping ? team->started : team->plan.count))
        event_base_loopbreak(team->base);
}

static void stop(struct team *team)
{
    team->is_stopping = true;
    evtimer_del(team->starter);
    for (int i = 0; i < team->started; i++)
        if (team->members[i].bot)
            bot_stop(team->members[i].bot);
    exit_if_done(team);
}

static void print_sentence(const struct bot *bot, const json_t *result, const json_t *row)
{
    int score = field_int(row, "score");
    int64_t steps = field_number(row, "steps");
    if (bot_mode(bot) == MODE_QUEST)
        printf("Round %d: the fellowship of %d %s, and %s slew %d orc%s",
               field_int(result, "round"), field_int(result, "players"),
               result_is_victory(result) ? "won" : "lost", bot_name(bot), score, plural(score));
    else if (bot_mode(bot) == MODE_EMBERS)
        printf("Round %d: %s ranks %d of %d with a sum of %d, where the best is %d",
               field_int(result, "round"), bot_name(bot), field_int(row, "rank"),
               field_int(result, "players"), score, field_int(result, "best"));
    else if (bot_mode(bot) == MODE_LAPS)
        printf("Round %d: %s ranks %d of %d with a lap score of %s", field_int(result, "round"),
               bot_name(bot), field_int(row, "rank"), field_int(result, "players"),
               lap_score_text(lap_sheet_read(row).score, (char[LAP_TEXT_SIZE]){0}));
    else
        printf("Round %d: %s ranks %d of %d with %d treasure%s in %" PRId64 " step%s%s",
               field_int(result, "round"), bot_name(bot), field_int(row, "rank"),
               field_int(result, "players"), score, plural(score), steps, plural(steps),
               field_is_true(row, "finished") ? "" : ", unfinished");
    if (result_saved_key(result))
        printf(", replay %s", result_saved_key(result));
    putchar('\n');
}

static void on_result(void *context, struct bot *bot, const struct message *result)
{
    struct member *member = context;
    struct team *team = member->team;
    const json_t *row = json_object_get(result->json, "you");
    if (team->json) {
        json_dumpf(row, stdout, JSON_COMPACT | JSON_REAL_PRECISION(12));
        putchar('\n');
    } else {
        print_sentence(bot, result->json, row);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        struct error error;
        fail(&error, ERROR_BAD_REQUEST, "cannot write the result: %s", strerror(errno));
        complain(team, error.message);
        stop(team);
    } else if (++member->rounds_played == team->rounds) {
        bot_stop(bot);
    }
}

/* The whole team hears each notice, so only the first to hear it passes it on. */
static void on_notice(void *context, struct bot *bot, const struct message *notice)
{
    (void)bot;
    struct member *member = context;
    if (++member->notices_heard <= member->team->notices_shown)
        return;
    member->team->notices_shown++;
    fprintf(stderr, "maze bot: %s\n", notice_text(notice, (char[NOTICE_SIZE]){0}));
}

/* Once, since on a ladder it comes after every match. */
static void on_waiting(void *context, struct bot *bot, const struct message *waiting)
{
    (void)bot;
    struct team *team = ((struct member *)context)->team;
    if (team->has_waited || strcmp(field_text(waiting->json, "why"), "opponent") != 0)
        return;
    team->has_waited = true;
    fputs("maze bot: Waiting for an opponent.\n", stderr);
}

/* The first to be cut off and the last to be back speak for the team. */
static void on_loss(void *context, struct bot *bot, const char *why)
{
    (void)bot;
    struct member *member = context;
    if (!member->is_away && member->team->away++ == 0)
        fprintf(stderr, "maze bot: %s\n", why);
    member->is_away = true;
}

static void on_seat(void *context, struct bot *bot)
{
    (void)bot;
    struct member *member = context;
    if (member->is_away && --member->team->away == 0)
        fputs("maze bot: The connection is back.\n", stderr);
    member->is_away = false;
}

static void on_end(void *context, struct bot *bot, const char *why)
{
    struct member *member = context;
    if (why)
        complain(member->team, why);
    bot_free(bot);
    member->bot = NULL;
    member->team->away -= member->is_away;
    member->team->ended++;
    exit_if_done(member->team);
}

static bool start_member(struct team *team, int index, struct error *error)
{
    struct member *member = &team->members[index];
    struct bot_plan plan = team->plan;
    plan.number = plan.count > 1 ? index + 1 : 0;
    plan.seed += plan.seed ? (uint64_t)index : 0;
    plan.context = member;
    *member = (struct member){.team = team, .bot = bot_start(team->base, &plan, error)};
    return member->bot != NULL;
}

static void start_some(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct team *team = context;
    int goal = int_min(team->started + BOTS_AT_A_TIME, team->plan.count);
    for (struct error error; team->started < goal; team->started++) {
        if (!start_member(team, team->started, &error)) {
            complain(team, error.message);
            stop(team);
            return;
        }
    }
    if (team->started < team->plan.count)
        evtimer_add(team->starter, &(struct timeval){0});
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)number;
    (void)what;
    stop(context);
}

static int play(struct team *team)
{
    struct dialer dialer = {0};
    team->plan.identity.dialer = &dialer;
    raise_descriptor_limit();
    team->base = must(event_base_new());
    team->members = allocate((size_t)team->plan.count * sizeof *team->members);
    team->starter = must(evtimer_new(team->base, start_some, team));
    evtimer_add(team->starter, &(struct timeval){0});
    struct event *interrupt = must(evsignal_new(team->base, SIGINT, on_signal, team));
    struct event *terminate = must(evsignal_new(team->base, SIGTERM, on_signal, team));
    evsignal_add(interrupt, NULL);
    evsignal_add(terminate, NULL);

    event_base_dispatch(team->base);

    event_free(terminate);
    event_free(interrupt);
    event_free(team->starter);
    free(team->members);
    event_base_free(team->base);
    dialer_release(&dialer);
    team->plan.identity.dialer = NULL;
    return team->has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const char about[] =
    "Plays a built-in bot on a server, and prints how it did in each round.\n"
    "STRATEGY is one of those below, by default the first.\n";

static const struct help_group groups[] = {
    {MAIN_FLAGS, .names = "--server --room --name --count --rounds"},
    {"Accounts and private rooms", .names = "--register --token --code"},
    {"Play and output", .names = "--seed --marks --json"},
    {0},
};

static const char *list_strategies(struct buffer *out)
{
    struct help_list list = {.column = 15};
    for (size_t i = 0; strategy_at(i); i++)
        help_list_add(&list, strategy_name(strategy_at(i)), NULL, strategy_help(strategy_at(i)));
    help_list_finish(&list, "Strategies", out);
    return buffer_text(out);
}

static int refuse_strategy(const struct command_line *line, const char *typed)
{
    struct buffer names = {0};
    struct guess guess = {.typed = typed};
    strategy_names(&names, &guess);
    int status = flags_no_such(line->name, "strategy", &guess, buffer_text(&names));
    buffer_clear(&names);
    return status;
}

static uint64_t choose_seed(const struct strategy *strategy, const char *text)
{
    uint64_t seed = text ? agent_seed(text) : 0;
    if (!text && strategy_is_random(strategy))
        evutil_secure_rng_get_bytes(&seed, sizeof seed);
    return seed;
}

int bot_main(int argc, char **argv)
{
    struct team team = {.plan = {.identity = identity_from_environment(),
                                 .count = 1,
                                 .on_result = on_result,
                                 .on_notice = on_notice,
                                 .on_waiting = on_waiting,
                                 .on_loss = on_loss,
                                 .on_seat = on_seat,
                                 .on_end = on_end}};
    struct bot_plan *plan = &team.plan;
    const char *seed = NULL;
    const struct flag flags[] = {
        {"count", "N", "play this many bots, with numbered names (1)", .number = &plan->count, 1,
         MOST_BOTS},
        {"rounds", "N", "leave after this many rounds (0: never)", .number = &team.rounds, 0,
         INT_MAX},
        {"seed", "S", "the same seed gives the same choices (random)", .text = &seed},
        {"marks", NULL, "draw its route and possible goals for its watchers", .on = &plan->draws},
        {"register", NULL, "where guests are refused, make and keep an account for each bot",
         .on = &plan->registers},
        {"json", NULL, "print its own row of each result as JSON", .on = &team.json},
        IDENTITY_FLAGS(&plan->identity),
        {0},
    };
    struct buffer strategies = {0};
    struct command_line line = {
        .name = "maze bot",
        .synopsis = "[STRATEGY] [FLAGS]",
        .about = about,
        .examples = "  maze bot\n"
                    "  maze bot tremaux --rounds 5 --json\n"
                    "  maze bot value --marks\n"
                    "  maze bot warmer --count 18 --room ladder --register\n"
                    "  maze bot random --count 200 --seed 7\n",
        .flags = flags,
        .groups = groups,
        .more = list_strategies(&strategies),
        .max_operands = 1,
    };
    int status = flags_parse(&line, argc, argv);
    buffer_clear(&strategies);
    if (status != FLAGS_GO_ON)
        return status;

    plan->strategy = line.operand_count > 0 ? strategy_find(line.operands[0]) : strategy_at(0);
    if (!plan->strategy)
        return refuse_strategy(&line, line.operands[0]);
    if (plan->identity.token && plan->count > 1)
        return flags_mistake(&line, "a token is for one player, so --count must be 1");
    if (plan->identity.token && plan->registers)
        return flags_mistake(&line, "a token is of an account already, so it takes no --register");
    plan->seed = choose_seed(plan->strategy, seed);
    return play(&team);
}
