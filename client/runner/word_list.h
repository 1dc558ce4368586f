/* A list of strings that it owns, as an argv. Zeroed memory is an empty one. */
#ifndef RUNNER_WORD_LIST_H
#define RUNNER_WORD_LIST_H

#include "base/basics.h"

struct word_list {
    char **words; /* ends with NULL, once there is any */
    size_t count, capacity;
};

void word_list_add(struct word_list *list, const char *format, ...) PRINTF_LIKE(2, 3);
void word_list_add_all(struct word_list *list, const char *const *words); /* up to a NULL */
#define WORD_LIST_ADD(list, ...) word_list_add_all(list, (const char *const[]){__VA_ARGS__, NULL})
void word_list_release(struct word_list *list);

#endif
