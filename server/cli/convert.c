#include "server/cli/convert.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/flags.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "engine/maze/argument.h"
#include "engine/maze/write.h"

static const char about[] =
    "Prints a maze in another format, or as a picture.\n"
    "MAZE is a file, - for standard input, a bundled maze's name or a gen: spec.\n"
    "If it would not read back as the same maze, prints only the reason, and exits\n"
    "with 1.\n";

static const char examples[] = "  mazed convert classic --to grid\n"
                               "  mazed convert gen:wilson:33x33,treasures=0 --to micromouse\n"
                               "  mazed convert manor --to svg --solve\n";

struct wishes {
    struct maze_options options;
    const char *target;
    bool solve;
};

static bool print_maze(const struct maze *maze, const struct wishes *wishes,
                       struct maze_error *error)
{
    if (!wishes->solve)
        return maze_write(maze, NULL, wishes->target, stdout, error);
    struct route route;
    if (!maze_par_route(maze, &route))
        out_of_memory();
    bool ok = maze_write(maze, &route, wishes->target, stdout, error);
    route_release(&route);
    return ok;
}

static bool convert(const char *argument, const struct wishes *wishes, struct maze_error *error)
{
    struct maze_source source;
    if (!maze_argument_open(argument, &wishes->options, &source, error))
        return false;
    struct maze *made = source.count ? NULL : must(maze_generate(&source.spec, secret_seed()));
    bool ok = print_maze(made ? made : source.mazes[0], wishes, error);
    maze_free(made);
    maze_source_free(&source);
    return ok;
}

int convert_main(int argc, char **argv)
{
    struct wishes wishes = {0};
    const struct flag flags[] = {
        {"to", "FORMAT", "grid, treasure, items, micromouse, png or svg", .text = &wishes.target},
        {"solve", NULL, "draw the shortest route: a line, or dots that read back as floor",
         .on = &wishes.solve},
        MAZE_OPTION_FLAGS(wishes.options),
        {0},
    };
    struct command_line line = {
        .name = "mazed convert",
        .synopsis = "MAZE --to FORMAT [FLAGS]",
        .about = about,
        .examples = examples,
        .flags = flags,
        .min_operands = 1,
        .max_operands = 1,
    };
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct maze_error error;
    if (!wishes.target)
        return flags_mistake(&line, "say what to write, as with --to grid or --to svg");
    if (!maze_write_check(wishes.target, &error))
        return flags_mistake(&line, "--to: %s", error.message);
    if (strcmp(wishes.target, "png") == 0 && isatty(STDOUT_FILENO))
        return flags_mistake(&line, "a PNG is not for a terminal: add > FILE.png");
    if (!maze_options_check(&wishes.options, &error))
        return flags_mistake(&line, "%s", error.message);
    if (convert(line.operands[0], &wishes, &error))
        return EXIT_SUCCESS;
    maze_error_print(stderr, line.operands[0], &error);
    return EXIT_FAILURE;
}
