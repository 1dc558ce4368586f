/* This node's annexes: one for each ladder that another node has, and those that it has taken over,
 * until their matches are played. */
#include "protocol/message.h"
#include "server/cluster/state.h"
#include "server/room/annex.h"
#include "server/room/control.h"

#include <string.h>

static bool is_elsewhere(const struct cluster *cluster, const struct directory_entry *hall)
{
    return hall && hall->node != cluster_fence(cluster);
}

void annexes_ask(struct cluster *cluster, struct visit *visit)
{
    if (cluster->is_draining || !cluster_fence(cluster))
        return;
    LIST_EACH (struct directory_entry, hall, &cluster->directory.entries, link) {
        char key[NAME_KEY_SIZE];
        if (!hall->is_open || !is_elsewhere(cluster, hall) || key_is_of_annex(hall->key) ||
            strcmp(field_text(hall->facts, "match"), "ladder") != 0)
            continue;
        annex_key(hall->key, cluster_fence(cluster), key);
        if (directory_find(&cluster->directory, key))
            continue;
        /* It is then opened as any room is that falls to this node. */
        json_t *configured = cluster->plan.configured_keys(cluster->plan.config);
        if (field_is_true(configured, hall->key))
            visit_put(&visit->claims, key, json_true());
        json_decref(configured);
    }
}

void annexes_review(struct cluster *cluster)
{
    for (struct room *room = lobby_next(cluster->lobby, NULL), *next = NULL; room; room = next) {
        next = lobby_next(cluster->lobby, room);
        if (!room_is_annex(room))
            continue;
        const struct directory_entry *hall = annex_find_hall(room);
        char key[NAME_KEY_SIZE];
        annex_key(room_board(room).room.key, cluster_fence(cluster), key);
        bool is_wanted = is_elsewhere(cluster, hall) && lobby_find_key(cluster->lobby, key) == room;
        if (!is_wanted && annex_is_empty(room))
            annex_discard(room);
        else if (!hall)
            room_close(room);
    }
}
