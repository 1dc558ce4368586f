/* What the arena tells a program's author on standard error. */
#include "client/arena/arena.h"

#include <string.h>

void arena_remark(struct arena *arena, struct entry *entry, const char *sentence,
                  const char *errors)
{
    if (strcmp(sentence, entry->last_remark.message) == 0)
        return;
    fail(&entry->last_remark, ERROR_BAD_REQUEST, "%s", sentence);
    progress_bar_erase(&arena->progress);
    fprintf(stderr, "maze arena: %s: %s\n", entry->name.text, sentence);
    for (; errors && *errors; errors += strcspn(errors, "\n") + 1)
        fprintf(stderr, "  | %.*s\n", (int)strcspn(errors, "\n"), errors);
}

void arena_remark_on_fault(struct arena *arena, struct entry *entry, const char *noun, int index,
                           const struct attempt *attempt)
{
    if (!attempt->fault)
        return;
    /* Of the mazes that were not tried, which have no output, one line tells. */
    struct error sentence;
    fail(&sentence, ERROR_BAD_REQUEST, "In %s %d: %s", noun, index + 1, attempt->fault);
    arena_remark(arena, entry, attempt->errors ? sentence.message : attempt->fault,
                 attempt->errors);
}
