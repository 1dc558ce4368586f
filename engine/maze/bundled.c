#include "engine/maze/bundled.h"

#include <assert.h>
#include <string.h>

#include "engine/maze/bundled_files.h"

static const struct bundled_maze mazes[] = {
    {"lesson", "lesson.txt"},   /* a first walk, with three treasures */
    {"classic", "classic.dat"}, /* an arcade board, strewn with items */
    {"gallery", "gallery.txt"}, /* one long hall, and alcoves to gamble on */
    {"snail", "snail.txt"},     /* a spiral to a hoard, with short cuts for the watchful */
    {"pillars", "pillars.txt"}, /* an open hall, in which the walls lead nowhere */
    {"manor", "manor.txt"},     /* rooms, wings and back passages */
    {"caves", "caves.txt"},     /* chambers and crawlways, with no straight wall */
    {"moats", "moats.txt"},     /* ring within ring: a hand on the wall goes round for ever */
    {"citadel", "citadel.txt"}, /* four mazes round a keep that has one door */
};

const struct bundled_maze *bundled_maze_at(size_t index)
{
    return index < COUNT_OF(mazes) ? &mazes[index] : NULL;
}

const struct bundled_maze *bundled_maze_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(mazes); i++)
        if (strcmp(name, mazes[i].name) == 0)
            return &mazes[i];
    return NULL;
}

struct maze *bundled_maze_read(const struct bundled_maze *bundled, struct maze_options options,
                               struct maze_error *error)
{
    size_t length = 0;
    const char *bytes = bundled_files_find(bundled->file, &length);
    assert(bytes);
    options.format = NULL;
    return maze_read(bytes, length, &options, error);
}

struct maze *bundled_maze_load(const struct bundled_maze *bundled, struct maze_error *error)
{
    return bundled_maze_read(bundled, (struct maze_options){0}, error);
}
