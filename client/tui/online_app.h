/* An app whose messages come from a server: what playing and watching have in common. */
#ifndef TUI_VISIT_H
#define TUI_VISIT_H

#include "client/lib/remote.h"
#include "client/tui/picker.h"
#include "client/tui/scores.h"

struct visit;

struct visit_calls {
    /* Asks for a place in the room that the identity names. */
    void (*enter)(struct visit *visit);
    /* Returns true if it has asked again in another way. */
    bool (*on_refusal)(struct visit *visit, const char *code);
    /* After the scene has taken it in. */
    void (*on_message)(struct visit *visit, const struct message *message);
};

struct visit {
    struct app app;
    const struct visit_calls *calls;
    struct identity identity;
    struct remote *remote;
    bool is_closed; /* the server has said goodbye, and only the result is left to read */

    struct scores scores;
    struct picker picker;
    int pages_due;
    char room[NAME_SIZE]; /* as picked */
};

/* Connects as remote_open does, and enters. The app and the identity must be ready. */
bool visit_start(struct visit *visit, const struct visit_calls *calls, struct error *error);

/* Gives up the seat, unless a signal ended the run: who pressed Ctrl-C may want it back. */
void visit_stop(struct visit *visit);

/* For bindings. */
void visit_pick_room(struct app *app);
void visit_show_scores(struct app *app);

#endif
