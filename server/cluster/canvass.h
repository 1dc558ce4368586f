/* A question to all the other nodes, for what only their memory knows. */
#ifndef CLUSTER_CANVASS_H
#define CLUSTER_CANVASS_H

#include "server/cluster/cluster.h"

struct canvass;

/* answers is an array of objects, to each of which "node" is added. It lasts for the call. */
typedef void canvass_done(void *context, json_t *answers, bool has_all);

/* Takes over question, whose "ask" names it. done is called once, and never at once. An answer
 * with "final" ends the wait for the others, and counts for them all.
 *
 * With "hold" in the question, the canvass lasts until it is cancelled, and the others can tell. */
struct canvass *canvass_start(struct cluster *cluster, json_t *question, canvass_done *done,
                              void *context);
/* The same for a question that changes nothing, and is about all rooms. It is asked again until
 * none can have been missed, which is what has_all then means; or until a lease has gone by. */
struct canvass *canvass_all_rooms(struct cluster *cluster, json_t *question, canvass_done *done,
                                  void *context);
void canvass_cancel(struct canvass *canvass); /* before done; accepts NULL */

/* These accept NULL for no answers. */
int answers_total(const json_t *answers, const char *field);
const json_t *answers_find(const json_t *answers, const char *field); /* the first such value */

#endif
