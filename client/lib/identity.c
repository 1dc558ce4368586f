#include "client/lib/identity.h"

#include <stdlib.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

struct identity identity_from_environment(void)
{
    return (struct identity){variable("MAZE_SERVER"), variable("MAZE_NAME"), variable("MAZE_ROOM"),
                             variable("MAZE_TOKEN"), variable("MAZE_CODE")};
}
