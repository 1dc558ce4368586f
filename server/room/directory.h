/* The rooms of all the nodes of a server, as the database last told of them. */
#ifndef ROOM_DIRECTORY_H
#define ROOM_DIRECTORY_H

#include "server/room/lobby.h"

struct directory_entry {
    struct link link;
    char key[NAME_KEY_SIZE];
    int64_t node;  /* its owner's fence; 0 while it has none */
    bool is_open;  /* on that node */
    bool is_claim; /* its node may be about to make it */
    int players;
    int sent;         /* to an annex, by its hall on this node, and not back yet */
    char *text;       /* as room_facts made it; NULL if it has never been open */
    json_t *facts;    /* the same */
    struct name name; /* empty unless it is listed */
};

struct directory_calls {
    void (*note_change)(struct directory *directory); /* a room of this node opens or closes */
    bool (*reaches)(struct directory *directory, int64_t node);
    void (*tell_others)(struct directory *directory, json_t *message);
};

/* Set calls, and zero the rest. */
struct directory {
    const struct directory_calls *calls;
    int64_t own_node;
    struct list entries; /* the oldest first */
    struct index by_key;
    struct look_index looks;
    int64_t
        handovers; /* grows whenever a room is seen to have opened on another node than before */
};

/* rooms is the result of a visit. */
void directory_update(struct directory *directory, const json_t *rooms);
void directory_release(struct directory *directory);
struct directory_entry *directory_find(const struct directory *directory, const char *key);

/* What the other nodes need to know of a room. The caller frees it. */
char *room_facts(const struct room *room);

/* A room as lists show it, on whichever node it is. Its strings last until the room or the
 * directory changes. */
struct listing {
    struct room_row row;
    const char *code_hash, *creator_address;
    int64_t creator;
    const struct room *room;             /* NULL if it is on another node */
    const struct directory_entry *entry; /* NULL without other nodes */
};

/* Steps from a zeroed listing through all of them. False at the end. */
bool lobby_next_listing(const struct lobby *lobby, struct listing *listing);
/* A NULL name means the main room. */
bool lobby_find_listing(const struct lobby *lobby, const char *name, struct listing *listing);
bool lobby_has_public_room(const struct lobby *lobby, const char *name);
json_t *listing_status(const struct listing *listing); /* as room_status */

#endif
