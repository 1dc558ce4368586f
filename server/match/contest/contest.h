/* A series of races on the same hidden mazes for all. A server has one at a time; its scores are
 * stored maze by maze, so that it goes on after a crash. The host's side is in operations.c. */
#ifndef MATCH_CONTEST_CONTEST_H
#define MATCH_CONTEST_CONTEST_H

#include "engine/scoring/table.h"
#include "server/match/operations.h"

struct contest;

/* Sets matches->contest to the latest that is stored, which goes on if it was running in a room
 * that is among keys. One that is in hand stays. Waits for the disk. */
bool contest_load(struct matches *matches, const json_t *keys, struct error *error);

struct contest_query {
    struct matches *matches;
    struct contest *contest; /* the result, which the caller frees; NULL if there is none */
};

/* The latest one up to that number, only to be looked at. */
void contest_read(struct contest_query *query, int number, struct completion done);
/* Leaves it as it is in the store. It must have no room. Accepts NULL. */
void contest_free(struct contest *contest);

bool contest_has_room(const struct contest *contest);          /* it is played here; accepts NULL */
bool contest_stop_is_unsaved(const struct contest *contest);   /* accepts NULL */
bool contest_is_running(const struct contest *contest);        /* accepts NULL */
const char *contest_running_in(const struct contest *contest); /* a room's name, or NULL */
int contest_number(const struct contest *contest);             /* 0 for NULL */
/* These accept NULL. The second is for one that is over, and follows what storage does. */
bool contest_has_account(const struct contest *contest, const struct account *account);
void contest_forget_player(struct contest *contest, const struct name *name);
/* A new table of the mazes played so far, not yet ranked. */
struct table *contest_table(const struct contest *contest);

/* status.c */

/* The room that was asked about, else the contest's own. There may have been no contest. */
const char *contest_status_room(const struct matches *matches, const char *asked);
/* A new object: where this node has which account, for another node's status. */
json_t *contest_whereabouts(const struct matches *matches, const char *room);
/* Progress, and a page of the accounts with their presence in room. others is an array of the
 * other nodes' whereabouts, or NULL. */
json_t *contest_status_to_json(const struct matches *matches, const char *room, int offset,
                               const json_t *others);

#endif
