#include "base/index.h"

#include "base/memory.h"

#include <search.h>
#include <string.h>

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

void index_add(struct index *index, const char *key)
{
    must(tsearch(key, &index->root, compare));
}

void index_remove(struct index *index, const char *key)
{
    tdelete(key, &index->root, compare);
}

void *index_find_owner(const struct index *index, const char *key, size_t offset)
{
    char **found = tfind(key, &index->root, compare);
    return found ? *found - offset : NULL;
}
