/* maze admin: the table of subcommands. */
#include "client/admin/command.h"

#include "base/folders.h"
#include "base/words.h"
#include "client/admin/subcommands.h"

#include <stdlib.h>
#include <string.h>

#define ABOUT_MAZE                                                               \
    "MAZE is a file on this machine, a folder of files to play in turn, - for\n" \
    "standard input, a bundled maze's name, or a spec such as gen:prim:41x21.\n"

/* clang-format off */
static const struct subcommand subcommands[] = {
    {"status", "", "the server and its rooms", run_status, WHOLE_SERVER, 0, 0,
     "Shows how the server is doing, and every room, private ones included.\n",
     "  maze admin status\n"
     "  maze admin status --server maze.example.org --json\n"},
    {"players", "", "who is in a room, and each one's last error", run_players, ONE_ROOM, 0, 0,
     "Lists a room's players, best first, each with its address and the last error it\n"
     "was sent.\n",
     "  maze admin players --room finals\n"},
    {"pause", "", "stop a room's moves and clocks for now", run_pause, ONE_ROOM, 0, 0,
     "Pauses a room. Moves wait and time limits stand still, until step or resume.\n",
     "  maze admin pause\n"},
    {"step", "", "play one turn of a paused room", run_step, ONE_ROOM, 0, 0,
     "Plays one turn of a paused room. On the free clock that is each player's waiting\n"
     "move.\n",
     "  maze admin pause && maze admin step\n"},
    {"resume", "", "let a paused room go on", run_resume, ONE_ROOM, 0, 0,
     "Lets a paused room go on.\n",
     "  maze admin resume\n"},
    {"restart", "", "end the round and start the next", run_restart, ONE_ROOM, 0, 0,
     "Ends the round with the standings as they are, and starts the next without a\n"
     "pause.\n",
     "  maze admin restart\n"},
    {"load", "MAZE", "restart a room on another maze", run_load, ONE_ROOM, 1, 1,
     "Ends the round, and plays MAZE from then on. A refused maze changes nothing.\n"
     ABOUT_MAZE,
     "  maze admin load caves\n"
     "  maze admin load final.txt --start 1,1 --room finals\n"
     "  mazed gen gen:wilson:61x31 | maze admin load -\n"},
    {"kick", "NAME", "put a player out", run_kick, ANY_ROOM, 1, 1,
     "Takes a player's seat and closes its connection. It may join again.\n",
     "  maze admin kick bob\n"},
    {"ban", "NAME|ADDRESS", "put somebody out, and keep them out", run_ban, WHOLE_SERVER, 1, 1,
     "Bans a name, an address or a range of addresses, until unban. Whoever is there\n"
     "is put out. A guest can pick another name, so ban its address, which maze admin\n"
     "players shows.\n",
     "  maze admin ban bob --reason \"Spam in the chat\"\n"
     "  maze admin ban 192.0.2.0/24\n"},
    {"unban", "NAME|ADDRESS", "lift a ban", run_unban, WHOLE_SERVER, 1, 1,
     "Lifts a ban, which is given as maze admin bans lists it.\n",
     "  maze admin unban bob\n"},
    {"bans", "", "list the bans", run_bans, WHOLE_SERVER, 0, 0,
     "Lists the names and addresses that are banned, the oldest first.\n",
     "  maze admin bans\n"},
    {"mute", "NAME", "stop a player's chat", run_mute, ANY_ROOM, 1, 1,
     "Refuses a player's chat in the rooms where it sits, even if it leaves and comes\n"
     "back.\n",
     "  maze admin mute bob\n"},
    {"unmute", "NAME", "let a player talk again", run_unmute, ANY_ROOM, 1, 1,
     "Lets a muted player talk again.\n",
     "  maze admin unmute bob\n"},
    {"announce", "TEXT", "show a message to players and watchers", run_announce, ANY_ROOM, 1, ANY_NUMBER,
     "Shows up to 200 characters to players and watchers.\n",
     "  maze admin announce \"Five minutes to go\"\n"},
    {"open", "ROOM [MAZE]", "open a room, with any rules", run_open, WHOLE_SERVER, 1, 2,
     "Opens a room, which stays until it is closed or, without --keep, the server is\n"
     "stopped. Without MAZE, each round has a fresh one. Rules that are not given have\n"
     "their defaults.\n"
     ABOUT_MAZE,
     "  maze admin open practice --keep\n"
     "  maze admin open league mazes/ --keep\n"
     "  maze admin open finals final.txt --clock lockstep --guests false --code sesame\n"},
    {"close", "ROOM", "close a room", run_close, WHOLE_SERVER, 1, 1,
     "Closes a room and says goodbye to all in it. A round that is running has no\n"
     "result.\n",
     "  maze admin close practice\n"},
    {"accounts", "", "list the accounts", run_accounts, WHOLE_SERVER, 0, 0,
     "Lists every account, the oldest first, and says which are on the roster or\n"
     "banned.\n",
     "  maze admin accounts\n"
     "  maze admin accounts --json\n"},
    {"delete-account", "NAME", "delete an account and its records", run_delete_account,
     WHOLE_SERVER, 1, 1,
     "Deletes an account for good, with its token, roster details, scores and contest\n"
     "rows. In rounds, matches, cups and replays that it shared with others, a\n"
     "stand-in takes its place. Backups and the log are not changed.\n",
     "  maze admin delete-account bob --yes\n"},
    {"token", "NAME", "give an account a new token", run_token, WHOLE_SERVER, 1, 1,
     "Prints a new token for an account. The old one stops working, and whoever is\n"
     "playing under that name is put out. The owner keeps it with: maze register NAME\n"
     "--token TOKEN\n",
     "  maze admin token ada\n"
     "  maze admin token bob --create\n"},
    {"roster", "FILE", "make accounts from a class list", run_roster, WHOLE_SERVER, 1, 1,
     "Makes an account for each student in a CSV file, or none if a row is at fault,\n"
     "and saves their tokens with mode 0600. Importing again changes no token.\n",
     "  maze admin roster class.csv --dry-run\n"
     "  maze admin roster class.csv --column \"Student ID\" --out tokens.csv\n"},
    {"registration", "open|closed", "whether players may claim names", run_registration,
     WHOLE_SERVER, 1, 1,
     "Sets whether players may register names.\n"
     "A server with a data folder remembers it.\n",
     "  maze admin registration closed\n"},
    {"contest", "ACTION [FILE]", "rank the accounts on many hidden mazes", run_contest, ONE_ROOM,
     1, 2,
     "Plays all accounts in a room on the same hidden mazes. ACTION is:\n"
     "  start          begin one, and on a terminal follow it to its end\n"
     "  status         who is there, who is missing, progress, and at last the table\n"
     "  stop           end it early; the mazes that have been played count\n"
     "  export [FILE]  write the table as CSV, to FILE or to standard output\n"
     "  publish        let everyone see the table\n"
     "  unpublish      take that back\n",
     "  maze admin contest status\n"
     "  maze admin contest start --mazes 50 --maze gen:prim:41x21\n"
     "  maze admin contest export grades.csv --report report.html\n"},
    {"ladder", "ACTION [FILE]", "export the ratings, or end a season", run_ladder, ONE_LADDER, 1, 2,
     "Looks after a ladder. maze ratings shows its table. ACTION is:\n"
     "  export [FILE]  write the ratings as CSV, to FILE or to standard output\n"
     "  end-season     start everybody afresh; the old season stays readable\n",
     "  maze admin ladder export ratings.csv\n"
     "  maze admin ladder end-season --room sprint\n"},
    {"cup", "ACTION [NAME...]", "run a knock-out tournament", run_cup, SEEDING_ROOM, 1, ANY_NUMBER,
     "Runs a knock-out, one match at a time. ACTION is:\n"
     "  start [NAME...]  begin one, seeded by the NAMEs (best first), --list,\n"
     "                   --contest or --ladder; by default, by the room named ladder\n"
     "  status           the bracket, and the match in hand\n"
     "  next             call the next match now\n"
     "  stop             end it without a winner\n",
     "  maze admin cup start --top 16 --by-hand\n"
     "  maze admin cup start --list grades.csv --room ladder\n"
     "  maze admin cup status --wait\n"},
    {"nodes", "", "list the nodes of a server that has several", run_nodes, WHOLE_SERVER, 0, 0,
     "Lists the nodes that share the server's database, each with its rooms and\n"
     "players.\n",
     "  maze admin nodes\n"},
    {"drain", "NODE", "hand a node's rooms to the others", run_drain, WHOLE_SERVER, 1, 1,
     "Hands over a node's rooms with no move lost, and returns when they are open\n"
     "elsewhere.\n"
     "NODE is its address, as maze admin nodes lists it. It takes no rooms until it is\n"
     "restarted.\n",
     "  maze admin drain 10.0.0.2:4100\n"},
    {"backup", "FILE", "save a copy of the database", run_backup, WHOLE_SERVER, 1, 1,
     "Saves a copy of the database, with mode 0600, while play goes on. Replays are\n"
     "not in it. To restore it, put it into an empty data folder as mazed.db.\n",
     "  maze admin backup friday.db\n"},
    {"export", "[FILE]", "write all results as CSV", run_export, ANY_ROOM, 0, 1,
     "Writes a row of CSV for each player in each round, to FILE or to standard\n"
     "output.\n",
     "  maze admin export results.csv\n"
     "  maze admin export --room finals > finals.csv\n"},
    {0},
};
/* clang-format on */

