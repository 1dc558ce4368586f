/* Shares out the screen, and draws a frame. */
#ifndef TUI_SCREEN_H
#define TUI_SCREEN_H

#include "client/tui/app.h"

void screen_draw(struct app *app);

/* Draws a box in the middle of space, with a title and a hint in its border. Returns the inside,
 * which is smaller than was asked for if space is. */
struct rect screen_box(const struct canvas *canvas, struct rect space, int width, int height,
                       const char *title, const char *hint);

#endif
