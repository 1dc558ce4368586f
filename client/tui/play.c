/* maze play: from the command line to a game. */
#include "base/words.h"
#include "client/lib/keyring.h"
#include "client/lib/tcp.h"
#include "client/tui/commands.h"
#include "client/tui/kiosk.h"
#include "client/tui/play_app.h"
#include "engine/maze/spec.h"
#include "protocol/rule_flags.h"
#include "protocol/rules.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    NOT_GIVEN = -1,
    AUTO_DELAY_MS = 60,
    IDLE_SECONDS = 300,
    BOTS_FOR_A_NEWCOMER = 2,
};

/* Somebody's first game should have a treasure in sight within a few steps. */
#define NEWCOMERS_MAZE "gen:backtracker:31x19,loops=0.6,treasures=25"
#define NEWCOMERS_FOG "3"

static const char about[] =
    "Plays in the terminal, full screen. Press ? there for the keys.\n"
    "\n"
    "It joins a server; if none was named and none is running, you play two bots.\n"
    "With a MAZE, --ask, --bots, --mode or another room rule, the game is private, on\n"
    "a server of your own. There, the key m leads to a game of embers.\n"
    "MAZE is a file, - for standard input, a bundled maze's name, or a spec such as\n"
    "gen:prim:41x21.\n";

static const char examples[] = "  maze play\n"
                               "  maze play --server tls://maze.example.org --name ada\n"
                               "  maze play caves --bots 3 --fog 4\n"
                               "  maze play --mode embers --bots 2\n"
                               "  maze play --mode laps --bots 2\n"
                               "  maze play --mode quest --bots 3 --role wizard\n"
                               "  maze play classic --fog none --auto\n"
                               "  maze play --kiosk --server 127.0.0.1:4000 --idle 120\n";

static const struct help_group groups[] = {
    {MAIN_FLAGS, .names = "--server --room --name --bots --mode"},
    {"Joining", .names = "--code --token --role"},
    {"Letting the computer play", .names = "--auto --delay"},
    {"Reading a maze file", .names = "--ask --format --start --exit"},
    {"Serving visitors over ssh", .names = "--kiosk --idle --authority",
     .note = "--kiosk is for the ForceCommand of an sshd. It asks a visitor for a name and a\n"
             "room on --server, keeps no files, starts nothing, and ignores the MAZE_\n"
             "variables. It passes on the address in SSH_CONNECTION, so the server needs\n"
             "--trusted-proxy.\n"},
    {0},
};

struct options {
    struct identity identity;
    struct rules rules;
    struct private_plan plan;
    int bots, delay_ms;
    bool asks, is_auto, is_kiosk;
    struct kiosk_plan kiosk;
};

static bool wants_solo(const struct options *options)
{
    const struct private_plan *plan = &options->plan;
    return plan->maze || plan->format || plan->start || plan->exit || options->asks ||
           options->bots != NOT_GIVEN || options->rules.given;
}

/* Only flags count, since the environment is partly the visitor's. */
static int check_kiosk(const struct command_line *line, struct options *options,
                       const struct identity *usual)
{
    const struct identity *given = &options->identity;
    struct kiosk_plan *kiosk = &options->kiosk;
    if (!options->is_kiosk)
        return kiosk->idle_seconds || kiosk->authority
                   ? flags_mistake(line, "--idle and --authority go with --kiosk")
                   : FLAGS_GO_ON;
    if (wants_solo(options) || options->is_auto || given->name != usual->name ||
        given->token != usual->token)
        return flags_mistake(line, "--kiosk is for guests on a server, so it takes no MAZE, room "
                                   "rule, --ask, --bots, --auto, --name or --token");
    if (given->server == usual->server)
        return flags_mistake(line, "--kiosk needs --server");
    kiosk->identity = (struct identity){.server = given->server,
                                        .room = given->room == usual->room ? NULL : given->room,
                                        .code = given->code == usual->code ? NULL : given->code,
                                        .role = given->role};
    kiosk->idle_seconds = kiosk->idle_seconds ? kiosk->idle_seconds : IDLE_SECONDS;
    kiosk->auto_delay_ms = options->delay_ms;
    return FLAGS_GO_ON;
}

static bool looks_like_server(const char *word)
{
    const char *colon = strrchr(word, ':');
    return server_is_tls(word) || inet_pton(AF_INET, word, &(struct in_addr){0}) == 1 ||
           (colon && !strchr(word, '/') && word_to_int(colon + 1, 1, 65535, &(int){0}));
}

/* A game or a server is easily given without its flag, and would pass for a missing file. */
static int check_maze(const struct command_line *line, const char *maze)
{
    if (!maze || maze_spec_is(maze) || access(maze, F_OK) == 0)
        return FLAGS_GO_ON;
    if (mode_find(maze) != MODE_COUNT)
        return flags_mistake(line, "to play that game, write --mode %s", maze);
    if (looks_like_server(maze))
        return flags_mistake(line, "to join that server, write --server %s", maze);
    return FLAGS_GO_ON;
}

