/* This node's rooms, from the claim to the letting go. A room is opened only under a key that is
 * held, and a key is let go only when all of its room has been saved. */
#include "server/cluster/state.h"

#include "protocol/message.h"
#include "server/match/reopening.h"
#include "server/room/annex.h"
#include "server/room/control.h"
#include "server/room/journal.h"
#include "server/room/room.h"
#include "server/storage/settings.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNEVEN_ROOMS = 2 /* with that many more than another, a node hands it an empty one */
};

struct holding {
    struct link link;
    struct cluster *cluster; /* NULL once it is lost, and waits only for its lanes */
    char key[NAME_KEY_SIZE];
    enum {
        HOLDING_WANTED,
        HOLDING_HELD,
        HOLDING_SAVING, /* its room has gone */
        HOLDING_SAVED,
    } state;
    int claims;
    int lanes;      /* that it waits for */
    bool is_unsure; /* the database was away, so it must wait for them again */
    bool is_handed_on;
    bool has_come_back; /* when it was handed on, as no other node has it in its config */
};

static struct holding *find(const struct cluster *cluster, const char *key)
{
    return INDEX_FIND(&cluster->holdings_by_key, key, struct holding, key);
}

static struct holding *holding_new(struct cluster *cluster, const char *key)
{
    struct holding *holding = allocate(sizeof *holding);
    holding->cluster = cluster;
    snprintf(holding->key, sizeof holding->key, "%s", key);
    holding->has_come_back = strcmp(key, cluster->last_spared) == 0;
    list_append(&cluster->holdings, &holding->link);
    index_add(&cluster->holdings_by_key, holding->key);
    return holding;
}

static void forget(struct holding *holding)
{
    list_remove(&holding->cluster->holdings, &holding->link);
    index_remove(&holding->cluster->holdings_by_key, holding->key);
    holding->cluster = NULL;
    if (holding->lanes == 0)
        free(holding);
}

static struct room *room_of(const struct holding *holding)
{
    return lobby_find_key(holding->cluster->lobby, holding->key);
}

static bool is_own(const struct cluster *cluster, const struct directory_entry *entry)
{
    return entry && entry->node == cluster_fence(cluster);
}

/* Claims */

void cluster_claim(struct cluster *cluster, const char *key)
{
    struct holding *holding = find(cluster, key);
    (holding ? holding : holding_new(cluster, key))->claims++;
    cluster_visit_soon(cluster);
}

void cluster_unclaim(struct cluster *cluster, const char *key)
{
    struct holding *holding = find(cluster, key);
    if (holding && holding->claims > 0)
        holding->claims--;
    cluster_visit_soon(cluster);
}

bool cluster_has_claimed(const struct cluster *cluster, const char *key)
{
    const struct holding *holding = find(cluster, key);
    return holding && holding->state == HOLDING_HELD && holding->claims > 0 &&
           !holding->is_handed_on;
}

bool cluster_is_settled(const struct cluster *cluster)
{
    LIST_EACH (struct holding, holding, &cluster->holdings, link)
        if (holding->is_handed_on)
            return false;
    /* A claim has nobody in it, and guests can make those without end. */
    LIST_EACH (struct directory_entry, entry, &cluster->directory.entries, link)
        if (!entry->is_open && !entry->is_claim && !lobby_find_key(cluster->lobby, entry->key))
            return false;
    return cluster_fence(cluster) != 0;
}

/* Letting go */

static void on_lane_saved(void *context, struct storage_outcome outcome)
{
    struct holding *holding = context;
    holding->is_unsure |= outcome.error != NULL;
    if (--holding->lanes > 0)
        return;
    holding->state = holding->is_unsure ? HOLDING_HELD : HOLDING_SAVED;
    if (holding->cluster)
        cluster_visit_soon(holding->cluster);
    else
        free(holding);
}

