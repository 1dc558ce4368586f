#include "server/maze/formats/format.h"

#include <string.h>

const struct format *format_find(const struct format *const formats[], size_t count,
                                 const char *name, struct maze_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, formats[i]->name) == 0)
            return formats[i];
    maze_error(error, 0, 0, "no such format; choose from:");
    for (size_t i = 0; i < count; i++)
        maze_error_append(error, "%s %s", i ? "," : "", formats[i]->name);
    return NULL;
}
