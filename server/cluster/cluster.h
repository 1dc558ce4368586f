/* This process as one node among several on a database: its lease, and its share of the rooms.
 *
 * The database alone says who is a node and whose a room is. Each node visits it several times in
 * a lease, and whenever another has changed something, and brings itself in line. */
#ifndef CLUSTER_CLUSTER_H
#define CLUSTER_CLUSTER_H

#include "server/cluster/trunk.h"
#include "server/match/operations.h"
#include "server/room/directory.h"
#include "server/storage/changes.h"

enum {
    NODE_ADDRESS_SIZE = ADDRESS_SIZE + sizeof "[]:65535"
};

struct node {
    struct link link;
    int64_t fence;
    char address[NODE_ADDRESS_SIZE];
    bool is_draining;
    int rooms, players, connections;
    int64_t uptime_seconds;
    struct trunk *trunk; /* that this node has dialled; NULL unless it is up */
    bool is_missed;      /* the log has said that it is down */
};

struct cluster_plan {
    struct matches *matches;
    const char *address;
    int lease_ms;

    /* The config. The first gives an object by the rooms' keys, of whether each is a ladder. */
    json_t *(*configured_keys)(void *config);
    void (*open_configured)(void *config,
                            const char *key); /* if it is one of those, or its annex */
    void *config;

    /* The clients. */
    int (*count_connections)(void *clients);
    /* Tells those in the room to come back. It is about to go without a word. */
    void (*evacuate)(void *clients, const struct room *room);
    /* The rooms of keys, an object, have been opened. */
    void (*rooms_adopted)(void *clients, const json_t *keys);
    /* False if it has to be given those changes again. */
    bool (*follow)(void *clients, const struct changes *changes);
    void *clients;
};

/* What carries the trunks, and watches for news. */
struct cluster_network {
    /* A visit is over. A node that is no longer listed is freed after this. */
    void (*review)(void *context);
    void (*stop_watching)(void *context); /* a visit begins */
    void *context;
};

struct cluster;

/* Copies plan, and gives the lobby its directory. */
struct cluster *cluster_new(const struct cluster_plan *plan);
void cluster_free(struct cluster *cluster); /* after the jobs are done; accepts NULL */
void cluster_set_network(struct cluster *cluster, struct cluster_network network);

/* These wait for the database. The first takes a lease, and opens the rooms that fall to this
 * node. The second follows the closing of the lobby, and lets the others have them at once. */
bool cluster_join(struct cluster *cluster, struct error *error);
void cluster_leave(struct cluster *cluster);

/* How long it can take for a room to have an owner again, with time to spare. */
moment cluster_patience(const struct cluster *cluster);
int64_t cluster_fence(const struct cluster *cluster); /* 0 without a lease */
/* All nodes, this one too, the oldest first. NULL at the end. */
struct node *cluster_next(const struct cluster *cluster, const struct node *after);
struct node *cluster_find(const struct cluster *cluster, int64_t fence); /* or NULL */
/* Whether that lease is known to have ended. */
bool cluster_has_evicted(const struct cluster *cluster, int64_t fence);
/* Of those that take rooms and can be reached, this one too. NULL if there is none. */
struct node *cluster_least_busy(const struct cluster *cluster);
/* Whether another node could take this one's rooms. */
bool cluster_has_successor(const struct cluster *cluster);
/* A new object, by the keys of the config's rooms that this node would take over. */
json_t *cluster_would_open(const struct cluster *cluster);

enum node_health {
    NODE_WELL,
    NODE_DRAINING,
    NODE_CUT_OFF, /* from the database */
};

enum node_health cluster_health(const struct cluster *cluster);

struct cluster_counts {
    int64_t visits, failed_visits, adoptions, evictions; /* ever; the last are this node's own */
};

struct cluster_counts cluster_counts(const struct cluster *cluster);

/* Lives inside whoever waits for a visit that has not begun yet, whatever comes of it, and for the
 * accounts and bans to be as new as that. */
struct cluster_look {
    struct link link;
    void (*done)(struct cluster_look *look);
    int64_t visit;
};

void cluster_look(struct cluster *cluster, struct cluster_look *look,
                  void (*done)(struct cluster_look *look));
void cluster_stop_looking(struct cluster *cluster, struct cluster_look *look);
void cluster_visit_soon(struct cluster *cluster);
/* Has some node open those of the config's rooms that none has. */
void cluster_note_config(struct cluster *cluster);

/* changes.c: before the accounts and bans are loaded. Waits for the database. */
bool cluster_begin_following(struct cluster *cluster, struct error *error);

/* holdings.c */

/* Asks for the key of a new room, with the next visit. Each call needs one of cluster_unclaim, and
 * the key is given up then unless the room has opened. */
void cluster_claim(struct cluster *cluster, const char *key);
void cluster_unclaim(struct cluster *cluster, const char *key);
bool cluster_has_claimed(const struct cluster *cluster, const char *key);
/* Whether every room has an owner that has opened it, and none of this node's is on its way out. */
bool cluster_is_settled(const struct cluster *cluster);
/* Hands over all its rooms, with no move lost, and takes no more. */
void cluster_drain(struct cluster *cluster);

#endif
