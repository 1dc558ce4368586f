/* The visits to the database, and the lease that they renew. */
#include "server/cluster/state.h"

#include "protocol/message.h"
#include "server/match/reopening.h"
#include "server/room/annex.h"
#include "server/room/control.h"
#include "server/storage/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Anybody can cause a visit, by naming a room that is not there. */
#define VISIT_GAP (20 * MILLISECOND)
/* Nobody takes over while the database is down. But if it is only this node that cannot reach it,
 * all that is played here is played for nothing. */
#define SAFE_TIME (30 * SECOND)

static moment lease_of(const struct cluster *cluster)
{
    return cluster->plan.lease_ms * MILLISECOND;
}

static moment renewal_due(const struct cluster *cluster)
{
    return cluster->renewed_at + lease_of(cluster) / RENEWALS_PER_LEASE;
}

static void on_room_change(struct directory *directory)
{
    cluster_visit_soon(CONTAINER_OF(directory, struct cluster, directory));
}

static bool reaches(struct directory *directory, int64_t fence)
{
    const struct node *node =
        cluster_find(CONTAINER_OF(directory, struct cluster, directory), fence);
    return node && (node->trunk || fence == directory->own_node);
}

/* A question whose answer nobody waits for. */
static void tell_others(struct directory *directory, json_t *message)
{
    LIST_EACH (struct node, node, &CONTAINER_OF(directory, struct cluster, directory)->nodes,
               link) {
        struct channel channel = {0};
        if (node->trunk)
            channel_open(&channel, node->trunk, NULL, json_incref(message));
        channel_close(&channel);
    }
}

struct cluster *cluster_new(const struct cluster_plan *plan)
{
    static const struct directory_calls calls = {
        .note_change = on_room_change, .reaches = reaches, .tell_others = tell_others};
    struct cluster *cluster = allocate(sizeof *cluster);
    *cluster = (struct cluster){.plan = *plan,
                                .lobby = plan->matches->lobby,
                                .directory.calls = &calls,
                                .in_touch_since = NEVER};
    cluster->lobby->directory = &cluster->directory;
    return cluster;
}

void cluster_set_network(struct cluster *cluster, struct cluster_network network)
{
    cluster->network = network;
}

/* The nodes */

moment cluster_patience(const struct cluster *cluster)
{
    return lease_of(cluster) + 10 * SECOND;
}

int64_t cluster_fence(const struct cluster *cluster)
{
    return cluster->directory.own_node;
}

struct node *cluster_next(const struct cluster *cluster, const struct node *after)
{
    return after ? LIST_AFTER(&cluster->nodes, after, struct node, link)
                 : LIST_HEAD_OF(&cluster->nodes, struct node, link);
}

static struct node *find_in(const struct list *nodes, int64_t fence)
{
    LIST_EACH (struct node, node, nodes, link)
        if (node->fence == fence)
            return node;
    return NULL;
}

struct node *cluster_find(const struct cluster *cluster, int64_t fence)
{
    return find_in(&cluster->nodes, fence);
}

bool cluster_has_evicted(const struct cluster *cluster, int64_t fence)
{
    return fence <= cluster->highest_fence && !cluster_find(cluster, fence);
}

static bool takes_rooms(const struct cluster *cluster, const struct node *node)
{
    return node->fence == cluster_fence(cluster) ? !cluster->is_draining
                                                 : !node->is_draining && node->trunk;
}

struct node *cluster_least_busy(const struct cluster *cluster)
{
    struct node *least = NULL;
    LIST_EACH (struct node, node, &cluster->nodes, link)
        if (takes_rooms(cluster, node) &&
            (!least || node->rooms + node->players < least->rooms + least->players))
            least = node;
    return least;
}

bool cluster_has_successor(const struct cluster *cluster)
{
    LIST_EACH (struct node, node, &cluster->nodes, link)
        if (node->fence != cluster_fence(cluster) && !node->is_draining)
            return true;
    return false;
}

json_t *cluster_would_open(const struct cluster *cluster)
{
    return cluster->is_draining ? must(json_object())
                                : cluster->plan.configured_keys(cluster->plan.config);
}

enum node_health cluster_health(const struct cluster *cluster)
{
    bool is_late = cluster->lobby->timers->now - cluster->renewed_at > lease_of(cluster);
    return cluster->in_touch_since == NEVER || is_late ? NODE_CUT_OFF
           : cluster->is_draining                      ? NODE_DRAINING
                                                       : NODE_WELL;
}

struct cluster_counts cluster_counts(const struct cluster *cluster)
{
    return cluster->counts;
}

