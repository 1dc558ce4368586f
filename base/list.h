/* A ring of links that live inside their owners. Zeroed memory is an empty list or a loose link. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include "base/memory.h"

#include <stdbool.h>

struct link {
    struct link *previous, *next;
};

struct list {
    struct link ends;
    int count;
};

static inline bool link_is_listed(const struct link *link)
{
    return link->next != NULL;
}

/* Does nothing if link is in the list already. */
static inline void list_append(struct list *list, struct link *link)
{
    if (link_is_listed(link))
        return;
    if (list->count++ == 0)
        list->ends = (struct link){&list->ends, &list->ends};
    *link = (struct link){list->ends.previous, &list->ends};
    link->previous->next = link;
    list->ends.previous = link;
}

/* Does nothing if link is loose. */
static inline void list_remove(struct list *list, struct link *link)
{
    if (!link_is_listed(link))
        return;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    *link = (struct link){0};
    list->count--;
}

/* The owner of the link that follows after, or NULL at the end. */
static inline void *list_owner_after(const struct list *list, const struct link *after,
                                     size_t offset)
{
    return list->count == 0 || after->next == &list->ends ? NULL : (char *)after->next - offset;
}

#define LIST_HEAD_OF(list, type, member) \
    ((type *)list_owner_after(list, &(list)->ends, offsetof(type, member)))
#define LIST_AFTER(list, item, type, member) \
    ((type *)((item) ? list_owner_after(list, &(item)->member, offsetof(type, member)) : NULL))

/* The body may remove or free item, but no other. */
#define LIST_EACH(type, item, list, member)                        \
    for (type *item = LIST_HEAD_OF(list, type, member),            \
              *item##_next = LIST_AFTER(list, item, type, member); \
         item; item = item##_next, item##_next = LIST_AFTER(list, item, type, member))

#endif
