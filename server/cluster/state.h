/* The inside of a cluster, for the files of this folder alone. */
#ifndef CLUSTER_STATE_H
#define CLUSTER_STATE_H

#include "server/cluster/cluster.h"
#include "server/storage/nodes.h"

struct cluster {
    struct cluster_plan plan;
    struct cluster_network network;
    struct lobby *lobby;
    struct directory directory; /* its own_node is this node's fence */
    struct list nodes;
    int64_t highest_fence; /* that has been seen */
    struct cluster_counts counts;
    bool is_draining, has_left;

    /* cluster.c */
    struct visit visit;
    bool is_visiting, is_visit_wanted, is_config_new;
    struct timer visit_timer;
    moment visited_at, renewed_at; /* when the last such visit began */
    moment in_touch_since;         /* NEVER while visits fail */
    struct error trouble;
    struct list looks;

    /* changes.c */
    struct changes changes;
    int64_t last_change, followed;
    int64_t reading_for; /* the count of visits when the read began; 0 while there is none */
    bool was_closed;     /* registration, as it was last read */

    /* canvass.c */
    struct list canvasses; /* that have not ended */

    /* holdings.c */
    struct list holdings;
    struct index holdings_by_key;
    struct timer adoption_timer;
    char last_spared[NAME_KEY_SIZE]; /* to even out, until another node has it */
};

/* cluster.c: adds to one of a visit's objects, which may be NULL as yet. Takes over value. */
void visit_put(json_t **object, const char *key, json_t *value);

/* annexes.c */
void annexes_ask(struct cluster *cluster, struct visit *visit);
void annexes_review(struct cluster *cluster);

/* changes.c: after each visit. */
void changes_review(struct cluster *cluster);
void looks_end(struct cluster *cluster, int64_t visit); /* those up to that one */

/* canvass.c */
void canvasses_give_up(struct cluster *cluster);

/* holdings.c */
void holdings_ask(struct cluster *cluster, struct visit *visit);
void holdings_follow(struct cluster *cluster, const struct visit *visit);
/* Opens the rooms that have fallen to this node. Waits for the database. */
void holdings_adopt(struct cluster *cluster);
/* The lease is gone: so are the rooms, and nothing more of them is saved. */
void holdings_lose(struct cluster *cluster);

#endif
