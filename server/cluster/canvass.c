#include "server/cluster/canvass.h"

#include "protocol/message.h"
#include "server/cluster/state.h"

#include <stdlib.h>

/* A node that is frozen says nothing, and its trunk stays up. */
#define PATIENCE (2 * SECOND)

struct asking {
    struct channel channel;
    struct canvass *canvass;
    int64_t node;
};

struct canvass {
    struct timers *timers;
    struct timer end;
    canvass_done *done;
    void *context;
    json_t *answers;
    bool is_final;
    bool knows_all; /* a node without a lease does not know who the others are */
    int count, awaited;
    struct asking askings[];
};

void canvass_cancel(struct canvass *canvass)
{
    if (!canvass)
        return;
    for (int i = 0; i < canvass->count; i++)
        channel_close(&canvass->askings[i].channel);
    timer_cancel(canvass->timers, &canvass->end);
    json_decref(canvass->answers);
    free(canvass);
}

static void on_end(struct timer *timer)
{
    struct canvass *canvass = CONTAINER_OF(timer, struct canvass, end);
    bool has_all = canvass->knows_all && (int)json_array_size(canvass->answers) == canvass->count;
    canvass->done(canvass->context, canvass->answers, canvass->is_final || has_all);
    canvass_cancel(canvass);
}

static void on_closed(struct channel *channel)
{
    struct canvass *canvass = CONTAINER_OF(channel, struct asking, channel)->canvass;
    if (--canvass->awaited == 0 || canvass->is_final)
        timer_set(canvass->timers, &canvass->end, canvass->timers->now, on_end);
}

static void on_answer(struct channel *channel, json_t *answer)
{
    struct asking *asking = CONTAINER_OF(channel, struct asking, channel);
    json_object_set_new(answer, "node", json_integer(asking->node));
    json_array_append(asking->canvass->answers, answer);
    asking->canvass->is_final |= field_is_true(answer, "final");
    channel_close(channel);
    on_closed(channel);
}

struct canvass *canvass_start(struct cluster *cluster, json_t *question, canvass_done *done,
                              void *context)
{
    static const struct channel_calls calls = {.take_note = on_answer, .closed = on_closed};
    struct timers *timers = cluster->lobby->timers;
    struct canvass *canvass =
        allocate(sizeof *canvass + (size_t)cluster->nodes.count * sizeof(struct asking));
    *canvass = (struct canvass){
        .timers = timers, .done = done, .context = context, .answers = must(json_array())};
    canvass->knows_all = cluster_fence(cluster) != 0;
    LIST_EACH (struct node, node, &cluster->nodes, link) {
        if (node->fence == cluster_fence(cluster))
            continue;
        struct asking *asking = &canvass->askings[canvass->count++];
        *asking = (struct asking){.canvass = canvass, .node = node->fence};
        if (node->trunk)
            channel_open(&asking->channel, node->trunk, &calls, json_incref(question));
        canvass->awaited += node->trunk != NULL;
    }
    json_decref(question);
    timer_set(timers, &canvass->end, timers->now + (canvass->awaited > 0 ? PATIENCE : 0), on_end);
    return canvass;
}
