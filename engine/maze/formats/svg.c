/* A picture for a handout or a slide, in which a tile is one unit. It is never read. */
#include <inttypes.h>

#include "engine/maze/formats/format.h"
#include "engine/maze/formats/svg.h"

enum {
    PICTURE_PIXELS = 960, /* that the longer side aims for */
    LEAST_TILE_PIXELS = 2,
    MOST_TILE_PIXELS = 40,
};

/* A rectangle for each run of the tile along a row. */
static void draw_squares(const struct maze *maze, char tile, const char *label,
                         const char *attributes, FILE *file)
{
    fprintf(file, "<path %s=%s shape-rendering=\"crispEdges\" d=\"", label, attributes);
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

static void draw_trail(const struct maze *maze, const struct svg_trail *trail, FILE *file)
{
    static const char *const moves[] = {[NORTH] = "v-", [EAST] = "h", [SOUTH] = "v", [WEST] = "h-"};
    fprintf(
        file,
        "<path %s fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"M%d.5 %d.5",
        trail->attributes, maze->start.x, maze->start.y);
    for (int64_t step = 0, run = 1; step < trail->steps; step++, run++) {
        uint8_t direction = trail->directions[step];
        if (step + 1 == trail->steps || trail->directions[step + 1] != direction) {
            fprintf(file, "%s%d", moves[direction], (int)run);
            run = 0;
        }
    }
    fputs("\"/>\n", file);
}

/* Diamonds, so that they differ from the start in black and white too. */
static void draw_treasures(const struct maze *maze, const char *label, FILE *file)
{
    fprintf(file,
            "<path %s=\"treasures\" fill=\"#fab005\" stroke=\"#7a5200\" stroke-width=\".06\" d=\"",
            label);
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at))
        if (maze_tile(maze, at) == TILE_TREASURE)
            fprintf(file, "M%d.5 %d.15l.35 .35l-.35 .35l-.35-.35z\n", at.x, at.y);
    fputs("\"/>\n", file);
}

/* label is the attribute that names the parts. */
static void draw_all(const struct maze *maze, const struct svg_trail *trails, size_t count,
                     const char *label, FILE *file)
{
    fprintf(file, "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", maze->width, maze->height);
    draw_squares(maze, TILE_WALL, label, "\"walls\" fill=\"#2b3140\"", file);
    if (maze->exits)
        draw_squares(maze, TILE_EXIT, label, "\"exits\" fill=\"#51cf66\"", file);
    for (size_t i = 0; i < count; i++)
        draw_trail(maze, &trails[i], file);
    if (maze->treasures)
        draw_treasures(maze, label, file);
    fprintf(file,
            "<circle %s=\"start\" cx=\"%d.5\" cy=\"%d.5\" r=\".38\" fill=\"#1c7ed6\"/>\n</svg>\n",
            label, maze->start.x, maze->start.y);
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
    fputs("</title>\n", file);
    struct svg_trail trail = {.directions = route ? route->directions : NULL,
                              .steps = route ? route->par.steps : 0,
                              .attributes = "id=\"route\" stroke=\"#d6336c\" stroke-width=\".25\""};
    draw_all(maze, &trail, route != NULL, "id", file);
}

void svg_write_inline(const struct maze *maze, const struct svg_trail *trails, size_t count,
                      FILE *file)
{
    fprintf(file, "<svg viewBox=\"0 0 %d %d\">\n", maze->width, maze->height);
    draw_all(maze, trails, count, "class", file);
}

const struct format format_svg = {
    .name = "svg",
    .write = write_svg,
};
