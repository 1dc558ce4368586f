#include "client/cup/command.h"

#include "base/folders.h"
#include "base/memory.h"
#include "client/arena/stop_signals.h"
#include "client/cup/cup.h"
#include "client/lib/tcp.h"
#include "client/runner/shell.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool open_sandbox(struct cup *cup)
{
    struct arena *arena = cup->arena;
    struct error error;
    bool confines_class = arena->cup.submissions && !arena->cup.is_unconfined;
    cup->workshop.sandbox = confines_class ? &arena->sandbox : NULL;
    if ((!confines_class && !arena->is_sandboxed) ||
        contest_options_open_sandbox(&arena->options, &arena->sandbox, &error))
        return true;
    arena_complain(&error);
    if (confines_class && error.code == ERROR_UNAVAILABLE)
        fputs(NO_SANDBOX_ADVICE, stderr);
    return false;
}

/* Only what exists can be hidden, so this comes after the folders are made. */
static void hide_files(struct arena *arena)
{
    sandbox_hide(&arena->sandbox, arena->cup.submissions);
    sandbox_hide(&arena->sandbox, arena->cup.roster);
    sandbox_hide(&arena->sandbox, arena->replays);
}

static bool make_scratch(struct cup *cup, struct error *error)
{
    if (!cup->arena->cup.is_unconfined)
        return true;
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    char *path = path_join(parent, "maze-cup-XXXXXX");
    cup->workshop.scratch = cup->scratch = mkdtemp(path) ? realpath(path, NULL) : NULL;
    int cause = errno;
    free(path);
    return cup->scratch ||
           fail(error, ERROR_UNAVAILABLE, "cannot make a folder to build in, in %s: %s", parent,
                strerror(cause));
}

static bool draw(struct cup *cup, struct error *error)
{
    json_t *names = json_array();
    for (int i = 0; i < cup->player_count; i++)
        json_array_append_new(names, json_string(cup->players[i].entry->name.text));
    bool is_drawn = bracket_draw(&cup->bracket, names, error);
    json_decref(names);
    return is_drawn;
}

static int play(struct cup *cup)
{
    struct error error;
    raise_descriptor_limit();
    int stop_signals = stop_signals_catch();
    enum tasks_end end = cup_seed(cup, stop_signals, &error);
    if (end == TASKS_DONE)
        end = draw(cup, &error) ? cup_play(cup, stop_signals, &error) : TASKS_FAILED;
    if (end == TASKS_FAILED)
        arena_complain(&error);
    if (end == TASKS_STOPPED)
        fputs(cup->played > 0
                  ? "maze arena: Interrupted. The bracket has the matches that were decided.\n"
                  : "maze arena: Interrupted before any match was decided.\n",
              stderr);
    return cup->played > 0 && cup_publish(cup) && end == TASKS_DONE ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(struct cup *cup)
{
    struct arena *arena = cup->arena;
    struct error error;
    if (!cup_choose_outputs(cup, &error) ||
        (!arena->is_sandboxed && !lineup_find_programs(&arena->lineup, &error)) ||
        (arena->cup.submissions && !cup_read_class(cup, &error)))
        return arena_complain(&error);
    if (!maze_series_open(&arena->series, &arena->options) || !open_sandbox(cup))
        return EXIT_FAILURE;
    if (!cup_check_outputs(cup, &error) || !make_scratch(cup, &error))
        return arena_complain(&error);
    hide_files(arena);
    return play(cup);
}

static void release(struct cup *cup)
{
    for (size_t i = 0; cup->pieces && i < cup->trials.count; i++)
        if (cup->pieces[i].submission)
            close(cup->pieces[i].products);
    if (cup->scratch)
        shell_remove_tree(cup->scratch);
    free(cup->scratch);
    free(cup->pieces);
    free(cup->players);
    free(cup->own_page);
    free(cup->own_replays);
    json_decref(cup->left_out);
    bracket_release(&cup->bracket);
    trials_release(&cup->trials);
    students_release(&cup->students);
    submissions_release(&cup->submissions);
}

int cup_main(struct arena *arena)
{
    struct cup cup = {.arena = arena,
                      .workshop = {.command = "maze arena", .series = &arena->series},
                      .left_out = must(json_array())};
    int status = run(&cup);
    release(&cup);
    return status;
}
