#include "client/runner/word_list.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void word_list_add(struct word_list *list, const char *format, ...)
{
    list->words = array_grow(list->words, &list->capacity, list->count + 2, sizeof(char *));
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&list->words[list->count++], format, arguments) < 0)
        out_of_memory();
    va_end(arguments);
}

void word_list_add_all(struct word_list *list, const char *const *words)
{
    for (; *words; words++)
        word_list_add(list, "%s", *words);
}

void word_list_release(struct word_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->words[i]);
    free(list->words);
    *list = (struct word_list){0};
}
