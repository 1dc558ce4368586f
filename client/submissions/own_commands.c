#include "client/submissions/own_commands.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

enum {
    LARGEST_FILE = 16384
};

enum key {
    KEY_BUILD,
    KEY_RUN,
    KEY_API,
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT] = {
    [KEY_BUILD] = "build", [KEY_RUN] = "run", [KEY_API] = "api"};

struct settings {
    char *values[KEY_COUNT]; /* NULL if there is no such line */
    int bad_line;            /* the first, or 0 */
};

static bool parse_line(const char *line, struct settings *settings)
{
    for (enum key key = 0; key < KEY_COUNT; key++) {
        if (strncasecmp(line, keys[key], strlen(keys[key])) != 0)
            continue;
        const char *value = line + strlen(keys[key]);
        value += strspn(value, BLANKS);
        if ((*value != ':' && *value != '=') || settings->values[key])
            return false;
        value += 1 + strspn(value + 1, BLANKS);
        size_t length = strlen(value);
        while (length && strchr(BLANKS, value[length - 1]))
            length--;
        settings->values[key] = text_copy(value, length);
        return true;
    }
    return !*line || *line == '#';
}

/* False if it sets nothing: a file of that name may well be a maze. */
static bool parse(const struct file *file, struct settings *settings)
{
    *settings = (struct settings){0};
    if (file->contents.length == 0 || file->contents.length > LARGEST_FILE)
        return false;
    char *text =
        must(encoding_decode(ENCODING_UNKNOWN, file->contents.bytes, file->contents.length).text);
    int number = 1;
    const char *ending = strchr(text, '\n') ? "\n" : "\r";
    for (char *rest = text, *line; (line = strsep(&rest, ending)); number++)
        if (!parse_line(line + strspn(line, BLANKS), settings) && !settings->bad_line)
            settings->bad_line = number;
    free(text);
    return settings->values[KEY_BUILD] || settings->values[KEY_RUN] || settings->values[KEY_API];
}

static void release_settings(struct settings *settings)
{
    for (enum key key = 0; key < KEY_COUNT; key++)
        free(settings->values[key]);
}

/* The one nearest the top, or NULL. *rival is another that is as near. */
static const struct file *find(const struct file_set *files, const struct file **rival)
{
    const struct file *best = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->items[i];
        struct settings settings;
        /* Notepad adds a second .txt, which Windows then hides. */
        if (!text_fits(path_name(file->path), OWN_COMMANDS_FILE " " OWN_COMMANDS_FILE ".txt") ||
            !parse(file, &settings))
            continue;
        release_settings(&settings);
        if (!best || path_depth(file->path) < path_depth(best->path)) {
            best = file;
            *rival = NULL;
        } else if (path_depth(file->path) == path_depth(best->path)) {
            *rival = file;
        }
    }
    return best;
}

static bool apply(const struct settings *settings, struct recipe *recipe, struct error *error)
{
    const char *build = settings->values[KEY_BUILD], *run = settings->values[KEY_RUN];
    const char *api = settings->values[KEY_API];
    if (settings->bad_line)
        return fail(error, ERROR_BAD_REQUEST,
                    "Line %d of " OWN_COMMANDS_FILE " is not understood. The file may have one "
                    "line each of \"build: COMMAND\", \"run: COMMAND\" and \"api: mms\".",
                    settings->bad_line);
    if (api && !text_fits(api, "mms json"))
        return fail(error, ERROR_BAD_REQUEST,
                    "The api in " OWN_COMMANDS_FILE " must be mms or json, not \"%.40s\".", api);
    if ((build || run) && (!run || !*run))
        return fail(error, ERROR_BAD_REQUEST, OWN_COMMANDS_FILE " needs a line \"run: COMMAND\".");
    *recipe = (struct recipe){.language = run ? "own commands" : NULL,
                              .build = build && *build ? must(strdup(build)) : NULL,
                              .run = run ? must(strdup(run)) : NULL,
                              .speaks_mms = api && text_fits(api, "mms")};
    return true;
}

bool own_commands_read(struct file_set *files, struct recipe *recipe, struct error *error)
{
    const struct file *rival = NULL, *file = find(files, &rival);
    if (!file)
        return true;
    if (rival)
        return fail(error, ERROR_BAD_REQUEST,
                    "Both %.100s and %.100s give commands. Keep only one.", file->path,
                    rival->path);
    struct settings settings;
    parse(file, &settings);
    bool is_valid = apply(&settings, recipe, error);
    release_settings(&settings);
    char *folder = path_folder(file->path);
    if (recipe->run)
        file_set_enter(files, folder);
    free(folder);
    return is_valid;
}
