/* The list of a server's rooms, to choose one from. */
#ifndef TUI_ROOM_PICKER_H
#define TUI_ROOM_PICKER_H

#include "client/tui/app.h"

/* Zeroed memory is a closed one. */
struct room_picker {
    struct dialog dialog;
    void (*on_choice)(struct app *app, const char *room);
    json_t *rooms;
    int chosen;
};

/* It is empty until pages are added. */
void room_picker_open(struct room_picker *picker, struct app *app,
                      void (*on_choice)(struct app *app, const char *room));
void room_picker_add_page(struct room_picker *picker, const struct app *app, const json_t *rooms);
void room_picker_release(struct room_picker *picker);

#endif
