#include "client/grade/outputs.h"

#include "base/memory.h"
#include "client/runner/shell.h"
#include "engine/maze/write.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_TILES_MOST = 128 * 128
};

static void add_flag(struct buffer *out, const char *flag, const char *value)
{
    if (!value)
        return;
    buffer_printf(out, " --%s ", flag);
    shell_quote(out, value);
}

/* A student does not have the teacher's file, so the lines bring it along. */
static void add_maze_file(const struct maze *maze, const char *name, struct buffer *out)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = must(open_memstream(&text, &length));
    bool is_written = maze->width * maze->height <= QUOTED_TILES_MOST &&
                      maze_write(maze, NULL, "grid", file, &(struct maze_error){0});
    fclose(file);
    if (is_written)
        buffer_printf(out, "cat > %s <<'END'\n%sEND\n", name, text);
    else
        buffer_printf(out, "# Ask your teacher for the maze, and save it as %s.\n", name);
    free(text);
}

/* A round's seed makes that one maze, and tells nothing of the others. */
static void name_maze(const struct maze_series *series, int index, struct buffer *name,
                      struct buffer *out)
{
    const char *given = contest_options_maze(series->options);
    if (series->source.count == 0) {
        char seed[SEED_TEXT_SIZE];
        seed_to_text(series->mazes[index].seed, seed);
        buffer_printf(name, "%s%sseed=%s", given,
                      strchr(":,", given[strlen(given) - 1]) ? ""
                      : strchr(given, ':')                   ? ","
                                                             : ":",
                      seed);
    } else if (!maze_is_path(given)) {
        buffer_add_text(name, given);
    } else {
        struct maze *maze = maze_series_maze(series, index);
        buffer_printf(name, "maze-%d.txt", index + 1);
        add_maze_file(maze, buffer_text(name), out);
        maze_free(maze);
    }
}

void repeat_command(const struct maze_series *series, int maze, const struct recipe *recipe,
                    struct buffer *out)
{
    struct buffer name = {0};
    struct buffer bot = {0};
    name_maze(series, maze, &name, out);
    buffer_add_text(&bot, recipe->speaks_mms ? "me=mms:" : "me=");
    if (strpbrk(recipe->run, "|&;<>(){}`\n") || strchr(recipe->run, '=') ||
        strncmp(recipe->run, "exec ", strlen("exec ")) == 0) {
        buffer_add_text(&bot, "sh -c ");
        shell_quote(&bot, recipe->run);
    } else {
        buffer_add_text(&bot, recipe->run);
    }
    buffer_add_text(out, "maze arena");
    add_flag(out, "bot", buffer_text(&bot));
    add_flag(out, "maze", buffer_text(&name));
    /* The embers follow from the round's seed too. */
    char seed[SEED_TEXT_SIZE];
    seed_to_text(series->mazes[maze].seed, seed);
    add_flag(out, "mode", series->options->mode);
    add_flag(out, "round-seed", series->options->rules.mode == MODE_EMBERS ? seed : NULL);
    add_flag(out, "turns", series->options->turns);
    add_flag(out, "fog", series->options->fog);
    add_flag(out, "max-steps", series->options->max_steps);
    add_flag(out, "round-seconds", series->options->round_seconds);
    contest_options_add_limits(series->options, out);
    buffer_add_text(out, " --mazes 1 --replays replays\n");
    buffer_clear(&name);
    buffer_clear(&bot);
}
