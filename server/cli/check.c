#include "server/cli/check.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/flags.h"
#include "base/memory.h"
#include "base/words.h"
#include "engine/maze/folder.h"
#include "engine/maze/par.h"
#include "engine/maze/paths.h"

struct measures {
    int nearest;
    struct par par;
};

/* A way to report, for people or for programs: a line for each maze. */
struct reporter {
    void (*accepted)(const char *argument, const struct maze *maze,
                     const struct measures *measures);
    void (*refused)(const char *argument, const struct maze_error *error);
};

static void text_accepted(const char *argument, const struct maze *maze,
                          const struct measures *measures)
{
    char *label = maze_argument_label(argument);
    printf("%s: ok, %s, %dx%d, start %d,%d (%s), ", label, maze->format, maze->width, maze->height,
           maze->start.x, maze->start.y, maze->start_origin);
    if (maze->treasures)
        printf("%d treasure%s, ", maze->treasures, plural(maze->treasures));
    if (maze->exits)
        printf("%d exit%s, ", maze->exits, plural(maze->exits));
    printf("nearest in %d step%s, par %s%" PRId64 "\n", measures->nearest,
           plural(measures->nearest), measures->par.is_exact ? "" : "at most ",
           measures->par.steps);
    free(label);
}

static void text_refused(const char *argument, const struct maze_error *error)
{
    maze_error_print(stdout, argument, error);
}

/* The name exactly as given, unless it is not UTF-8, which JSON cannot hold. */
static json_t *file_name(const char *argument)
{
    json_t *name = json_string(argument);
    if (name)
        return name;
    char *label = maze_argument_label(argument);
    name = json_string(label);
    free(label);
    return name;
}

/* Takes over the reference to object. */
static void print_json(json_t *object)
{
    json_dumpf(must(object), stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(object);
}

static void json_accepted(const char *argument, const struct maze *maze,
                          const struct measures *measures)
{
    print_json(json_pack("{so sb ss si si s[ii] si si si sI sb}", "file", file_name(argument), "ok",
                         true, "format", maze->format, "width", maze->width, "height", maze->height,
                         "start", maze->start.x, maze->start.y, "treasures", maze->treasures,
                         "exits", maze->exits, "nearest", measures->nearest, "par",
                         (json_int_t)measures->par.steps, "par_exact", measures->par.is_exact));
}

static void json_refused(const char *argument, const struct maze_error *error)
{
    print_json(json_pack("{so sb si si ss}", "file", file_name(argument), "ok", false, "line",
                         error->line, "column", error->column, "error", error->message));
}

static const struct reporter as_text = {.accepted = text_accepted, .refused = text_refused};
static const struct reporter as_json = {.accepted = json_accepted, .refused = json_refused};

static void measure(const char *argument, const struct maze *maze, const struct reporter *reporter)
{
    struct measures measures = {.nearest = maze_nearest(maze)};
    /* Every maze that gets here has a goal within reach. */
    if (measures.nearest < 0 || !maze_par(maze, &measures.par))
        out_of_memory();
    reporter->accepted(argument, maze, &measures);
}

static bool check_maze(const char *argument, const struct maze_options *options,
                       const struct reporter *reporter)
{
    struct maze_source source;
    struct maze_error error;
    if (!maze_argument_open(argument, options, &source, &error)) {
        reporter->refused(argument, &error);
        return false;
    }
    for (size_t i = 0; i < source.count; i++)
        measure(argument, source.mazes[i], reporter);
    if (!source.count) {
        /* A fixed seed, so that one command line always prints the same. */
        struct maze *sample = must(maze_generate(&source.spec, (struct seed){0}));
        measure(argument, sample, reporter);
        maze_free(sample);
    }
    maze_source_free(&source);
    return true;
}

static bool check(const char *argument, const struct maze_options *options,
                  const struct reporter *reporter)
{
    if (!maze_argument_is_folder(argument))
        return check_maze(argument, options, reporter);
    struct maze_folder folder;
    struct maze_error error;
    bool all_ok = maze_folder_list(argument, &folder, &error);
    if (!all_ok)
        reporter->refused(argument, &error);
    for (size_t i = 0; i < folder.count; i++)
        all_ok &= check_maze(folder.paths[i], options, reporter);
    maze_folder_release(&folder);
    return all_ok;
}

int check_main(int argc, char **argv)
{
    bool json = false;
    struct maze_options options = {0};
    const struct flag flags[] = {
        {"json", NULL, "print a JSON object for each maze", .on = &json},
        MAZE_OPTION_FLAGS(options),
        {0},
    };
    struct command_line line = {
        .name = "mazed check",
        .synopsis = "[FLAGS] MAZE...",
        .about =
            "Prints a line for each maze: its size, start, goals and par (the fewest steps\n"
            "that finish it), or where it is wrong.\n"
            "MAZE is a file, - for standard input, a folder, a bundled maze's name or a spec.\n"
            "Exits with 1 if any maze is refused.\n",
        .examples = "  mazed check cellar.txt\n"
                    "  mazed check --json lesson gen:backtracker:41x21,treasures=5,seed=monday\n",
        .flags = flags,
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
    };
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct maze_error error;
    if (!maze_options_check(&options, &error))
        return flags_mistake(&line, "%s", error.message);

    bool all_ok = true;
    for (int i = 0; i < line.operand_count; i++)
        all_ok &= check(line.operands[i], &options, json ? &as_json : &as_text);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("mazed check: cannot write the report");
        return EXIT_FAILURE;
    }
    return all_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
