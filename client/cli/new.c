#include "client/cli/new.h"

#include "base/buffer.h"
#include "base/flags.h"
#include "client/cli/starter_files.h"
#include "client/runner/shell.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct starter {
    const char *language, *alias, *file;
    const char *build; /* NULL if it needs none */
    const char *command;
} starters[] = {
    {"python", "py", "bot.py", NULL, "python3 bot.py"},
    {"js", "javascript", "bot.js", NULL, "node bot.js"},
    {"c", "c", "bot.c", "cc -O2 -o bot bot.c -ljansson", "./bot"},
};

static const struct starter *find_starter(struct guess *guess)
{
    const char *language = guess->typed;
    for (const struct starter *each = starters; each < starters + COUNT_OF(starters); each++) {
        if (strcasecmp(language, each->language) == 0 || strcasecmp(language, each->alias) == 0)
            return each;
        guess_offer(guess, each->language);
    }
    return NULL;
}

static bool write_starter(const struct starter *starter, char *path)
{
    FILE *file = shell_make_folders(path) ? fopen(path, "wx") : NULL;
    if (!file)
        return false;
    size_t length = 0;
    const char *text = starter_files_find(starter->file, &length);
    return shell_keep_if_whole(file, path, fwrite(text, 1, length, file) == length);
}

static void print_change_of_folder(const char *folder)
{
    struct buffer word = {0};
    shell_quote(&word, folder);
    printf("  cd %s%s\n", *folder == '-' ? "./" : "", buffer_text(&word));
    buffer_clear(&word);
}

static void explain(const struct starter *starter, const char *path, const char *folder)
{
    printf("Wrote %s. See it finish a maze:\n\n", path);
    if (folder)
        print_change_of_folder(folder);
    if (starter->build)
        printf("  %s\n", starter->build);
    printf("  maze run --maze lesson -- %s\n\n"
           "Then change choose() to take fewer steps. To play on somebody's server:\n\n"
           "  %s HOST[:PORT] NAME\n",
           starter->command, starter->command);
}

int new_main(int argc, char **argv)
{
    struct command_line line = {
        .name = "maze new",
        .synopsis = "python|js|c [DIR]",
        .about =
            "Writes a starter bot into DIR, or into this folder: one short file that finishes\n"
            "mazes as it stands, with one function to improve. It never overwrites a file.\n",
        .examples = "  maze new python\n"
                    "  maze new c my-bot\n",
        .min_operands = 1,
        .max_operands = 2,
    };
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct guess guess = {.typed = line.operands[0]};
    const struct starter *starter = find_starter(&guess);
    if (!starter)
        return flags_no_such(line.name, "starter in", &guess, "python, js or c");
    const char *folder = line.operands[1];
    if (folder && !*folder)
        return flags_mistake(&line, "the folder's name is empty");

    struct buffer path = {0};
    if (folder)
        buffer_printf(&path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    buffer_add(&path, starter->file, strlen(starter->file) + 1);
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