/* An empty save comes out behind all that are in its lane. */
static void await_saves(struct holding *holding)
{
    holding->state = HOLDING_SAVING;
    holding->is_unsure = false;
    holding->lanes = 2;
    for (int is_guests = 0; is_guests < 2; is_guests++)
        storage_save_round(holding->cluster->lobby->storage, NULL,
                           &(struct round_record){.is_guests = is_guests},
                           (struct completion){.call = on_lane_saved, .context = holding});
}

static void put_away(struct cluster *cluster, struct room *room)
{
    cluster->plan.evacuate(cluster->plan.clients, room);
    room_put_away(room);
}

/* Its journal must be on its way. */
static void hand_on(struct holding *holding)
{
    struct room *room = room_of(holding);
    if (!room_is_annex(room))
        log_line(holding->cluster->lobby->log, "%s: handed on to another node", room_name(room));
    put_away(holding->cluster, room);
    holding->is_handed_on = true;
    await_saves(holding);
}

static void hand_on_all(struct cluster *cluster)
{
    if (cluster->lobby->rooms.count == 0)
        return;
    journal_write_all(cluster->lobby);
    LIST_EACH (struct holding, holding, &cluster->holdings, link)
        if (room_of(holding))
            hand_on(holding);
}

/* Else the first node to start would keep all the config's rooms for good. */
static void even_out(struct cluster *cluster)
{
    const struct node *own = cluster_find(cluster, cluster_fence(cluster));
    const struct node *least = cluster_least_busy(cluster);
    const struct matches *matches = cluster->plan.matches;
    if (!own || !least || own->rooms - least->rooms < UNEVEN_ROOMS ||
        own->rooms + own->players - least->rooms - least->players < UNEVEN_ROOMS ||
        matches->contest_is_starting || matches->cup_is_starting || !cluster_is_settled(cluster))
        return;
    struct holding *spare = NULL;
    LIST_EACH (struct holding, holding, &cluster->holdings, link)
        if (room_of(holding) && room_is_unused(room_of(holding)) && !holding->has_come_back)
            spare = holding;
    if (!spare)
        return;
    snprintf(cluster->last_spared, sizeof cluster->last_spared, "%s", spare->key);
    journal_flush(cluster->lobby);
    hand_on(spare);
}

/* From a timer, since each of these may wait for jobs. */
static void on_review_due(struct timer *timer)
{
    struct cluster *cluster = CONTAINER_OF(timer, struct cluster, adoption_timer);
    if (cluster->lobby->is_closed)
        return;
    holdings_adopt(cluster);
    annexes_review(cluster);
    if (cluster->is_draining && cluster_has_successor(cluster))
        hand_on_all(cluster);
    else
        even_out(cluster);
}

void cluster_drain(struct cluster *cluster)
{
    cluster->is_draining = true;
    log_line(cluster->lobby->log, "the host drains this node");
    cluster_visit_soon(cluster);
}

void holdings_lose(struct cluster *cluster)
{
    struct lobby *lobby = cluster->lobby;
    for (struct room *room; (room = lobby_next(lobby, NULL));)
        put_away(cluster, room);
    LIST_EACH (struct holding, holding, &cluster->holdings, link)
        forget(holding);
    timer_cancel(lobby->timers, &cluster->adoption_timer);
}

/* Visits */

static void publish(const struct holding *holding, const struct room *room, struct visit *visit)
{
    const struct directory_entry *entry =
        directory_find(&holding->cluster->directory, holding->key);
    bool is_known = entry && entry->is_open && entry->text;
    /* Between renewals only a new room is news. */
    if (is_known && !visit->renews)
        return;
    char *text = room_facts(room);
    if (!is_known || strcmp(text, entry->text) != 0)
        visit_put(
            &visit->facts, holding->key,
            json_pack("{si ss sb}", "players", room_players(room), "text", text, "new", !is_known));
    free(text);
}

