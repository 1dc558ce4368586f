#include "server/maze/bundled.h"

#include <assert.h>
#include <embedded/maze_files.h>
#include <string.h>

#include "server/maze/read.h"

static const struct bundled_maze mazes[] = {
    {"lesson", "a first walk: one corridor, a fork and three treasures", "lesson.txt"},
    {"classic", "an arcade board with an item on every tile", "classic.dat"},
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

struct maze *bundled_maze_load(const struct bundled_maze *bundled, struct maze_error *error)
{
    const struct embedded_file *file = maze_files_find(bundled->file);
    assert(file);
    return maze_read(file->bytes, file->length, &(struct maze_options){0}, error);
}
