#include "client/lib/identity.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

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

bool identity_has_valid_role(const struct identity *identity)
{
    const char *role = identity->role;
    return !role || strcmp(role, "hobbit") == 0 || strcmp(role, "wizard") == 0;
}

static const char *copy_text(const char *text)
{
    return text ? must(strdup(text)) : NULL;
}

struct identity identity_copy(const struct identity *identity)
{
    return (struct identity){copy_text(identity->server), copy_text(identity->name),
                             copy_text(identity->room),   copy_text(identity->token),
                             copy_text(identity->code),   identity->is_recalled,
                             copy_text(identity->role)};
}

void identity_release(struct identity *copy)
{
    const char *texts[] = {copy->server, copy->name, copy->room,
                           copy->token,  copy->code, copy->role};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free((char *)texts[i]);
    *copy = (struct identity){0};
}
