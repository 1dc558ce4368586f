#include "base/flags.h"
#include "engine/maze/bundled.h"
#include "engine/maze/names.h"
#include "server/cli/check.h"
#include "server/cli/convert.h"
#include "server/cli/gen.h"
#include "server/cli/migrate.h"
#include "server/cli/riddle.h"
#include "server/cli/serve.h"
#include "server/cli/verify.h"
#include "server/cli/wands.h"

#include <string.h>
#include <unistd.h>

static const struct subcommand {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"check", check_main},     {"convert", convert_main}, {"gen", gen_main},
    {"migrate", migrate_main}, {"riddle", riddle_main},   {"verify", verify_main},
    {"wands", wands_main},
};

static const char *const of_client[] = {"maze admin",  "maze arena", "maze bot",
                                        "maze new",    "maze play",  "maze register",
                                        "maze replay", "maze run",   "maze watch"};

/* An unknown word is taken for a maze, unless it is nearer to a command than to a bundled one. */
static bool guess_command(struct guess *guess)
{
    const char *word = guess->typed;
    if (word[0] == '-' || strpbrk(word, "./:") || access(word, F_OK) == 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(of_client); i++) {
        if (strcmp(word, of_client[i] + strlen("maze ")) == 0) {
            guess->best = of_client[i];
            return true;
        }
    }
    maze_names_of_bundled(NULL, guess);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        guess_offer(guess, subcommands[i].name);
    if (strcmp(word, "help") == 0)
        guess->best = "mazed --help";
    return guess->best && !bundled_maze_find(guess->best);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < COUNT_OF(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].run(argc - 1, argv + 1);
    struct guess guess = {.typed = argv[1]};
    if (argc > 1 && guess_command(&guess))
        return flags_no_such("mazed", "command", &guess, NULL);
    return serve_main(argc, argv);
}
