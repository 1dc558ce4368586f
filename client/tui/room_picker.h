/* The list of a server's rooms, to choose one from. */
#ifndef TUI_PICKER_H
#define TUI_PICKER_H

#include "client/tui/app.h"

/* Zeroed memory is a closed one. */
struct picker {
    struct dialog dialog;
    void (*on_choice)(struct app *app, const char *room);
    json_t *rooms;
    int chosen;
};

/* It is empty until pages are added. */
void picker_open(struct picker *picker, struct app *app,
                 void (*on_choice)(struct app *app, const char *room));
void picker_add_page(struct picker *picker, const struct app *app, const json_t *rooms);
void picker_release(struct picker *picker);

#endif
