#include "client/cli/new.h"

#include "base/buffer.h"
#include "base/flags.h"
#include "base/memory.h"
#include "client/cli/starter_files.h"
#include "client/runner/shell.h"
#include "protocol/message.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A starter is a row of this table, which the page reads too. */
static json_t *read_starters(void)
{
    size_t length = 0;
    return must(json_loads(starter_files_find("starters.json", &length), 0, NULL));
}

static bool is_called(const json_t *starter, const char *name)
{
    const json_t *aliases = json_object_get(starter, "aliases");
    for (size_t i = 0; i < json_array_size(aliases); i++)
        if (strcasecmp(name, json_string_value(json_array_get(aliases, i))) == 0)
            return true;
    return strcasecmp(name, field_text(starter, "language")) == 0;
}

static const json_t *find_starter(const json_t *starters, struct guess *guess)
{
    for (size_t i = 0; i < json_array_size(starters); i++) {
        const json_t *starter = json_array_get(starters, i);
        if (is_called(starter, guess->typed))
            return starter;
        guess_offer(guess, field_text(starter, "language"));
    }
    return NULL;
}

static void list_languages(struct buffer *out, const json_t *starters, const char *between,
                           const char *before_last)
{
    size_t count = json_array_size(starters);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            buffer_printf(out, "%s", i + 1 < count ? between : before_last);
        buffer_printf(out, "%s", field_text(json_array_get(starters, i), "language"));
    }
}

static int refuse_language(const char *program, const json_t *starters, const struct guess *guess)
{
    struct buffer choices = {0};
    list_languages(&choices, starters, ", ", " or ");
    int status = flags_no_such(program, "starter in", guess, buffer_text(&choices));
    buffer_clear(&choices);
    return status;
}

static bool write_starter(const json_t *starter, char *path)
{
    FILE *file = shell_make_folders(path) ? fopen(path, "wx") : NULL;
    if (!file)
        return false;
    size_t length = 0;
    const char *text = starter_files_find(field_text(starter, "file"), &length);
    return shell_keep_if_whole(file, path, fwrite(text, 1, length, file) == length);
}

static void print_change_of_folder(const char *folder)
{
    struct buffer word = {0};
    shell_quote(&word, folder);
    printf("  cd %s%s\n", *folder == '-' ? "./" : "", buffer_text(&word));
    buffer_clear(&word);
}

static void explain(const json_t *starter, const char *path, const char *folder)
{
    const char *build = field_text(starter, "build");
    const char *run = field_text(starter, "run");
    printf("Wrote %s. See it finish a maze:\n\n", path);
    if (folder)
        print_change_of_folder(folder);
    if (*build)
        printf("  %s\n", build);
    printf("  maze run --maze lesson -- %s\n\n"
           "Then change choose() to take fewer steps. To play on somebody's server:\n\n"
           "  %s HOST[:PORT] NAME [TOKEN]\n",
           run, run);
}

static int hand_out(const struct command_line *line, const json_t *starters)
{
    struct guess guess = {.typed = line->operands[0]};
    const json_t *starter = find_starter(starters, &guess);
    if (!starter)
        return refuse_language(line->name, starters, &guess);
    const char *file = field_text(starter, "file");
    const char *folder = line->operands[1];
    if (folder && !*folder)
        return flags_mistake(line, "the folder's name is empty");

    struct buffer path = {0};
    if (folder)
        buffer_printf(&path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    buffer_add(&path, file, strlen(file) + 1);
    bool is_written = write_starter(starter, path.bytes);
    if (is_written)
        explain(starter, path.bytes, folder);
    else if (errno == EEXIST)
        fprintf(stderr, "maze new: %s already exists, and is left as it is. Name another folder.\n",
                path.bytes);
    else
        fprintf(stderr, "maze new: cannot write %s: %s\n", path.bytes, strerror(errno));
    buffer_clear(&path);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int new_main(int argc, char **argv)
{
    json_t *starters = read_starters();
    struct buffer synopsis = {0};
    list_languages(&synopsis, starters, "|", "|");
    buffer_printf(&synopsis, " [DIR]");
    struct command_line line = {
        .name = "maze new",
        .synopsis = buffer_text(&synopsis),
        .about = "Writes a starter bot into DIR, or into this folder: one file that finishes\n"
                 "mazes as it stands, with one function to improve. It never overwrites a file.\n",
        .examples = "  maze new python\n"
                    "  maze new java my-bot\n",
        .min_operands = 1,
        .max_operands = 2,
    };
    int status = flags_parse(&line, argc, argv);
    if (status == FLAGS_GO_ON)
        status = hand_out(&line, starters);
    buffer_clear(&synopsis);
    json_decref(starters);
    return status;
}
