/* The page that explains embers, before a private game of it begins. */
#ifndef TUI_EMBER_INTRO_H
#define TUI_EMBER_INTRO_H

#include "client/tui/app.h"

struct ember_intro {
    struct dialog dialog;
    void (*on_start)(struct app *app);
};

void ember_intro_open(struct ember_intro *intro, struct app *app,
                      void (*on_start)(struct app *app));

#endif
