#include "server/cli/config.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "base/words.h"
#include "engine/maze/argument.h"
#include "engine/maze/bundled.h"
#include "engine/maze/formats/text.h"
#include "engine/maze/spec.h"
#include "protocol/rules.h"
#include "server/cli/json_place.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FILE_MAX_BYTES = 1024 * 1024
};

struct config {
    const char *path;
    struct buffer text; /* UTF-8 with line feeds, however it was saved */
    json_t *top, *rooms;
    json_t *strings; /* that we made, and lent out */
};

static void complain(const struct config *config, struct json_place place, const char *cause)
{
    char line[1024];
    if (place.line > 0)
        snprintf(line, sizeof line, "%s:%d:%d: %s", config->path, place.line, place.column, cause);
    else
        snprintf(line, sizeof line, "%s: %s", config->path, cause);
    unicode_make_printable(line);
    fprintf(stderr, "%s\n", line);
}

void config_blame(const struct config *config, const char *room, const char *key, const char *cause)
{
    const char *in_room[] = {"rooms", room, key, NULL};
    const json_t *entry = room ? json_object_get(config->rooms, room) : NULL;
    bool is_in_room = entry && (!key || json_object_get(entry, key));
    const char *const *path = is_in_room ? in_room : in_room + 2;
    struct buffer message = {0};
    for (const char *const *step = path; *step; step++)
        buffer_printf(&message, "%s%s", *step, step[1] ? "." : ": ");
    buffer_add_text(&message, cause);
    complain(config, json_place_of(config->text.bytes, path), buffer_text(&message));
    buffer_clear(&message);
}

static bool decode(struct config *config, struct span file)
{
    struct text text;
    char *storage = NULL;
    struct maze_error error;
    bool is_text = text_open(file, &text, &storage, &error);
    if (!is_text)
        complain(config, (struct json_place){.line = error.line, .column = error.column},
                 error.message);
    for (int blank = 1; is_text && blank < text.number; blank++)
        buffer_add_byte(&config->text, '\n');
    for (struct line line; is_text && text_next(&text, &line);) {
        buffer_add(&config->text, line.content.bytes, line.content.length);
        buffer_add_byte(&config->text, '\n');
    }
    free(storage);
    return is_text;
}

static bool read_file(struct config *config)
{
    char *bytes = allocate(FILE_MAX_BYTES + 1);
    FILE *file = fopen(config->path, "rb");
    size_t length = file ? fread(bytes, 1, FILE_MAX_BYTES + 1, file) : 0;
    bool is_read = false;
    if (!file || ferror(file))
        complain(config, (struct json_place){0}, strerror(errno));
    else if (length > FILE_MAX_BYTES)
        complain(config, (struct json_place){0}, "a config file may have at most 1 MiB");
    else
        is_read = decode(config, (struct span){bytes, length});
    if (file)
        fclose(file);
    free(bytes);
    return is_read;
}

static bool parse(struct config *config)
{
    json_error_t error;
    config->top = json_loads(buffer_text(&config->text), JSON_REJECT_DUPLICATES, &error);
    config->rooms = json_object_get(config->top, "rooms");
    if (!config->top) {
        char cause[sizeof error.text + 128];
        snprintf(cause, sizeof cause, "%s%s", error.text,
                 json_error_code(&error) == json_error_invalid_syntax
                     ? " (JSON has straight double quotes, no comments, and no comma before a '}')"
                     : "");
        complain(config,
                 (struct json_place){.line = error.line, .column = int_max(error.column, 1)},
                 cause);
    } else if (!json_is_object(config->top)) {
        config_blame(config, NULL, NULL, "It must be an object, as in {\"port\": 4000}.");
    } else if (config->rooms && !json_is_object(config->rooms)) {
        config_blame(config, NULL, "rooms",
                     "It must be an object with a key for each room, as in "
                     "{\"main\": {\"maze\": \"classic\", \"mode\": \"race\"}}.");
    } else {
        return true;
    }
    return false;
}

struct config *config_load(const char *path)
{
    struct config *config = allocate(sizeof *config);
    config->path = path;
    config->strings = must(json_array());
    if (read_file(config) && parse(config))
        return config;
    config_free(config);
    return NULL;
}

void config_free(struct config *config)
{
    if (!config)
        return;
    buffer_clear(&config->text);
    json_decref(config->top);
    json_decref(config->strings);
    free(config);
}

/* Empties text into a string that lasts as long as the config. */
static const char *keep(struct config *config, struct buffer *text)
{
    json_t *string = must(json_string_nocheck(buffer_text(text)));
    json_array_append_new(config->strings, string);
    buffer_clear(text);
    return json_string_value(string);
}

bool config_gave(const struct config *config, const char *text)
{
    for (size_t i = 0; config && i < json_array_size(config->strings); i++)
        if (json_string_value(json_array_get(config->strings, i)) == text)
            return true;
    return false;
}

