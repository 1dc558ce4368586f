#include "base/flags.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FLAG_NAME_SIZE = 48,
    HELP_COLUMN = 26,
};

/* One flag as it was typed, and the words that follow it. */
struct typed_flag {
    char name[FLAG_NAME_SIZE];
    const char *value; /* what followed "=", if anything did */
    char **rest;
};

int flags_mistake(const struct command_line *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", line->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", line->name);
    va_end(arguments);
    return EXIT_USAGE;
}

int flags_no_such(const char *program, const char *kind, const struct guess *guess,
                  const char *choices)
{
    const struct command_line line = {.name = program};
    if (!guess->best)
        return flags_mistake(&line, "there is no %s %s%s%s", kind, guess->typed,
                             choices ? "; choose from " : "", choices ? choices : "");
    return flags_mistake(&line, "there is no %s %s; did you mean %s?%s%s", kind, guess->typed,
                         guess->best, choices ? " Choose from " : "", choices ? choices : "");
}

static void respell(const char *name, char from, char to, char out[FLAG_NAME_SIZE])
{
    snprintf(out, FLAG_NAME_SIZE, "%s", name);
    for (char *found = strchr(out, from); found; found = strchr(found, from))
        *found = to;
}

static const struct flag *find_flag(const struct command_line *line, const char *name)
{
    for (const struct flag *flag = line->flags; flag && flag->name; flag++)
        if (strcmp(flag->name, name) == 0)
            return flag;
    return NULL;
}

static bool table_flag_at(const struct command_line *line, size_t index, struct flag *flag)
{
    return line->table.describe && line->table.describe(index, flag);
}

static void list_flag(struct help_list *list, const struct flag *flag)
{
    char name[FLAG_NAME_SIZE];
    char dashed[FLAG_NAME_SIZE + 2];
    respell(flag->name, '_', '-', name);
    snprintf(dashed, sizeof dashed, "--%s", name);
    help_list_add(list, dashed, flag->argument, flag->help);
}

static struct help_list list_flags(const struct command_line *line)
{
    struct help_list list = {.column = HELP_COLUMN};
    for (const struct flag *flag = line->flags; flag && flag->name; flag++)
        list_flag(&list, flag);
    struct flag row;
    for (size_t i = 0; table_flag_at(line, i, &row); i++) {
        char name[FLAG_NAME_SIZE];
        respell(row.name, '_', '-', name);
        if (!find_flag(line, name))
            list_flag(&list, &row);
    }
    help_list_add(&list, "--help, --version", NULL, "print this text, or the version");
    return list;
}

static int print_help(const struct command_line *line)
{
    struct help_list list = list_flags(line);
    struct buffer help = {0};
    buffer_printf(&help, "Usage: %s %s\n\n%s", line->name, line->synopsis, line->about);
    if (line->groups)
        help_list_show(&list, line->groups, &help);
    else
        help_list_finish(&list, "Flags", &help);
    buffer_printf(&help, "\nExamples:\n%s%s", line->examples, line->more ? line->more : "");
    if (line->groups) {
        help_list_show_all(&list, line->groups + 1, &help);
        help_list_show_all(&list, line->table.groups, &help);
        help_list_finish(&list, "Other flags", &help);
    }
    help_print(&help, stdout);
    return EXIT_SUCCESS;
}

static const char *take_value(struct typed_flag *typed)
{
    return typed->value || !*typed->rest ? typed->value : *typed->rest++;
}

bool flag_set(const struct flag *flag, const char *value)
{
    if (!flag->text)
        return word_to_int(value, flag->low, flag->high, flag->number);
    flag->text[flag->count ? (*flag->count)++ : 0] = value;
    return true;
}

static int set_flag(const struct command_line *line, const struct flag *flag,
                    struct typed_flag *typed)
{
    if (!flag->argument) {
        if (typed->value)
            return flags_mistake(line, "--%s takes no value", flag->name);
        *flag->on = true;
        return FLAGS_GO_ON;
    }
    const char *value = take_value(typed);
    if (!value)
        return flags_mistake(line, "--%s needs a value: --%s %s", flag->name, flag->name,
                             flag->argument);
    if (!flag_set(flag, value))
        return flags_mistake(line, "--%s must be a whole number from %d to %d, not '%s'",
                             flag->name, flag->low, flag->high, value);
    return FLAGS_GO_ON;
}

static int set_table_flag(const struct command_line *line, size_t index, struct typed_flag *typed)
{
    const struct flag_table *table = &line->table;
    const char *bare = typed->value ? NULL : table->bare_value(index, *typed->rest);
    char accepted[80];
    if (table->set(table->target, index, bare ? bare : take_value(typed), accepted,
                   sizeof accepted))
        return FLAGS_GO_ON;
    return flags_mistake(line, "--%s must be %s", typed->name, accepted);
}

static int unknown_flag(const struct command_line *line, const char *word, const char *name)
{
    struct guess guess = {.typed = name};
    for (const struct flag *flag = line->flags; flag && flag->name; flag++)
        guess_offer(&guess, flag->name);
    struct flag row;
    for (size_t i = 0; table_flag_at(line, i, &row); i++)
        guess_offer(&guess, row.name);
    guess_offer(&guess, "help");
    guess_offer(&guess, "version");
    if (!guess.best)
        return flags_mistake(line, "there is no flag %s", word);
    char best[FLAG_NAME_SIZE];
    respell(guess.best, '_', '-', best);
    return flags_mistake(line, "there is no flag %s; did you mean --%s?", word, best);
}

static int read_flag(const struct command_line *line, const char *word, struct typed_flag *typed)
{
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        return print_help(line);
    if (strcmp(word, "--version") == 0) {
        printf("%.*s %s\n", (int)strcspn(line->name, " "), line->name, MAZED_VERSION);
        return EXIT_SUCCESS;
    }
    if (word[1] != '-')
        return unknown_flag(line, word, typed->name);

    if (find_flag(line, typed->name))
        return set_flag(line, find_flag(line, typed->name), typed);
    char name[FLAG_NAME_SIZE];
    respell(typed->name, '-', '_', name);
    struct flag row;
    for (size_t i = 0; table_flag_at(line, i, &row); i++)
        if (strcmp(row.name, name) == 0)
            return set_table_flag(line, i, typed);
    return unknown_flag(line, word, typed->name);
}

int flags_parse(struct command_line *line, int argc, char **argv)
{
    line->operands = argv + 1;
    line->operand_count = 0;
    bool flags_ended = false;
    for (char **rest = argv + 1; rest < argv + argc;) {
        char *word = *rest++;
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            line->operands[line->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
        } else {
            const char *name = word + strspn(word, "-");
            const char *equals = strchr(name, '=');
            struct typed_flag typed = {.value = equals ? equals + 1 : NULL, .rest = rest};
            snprintf(typed.name, sizeof typed.name, "%.*s", (int)strcspn(name, "="), name);
            int status = read_flag(line, word, &typed);
            if (status != FLAGS_GO_ON)
                return status;
            rest = typed.rest;
        }
    }
    line->operands[line->operand_count] = NULL;

    if (line->operand_count < line->min_operands)
        return flags_mistake(line, "something is missing: %s %s", line->name, line->synopsis);
    if (line->max_operands != ANY_NUMBER && line->operand_count > line->max_operands)
        return flags_mistake(line, "did not expect '%s'", line->operands[line->max_operands]);
    return FLAGS_GO_ON;
}
