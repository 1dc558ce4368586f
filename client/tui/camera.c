#include "client/tui/camera.h"

enum {
    PAN_TILES = 4,
    ROWS_OF_A_LARGE_SCREEN = 24,
};

static enum zoom smallest(const struct canvas *canvas)
{
    return canvas->is_unicode && canvas->colours == 256 ? ZOOM_TINY : ZOOM_PLAIN;
}

/* A player would rather scroll than squint, but a watcher wants the whole board. */
static enum zoom fit(const struct room_scene *scene, const struct canvas *canvas, struct rect space)
{
    enum zoom least =
        room_scene_is_watched(scene) && !*scene->followed ? smallest(canvas) : ZOOM_PLAIN;
    int zoom = space.height >= ROWS_OF_A_LARGE_SCREEN ? ZOOM_LARGE : ZOOM_PLAIN;
    while (zoom > (int)least &&
           (scene->map.width * zoom > space.width || scene->map.height * zoom > 2 * space.height))
        zoom /= 2;
    return (enum zoom)zoom;
}

/* Moves only when the focus leaves the middle third, since a still maze is easier to read. */
static int keep_in_sight(int first, int shown, int focus)
{
    if (focus < first || focus >= first + shown)
        return focus - shown / 2;
    return int_max(int_min(first, focus - shown / 3), focus + shown / 3 + 1 - shown);
}

void camera_aim(struct camera *camera, const struct room_scene *scene, const struct canvas *canvas,
                struct rect space)
{
    const struct known_map *map = &scene->map;
    struct rect *tiles = &camera->tiles;
    camera->zoom = camera->wanted == ZOOM_TO_FIT ? fit(scene, canvas, space) : camera->wanted;
    int zoom = (int)camera->zoom;
    tiles->width = int_min(map->width, space.width / zoom);
    tiles->height = int_min(map->height, 2 * space.height / zoom);

    struct point focus;
    if (!camera->is_panned && room_scene_focus(scene, &focus)) {
        tiles->x = keep_in_sight(tiles->x, tiles->width, focus.x);
        tiles->y = keep_in_sight(tiles->y, tiles->height, focus.y);
    }
    tiles->x = int_max(int_min(tiles->x, map->width - tiles->width), 0);
    tiles->y = int_max(int_min(tiles->y, map->height - tiles->height), 0);

    int width = tiles->width * zoom;
    int height = (tiles->height * zoom + 1) / 2;
    camera->area = (struct rect){space.x + (space.width - width) / 2,
                                 space.y + (space.height - height) / 2, width, height};
}

void camera_pan(struct camera *camera, enum direction direction)
{
    struct point step = point_step((struct point){0}, direction);
    camera->is_panned = true;
    camera->tiles.x += PAN_TILES * step.x;
    camera->tiles.y += PAN_TILES * step.y;
}

void camera_next_zoom(struct camera *camera, const struct canvas *canvas)
{
    enum zoom now = camera->wanted == ZOOM_TO_FIT ? camera->zoom : camera->wanted;
    camera->wanted = now == ZOOM_LARGE ? smallest(canvas) : (enum zoom)(2 * now);
}
