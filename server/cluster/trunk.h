/* All that one node sends another goes down one trunk, in channels. So the moves of a thousand
 * relayed players cost a pass one read and one write. There is no socket in sight.
 *
 * The node that has dialled opens the channels, and either end may close one. */
#ifndef CLUSTER_TRUNK_H
#define CLUSTER_TRUNK_H

#include "base/buffer.h"
#include "base/timers.h"

#include <jansson.h>

struct channel;
struct trunk;

/* Any but closed may be NULL. The channel may be closed from inside each. */
struct channel_calls {
    void (*take_bytes)(struct channel *channel, const char *bytes, size_t count);
    void (*take_receipt)(struct channel *channel, size_t count); /* the other end has used those */
    void (*take_note)(struct channel *channel, json_t *note);
    void (*flush)(struct channel *channel);  /* after channel_wake, as the pass ends */
    void (*closed)(struct channel *channel); /* by the other end, or with the trunk */
};

/* Lives inside its owner. Zeroed memory is a closed one. */
struct channel {
    struct trunk *trunk;
    const struct channel_calls *calls;
    struct link in_awake;
    uint32_t number;
};

struct trunk_plan {
    struct timers *timers;
    /* Takes from output what it can. It must not free the trunk. */
    void (*send)(void *transport, struct buffer *output);
    void *transport;
    /* At the end that was dialled: a closed channel, with its calls set. */
    struct channel *(*accept)(void *context, json_t *opening);
    void *context;
};

struct trunk *trunk_new(const struct trunk_plan *plan);
void trunk_free(struct trunk *trunk); /* accepts NULL */
/* Takes the whole frames from input. False if one makes no sense. */
bool trunk_receive(struct trunk *trunk, struct buffer *input);
void trunk_flush(struct trunk *trunk); /* now, and not as the pass ends */

/* These take over their JSON. All but the first do nothing if the channel is closed. */
void channel_open(struct channel *channel, struct trunk *trunk, const struct channel_calls *calls,
                  json_t *opening);
void channel_send(struct channel *channel, const char *bytes, size_t count, size_t receipt);
void channel_send_note(struct channel *channel, json_t *note);
void channel_wake(struct channel *channel);
void channel_close(struct channel *channel); /* without a call of closed */

#endif
