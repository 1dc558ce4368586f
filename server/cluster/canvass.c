#include "server/cluster/canvass.h"

#include "protocol/message.h"
#include "server/cluster/state.h"

#include <stdlib.h>

/* A node that is frozen says nothing, and its trunk stays up. */
#define PATIENCE (2 * SECOND)
#define PAUSE (100 * MILLISECOND)

struct asking {
    struct channel channel;
    struct canvass *canvass;
    int64_t node;
    bool is_awaited;
};

struct canvass {
    struct link link;
    struct cluster *cluster;
    struct timer timer;
    canvass_done *done; /* NULL once it has been called */
    void *context;
    json_t *question, *answers;
    moment deadline;   /* 0 unless it is about all rooms */
    int64_t handovers; /* as the directory counted them when it was asked */
    bool is_final;
    bool knows_all; /* a node without a lease does not know who the others are */
    int count, awaited;
    struct asking *askings;
};

static moment now_of(const struct canvass *canvass)
{
    return canvass->cluster->lobby->timers->now;
}

static void after(struct canvass *canvass, moment delay, void (*fire)(struct timer *timer))
{
    timer_set(canvass->cluster->lobby->timers, &canvass->timer, now_of(canvass) + delay, fire);
}

static void hang_up(struct canvass *canvass)
{
    for (; canvass->count > 0; canvass->count--)
        channel_close(&canvass->askings[canvass->count - 1].channel);
    free(canvass->askings);
    canvass->askings = NULL;
}

void canvass_cancel(struct canvass *canvass)
{
    if (!canvass)
        return;
    hang_up(canvass);
    list_remove(&canvass->cluster->canvasses, &canvass->link);
    timer_cancel(canvass->cluster->lobby->timers, &canvass->timer);
    json_decref(canvass->question);
    json_decref(canvass->answers);
    free(canvass);
}

static void conclude(struct canvass *canvass, bool has_all)
{
    canvass_done *done = canvass->done;
    json_t *answers = json_incref(canvass->answers);
    void *context = canvass->context;
    canvass->done = NULL;
    list_remove(&canvass->cluster->canvasses, &canvass->link);
    if (!field_is_true(canvass->question, "hold"))
        canvass_cancel(canvass);
    done(context, answers, has_all);
    json_decref(answers);
}

void canvasses_give_up(struct cluster *cluster)
{
    while (cluster->canvasses.count > 0)
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it misses that the last has left the list */
        conclude(CONTAINER_OF(cluster->canvasses.ends.next, struct canvass, link), false);
}

static bool has_missed_no_room(const struct canvass *canvass)
{
    const struct cluster *cluster = canvass->cluster;
    return answers_total(canvass->answers, "settled") == canvass->count &&
           cluster_is_settled(cluster) && canvass->handovers == cluster->directory.handovers;
}

static bool can_reach_all(const struct cluster *cluster)
{
    LIST_EACH (struct node, node, &cluster->nodes, link)
        if (node->fence != cluster_fence(cluster) && !node->trunk)
            return false;
    return true;
}

static void ask(struct canvass *canvass);

/* Many may be waiting for a dead node, so they ask again only when that could help. */
static void on_pause_over(struct timer *timer)
{
    struct canvass *canvass = CONTAINER_OF(timer, struct canvass, timer);
    if (now_of(canvass) >= canvass->deadline)
        conclude(canvass, false);
    else if (can_reach_all(canvass->cluster) && cluster_is_settled(canvass->cluster))
        ask(canvass);
    else
        after(canvass, PAUSE, on_pause_over);
}

static void on_end(struct timer *timer)
{
    struct canvass *canvass = CONTAINER_OF(timer, struct canvass, timer);
    bool has_heard_all =
        canvass->knows_all && (int)json_array_size(canvass->answers) == canvass->count;
    bool has_all =
        canvass->is_final || (has_heard_all && (!canvass->deadline || has_missed_no_room(canvass)));
    if (has_all || now_of(canvass) >= canvass->deadline) {
        conclude(canvass, has_all);
        return;
    }
    hang_up(canvass);
    after(canvass, PAUSE, on_pause_over);
}

static void stop_awaiting(struct channel *channel)
{
    struct asking *asking = CONTAINER_OF(channel, struct asking, channel);
    struct canvass *canvass = asking->canvass;
    canvass->awaited -= asking->is_awaited;
    asking->is_awaited = false;
    if (canvass->done && (canvass->awaited == 0 || canvass->is_final))
        after(canvass, 0, on_end);
}

static void on_answer(struct channel *channel, json_t *answer)
{
    struct asking *asking = CONTAINER_OF(channel, struct asking, channel);
    json_object_set_new(answer, "node", json_integer(asking->node));
    json_array_append(asking->canvass->answers, answer);
    asking->canvass->is_final |= field_is_true(answer, "final");
    stop_awaiting(channel);
}

static void ask(struct canvass *canvass)
{
    static const struct channel_calls calls = {.take_note = on_answer, .closed = stop_awaiting};
    const struct cluster *cluster = canvass->cluster;
    canvass->askings = allocate((size_t)cluster->nodes.count * sizeof *canvass->askings);
    canvass->handovers = cluster->directory.handovers;
    canvass->knows_all = cluster_fence(cluster) != 0;
    canvass->awaited = 0;
    json_array_clear(canvass->answers);
    LIST_EACH (struct node, node, &cluster->nodes, link) {
        if (node->fence == cluster_fence(cluster))
            continue;
        struct asking *asking = &canvass->askings[canvass->count++];
        *asking =
            (struct asking){.canvass = canvass, .node = node->fence, .is_awaited = node->trunk};
        if (node->trunk)
            channel_open(&asking->channel, node->trunk, &calls, json_incref(canvass->question));
        canvass->awaited += asking->is_awaited;
    }
    moment left = canvass->deadline ? canvass->deadline - now_of(canvass) : PATIENCE;
    after(canvass, canvass->awaited > 0 ? left : 0, on_end);
}

static struct canvass *start(struct canvass plan)
{
    struct canvass *canvass = allocate(sizeof *canvass);
    *canvass = plan;
    canvass->answers = must(json_array());
    list_append(&canvass->cluster->canvasses, &canvass->link);
    ask(canvass);
    return canvass;
}

struct canvass *canvass_start(struct cluster *cluster, json_t *question, canvass_done *done,
                              void *context)
{
    return start((struct canvass){
        .cluster = cluster, .question = must(question), .done = done, .context = context});
}

struct canvass *canvass_all_rooms(struct cluster *cluster, json_t *question, canvass_done *done,
                                  void *context)
{
    moment deadline = cluster->lobby->timers->now + cluster->plan.lease_ms * MILLISECOND;
    return start((struct canvass){.cluster = cluster,
                                  .question = must(question),
                                  .done = done,
                                  .context = context,
                                  .deadline = deadline});
}

int answers_total(const json_t *answers, const char *field)
{
    int total = 0;
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        total += field_is_true(answer, field) + field_int(answer, field);
    }
    return total;
}

const json_t *answers_find(const json_t *answers, const char *field)
{
    const json_t *value = NULL;
    for (size_t i = 0; !value && i < json_array_size(answers); i++)
        value = json_object_get(json_array_get(answers, i), field);
    return value;
}
