#include "server/maze/read.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "server/maze/formats/format.h"

enum {
    MAX_FILE_BYTES = MAZE_MAX_FILE_MIB * 1024 * 1024,
    FIRST_READ_BYTES = 4096,
};

/* The stricter kinds of grid come before it, and so win a tie. */
static const struct format *const formats[] = {
    &format_treasure,
    &format_items,
    &format_grid,
};

const char *maze_format_name(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index]->name : NULL;
}

static const struct format *find_format(const char *name, struct maze_error *error)
{
    return format_find(formats, COUNT_OF(formats), name, error);
}

bool maze_options_check(const struct maze_options *options, struct maze_error *error)
{
    return !options->format || find_format(options->format, error);
}

static const struct format *recognise(struct text text, struct maze_error *error)
{
    const struct format *best = NULL;
    int most = 0;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        int likeness = formats[i]->likeness(text);
        if (likeness > most) {
            most = likeness;
            best = formats[i];
        }
    }
    if (best)
        return best;
    maze_error(error, text.number, 1, "unknown format: no walls of a known kind; expected");
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        maze_error_append(error, "%s %s (%s)", i ? " or" : "", formats[i]->name, formats[i]->sign);
    return NULL;
}

static bool read_text(struct text text, const struct maze_options *options, struct draft *draft,
                      struct maze_error *error)
{
    const struct format *format =
        options->format ? find_format(options->format, error) : recognise(text, error);
    if (!format || !format->read(text, draft, error))
        return false;
    draft->maze->format = format->name;
    return true;
}

struct maze *maze_read(const char *bytes, size_t length, const struct maze_options *options,
                       struct maze_error *error)
{
    if (length > MAX_FILE_BYTES) {
        maze_error(error, 1, 1, "too large: a maze file has at most %d MiB", MAZE_MAX_FILE_MIB);
        return NULL;
    }
    struct text text;
    struct draft draft = {0};
    char *storage = NULL;
    bool ok = text_open((struct span){bytes, length}, &text, &storage, error) &&
              read_text(text, options, &draft, error);
    free(storage); /* now, as the search for what is out of reach needs as much again */
    if (ok && draft_finish(&draft, error))
        return draft.maze;
    maze_free(draft.maze);
    return NULL;
}

/* Stops as soon as it has enough for maze_read() to refuse. The caller frees *bytes. */
static bool slurp(FILE *file, char **bytes, size_t *length, struct maze_error *error)
{
    for (size_t capacity = FIRST_READ_BYTES;; capacity *= 2) {
        if (capacity >= MAX_FILE_BYTES)
            capacity = MAX_FILE_BYTES + 1;
        char *larger = realloc(*bytes, capacity);
        if (!larger)
            return maze_error_memory(error);
        *bytes = larger;
        *length += fread(*bytes + *length, 1, capacity - *length, file);
        if (ferror(file))
            return maze_error(error, 0, 0, "cannot read it: %s", strerror(errno));
        if (feof(file) || *length > MAX_FILE_BYTES ||
            text_is_binary((struct span){*bytes, *length}))
            return true;
    }
}

struct maze *maze_read_file(FILE *file, const struct maze_options *options,
                            struct maze_error *error)
{
    char *bytes = NULL;
    size_t length = 0;
    struct maze *maze = NULL;
    if (slurp(file, &bytes, &length, error))
        maze = maze_read(bytes, length, options, error);
    free(bytes);
    return maze;
}
