/* The controls of a replay. The server does the playing: each change asks it afresh, and changes
 * that come while an answer is due are gathered into one request. */
#ifndef TUI_REPLAY_CONTROLS_H
#define TUI_REPLAY_CONTROLS_H

#include "client/lib/replay_source.h"
#include "client/tui/canvas.h"

/* Set the first four as wanted and zero the rest. After that, only read it. */
struct replay_controls {
    const struct replay_source *source;
    int turn, speed; /* as last asked for or shown; turns a second */
    bool is_paused;

    struct remote *remote;
    char follow[NAME_SIZE];
    int turns;       /* the replay's length */
    bool is_asking;  /* an answer is due */
    bool is_changed; /* since the last request */
};

/* On a new connection, and after each return. */
void replay_controls_connect(struct replay_controls *controls, struct remote *remote);

/* Takes in any message. Returns whether it belongs to the latest request. */
bool replay_controls_update(struct replay_controls *controls, const struct message *message);

void replay_controls_toggle(
    struct replay_controls *controls); /* pauses or plays; at the end, from the start */
void replay_controls_seek(struct replay_controls *controls, int turn);
void replay_controls_step(struct replay_controls *controls, int turns); /* and pauses */
void replay_controls_shift(struct replay_controls *controls,
                           bool is_faster); /* to the next speed */
void replay_controls_follow(struct replay_controls *controls,
                            const char *name); /* empty for the whole board */

/* The progress bar. */
void replay_controls_draw(const struct replay_controls *controls, struct pen pen);

#endif