static const struct help_group groups[] = {
    {"Commands to see what is going on", .names = "status players"},
    {"Commands to run rooms", .names = "open close load restart pause step resume announce"},
    {"Commands to keep order", .names = "kick mute unmute ban unban bans"},
    {"Commands to teach a class, or hold a competition",
     .names = "roster contest cup ladder export"},
    {"Commands to look after accounts", .names = "accounts token registration delete-account"},
    {"Commands to host", .names = "backup nodes drain"},
    {0},
};

/* What a host is likely to try, and a guess by spelling would lead astray. */
static const struct {
    const char *word, *instead;
} absent[] = {
    {"rooms", "maze admin status lists the rooms"},
    {"reload", "to have the config file read again, send mazed SIGHUP"},
    {"stop", "to stop mazed, press Ctrl-C in its terminal, or send it SIGTERM"},
};

static void print_help(FILE *out)
{
    struct help_list list = {.column = 28};
    for (const struct subcommand *each = subcommands; each->name; each++)
        help_list_add(&list, each->name, each->operands, each->summary);
    struct buffer help = {0};
    buffer_add_text(
        &help, "Usage: maze admin COMMAND [FLAGS]\n\n"
               "Manages a server while it runs. Each command has its own --help.\n\n"
               "The admin's token is found by itself for a server on this machine with its\n"
               "default folder. Otherwise give --token, " ADMIN_TOKEN_VARIABLE ", or the server's\n"
               "folder as --data.\n"
               "\nExamples:\n"
               "  maze admin status\n"
               "  maze admin load caves --room main\n"
               "  maze admin players --server :5000 --data /srv/mazed\n");
    help_list_show_all(&list, groups, &help);
    help_list_finish(&list, "Commands for the rest", &help);
    help_print(&help, out);
}

