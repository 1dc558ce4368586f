/* A knock-out. It takes over a room, and plays its matches one at a time. A server has one cup at a
 * time, which is stored match by match and goes on after a restart. */
#ifndef CUP_CUP_H
#define CUP_CUP_H

#include "server/match/operations.h"

struct cup;

/* Sets matches->cup to the latest that is stored, which goes on if it was running in a room that is
 * among keys. One that is in hand stays. Waits for the disk. */
bool cup_load(struct matches *matches, const json_t *keys, struct error *error);

struct cup_query {
    struct matches *matches;
    struct cup *cup; /* the result, which the caller frees; NULL if there is none */
};

/* The latest one up to that number, only to be looked at. */
void cup_read(struct cup_query *query, int number, struct completion done);
/* It must have no room. Accepts NULL. */
void cup_free(struct cup *cup);

bool cup_has_room(const struct cup *cup);          /* it is played here; accepts NULL */
const char *cup_running_in(const struct cup *cup); /* a room's name, or NULL */
int cup_number(const struct cup *cup);             /* 0 for NULL */
/* These accept NULL too. The second is for one that is over, and follows what storage does. */
bool cup_is_running_with(const struct cup *cup, const struct name *name);
void cup_replace_player(struct cup *cup, const struct stand_in *stand_in);
/* One in a private room needs its code. Accepts NULL. */
bool cup_is_open_to(const struct cup *cup, const char *code);
/* A new object: how it stands, and a page of its matches. Accepts NULL. */
json_t *cup_to_json(const struct cup *cup, int offset);

#endif
