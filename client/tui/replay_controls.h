/* The controls of a replay. The server does the playing: each change asks it afresh, and changes
 * that come while an answer is due are gathered into one request. */
#ifndef TUI_DECK_H
#define TUI_DECK_H

#include "client/lib/reel.h"
#include "client/tui/canvas.h"

enum {
    DECK_TOP_SPEED = 10000
};

/* Set the first four as wanted and zero the rest. After that, only read it. */
struct deck {
    const struct reel *reel;
    int turn, speed; /* as last wished or shown; turns a second */
    bool is_paused;

    struct remote *remote;
    char follow[NAME_SIZE];
    int turns;       /* the replay's length */
    bool is_asking;  /* an answer is due */
    bool is_changed; /* since the last request */
};

/* On a new connection, and after each return. */
void deck_connect(struct deck *deck, struct remote *remote);

/* Takes in any message. Returns whether it belongs to the latest wish. */
bool deck_update(struct deck *deck, const struct message *message);

void deck_toggle(struct deck *deck); /* pauses or plays; at the end, from the start */
void deck_seek(struct deck *deck, int turn);
void deck_step(struct deck *deck, int turns);          /* and pauses */
void deck_shift(struct deck *deck, bool is_faster);    /* to the next speed */
void deck_follow(struct deck *deck, const char *name); /* empty for the whole board */

/* The progress bar. */
void deck_draw(const struct deck *deck, struct pen pen);

#endif
