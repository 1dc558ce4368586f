/* Shows a client a round that has ended, by running it again and sending ordinary events. */
#ifndef WATCH_REPLAY_VIEWER_H
#define WATCH_REPLAY_VIEWER_H

#include "server/room/lobby.h"

struct screening;

struct screening_plan {
    struct name follow; /* empty for the whole board */
    int from, to;       /* turns */
    int speed;          /* turns a second; 0 is as fast as the client reads */
    bool views;         /* what the followed player was sent, in place of frames */
};

/* Sets receiver->screening, which must be NULL. The reply comes later: watching, or an error, after
 * which the receiver has no screening again. */
bool screening_start(struct lobby *lobby, struct receiver *receiver, const char *path,
                     const struct screening_plan *plan, struct error *error);

/* Goes on with the same replay under another plan, and replies in the same way. */
void screening_seek(struct screening *screening, const struct screening_plan *plan);

/* Clears receiver->screening, and delivers nothing. */
void screening_stop(struct screening *screening);

const char *screening_key(const struct screening *screening);
/* Whether more is to come without being asked for. */
bool screening_is_running(const struct screening *screening);
bool screening_sight(const struct screening *screening, struct sight *sight);

#endif
