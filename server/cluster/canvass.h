/* A question to all the other nodes, for what only their memory knows. */
#ifndef CLUSTER_CANVASS_H
#define CLUSTER_CANVASS_H

#include "server/cluster/cluster.h"

struct canvass;

/* answers is an array of objects, to each of which "node" is added. It lasts for the call. */
typedef void canvass_done(void *context, json_t *answers, bool has_all);

/* Takes over question, whose "ask" names it. done is called once, and never at once. An answer
 * with "final" ends the wait for the others, and counts for them all. */
struct canvass *canvass_start(struct cluster *cluster, json_t *question, canvass_done *done,
                              void *context);
void canvass_cancel(struct canvass *canvass); /* before done; accepts NULL */

#endif
