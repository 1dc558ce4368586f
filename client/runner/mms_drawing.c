#include "client/runner/mms_drawing.h"

#include "base/unicode.h"
#include "protocol/direction.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDES = 4
};

struct cell {
    int x, y; /* y runs north */
};

/* A command, read as far as its cell. */
struct stroke {
    const struct mms_grid *grid;
    struct mark_sender *marks;
    struct cell cell;
    const char *value; /* what follows the cell and one space */
    bool sets;         /* rather than clears */
};

static bool is_inside(const struct mms_grid *grid, struct cell cell)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid->columns && cell.y < grid->rows;
}

/* The true direction of a side, which is counted clockwise from the mouse's north. */
static enum direction direction_of(const struct mms_grid *grid, int side)
{
    return (enum direction)(((int)grid->north + side) % SIDES);
}

static struct point tile_of(const struct mms_grid *grid, struct cell cell)
{
    struct point north = point_step((struct point){0}, direction_of(grid, NORTH));
    struct point east = point_step((struct point){0}, direction_of(grid, EAST));
    return (struct point){.x = grid->origin.x + 2 * (cell.x * east.x + cell.y * north.x),
                          .y = grid->origin.y + 2 * (cell.x * east.y + cell.y * north.y)};
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, " ")];
}

/* The place in letters of the one letter that text is, or -1. */
static int find_letter(const char *text, const char *letters)
{
    text += strspn(text, " ");
    const char *found = *text && is_blank(text + 1) ? strchr(letters, *text) : NULL;
    return found ? (int)(found - letters) : -1;
}

static void draw_side(const struct stroke *stroke, struct cell cell, int side)
{
    if (!is_inside(stroke->grid, cell))
        return;
    struct point at = tile_of(stroke->grid, cell);
    struct mark_look look = mark_sender_look(stroke->marks, at);
    unsigned wall = 1U << direction_of(stroke->grid, side);
    look.walls = (uint8_t)(stroke->sets ? look.walls | wall : look.walls & ~wall);
    mark_sender_set(stroke->marks, at, &look);
}

/* A wall belongs to the cells on both of its sides. */
static void draw_wall(const struct stroke *stroke)
{
    int side = find_letter(stroke->value, "nesw");
    if (side < 0)
        return;
    struct point offset = point_step((struct point){0}, (enum direction)side);
    draw_side(stroke, stroke->cell, side);
    draw_side(stroke, (struct cell){stroke->cell.x + offset.x, stroke->cell.y - offset.y},
              side + SIDES / 2);
}

/* Capitals are dark shades, which marks do not have. */
static void draw_color(const struct stroke *stroke)
{
    static const char letters[] = "kwaAbBcCgGoOrRyYV";
    static const uint8_t colors[sizeof letters - 1] = {
        MARK_BLACK, MARK_WHITE, MARK_GREY,   MARK_GREY,   MARK_BLUE,   MARK_BLUE,
        MARK_CYAN,  MARK_CYAN,  MARK_GREEN,  MARK_GREEN,  MARK_ORANGE, MARK_ORANGE,
        MARK_RED,   MARK_RED,   MARK_YELLOW, MARK_YELLOW, MARK_PURPLE};
    int letter = find_letter(stroke->value, letters);
    if (stroke->sets && letter < 0)
        return;
    struct point at = tile_of(stroke->grid, stroke->cell);
    struct mark_look look = mark_sender_look(stroke->marks, at);
    look.color = stroke->sets ? colors[letter] : MARK_NO_COLOR;
    mark_sender_set(stroke->marks, at, &look);
}

static void draw_text(const struct stroke *stroke)
{
    struct point at = tile_of(stroke->grid, stroke->cell);
    struct mark_look look = mark_sender_look(stroke->marks, at);
    const char *rest = stroke->sets ? stroke->value : "";
    int length = 0;
    while (*rest && length < MARK_TEXT_MAX_CHARACTERS) {
        int32_t character = unicode_next(&rest);
        look.text[length++] = (char)(character >= ' ' && character <= '~' ? character : '?');
    }
    look.text[length] = '\0';
    mark_sender_set(stroke->marks, at, &look);
}

static void clear_all_color(const struct stroke *stroke)
{
    mark_sender_change_all(stroke->marks, &(struct mark_change){.sets_color = true});
}

static void clear_all_text(const struct stroke *stroke)
{
    mark_sender_change_all(stroke->marks, &(struct mark_change){.sets_text = true});
}

static const struct command {
    const char *name;
    void (*draw)(const struct stroke *stroke);
    bool has_cell, has_value, sets;
} commands[] = {
    {"setText", draw_text, .has_cell = true, .has_value = true, .sets = true},
    {"setColor", draw_color, .has_cell = true, .has_value = true, .sets = true},
    {"setWall", draw_wall, .has_cell = true, .has_value = true, .sets = true},
    {"clearText", draw_text, .has_cell = true},
    {"clearColor", draw_color, .has_cell = true},
    {"clearWall", draw_wall, .has_cell = true, .has_value = true},
    {"clearAllText", clear_all_text},
    {"clearAllColor", clear_all_color},
};

static const struct command *find_command(const char *line)
{
    size_t length = strcspn(line, " ");
    for (const struct command *each = commands; each < commands + COUNT_OF(commands); each++)
        if (strncmp(line, each->name, length) == 0 && !each->name[length])
            return each;
    return NULL;
}

bool mms_drawing_knows(const char *line)
{
    return find_command(line) != NULL;
}

/* Moves *rest past the number and one space. */
static bool read_number(const char **rest, int *number)
{
    char *end = NULL;
    long value = strtol(*rest, &end, 10);
    if (end == *rest || (*end && *end != ' ') || value < 0 || value > INT_MAX)
        return false;
    *number = (int)value;
    *rest = *end ? end + 1 : end;
    return true;
}

static bool read_cell(struct stroke *stroke)
{
    return read_number(&stroke->value, &stroke->cell.x) &&
           read_number(&stroke->value, &stroke->cell.y) && is_inside(stroke->grid, stroke->cell);
}

void mms_drawing_run(const char *line, const struct mms_grid *grid, struct mark_sender *marks)
{
    const struct command *command = find_command(line);
    if (!command)
        return;
    struct stroke stroke = {
        .grid = grid, .marks = marks, .value = line + strlen(command->name), .sets = command->sets};
    if ((!command->has_cell || read_cell(&stroke)) &&
        (command->has_value || is_blank(stroke.value)))
        command->draw(&stroke);
}