static void follow_nodes(struct cluster *cluster, const json_t *rows)
{
    struct list gone = {0};
    LIST_EACH (struct node, node, &cluster->nodes, link) {
        list_remove(&cluster->nodes, &node->link);
        list_append(&gone, &node->link);
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        struct node *node = find_in(&gone, field_number(row, "fence"));
        if (!node && field_number(row, "fence") != cluster_fence(cluster))
            log_line(cluster->lobby->log, "node %s is up", field_text(row, "address"));
        node = node ? node : allocate(sizeof *node);
        list_remove(&gone, &node->link);
        *node = (struct node){.fence = field_number(row, "fence"),
                              .is_draining = field_is_true(row, "draining"),
                              .connections = field_int(row, "connections"),
                              .uptime_seconds = field_number(row, "uptime_seconds"),
                              .trunk = node->trunk,
                              .is_missed = node->is_missed};
        COPY_TEXT(node->address, row, "address");
        list_append(&cluster->nodes, &node->link);
        if (node->fence > cluster->highest_fence)
            cluster->highest_fence = node->fence;
    }
    LIST_EACH (struct directory_entry, entry, &cluster->directory.entries, link) {
        struct node *owner = cluster_find(cluster, entry->node);
        if (owner) {
            owner->rooms += !key_is_of_annex(entry->key);
            owner->players += entry->players;
        }
    }
    if (cluster->network.review)
        cluster->network.review(cluster->network.context);
    LIST_EACH (struct node, node, &gone, link) {
        if (rows)
            log_line(cluster->lobby->log, "node %s is gone", node->address);
        free(node);
    }
}

/* Visits */

static void set_fence(struct cluster *cluster, int64_t fence)
{
    /* It has not seen which rooms changed hands between its leases. */
    cluster->directory.handovers += fence != cluster->directory.own_node;
    cluster->directory.own_node = fence;
    /* Without a lease it keeps the old number, which nothing can be written under. */
    if (fence)
        storage_set_fence(cluster->lobby->storage, fence);
}

static void follow_eviction(struct cluster *cluster)
{
    log_line(cluster->lobby->log,
             "THIS NODE HAS LOST ITS LEASE, %" PRId64 ", and other nodes have its rooms. It takes "
             "a new one.",
             cluster_fence(cluster));
    cluster->counts.evictions++;
    holdings_lose(cluster);
    set_fence(cluster, 0);
    directory_release(&cluster->directory);
    follow_nodes(cluster, NULL);
    cluster->is_visit_wanted = true;
}

static void follow_failure(struct cluster *cluster, const struct error *error)
{
    if (cluster->in_touch_since != NEVER)
        log_line(cluster->lobby->log, "the lease cannot be renewed: %s", error->message);
    cluster->counts.failed_visits++;
    cluster->trouble = *error;
    cluster->in_touch_since = NEVER;
    if (cluster->lobby->timers->now - cluster->renewed_at > SAFE_TIME)
        lobby_set_cut_off(cluster->lobby, true);
    if (cluster->network.review)
        cluster->network.review(cluster->network.context);
}

static void follow_success(struct cluster *cluster, const struct visit *visit)
{
    if (cluster->in_touch_since == NEVER && cluster_fence(cluster))
        log_line(cluster->lobby->log, "the lease is renewed again");
    if (cluster->in_touch_since == NEVER || visit->had_run_out)
        cluster->in_touch_since = cluster->lobby->timers->now;
    if (visit->renews)
        cluster->renewed_at = cluster->visited_at;
    cluster->is_config_new &= !visit->wanted;
    cluster->is_visit_wanted |= visit->has_news;
    cluster->last_change = visit->last_change;
    set_fence(cluster, visit->fence);
    lobby_set_cut_off(cluster->lobby, false);
    directory_update(&cluster->directory, visit->rooms);
    follow_nodes(cluster, visit->nodes);
    holdings_follow(cluster, visit);
}

void visit_put(json_t **object, const char *key, json_t *value)
{
    *object = *object ? *object : must(json_object());
    json_object_set_new(*object, key, value);
}

static void visit_release(struct visit *visit)
{
    json_t *const parts[] = {visit->configured, visit->wanted, visit->claims, visit->facts,
                             visit->endings,    visit->nodes,  visit->rooms};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        json_decref(parts[i]);
    *visit = (struct visit){0};
}

static void on_visit_due(struct timer *timer);

static void plan_visit(struct cluster *cluster)
{
    if (cluster->is_visiting || cluster->has_left)
        return;
    moment gap = cluster->in_touch_since == NEVER ? lease_of(cluster) / 20 : VISIT_GAP;
    /* After the rooms of the last one have been opened. */
    moment earliest = moment_later(cluster->visited_at + gap, cluster->lobby->timers->now + 1);
    timer_set(cluster->lobby->timers, &cluster->visit_timer,
              cluster->is_visit_wanted ? earliest : moment_later(earliest, renewal_due(cluster)),
              on_visit_due);
}

