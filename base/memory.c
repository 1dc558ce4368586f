#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void out_of_memory(void)
{
    fputs("out of memory\n", stderr);
    abort();
}

void *must(void *pointer)
{
    if (!pointer)
        out_of_memory();
    return pointer;
}

void *allocate(size_t size)
{
    return must(calloc(1, size ? size : 1));
}

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return items;
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    char *moved = must(reallocarray(items, grown, item_size));
    memset(moved + *capacity * item_size, 0, (grown - *capacity) * item_size);
    *capacity = grown;
    return moved;
}
