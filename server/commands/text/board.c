/* The maze, drawn in characters. */
#include "server/commands/text/state.h"
#include "server/rooms/seat.h"

#include <inttypes.h>

enum {
    STANDARD_COLUMNS = 78,
    STANDARD_ROWS = 20,
    MOST_COLUMNS = 250,
    MOST_ROWS = 80,
    FEWEST = 3,
    MARK_SELF = '@',
    MARK_RIVAL = 'a',
};

int board_columns(const struct text *text)
{
    int columns = text->session->columns;
    return columns ? int_max(int_min(columns - 2, MOST_COLUMNS), FEWEST) : STANDARD_COLUMNS;
}

int board_rows(const struct text *text)
{
    int rows = text->session->rows;
    return rows ? int_max(int_min(rows - 4, MOST_ROWS), FEWEST) : STANDARD_ROWS;
}

static const char *colour_of(char mark)
{
    switch (mark) {
    case MARK_SELF:
        return "\x1b[0;1;7m";
    case MARK_RIVAL:
        return "\x1b[0;1;35m";
    case TILE_TREASURE:
        return "\x1b[0;1;33m";
    case TILE_EXIT:
        return "\x1b[0;1;32m";
    case TILE_WALL:
        return "\x1b[0;36m";
    case TILE_UNSEEN:
        return "\x1b[0;90m";
    default:
        return "\x1b[0m";
    }
}

static const char *rival_at(const struct others *others, struct point at)
{
    for (int i = 0; i < others->count; i++)
        if (point_equal(others->nearest[i].at, at))
            return others->nearest[i].name;
    return NULL;
}

static void end_line(const struct text *text, struct buffer *out)
{
    buffer_add_text(out, text->keys.is_on ? "\x1b[0m\x1b[K\r\n" : "\r\n");
}

static void draw_row(const struct text *text, const struct others *others, struct rect row,
                     const char *tiles, struct buffer *out)
{
    char previous = TILE_FLOOR;
    for (int x = 0; x < row.width; x++) {
        struct point at = {row.x + x, row.y};
        const char *rival = rival_at(others, at);
        char mark = point_equal(at, text->at) ? MARK_SELF : rival ? MARK_RIVAL : tiles[x];
        if (text->keys.is_on && mark != previous)
            buffer_add_text(out, colour_of(mark));
        previous = mark;

        char glyph[5] = {mark};
        if (mark == MARK_RIVAL)
            name_initial(rival, glyph);
        buffer_add_text(out, glyph);
    }
    end_line(text, out);
}

/* False if the seat has been lost, or the round has been replaced by one without this player. */
static bool look_around(const struct text *text, struct sight *sight, struct others *others)
{
    const struct seat *seat = text->session->receiver.seat;
    if (!seat || !seat_sight(seat, sight))
        return false;
    sight_others(sight->round, sight->player, others);
    return true;
}

void board_draw_part(const struct text *text, const struct map_event *part, struct buffer *out)
{
    struct sight sight;
    struct others others = {0};
    look_around(text, &sight, &others);
    struct rect row = part->area;
    for (const char *tiles = part->tiles; row.y < part->area.y + part->area.height;
         row.y++, tiles += row.width)
        draw_row(text, &others, row, tiles, out);
}

static void draw_status(const struct text *text, struct buffer *out)
{
    const struct round_event *round = &text->round;
    if (round->treasures == 0)
        buffer_printf(out, "Find the exit, steps %" PRId64, text->steps);
    else
        buffer_printf(out, "Treasures %d of %d, steps %" PRId64, text->score, round->treasures,
                      text->steps);
    if (text->score + text->left < round->treasures)
        buffer_printf(out, ", %d left", text->left);
    end_line(text, out);
}

/* Where a window starts that has centre in its middle, as far as the edges allow. */
static int scroll(int centre, int window, int whole)
{
    return int_max(0, int_min(centre - window / 2, whole - window));
}

void board_draw(const struct text *text, int rows, struct buffer *out)
{
    struct sight sight;
    struct others others;
    if (!look_around(text, &sight, &others))
        return;
    int width = int_min(board_columns(text), text->round.width);
    int height = int_min(int_max(rows, FEWEST), text->round.height);
    struct rect row = {scroll(text->at.x, width, text->round.width),
                       scroll(text->at.y, height, text->round.height), width, 1};
    for (int i = 0; i < height; i++, row.y++) {
        char tiles[MOST_COLUMNS];
        sight_read(sight, row, tiles);
        draw_row(text, &others, row, tiles, out);
    }
    draw_status(text, out);
}
