/* A series of races on the same hidden mazes for all. A server has one at a time; its scores are
 * stored maze by maze, so that it goes on after a crash. */
#ifndef MATCH_CONTEST_CONTEST_H
#define MATCH_CONTEST_CONTEST_H

#include "engine/scoring/table.h"
#include "server/accounts/accounts.h"
#include "server/room/lobby.h"

struct contest;

/* wishes has the fields of the request that starts it; accounts is borrowed. NULL if refused. */
struct contest *contest_start(struct lobby *lobby, const struct accounts *accounts, int number,
                              json_t *wishes, struct error *error);

/* The latest contest in the store, which goes on if it was running; NULL in *contest if there has
 * been none. Waits for the disk. */
bool contest_load(struct lobby *lobby, const struct accounts *accounts, struct contest **contest,
                  struct error *error);

/* The latest one up to that number, only to be looked at; likewise NULL if there is none. A job of
 * the disk's queue may call it. */
bool contest_read(struct lobby *lobby, const struct accounts *accounts, int number,
                  struct contest **contest, struct error *error);

/* Leaves it as it is in the store. Accepts NULL. */
void contest_free(struct contest *contest);

/* The mazes that have been played count, and the one in hand does not. */
void contest_stop(struct contest *contest);

bool contest_is_running(const struct contest *contest); /* accepts NULL */
int contest_number(const struct contest *contest);      /* 0 for NULL */

/* Progress, and a page of the entrants with their presence in room. contest may be NULL, and room
 * too if it is the contest's own. */
json_t *contest_status(const struct contest *contest, const struct lobby *lobby,
                       const struct accounts *accounts, const char *room, int offset);

/* A new table of the mazes played so far, not yet ranked. */
struct table *contest_table(const struct contest *contest);

#endif