/* A path in the file means the same from whichever folder the server is started. */
static const char *beside_config(struct config *config, const char *path)
{
    const char *slash = strrchr(config->path, '/');
    struct buffer joined = {0};
    buffer_printf(&joined, "%.*s%s", slash && *path != '/' ? (int)(slash + 1 - config->path) : 0,
                  config->path, path);
    return keep(config, &joined);
}

static const char *resolve_maze(struct config *config, const char *maze)
{
    if (maze_spec_is(maze) || strcmp(maze, "-") == 0)
        return maze;
    const char *path = beside_config(config, maze);
    return bundled_maze_find(maze) && access(path, F_OK) != 0 ? maze : path;
}

static bool set_flag(struct config *config, const struct flag *flag, const json_t *value,
                     struct error *error)
{
    if (flag->on) {
        *flag->on = json_is_true(value);
        return json_is_boolean(value) ||
               fail(error, ERROR_BAD_REQUEST, "It must be true or false.");
    }
    struct buffer copy = {0};
    if (json_is_integer(value))
        buffer_printf(&copy, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_string(value) && flag->text)
        buffer_add_text(&copy, json_string_value(value));
    const char *text = copy.length > 0 ? keep(config, &copy) : NULL;
    if (text && (strcmp(flag->argument, "FILE") == 0 ||
                 (strcmp(flag->argument, "DIR") == 0 && strcmp(text, "off") != 0)))
        text = beside_config(config, text);
    if (text && flag_set(flag, text))
        return true;
    return flag->text ? fail(error, ERROR_BAD_REQUEST, "It must be a string, and not an empty one.")
                      : fail(error, ERROR_BAD_REQUEST, "It must be a whole number from %d to %d.",
                             flag->low, flag->high);
}

/* Keys have _ where flags have -. */
static const char *key_of(struct config *config, const struct flag *flag)
{
    struct buffer key = {0};
    for (const char *letter = flag->name; *letter; letter++)
        buffer_add_byte(&key, *letter == '-' ? '_' : *letter);
    return keep(config, &key);
}

static bool set_key(struct config *config, const struct flag *const lists[2], const char *key,
                    const json_t *value, struct rules *rules, struct error *error)
{
    if (rule_find(key))
        return rules_set_json(rules, key, value, error);
    struct guess guess = {.typed = key};
    for (int i = 0; i < 2; i++) {
        for (const struct flag *flag = lists[i]; flag && flag->name; flag++) {
            const char *known = key_of(config, flag);
            if (strcmp(key, known) == 0)
                return set_flag(config, flag, value, error);
            guess_offer(&guess, known);
        }
    }
    for (size_t i = 0; rule_at(i); i++)
        guess_offer(&guess, rule_at(i)->name);
    if (lists[1])
        guess_offer(&guess, "rooms");
    if (strcmp(key, "rules") == 0)
        return fail(error, ERROR_BAD_REQUEST, "Write the rules themselves here, each as a key.");
    if (guess.best)
        return fail(error, ERROR_BAD_REQUEST, "There is no such key. Did you mean %s?", guess.best);
    return fail(error, ERROR_BAD_REQUEST, "There is no such key%s.",
                lists[1] ? ""
                         : " in a room, which takes maze, code, format, start, exit, ladder, "
                           "landmarks and the room rules");
}

/* name is NULL at the top. */
static bool read_object(struct config *config, json_t *object, const char *name,
                        const struct flag *flags, struct room_settings *room)
{
    const char *maze = NULL;
    const struct flag room_flags[] = {
        {"maze", "MAZE", .text = &maze},
        {"code", "CODE", .text = &room->code},
        MAZE_OPTION_FLAGS(room->maze_options),
        /* At the top, these are the flags. */
        {name ? "ladder" : NULL, .on = &room->is_ladder},
        {"landmarks", "BOTS", .text = &room->landmarks},
        {0},
    };
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        struct error error;
        if (value != config->rooms && !set_key(config, (const struct flag *[]){room_flags, flags},
                                               key, value, &room->rules, &error)) {
            config_blame(config, name, key, error.message);
            return false;
        }
    }
    room->maze = maze ? resolve_maze(config, maze) : room->maze;
    return true;
}

bool config_read_top(struct config *config, const struct flag *flags, struct room_settings *main)
{
    return read_object(config, config->top, NULL, flags, main);
}

size_t config_room_count(const struct config *config)
{
    return json_object_size(config->rooms);
}

const char *config_room_name(const struct config *config, size_t index)
{
    void *entry = json_object_iter(config->rooms);
    for (; index > 0; index--)
        entry = json_object_iter_next(config->rooms, entry);
    return json_object_iter_key(entry);
}

bool config_read_room(struct config *config, struct room_settings *room)
{
    json_t *object = json_object_get(config->rooms, room->name);
    if (json_is_object(object))
        return read_object(config, object, room->name, NULL, room);
    config_blame(config, room->name, NULL, "It must be an object, as in {\"maze\": \"classic\"}.");
    return false;
}
