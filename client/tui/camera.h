/* Which part of the maze is on the screen, and how large. */
#ifndef TUI_CAMERA_H
#define TUI_CAMERA_H

#include "client/tui/room_scene.h"

/* A tile is square at each size: the value is its width in columns, and it is half as high. */
enum zoom {
    ZOOM_TO_FIT = 0,
    ZOOM_TINY = 1, /* a dot of colour, so only with Unicode and 256 of them */
    ZOOM_PLAIN = 2,
    ZOOM_LARGE = 4,
};

/* Zeroed memory fits the maze to the screen, and follows the scene's focus. */
struct camera {
    enum zoom wanted;
    bool is_panned;  /* it stays where it was put */
    bool shows_ring; /* of where the chased ember could be */

    /* As last aimed. */
    enum zoom zoom;
    struct rect tiles;
    struct rect area; /* on the screen, which those tiles fill */
};

void camera_aim(struct camera *camera, const struct room_scene *scene, const struct canvas *canvas,
                struct rect space);
void camera_pan(struct camera *camera, enum direction direction);
void camera_next_zoom(struct camera *camera, const struct canvas *canvas);

#endif
