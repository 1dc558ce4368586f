/* The inside of a cup, private to this folder. */
#ifndef CUP_STATE_H
#define CUP_STATE_H

#include "server/match/bout.h"
#include "server/match/cup/cup.h"

enum cup_state {
    CUP_RUNNING,
    CUP_FINISHED,
    CUP_STOPPED,
};

struct cup {
    struct match match;
    struct bout_host host;
    struct matches *matches;
    int number, restarts;
    enum cup_state state;
    struct bracket bracket;

    /* Its plan. */
    json_t *wishes;
    char *plan; /* those, as they are stored */
    const char *room, *maze;
    int wait_seconds;
    bool is_by_hand;

    /* The next match. */
    bool is_called;
    moment due;        /* when it is called, if not by hand; and from then, when it is forfeited */
    struct bout *bout; /* NULL unless one has a table */
    int bout_match;
    struct timer timer;
    struct playlist *own_mazes; /* NULL if it plays a ladder's */
    char *decided;              /* the JSON of the last match that was */
};

/* plan.c */

/* Takes over wishes, which has the fields of the request that starts it. NULL if refused. */
struct cup *cup_new(struct matches *matches, int number, json_t *wishes, struct error *error);
/* Finds its room, rules and mazes. NULL if it could not begin now. */
struct room *cup_find_room(struct cup *cup, struct error *error);
const char *cup_state_name(enum cup_state state);
/* It borrows from the cup until the next call. decided may be NULL. */
struct cup_record cup_record_of(struct cup *cup, const struct bracket_match *decided);

/* cup.c */

void cup_take_room(struct cup *cup, struct room *room);
/* The next match begins once its players are there. */
void cup_call_match(struct cup *cup);
void cup_end(struct cup *cup, enum cup_state state);

#endif
