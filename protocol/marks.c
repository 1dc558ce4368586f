#include "protocol/marks.h"

#include "base/unicode.h"
#include "protocol/request.h"

#include <string.h>

static const char *const color_names[MARK_COLOR_COUNT] = {
    [MARK_NO_COLOR] = "",     [MARK_RED] = "red",       [MARK_ORANGE] = "orange",
    [MARK_YELLOW] = "yellow", [MARK_GREEN] = "green",   [MARK_CYAN] = "cyan",
    [MARK_BLUE] = "blue",     [MARK_PURPLE] = "purple", [MARK_WHITE] = "white",
    [MARK_GREY] = "grey",     [MARK_BLACK] = "black"};
static const char wall_letters[] = "nesw";

bool mark_look_is_blank(const struct mark_look *look)
{
    return !look->color && !look->walls && !*look->text;
}

bool mark_look_equal(const struct mark_look *a, const struct mark_look *b)
{
    return a->color == b->color && a->walls == b->walls && strcmp(a->text, b->text) == 0;
}

/* Reading */

static const json_t *member(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

static const char *plain_string(const json_t *value)
{
    const char *text = json_string_value(value);
    return text && strlen(text) == json_string_length(value) ? text : NULL;
}

static bool read_color(const char *name, struct mark_look *look, struct error *error)
{
    for (look->color = 0; name && look->color < MARK_COLOR_COUNT; look->color++)
        if (strcmp(name, color_names[look->color]) == 0)
            return true;
    return fail(error, ERROR_BAD_REQUEST,
                "The field \"color\" must be red, orange, yellow, green, cyan, blue, purple, "
                "white, grey or black, or \"\" for none.");
}

static bool read_text(const char *text, struct mark_look *look, struct error *error)
{
    bool is_fit = text != NULL;
    int count = 0;
    for (const char *rest = text; is_fit && *rest;)
        is_fit = unicode_is_printable(unicode_next(&rest)) && ++count <= MARK_TEXT_MAX_CHARACTERS;
    if (!is_fit)
        return fail(error, ERROR_BAD_REQUEST,
                    "The field \"text\" must be a string of at most %d characters, without "
                    "control or direction-changing ones.",
                    MARK_TEXT_MAX_CHARACTERS);
    snprintf(look->text, sizeof look->text, "%s", text);
    return true;
}

static bool read_walls(const char *letters, struct mark_look *look, struct error *error)
{
    if (!letters || letters[strspn(letters, wall_letters)])
        return fail(error, ERROR_BAD_REQUEST,
                    "The field \"walls\" must be a string of the letters n, e, s and w.");
    for (enum direction side = NORTH; side < STAY; side++)
        if (strchr(letters, wall_letters[side]))
            look->walls |= (uint8_t)(1U << side);
    return true;
}

static bool is_coordinate(const json_t *value)
{
    return json_is_integer(value) && json_integer_value(value) >= -FAR_AWAY &&
           json_integer_value(value) <= FAR_AWAY;
}

static bool add_tile(struct mark_change *change, const json_t *x, const json_t *y)
{
    if (!is_coordinate(x) || !is_coordinate(y) || change->count == MARK_TILES_PER_REQUEST)
        return false;
    change->tiles[change->count++] =
        (struct point){.x = (int)json_integer_value(x), .y = (int)json_integer_value(y)};
    return true;
}

static bool read_tiles(const json_t *object, struct mark_change *change, struct error *error)
{
    const json_t *x = member(object, "x");
    const json_t *y = member(object, "y");
    if ((x || y) && !add_tile(change, x, y))
        return fail(error, ERROR_BAD_REQUEST, "The fields \"x\" and \"y\" must both be integers.");
    const json_t *list = member(object, "at");
    bool is_fit = !list || json_is_array(list);
    for (size_t i = 0; is_fit && i < json_array_size(list); i++) {
        const json_t *pair = json_array_get(list, i);
        is_fit = json_array_size(pair) == 2 &&
                 add_tile(change, json_array_get(pair, 0), json_array_get(pair, 1));
    }
    return is_fit ||
           fail(error, ERROR_BAD_REQUEST,
                "The field \"at\" must be a list of pairs of integers, as in [[3,5],[4,5]].");
}

bool mark_change_read(const json_t *object, struct mark_change *change, struct error *error)
{
    const json_t *clear = member(object, "clear");
    const json_t *color = member(object, "color");
    const json_t *text = member(object, "text");
    const json_t *walls = member(object, "walls");
    *change = (struct mark_change){.clears = json_is_true(clear),
                                   .sets_color = color != NULL,
                                   .sets_text = text != NULL,
                                   .sets_walls = walls != NULL};
    if (clear && !json_is_boolean(clear))
        return fail(error, ERROR_BAD_REQUEST, "The field \"clear\" must be true or false.");
    return (!color || read_color(plain_string(color), &change->look, error)) &&
           (!text || read_text(plain_string(text), &change->look, error)) &&
           (!walls || read_walls(plain_string(walls), &change->look, error)) &&
           read_tiles(object, change, error);
}

bool mark_change_crop(struct mark_change *change, int width, int height)
{
    int kept = 0;
    for (int i = 0; i < change->count; i++) {
        struct point at = change->tiles[i];
        if (at.x >= 0 && at.y >= 0 && at.x < width && at.y < height)
            change->tiles[kept++] = at;
    }
    change->count = kept;
    return change->clears || kept > 0;
}

/* Writing. By hand, since each follower may be sent thousands of tiles a second. */

/* text is printable, so only these two need an escape. */
static void write_string(const char *name, const char *text, struct buffer *out)
{
    buffer_printf(out, ",\"%s\":\"", name);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_add_byte(out, '\\');
        buffer_add_byte(out, *text);
    }
    buffer_add_byte(out, '"');
}

