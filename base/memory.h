/* Small allocations, whose failure nobody could do anything useful about. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

/* The struct that holds the member which pointer points at. */
#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

_Noreturn void out_of_memory(void);

/* Returns pointer, or ends the program if it is NULL. */
void *must(void *pointer) __attribute__((returns_nonnull));

/* Zeroed, and never NULL. */
void *allocate(size_t size) __attribute__((returns_nonnull));

/* Returns items, moved if need be, with room for at least needed of them. New room is zeroed. */
void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
