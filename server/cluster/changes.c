/* Following what other nodes change in the accounts and bans. A visit finds that there is something
 * to follow, and a look is over only when that has been read. */
#include "server/cluster/state.h"

static void release(struct changes *changes)
{
    json_decref(changes->accounts);
    json_decref(changes->bans);
}

void looks_end(struct cluster *cluster, int64_t visit)
{
    for (struct cluster_look *look;
         (look = LIST_HEAD_OF(&cluster->looks, struct cluster_look, link)) &&
         look->visit <= visit;) {
        list_remove(&cluster->looks, &look->link);
        look->done(look);
    }
}

static void on_read(void *context, struct storage_outcome outcome)
{
    struct cluster *cluster = context;
    struct changes *changes = &cluster->changes;
    int64_t visit = cluster->reading_for;
    bool is_read = !outcome.error && !cluster->lobby->is_closed;
    /* A gap may hide a word on registration. */
    changes->has_registration |= changes->is_registration_closed != cluster->was_closed;
    if (is_read && cluster->plan.follow(cluster->plan.clients, changes)) {
        cluster->followed = changes->last;
        cluster->was_closed = changes->is_registration_closed;
    } else if (is_read) {
        cluster_visit_soon(cluster);
    }
    release(changes);
    cluster->reading_for = 0;
    looks_end(cluster, visit);
    if (cluster->counts.visits - cluster->is_visiting > visit)
        changes_review(cluster);
}

void changes_review(struct cluster *cluster)
{
    int64_t visit = cluster->counts.visits - cluster->is_visiting;
    if (cluster->reading_for)
        return;
    if (cluster->last_change <= cluster->followed || cluster->in_touch_since == NEVER ||
        cluster->lobby->is_closed) {
        looks_end(cluster, visit);
        return;
    }
    cluster->reading_for = visit;
    cluster->changes = (struct changes){.after = cluster->followed};
    storage_read_changes(cluster->lobby->storage, &cluster->changes,
                         (struct completion){.call = on_read, .context = cluster});
}

bool cluster_begin_following(struct cluster *cluster, struct error *error)
{
    struct storage_waiter waiter = {0};
    struct changes none = {.after = INT64_MAX};
    storage_read_changes(cluster->lobby->storage, &none, storage_waiter_completion(&waiter));
    bool is_read = storage_wait(cluster->lobby->storage, &waiter, error);
    cluster->followed = none.last;
    cluster->was_closed = none.is_registration_closed;
    release(&none);
    return is_read;
}