void holdings_ask(struct cluster *cluster, struct visit *visit)
{
    LIST_EACH (struct holding, holding, &cluster->holdings, link) {
        const struct room *room = room_of(holding);
        if (room)
            publish(holding, room, visit);
        else if (holding->state == HOLDING_WANTED && holding->claims == 0)
            forget(holding);
        else if (holding->state == HOLDING_WANTED)
            visit_put(&visit->claims, holding->key, json_true());
        else if (holding->state == HOLDING_SAVED)
            visit_put(&visit->endings, holding->key, json_boolean(holding->is_handed_on));
        else if (holding->state == HOLDING_HELD && holding->claims == 0)
            await_saves(holding);
    }
}

void holdings_follow(struct cluster *cluster, const struct visit *visit)
{
    LIST_EACH (struct holding, holding, &cluster->holdings, link) {
        const struct directory_entry *entry = directory_find(&cluster->directory, holding->key);
        bool was_claimed = json_object_get(visit->claims, holding->key);
        /* A room that has been open before must be adopted, and not made anew. */
        if (was_claimed && is_own(cluster, entry) && !entry->text)
            holding->state = HOLDING_HELD;
        else if (was_claimed || json_object_get(visit->endings, holding->key))
            forget(holding);
    }
    if (!is_own(cluster, directory_find(&cluster->directory, cluster->last_spared)))
        *cluster->last_spared = '\0';
    timer_set(cluster->lobby->timers, &cluster->adoption_timer, cluster->lobby->timers->now,
              on_review_due);
}

/* Adoption */

static bool reopen(struct cluster *cluster, json_t *keys, struct error *error)
{
    struct storage *storage = cluster->lobby->storage;
    struct storage_waiter waiter = {0};
    json_t *settings = NULL;
    const char *key = NULL;
    json_t *unused = NULL;
    storage_read_settings(storage, &settings, storage_waiter_completion(&waiter));
    bool is_read = storage_wait(storage, &waiter, error);
    json_object_foreach (is_read ? keys : NULL, key, unused)
        cluster->plan.open_configured(cluster->plan.config, key);
    is_read = is_read && rooms_reopen(cluster->plan.matches, settings, keys, error);
    json_decref(settings);
    return is_read;
}

/* Playing a long journal again may take longer than a lease. */
static bool reopen_under_lease(struct cluster *cluster, json_t *keys, struct error *error)
{
    if (cluster->network.stop_watching)
        cluster->network.stop_watching(cluster->network.context);
    struct lease_keeper *keeper =
        lease_keeper_start(cluster->lobby->storage, cluster->plan.lease_ms);
    bool is_open = reopen(cluster, keys, error);
    lease_keeper_stop(keeper);
    return is_open;
}

void holdings_adopt(struct cluster *cluster)
{
    json_t *keys = NULL;
    LIST_EACH (struct directory_entry, entry, &cluster->directory.entries, link)
        if (is_own(cluster, entry) && !find(cluster, entry->key))
            visit_put(&keys, entry->key, json_true());
    /* The visit's end brings this about again. */
    if (!keys || cluster->is_visiting) {
        json_decref(keys);
        return;
    }
    struct error error;
    bool is_open = reopen_under_lease(cluster, keys, &error);
    const char *key = NULL;
    json_t *unused = NULL;
    json_object_foreach (keys, key, unused) {
        struct room *room = lobby_find_key(cluster->lobby, key);
        if (is_open)
            holding_new(cluster, key)->state = HOLDING_HELD;
        else if (room)
            room_put_away(room);
        room = lobby_find_key(cluster->lobby, key);
        room = room && (!room_is_annex(room) || !annex_is_empty(room)) ? room : NULL;
        if (is_open && room && cluster->counts.visits > 1)
            log_line(cluster->lobby->log, "%s: taken over by this node", room_name(room));
        cluster->counts.adoptions += is_open && room;
    }
    if (is_open)
        cluster->plan.rooms_adopted(cluster->plan.clients, keys);
    else
        log_line(cluster->lobby->log, "rooms cannot be taken over yet: %s", error.message);
    json_decref(keys);
    cluster_visit_soon(cluster);
}
