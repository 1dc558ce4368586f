#include "client/arena/lineup.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "client/runner/shell.h"

#include <stdlib.h>
#include <string.h>

#define MMS_PREFIX "mms:"

const struct entry *lineup_find(const struct lineup *lineup, const char *name)
{
    struct name wanted;
    if (!name_parse(name, &wanted, &(struct error){0}))
        return NULL;
    for (int i = 0; i < lineup->count; i++)
        if (strcmp(lineup->entries[i].name.key, wanted.key) == 0)
            return &lineup->entries[i];
    return NULL;
}

bool lineup_find_programs(const struct lineup *lineup, struct error *error)
{
    struct error why;
    for (const struct entry *entry = lineup->entries; entry < lineup->entries + lineup->count;
         entry++)
        if (entry->dialect && !child_find_program(entry->command.we_wordv[0], &why))
            return fail(error, why.code, "%s: %s", entry->name.text, why.message);
    return true;
}

int lineup_programs(const struct lineup *lineup)
{
    int count = 0;
    for (int i = 0; i < lineup->count; i++)
        count += !lineup->entries[i].strategy;
    return count;
}

bool lineup_speaks(const struct lineup *lineup, const char *dialect)
{
    for (int i = 0; i < lineup->count; i++)
        if (lineup->entries[i].dialect == dialect_find(dialect))
            return true;
    return false;
}

static bool read_command(struct entry *entry, const char *text, struct error *error)
{
    bool is_mouse = strncmp(text, MMS_PREFIX, strlen(MMS_PREFIX)) == 0;
    int fault = wordexp(is_mouse ? text + strlen(MMS_PREFIX) : text, &entry->command, WRDE_NOCMD);
    if (fault == WRDE_SYNTAX)
        return fail(error, ERROR_BAD_REQUEST, "the command of %s has a quote that is not closed",
                    entry->name.text);
    if (fault != 0)
        return fail(error, ERROR_BAD_REQUEST,
                    "the command of %s needs a shell: write it as sh -c '...'", entry->name.text);
    entry->dialect = dialect_find(is_mouse ? "mms" : "json");
    return entry->command.we_wordc > 0 ||
           fail(error, ERROR_BAD_REQUEST, "the command of %s is empty", entry->name.text);
}

static bool refuse_nameless(const char *command, struct error *error)
{
    struct buffer named = {0};
    struct buffer quoted = {0};
    buffer_printf(&named, "me=%s", command);
    shell_quote(&quoted, buffer_text(&named));
    fail(error, ERROR_BAD_REQUEST, "a program is entered as NAME=COMMAND; try --bot %s",
         buffer_text(&quoted));
    buffer_clear(&named);
    buffer_clear(&quoted);
    return false;
}

static bool read_named(struct lineup *lineup, struct entry *entry, const char *text,
                       struct error *error)
{
    const char *what = strchr(text, '=') + 1;
    char *name = must(strndup(text, (size_t)(what - 1 - text)));
    struct error why;
    bool is_taken = lineup_find(lineup, name) != NULL;
    bool is_name = name_parse(name, &entry->name, &why);
    bool is_in_flag = strstr(name, " -") != NULL; /* as in ./bot --depth=3 */
    free(name);
    if (!is_name && is_in_flag)
        return refuse_nameless(text, error);
    if (!is_name)
        return fail(error, ERROR_BAD_NAME, "--bot %.60s: %s", text, why.message);
    if (is_taken)
        return fail(error, ERROR_NAME_TAKEN, "two bots are named %s", entry->name.text);
    entry->strategy = strategy_find(what);
    return entry->strategy || read_command(entry, what, error);
}

static bool refuse_strategy(const char *text, struct error *error)
{
    struct buffer known = {0};
    struct guess guess = {.typed = text};
    strategy_names(&known, &guess);
    if (guess.best)
        fail(error, ERROR_BAD_REQUEST, "there is no strategy %.60s; did you mean %s?", text,
             guess.best);
    else
        fail(error, ERROR_BAD_REQUEST, "--bot takes NAME=COMMAND or a strategy (%s), not '%.60s'",
             buffer_text(&known), text);
    buffer_clear(&known);
    return false;
}

static bool read_bare(struct lineup *lineup, struct entry *entry, const char *text,
                      struct error *error)
{
    entry->strategy = strategy_find(text);
    if (!entry->strategy)
        return (strpbrk(text, " ./") ? refuse_nameless : refuse_strategy)(text, error);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s", text);
    for (int copy = 2; lineup_find(lineup, name); copy++)
        snprintf(name, sizeof name, "%s-%d", text, copy);
    return name_parse(name, &entry->name, error);
}

bool lineup_read(struct lineup *lineup, const char *const *texts, int count, struct error *error)
{
    *lineup = (struct lineup){allocate((size_t)count * sizeof *lineup->entries), count};
    /* Names that were chosen come first, and bare strategies are numbered around them. */
    for (int i = 0; i < count; i++)
        if (strchr(texts[i], '=') && !read_named(lineup, &lineup->entries[i], texts[i], error))
            return false;
    for (int i = 0; i < count; i++)
        if (!strchr(texts[i], '=') && !read_bare(lineup, &lineup->entries[i], texts[i], error))
            return false;
    return true;
}

void lineup_add(struct lineup *lineup, const struct name *name)
{
    lineup->entries =
        must(reallocarray(lineup->entries, (size_t)lineup->count + 1, sizeof *lineup->entries));
    lineup->entries[lineup->count++] = (struct entry){.name = *name};
}

void lineup_release(struct lineup *lineup)
{
    for (int i = 0; i < lineup->count; i++) {
        if (lineup->entries[i].dialect)
            wordfree(&lineup->entries[i].command);
        scorecard_release(&lineup->entries[i].card);
    }
    free(lineup->entries);
}
