/* What the arena tells a program's author on standard error. */
#include "base/buffer.h"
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

/* How often in a row it has had this fault before, with the same last lines. */
static int count_repeats(struct entry *entry, const struct attempt *attempt)
{
    struct buffer text = {0};
    char digest[TOKEN_SIZE];
    buffer_printf(&text, "%s\n%s", attempt->fault, attempt->errors);
    secret_digest(text.bytes, text.length, digest);
    buffer_clear(&text);
    entry->fault_repeats = strcmp(digest, entry->last_fault) == 0 ? entry->fault_repeats + 1 : 0;
    memcpy(entry->last_fault, digest, sizeof digest);
    return entry->fault_repeats;
}

void arena_remark_on_fault(struct arena *arena, struct entry *entry, const char *noun, int index,
                           const struct attempt *attempt)
{
    if (!attempt->fault)
        return;
    /* Of the mazes that were not tried, which have no output, one line tells. */
    if (!attempt->errors) {
        arena_remark(arena, entry, attempt->fault, NULL);
        return;
    }
    int repeats = count_repeats(entry, attempt);
    if (repeats > 1)
        return;
    struct error sentence;
    fail(&sentence, ERROR_BAD_REQUEST, "In %s %d: %s%s", noun, index + 1, attempt->fault,
         repeats ? " Further repeats are not shown." : "");
    arena_remark(arena, entry, sentence.message, repeats ? NULL : attempt->errors);
}