static void on_visited(void *context, struct storage_outcome outcome)
{
    struct cluster *cluster = context;
    struct visit *visit = &cluster->visit;
    if (cluster->lobby->is_closed)
        cluster->is_visit_wanted = false;
    else if (visit->is_evicted)
        follow_eviction(cluster);
    else if (outcome.error)
        follow_failure(cluster, outcome.error);
    else
        follow_success(cluster, visit);
    /* The lease may have been taken though the rest failed. */
    if (outcome.error && !visit->is_evicted && !cluster_fence(cluster))
        set_fence(cluster, visit->fence);
    visit_release(visit);
    cluster->is_visiting = false;
    changes_review(cluster);
    plan_visit(cluster);
}

static void start_visit(struct cluster *cluster)
{
    const struct cluster_plan *plan = &cluster->plan;
    moment now = cluster->lobby->timers->now;
    bool is_new = !cluster_fence(cluster) || cluster->is_config_new;
    struct visit *visit = &cluster->visit;
    const struct node *own = cluster_find(cluster, cluster_fence(cluster));
    *visit = (struct visit){
        .fence = cluster_fence(cluster),
        .address = plan->address,
        .lease_ms = plan->lease_ms,
        .renews = is_new || now >= renewal_due(cluster) || !own ||
                  own->is_draining != cluster->is_draining,
        /* When the database has been away, the others need their time to come back too. */
        .may_evict = cluster->in_touch_since <= now - lease_of(cluster),
        .leaves = cluster->has_left,
        .is_draining = cluster->is_draining,
        .connections = plan->count_connections(plan->clients),
        .configured = is_new ? plan->configured_keys(plan->config) : NULL};
    visit->wanted = json_copy(visit->configured);
    if (visit->wanted)
        matches_list_rooms(plan->matches, visit->wanted);
    if (!cluster->has_left) {
        holdings_ask(cluster, visit);
        annexes_ask(cluster, visit);
    }
    timer_cancel(cluster->lobby->timers, &cluster->visit_timer);
    cluster->is_visiting = true;
    cluster->is_visit_wanted = false;
    cluster->visited_at = now;
    cluster->counts.visits++;
    if (cluster->network.stop_watching)
        cluster->network.stop_watching(cluster->network.context);
    storage_visit(cluster->lobby->storage, visit,
                  (struct completion){.call = on_visited, .context = cluster});
}

static void on_visit_due(struct timer *timer)
{
    start_visit(CONTAINER_OF(timer, struct cluster, visit_timer));
}

void cluster_visit_soon(struct cluster *cluster)
{
    cluster->is_visit_wanted = true;
    plan_visit(cluster);
}

void cluster_note_config(struct cluster *cluster)
{
    cluster->is_config_new = true;
    cluster_visit_soon(cluster);
}

void cluster_look(struct cluster *cluster, struct cluster_look *look,
                  void (*done)(struct cluster_look *look))
{
    list_remove(&cluster->looks, &look->link);
    *look = (struct cluster_look){.done = done, .visit = cluster->counts.visits + 1};
    list_append(&cluster->looks, &look->link);
    cluster_visit_soon(cluster);
}

void cluster_stop_looking(struct cluster *cluster, struct cluster_look *look)
{
    list_remove(&cluster->looks, &look->link);
}

/* Coming and going */

static void await_visit(struct cluster *cluster)
{
    while (cluster->is_visiting)
        jobs_wait(cluster->lobby->jobs);
}

static bool visit_now(struct cluster *cluster, struct error *error)
{
    await_visit(cluster);
    start_visit(cluster);
    await_visit(cluster);
    *error = cluster->trouble;
    return cluster->in_touch_since != NEVER;
}

bool cluster_join(struct cluster *cluster, struct error *error)
{
    if (!visit_now(cluster, error))
        return false;
    holdings_adopt(cluster);
    return visit_now(cluster, error);
}

void cluster_leave(struct cluster *cluster)
{
    struct lobby *lobby = cluster->lobby;
    if (cluster->has_left)
        return;
    cluster->has_left = true;
    timer_cancel(lobby->timers, &cluster->visit_timer);
    while (storage_is_saving(lobby->storage) && jobs_wait(lobby->jobs))
        continue;
    if (cluster_fence(cluster) && cluster->in_touch_since != NEVER)
        visit_now(cluster, &(struct error){0});
}

void cluster_free(struct cluster *cluster)
{
    if (!cluster)
        return;
    cluster->network = (struct cluster_network){0};
    looks_end(cluster, INT64_MAX);
    canvasses_give_up(cluster);
    timer_cancel(cluster->lobby->timers, &cluster->visit_timer);
    holdings_lose(cluster);
    directory_release(&cluster->directory);
    follow_nodes(cluster, NULL);
    cluster->lobby->directory = NULL;
    free(cluster);
}
