/* Finds things by a key that lives inside them. A balanced tree, so no choice of names by a peer
 * can make it slow. Zeroed memory is an empty index, and an empty one holds no memory. */
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include <stddef.h>

struct index {
    void *root;
};

/* Borrows key, which must not be there yet, until it is removed. */
void index_add(struct index *index, const char *key);
void index_remove(struct index *index, const char *key);

void *index_find_owner(const struct index *index, const char *key, size_t offset);

/* The struct whose member was added with these characters, or NULL. */
#define INDEX_FIND(index, key, type, member) \
    ((type *)index_find_owner(index, key, offsetof(type, member)))

#endif
