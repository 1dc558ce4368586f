#include "server/cli/gen.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/flags.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/secrets.h"
#include "engine/maze/names.h"
#include "engine/maze/write.h"

static const char about[] =
    "Prints a generated maze for mazed: # wall, S start, T treasure, E exit.\n"
    "SPEC is GENERATOR:WIDTHxHEIGHT,OPTION,... with or without gen: before it, and\n"
    "any part may be left out. The size is in tiles, from 5 to 4096 a side (31x19).\n"
    "\n"
    "Generators: backtracker (the default), prim, kruskal, wilson, division, dungeon\n"
    "\n"
    "Options of a spec:\n"
    "  treasures=N   0 places an exit instead (one per 25 open tiles)\n"
    "  loops=P       the share of dead ends to open, as 0.2 or 20% (0)\n"
    "  goal=centre   exits on the centre cells and no treasures, as for a micromouse\n"
    "  seed=S        text without a comma; the same seed gives the same maze (random)\n";

static const char examples[] = "  mazed gen dungeon:61x25\n"
                               "  mazed gen wilson:41x21,treasures=0,loops=20%,seed=monday\n";

static bool parse(const char *text, struct maze_spec *spec, struct maze_error *error)
{
    if (maze_spec_is(text))
        return maze_names_parse_spec(text, spec, error);
    size_t size = sizeof "gen:" + strlen(text);
    char *prefixed = allocate(size);
    snprintf(prefixed, size, "gen:%s", text);
    bool ok = maze_names_parse_spec(prefixed, spec, error);
    free(prefixed);
    return ok;
}

/* Only to a person: in a log, the seed would give away the maze. */
static void tell_seed(struct seed seed)
{
    if (!isatty(STDERR_FILENO))
        return;
    char text[SEED_TEXT_SIZE];
    seed_to_text(seed, text);
    fprintf(stderr, "For the same maze again, add ,seed=%s\n", text);
}

static bool print_maze(const struct maze_spec *spec, struct maze_error *error)
{
    struct seed seed = spec->seeded ? spec->seed : secret_seed();
    struct maze *maze = must(maze_generate(spec, seed));
    bool ok = maze_write(maze, NULL, "grid", stdout, error);
    maze_free(maze);
    if (ok && !spec->seeded)
        tell_seed(seed);
    return ok;
}

int gen_main(int argc, char **argv)
{
    struct command_line line = {
        .name = "mazed gen",
        .synopsis = "SPEC",
        .about = about,
        .examples = examples,
        .min_operands = 1,
        .max_operands = 1,
    };
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct maze_spec spec;
    struct maze_error error;
    if (parse(line.operands[0], &spec, &error) && print_maze(&spec, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s: %s\n", line.name, error.message);
    return EXIT_FAILURE;
}
