/* Cuts the maze into chambers, hollows a room in each, and runs a corridor from each of the
 * chamber's doors to its room. All is laid out on cells, so that no two passages run together. */
#include "engine/maze/generators/chambers.h"
#include "engine/maze/generators/generator.h"

/* In cells. Rooms are wider than tall, as screens are. */
enum {
    CHAMBER_LEAST_WIDTH = 4,
    CHAMBER_LEAST_HEIGHT = 3,
    CELLS_PER_EXTRA_DOOR = 9,
    HALL_MOST_WIDTH = 9,
    HALL_MOST_HEIGHT = 7,
    ROOM_LEAST_SIDE = 2,
    ORNATE_LEAST_SIDE = 3,
};

/* One in so many. */
enum {
    HALL_ODDS = 4,
    BLIND_PASSAGE_ODDS = 5,
};

enum room_style {
    ROOM_PLAIN,
    ROOM_ROUNDED,
    ROOM_PILLARED,
    ROOM_STYLE_COUNT,
};

static bool is_hall(struct rect chamber, struct random *random)
{
    return chamber.width <= HALL_MOST_WIDTH && chamber.height <= HALL_MOST_HEIGHT &&
           random_below(random, HALL_ODDS) == 0;
}

/* More than half of the chamber's side, on which least_floor() counts. */
static int pick_room_side(int side, struct random *random)
{
    return random_between(random, side / 2 + 1, int_max(side - 1, ROOM_LEAST_SIDE));
}

static struct rect pick_room(struct rect chamber, struct random *random)
{
    struct rect room;
    room.width = pick_room_side(chamber.width, random);
    room.height = pick_room_side(chamber.height, random);
    room.x = chamber.x + random_between(random, 0, chamber.width - room.width);
    room.y = chamber.y + random_between(random, 0, chamber.height - room.height);
    return room;
}

static void wall_corners(struct maze *maze, struct point first, struct point last)
{
    maze_set_tile(maze, first, TILE_WALL);
    maze_set_tile(maze, (struct point){last.x, first.y}, TILE_WALL);
    maze_set_tile(maze, (struct point){first.x, last.y}, TILE_WALL);
    maze_set_tile(maze, last, TILE_WALL);
}

/* A row along the north wall and one along the south, between the cells and so in nobody's way. */
static void raise_pillars(struct maze *maze, struct point first, struct point last)
{
    for (int x = first.x + 1; x < last.x; x += 2) {
        maze_set_tile(maze, (struct point){x, first.y + 1}, TILE_WALL);
        maze_set_tile(maze, (struct point){x, last.y - 1}, TILE_WALL);
    }
}

static void dig_room(struct maze *maze, struct rect room, struct random *random)
{
    struct point first = chamber_first_cell(room);
    struct point last = chamber_last_cell(room);
    cells_dig(maze, first, last);
    if (int_min(room.width, room.height) < ORNATE_LEAST_SIDE)
        return;
    enum room_style style = (enum room_style)random_below(random, ROOM_STYLE_COUNT);
    if (style == ROOM_ROUNDED)
        wall_corners(maze, first, last);
    else if (style == ROOM_PILLARED)
        raise_pillars(maze, first, last);
}

/* If there is a door on that side of the cell: straight in, and round a corner if need be. */
static void dig_corridor(struct maze *maze, struct point cell, enum direction side,
                         struct rect room)
{
    if (maze_tile(maze, point_step(cell, side)) == TILE_WALL)
        return;
    struct point middle = cell_at(room.x + room.width / 2, room.y + room.height / 2);
    struct point bend = side == EAST || side == WEST ? (struct point){middle.x, cell.y}
                                                     : (struct point){cell.x, middle.y};
    cells_dig(maze, cell, bend);
    cells_dig(maze, bend, middle);
}

static void dig_chamber(struct maze *maze, struct rect chamber, struct random *random)
{
    struct rect room = pick_room(chamber, random);
    dig_room(maze, room, random);
    if (!maze->start_origin) {
        maze->start = cell_at(room.x + room.width / 2, room.y + room.height / 2);
        maze->start_origin = "the top left room";
    }
    struct point first = chamber_first_cell(chamber);
    struct point last = chamber_last_cell(chamber);
    for (int x = first.x; x <= last.x; x += 2) {
        dig_corridor(maze, (struct point){x, first.y}, NORTH, room);
        dig_corridor(maze, (struct point){x, last.y}, SOUTH, room);
    }
    for (int y = first.y; y <= last.y; y += 2) {
        dig_corridor(maze, (struct point){first.x, y}, WEST, room);
        dig_corridor(maze, (struct point){last.x, y}, EAST, room);
    }
}

/* Not so the corner of a rounded room. */
static bool is_solid_rock(const struct maze *maze, struct point cell)
{
    for (enum direction direction = NORTH; direction <= STAY; direction++)
        if (maze_tile(maze, point_step(cell, direction)) != TILE_WALL)
            return false;
    return true;
}

/* Each stops one wall short of somewhere else, so that loops= can make a short cut of it. */
static void dig_blind_passages(struct maze *maze, struct random *random)
{
    for (int row = 0; row < cells_along(maze->height); row++) {
        for (int column = 0; column < cells_along(maze->width); column++) {
            struct point cell = cell_at(column, row);
            enum direction ways[4];
            int count = cell_neighbours(maze, cell, TILE_FLOOR, ways);
            if (count < 2 || !is_solid_rock(maze, cell) || random_below(random, BLIND_PASSAGE_ODDS))
                continue;
            cells_dig(maze, cell, point_step(cell, ways[random_between(random, 0, count - 1)]));
        }
    }
}

static bool carve(struct maze *maze, struct random *random)
{
    static const struct chamber_plan plan = {
        .least_width = CHAMBER_LEAST_WIDTH,
        .least_height = CHAMBER_LEAST_HEIGHT,
        .cells_per_extra_door = CELLS_PER_EXTRA_DOOR,
        .keeps = is_hall,
        .dig = dig_chamber,
    };
    if (!chambers_carve(maze, &plan, random))
        return false;
    dig_blind_passages(maze, random);
    return true;
}

/* A room has a tile for every cell of its chamber, and its ornaments take under a quarter. */
static int least_floor(int width, int height)
{
    int least_side = 2 * ROOM_LEAST_SIDE - 1;
    return int_max(cells_along(width) * cells_along(height) * 3 / 4, least_side * least_side);
}

const struct generator generator_dungeon = {
    .name = "dungeon",
    .carve = carve,
    .least_floor = least_floor,
};
