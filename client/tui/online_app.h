/* An app whose messages come from a server: what playing and watching have in common. */
#ifndef TUI_ONLINE_APP_H
#define TUI_ONLINE_APP_H

#include "client/lib/remote.h"
#include "client/tui/room_picker.h"
#include "client/tui/scores.h"

struct online_app;

struct online_app_calls {
    /* Asks for a place in the room that the identity names. */
    void (*enter)(struct online_app *online);
    /* Returns true if it has asked again in another way. */
    bool (*on_refusal)(struct online_app *online, const char *code);
    /* After the scene has taken it in. */
    void (*on_message)(struct online_app *online, const struct message *message);
};

struct online_app {
    struct app app;
    const struct online_app_calls *calls;
    struct identity identity;
    struct remote *remote;

    struct scores scores;
    struct room_picker picker;
    int pages_due;
    char room[NAME_SIZE];  /* as picked */
    char replay_note[512]; /* for the last saved round */
};

/* Connects as remote_open does, and enters. The app and the identity must be ready. */
bool online_app_start(struct online_app *online, const struct online_app_calls *calls,
                      struct error *error);

/* Gives up the seat, unless a signal ended the run: who pressed Ctrl-C may want it back.
 * Prints the command for the last replay, which has gone with the screen. */
void online_app_stop(struct online_app *online);

void online_app_enter_room(struct online_app *online, const char *room);

/* For bindings. */
void online_app_pick_room(struct app *app);
void online_app_show_scores(struct app *app);

#endif