static bool is_word(const char *word, const char *one, const char *other)
{
    return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

/* Flags may come first, as they do from an alias. Returns argc if no word is left after them. */
static int place_of_subcommand(int argc, char **argv)
{
    int place = 1;
    while (place < argc && strncmp(argv[place], "--", 2) == 0 &&
           !is_word(argv[place], "--help", "--version"))
        place += strchr(argv[place], '=') || strcmp(argv[place], "--json") == 0 ? 1 : 2;
    return int_min(place, argc);
}

int admin_main(int argc, char **argv)
{
    int place = place_of_subcommand(argc, argv);
    if (place == argc) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    struct guess guess = {.typed = argv[place]};
    if (is_word(guess.typed, "--help", "-h") || strcmp(guess.typed, "help") == 0) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(guess.typed, "--version") == 0) {
        puts("maze " MAZED_VERSION);
        return EXIT_SUCCESS;
    }
    /* The flags before it move up into its place. */
    memmove(argv + 1, argv, (size_t)place * sizeof *argv);
    for (const struct subcommand *each = subcommands; each->name; each++) {
        if (strcmp(guess.typed, each->name) == 0)
            return call_run(each, argc - 1, argv + 1);
        guess_offer(&guess, each->name);
    }
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        if (strcmp(guess.typed, absent[i].word) == 0)
            return flags_mistake(&(struct command_line){.name = "maze admin"},
                                 "there is no command %s; %s", guess.typed, absent[i].instead);
    return flags_no_such("maze admin", "command", &guess, NULL);
}