static int read_options(struct options *options, int argc, char **argv)
{
    const struct identity usual = identity_from_environment();
    struct identity *identity = &options->identity;
    *options = (struct options){.identity = usual,
                                .rules = rules_default(),
                                .plan = {.rules = &options->rules},
                                .bots = NOT_GIVEN,
                                .delay_ms = AUTO_DELAY_MS};
    const struct flag flags[] = {
        IDENTITY_FLAGS(identity),
        ROLE_FLAG(identity),
        {"auto", NULL, "let the computer play, as the key p does", .on = &options->is_auto},
        {"delay", "MS", "the computer's wait before each of your moves (60)",
         .number = &options->delay_ms, .high = 60000},
        {"bots", "N", "bots to play against, or beside in a quest", .number = &options->bots,
         .high = SOLO_MOST_BOTS},
        {"ask", NULL, "ask for the maze's file name", .on = &options->asks},
        {"format", "FORMAT", "read MAZE as this format (detected)", .text = &options->plan.format},
        {"start", "X,Y", "start on this tile, from 0,0 at the top left",
         .text = &options->plan.start},
        {"exit", "X,Y", "make this tile the only exit", .text = &options->plan.exit},
        {"kiosk", NULL, "serve one visitor who has come by ssh", .on = &options->is_kiosk},
        {"idle", "SECONDS", "end a visit after this long without a key (300)",
         .number = &options->kiosk.idle_seconds, .low = 1, .high = 86400},
        {"authority", "FILE", "the certificates to trust for a tls:// server",
         .text = &options->kiosk.authority},
        {0},
    };
    struct command_line line = {.name = "maze play",
                                .synopsis = "[MAZE] [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .groups = groups,
                                .table = rule_flags(&options->rules),
                                .max_operands = 1};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    options->plan.maze = line.operands[0];

    struct rules settled = options->rules;
    struct error error;
    if (!identity_has_valid_role(identity))
        return flags_mistake(&line, BAD_ROLE);
    status = check_kiosk(&line, options, &usual);
    if (status != FLAGS_GO_ON || options->is_kiosk)
        return status;
    status = check_maze(&line, options->plan.maze);
    if (status != FLAGS_GO_ON)
        return status;
    if (options->plan.maze && options->asks)
        return flags_mistake(&line, "give either a MAZE or --ask, not both");
    if (wants_solo(options) && (identity->server != usual.server || identity->room != usual.room ||
                                identity->code != usual.code || identity->token != usual.token))
        return flags_mistake(&line, "a MAZE, --ask, --bots and the room rules make a private game, "
                                    "which takes no --server, --room, --code or --token");
    if (!rules_settle(&settled, &error) ||
        (identity->name && !name_parse(identity->name, &(struct name){0}, &error)))
        return flags_mistake(&line, "%s", error.message);
    return FLAGS_GO_ON;
}

static bool join_solo(struct play_app *player, const struct options *options, int bots)
{
    struct error error;
    int status =
        (options->asks ? solo_ask_and_start : solo_start)(&player->solo, options->plan, bots);
    if (status != 0)
        app_end(&player->online.app, status, NULL);
    else if (!play_app_join(player, options->delay_ms, options->is_auto, &error))
        app_end(&player->online.app, EXIT_FAILURE, error.message);
    return !player->online.app.has_ended;
}

static bool join_server(struct play_app *player, struct options *options)
{
    struct app *app = &player->online.app;
    const struct identity *identity = &options->identity;
    struct error error;
    if (play_app_join(player, options->delay_ms, options->is_auto, &error))
        return true;
    if (errno != ECONNREFUSED || identity->server || identity->room || identity->token) {
        app_end(app, EXIT_FAILURE, error.message);
        return false;
    }
    chat_log_note(&app->scene.chat_log, INK_TEXT,
                  "No server at " DEFAULT_SERVER ", so this is a private game with two bots.");
    chat_log_note(&app->scene.chat_log, INK_TEXT,
                  "Press m for another game, embers: you know how far they are, but not where.");
    options->plan.maze = NEWCOMERS_MAZE;
    rules_set_text(&options->rules, rule_find("fog"), NEWCOMERS_FOG, &error);
    return join_solo(player, options, BOTS_FOR_A_NEWCOMER);
}

/* On embers' own maze and rules, since those of the game before were chosen for that one. */
static int play_embers(struct options *options)
{
    options->rules = rules_default();
    rules_set_text(&options->rules, rule_find("mode"), mode_name(MODE_EMBERS), &(struct error){0});
    options->plan = (struct private_plan){.rules = &options->rules};
    options->asks = options->is_auto = false;

    struct play_app player;
    play_app_init(&player, &options->identity);
    if (join_solo(&player, options,
                  options->bots == NOT_GIVEN ? BOTS_FOR_A_NEWCOMER : options->bots))
        app_run(&player.online.app);
    return play_app_release(&player);
}

int play_main(int argc, char **argv)
{
    struct options options;
    int status = read_options(&options, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    if (options.is_kiosk)
        return kiosk_run(&options.kiosk);

    struct play_app player;
    play_app_init(&player, wants_solo(&options)
                               ? &options.identity
                               : keyring_recall(&options.identity, &(struct recalled){0}));
    if (wants_solo(&options) ? join_solo(&player, &options, int_max(options.bots, 0))
                             : join_server(&player, &options))
        app_run(&player.online.app);
    status = play_app_release(&player);
    return player.wants_embers ? play_embers(&options) : status;
}