static void write_walls(unsigned walls, struct buffer *out)
{
    char letters[sizeof wall_letters] = "";
    for (enum direction side = NORTH; side < STAY; side++)
        if (walls & (1U << side))
            letters[strlen(letters)] = wall_letters[side];
    write_string("walls", letters, out);
}

void mark_change_write(const struct mark_change *change, struct buffer *out)
{
    if (change->clears)
        buffer_add_text(out, ",\"clear\":true");
    if (change->count == 0)
        return;
    buffer_add_text(out, ",\"at\":[");
    for (int i = 0; i < change->count; i++)
        buffer_printf(out, "%s[%d,%d]", i > 0 ? "," : "", change->tiles[i].x, change->tiles[i].y);
    buffer_add_byte(out, ']');
    if (change->sets_color)
        write_string("color", color_names[change->look.color], out);
    if (change->sets_text)
        write_string("text", change->look.text, out);
    if (change->sets_walls)
        write_walls(change->look.walls, out);
}

void mark_request_write(const struct mark_change *change, struct buffer *out)
{
    buffer_add_text(out, "{\"type\":\"mark\"");
    mark_change_write(change, out);
    buffer_add_byte(out, '}');
}

void marks_event_write(const struct marks_event *event, struct buffer *out)
{
    write_string("name", event->name, out);
    buffer_add_text(out, event->clears ? ",\"clear\":true,\"tiles\":[" : ",\"tiles\":[");
    for (int i = 0; i < event->count; i++) {
        const struct tile_mark *tile = &event->tiles[i];
        buffer_printf(out, "%s{\"x\":%d,\"y\":%d", i > 0 ? "," : "", tile->at.x, tile->at.y);
        if (tile->look.color)
            write_string("color", color_names[tile->look.color], out);
        if (*tile->look.text)
            write_string("text", tile->look.text, out);
        if (tile->look.walls)
            write_walls(tile->look.walls, out);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, ']');
}
