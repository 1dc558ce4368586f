/* The result of a round as players are told it. It outlives the round, for those who are away. */
#ifndef ROOM_ROUND_RESULT_H
#define ROOM_ROUND_RESULT_H

#include "server/room/receiver.h"

/* Copies what is told of whole. */
struct round_result *round_result_new(const struct result *whole);
struct round_result *round_result_hold(struct round_result *result);
void round_result_release(struct round_result *result); /* accepts NULL */

const struct result *round_result_facts(const struct round_result *result);
/* Before it is first told. */
void round_result_set_saved(struct round_result *result, bool is_saved);
/* you is NULL for a watcher. */
void round_result_tell(struct round_result *result, struct receiver *receiver,
                       const struct standing *you);

#endif
