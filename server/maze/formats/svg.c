/* A picture for a handout or a slide, in which a tile is one unit. It is never read. */
#include <inttypes.h>

#include "server/maze/formats/format.h"

enum {
    PICTURE_PIXELS = 960, /* that the longer side aims for */
    LEAST_TILE_PIXELS = 2,
    MOST_TILE_PIXELS = 40,
};

/* A rectangle for each run of the tile along a row. */
static void draw_squares(const struct maze *maze, char tile, const char *attributes, FILE *file)
{
    fprintf(file, "<path %s shape-rendering=\"crispEdges\" d=\"", attributes);
    for (int y = 0; y < maze->height; y++) {
        for (int x = 0, run = 0; x <= maze->width; x++) {
            bool goes_on = x < maze->width && maze_tile(maze, (struct point){x, y}) == tile;
            if (run && !goes_on)
                fprintf(file, "M%d %dh%dv1h-%dz", x - run, y, run, run);
            run = goes_on ? run + 1 : 0;
        }
        if (tile == TILE_WALL)
            fputc('\n', file);
    }
    fputs("\"/>\n", file);
}

static void draw_route(const struct maze *maze, const struct route *route, FILE *file)
{
    static const char *const moves[] = {[NORTH] = "v-", [EAST] = "h", [SOUTH] = "v", [WEST] = "h-"};
    fprintf(file,
            "<path id=\"route\" fill=\"none\" stroke=\"#d6336c\" stroke-width=\".25\" "
            "stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"M%d.5 %d.5",
            maze->start.x, maze->start.y);
    for (int64_t step = 0, run = 1; step < route->par.steps; step++, run++) {
        uint8_t direction = route->directions[step];
        if (step + 1 == route->par.steps || route->directions[step + 1] != direction) {
            fprintf(file, "%s%d", moves[direction], (int)run);
            run = 0;
        }
    }
    fputs("\"/>\n", file);
}

/* Diamonds, so that they differ from the start in black and white too. */
static void draw_treasures(const struct maze *maze, FILE *file)
{
    fputs("<path id=\"treasures\" fill=\"#fab005\" stroke=\"#7a5200\" stroke-width=\".06\" d=\"",
          file);
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at))
        if (maze_tile(maze, at) == TILE_TREASURE)
            fprintf(file, "M%d.5 %d.15l.35 .35l-.35 .35l-.35-.35z\n", at.x, at.y);
    fputs("\"/>\n", file);
}

static void write_svg(const struct maze *maze, const struct route *route, FILE *file)
{
    int width = maze->width;
    int height = maze->height;
    int pixels = PICTURE_PIXELS / int_max(width, height);
    pixels = int_min(int_max(pixels, LEAST_TILE_PIXELS), MOST_TILE_PIXELS);
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\">\n<title>A maze of %dx%d tiles",
            width * pixels, height * pixels, width, height, width, height);
    if (route)
        fprintf(file, ", with a route of length %" PRId64, route->par.steps);
    fprintf(file, "</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", width, height);
    draw_squares(maze, TILE_WALL, "id=\"walls\" fill=\"#2b3140\"", file);
    if (maze->exits)
        draw_squares(maze, TILE_EXIT, "id=\"exits\" fill=\"#51cf66\"", file);
    if (route)
        draw_route(maze, route, file);
    if (maze->treasures)
        draw_treasures(maze, file);
    fprintf(file,
            "<circle id=\"start\" cx=\"%d.5\" cy=\"%d.5\" r=\".38\" fill=\"#1c7ed6\"/>\n</svg>\n",
            maze->start.x, maze->start.y);
}

const struct format format_svg = {
    .name = "svg",
    .write = write_svg,
};
