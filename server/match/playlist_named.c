/* Mazes that a client may ask for by name. */
#include "server/match/playlist.h"

#include "engine/maze/bundled.h"
#include "engine/maze/names.h"

static struct playlist *open_spec(const char *text, int most_side, struct error *error)
{
    struct maze_spec spec = maze_spec_default();
    struct maze_error cause;
    if (text && !maze_names_parse_spec(text, &spec, &cause))
        fail(error, ERROR_BAD_REQUEST, "The maze is a bad spec: %s.", cause.message);
    else if (spec.width > most_side || spec.height > most_side)
        fail(error, ERROR_BAD_REQUEST, "In a player's room, the maze is at most %dx%d.", most_side,
             most_side);
    else
        return playlist_of_spec(&spec);
    return NULL;
}

static struct playlist *open_bundled(const char *name, struct error *error)
{
    const struct bundled_maze *bundled = bundled_maze_find(name);
    if (bundled) {
        struct maze *maze = must(bundled_maze_load(bundled, &(struct maze_error){0}));
        return playlist_of_mazes(&maze, 1);
    }
    struct buffer names = {0};
    struct guess guess = {.typed = name};
    maze_names_of_bundled(&names, &guess);
    if (guess.best)
        fail(error, ERROR_BAD_REQUEST, "There is no such maze. Did you mean %s?", guess.best);
    else
        fail(error, ERROR_BAD_REQUEST,
             "The maze must be a spec such as gen:prim:31x21, or one of %s.", buffer_text(&names));
    buffer_clear(&names);
    return NULL;
}

struct playlist *playlist_named(const char *maze, int most_side, struct error *error)
{
    return !maze || maze_spec_is(maze) ? open_spec(maze, most_side, error)
                                       : open_bundled(maze, error);
}
