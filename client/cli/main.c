#include "base/flags.h"
#include "base/words.h"
#include "client/admin/command.h"
#include "client/arena/command.h"
#include "client/bots/command.h"
#include "client/cli/new.h"
#include "client/cup/command.h"
#include "client/grade/command.h"
#include "client/runner/run.h"
#include "client/tui/commands.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int run_with_screen(int argc, char **argv)
{
    return run_main(argc, argv, run_watch);
}

static int arena_with_cup(int argc, char **argv)
{
    return arena_main(argc, argv, cup_main);
}

static const struct subcommand {
    const char *name, *help;
    int (*run)(int argc, char **argv); /* argv[0] is its name */
} subcommands[] = {
    {"play", "play in the terminal, on a server or alone", play_main},
    {"watch", "look on, with the whole board and the standings", watch_main},
    {"replay", "go through a round that has ended, from a file or a server", replay_main},
    {"bot", "let a built-in bot play, or many", bot_main},
    {"new", "write a starter bot in Python, JavaScript, C, Java, Go, Rust or C#", new_main},
    {"run", "let your program play, over its standard input and output", run_with_screen},
    {"arena", "score bots offline, on many mazes", arena_with_cup},
    {"grade", "turn a class's submissions into grades and feedback", grade_main},
    {"ratings", "show a server's ratings, or one player's record", ratings_main},
    {"register", "claim a name on a server, and keep its token", register_main},
    {"admin", "manage a running server: rooms, players, contests and backups", admin_main},
    {0},
};

static const struct help_group groups[] = {
    {"Commands to play", .names = "play watch replay register ratings"},
    {"Commands to write a bot", .names = "new run arena bot"},
    {"Commands to teach and to host", .names = "grade admin"},
    {0},
};

static void print_help(FILE *out)
{
    struct help_list list = {.column = 12};
    for (const struct subcommand *each = subcommands; each->name; each++)
        help_list_add(&list, each->name, NULL, each->help);
    struct buffer help = {0};
    buffer_add_text(&help,
                    "Usage: maze COMMAND [FLAGS]\n\n"
                    "The client for the maze server mazed. Each command has its own --help.\n");
    help_list_show_all(&list, groups, &help);
    help_list_finish(&list, "Commands for the rest", &help);
    buffer_add_text(&help, "\nExamples:\n"
                           "  maze play\n"
                           "  maze new python && maze run --maze lesson -- python3 bot.py\n");
    help_print(&help, out);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("maze " MAZED_VERSION);
        return EXIT_SUCCESS;
    }
    struct guess guess = {.typed = argv[1]};
    for (const struct subcommand *each = subcommands; each->name; each++) {
        if (strcmp(argv[1], each->name) == 0)
            return each->run(argc - 1, argv + 1);
        guess_offer(&guess, each->name);
    }
    static const char *const of_server[] = {"mazed check",  "mazed convert", "mazed gen",
                                            "mazed riddle", "mazed verify",  "mazed wands"};
    for (size_t i = 0; i < COUNT_OF(of_server); i++)
        if (strcmp(argv[1], of_server[i] + strlen("mazed ")) == 0)
            guess.best = of_server[i];
    return flags_no_such("maze", "command", &guess, NULL);
}
