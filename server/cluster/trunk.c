/* A frame is four numbers, of four bytes each and the lowest first, and then its bytes. */
#include "server/cluster/trunk.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum frame_kind {
    FRAME_OPEN,
    FRAME_BYTES,
    FRAME_NOTE,
    FRAME_CLOSE,
};

struct frame {
    uint32_t kind, channel, receipt, length;
};

struct slot {
    struct channel *channel;
    bool is_closing; /* until the other end has closed it too, its number is not used again */
};

struct trunk {
    struct trunk_plan plan;
    struct slot *slots;
    size_t slot_count, capacity;
    struct buffer free_numbers;
    struct list awake;
    struct buffer output;
    struct timer flush_timer;
};

struct trunk *trunk_new(const struct trunk_plan *plan)
{
    struct trunk *trunk = allocate(sizeof *trunk);
    trunk->plan = *plan;
    return trunk;
}

static void on_flush_due(struct timer *timer)
{
    trunk_flush(CONTAINER_OF(timer, struct trunk, flush_timer));
}

static void flush_soon(struct trunk *trunk)
{
    if (!timer_is_set(&trunk->flush_timer))
        timer_set(trunk->plan.timers, &trunk->flush_timer, trunk->plan.timers->now, on_flush_due);
}

void trunk_flush(struct trunk *trunk)
{
    /* One that wakes itself again has the next pass. */
    for (int count = trunk->awake.count; count > 0 && trunk->awake.count > 0; count--) {
        struct channel *channel = LIST_HEAD_OF(&trunk->awake, struct channel, in_awake);
        list_remove(&trunk->awake, &channel->in_awake);
        channel->calls->flush(channel);
    }
    trunk->plan.send(trunk->plan.transport, &trunk->output);
    timer_cancel(trunk->plan.timers, &trunk->flush_timer);
    if (trunk->awake.count > 0)
        timer_set(trunk->plan.timers, &trunk->flush_timer, trunk->plan.timers->now + 1,
                  on_flush_due);
}

static void put(struct trunk *trunk, struct frame frame, const char *bytes)
{
    struct frame wire = {htole32(frame.kind), htole32(frame.channel), htole32(frame.receipt),
                         htole32(frame.length)};
    buffer_add(&trunk->output, &wire, sizeof wire);
    buffer_add(&trunk->output, bytes, frame.length);
    flush_soon(trunk);
}

static void put_json(struct channel *channel, enum frame_kind kind, json_t *json)
{
    char *text = must(json_dumps(must(json), JSON_COMPACT));
    if (channel->trunk)
        put(channel->trunk, (struct frame){kind, channel->number, 0, (uint32_t)strlen(text)}, text);
    free(text);
    json_decref(json);
}

static void attach(struct trunk *trunk, struct channel *channel, uint32_t number)
{
    if (number == trunk->slot_count)
        trunk->slots =
            array_grow(trunk->slots, &trunk->capacity, ++trunk->slot_count, sizeof *trunk->slots);
    trunk->slots[number] = (struct slot){.channel = channel};
    channel->trunk = trunk;
    channel->number = number;
}

void channel_open(struct channel *channel, struct trunk *trunk, const struct channel_calls *calls,
                  json_t *opening)
{
    uint32_t number = (uint32_t)trunk->slot_count;
    if (trunk->free_numbers.length > 0) {
        memcpy(&number, trunk->free_numbers.bytes, sizeof number);
        buffer_take(&trunk->free_numbers, sizeof number);
    }
    channel->calls = calls;
    attach(trunk, channel, number);
    put_json(channel, FRAME_OPEN, opening);
}

void channel_send(struct channel *channel, const char *bytes, size_t count, size_t receipt)
{
    if (channel->trunk && (count > 0 || receipt > 0))
        put(channel->trunk,
            (struct frame){FRAME_BYTES, channel->number, (uint32_t)receipt, (uint32_t)count},
            bytes);
}

void channel_send_note(struct channel *channel, json_t *note)
{
    put_json(channel, FRAME_NOTE, note);
}

void channel_wake(struct channel *channel)
{
    if (!channel->trunk)
        return;
    list_append(&channel->trunk->awake, &channel->in_awake);
    flush_soon(channel->trunk);
}

void channel_close(struct channel *channel)
{
    struct trunk *trunk = channel->trunk;
    if (!trunk)
        return;
    put(trunk, (struct frame){.kind = FRAME_CLOSE, .channel = channel->number}, "");
    list_remove(&trunk->awake, &channel->in_awake);
    trunk->slots[channel->number] = (struct slot){.is_closing = true};
    channel->trunk = NULL;
}

static void lose(struct channel *channel)
{
    channel_close(channel);
    channel->calls->closed(channel);
}

void trunk_free(struct trunk *trunk)
{
    if (!trunk)
        return;
    for (size_t i = 0; i < trunk->slot_count; i++)
        if (trunk->slots[i].channel)
            lose(trunk->slots[i].channel);
    timer_cancel(trunk->plan.timers, &trunk->flush_timer);
    buffer_clear(&trunk->free_numbers);
    buffer_clear(&trunk->output);
    free(trunk->slots);
    free(trunk);
}

static bool take_opening(struct trunk *trunk, uint32_t number, json_t *opening)
{
    if (!trunk->plan.accept || number > trunk->slot_count ||
        (number < trunk->slot_count && trunk->slots[number].channel))
        return false;
    struct channel *channel = trunk->plan.accept(trunk->plan.context, opening);
    attach(trunk, channel, number);
    channel_wake(channel);
    return true;
}

static void take_close(struct trunk *trunk, uint32_t number)
{
    if (trunk->slots[number].channel)
        lose(trunk->slots[number].channel);
    if (trunk->slots[number].is_closing && !trunk->plan.accept)
        buffer_add(&trunk->free_numbers, &number, sizeof number);
    trunk->slots[number].is_closing = false;
}

static void take_bytes(struct trunk *trunk, struct frame frame, const char *bytes)
{
    struct channel *channel = trunk->slots[frame.channel].channel;
    if (channel && frame.receipt > 0 && channel->calls->take_receipt)
        channel->calls->take_receipt(channel, frame.receipt);
    channel = trunk->slots[frame.channel].channel;
    if (channel && frame.length > 0 && channel->calls->take_bytes)
        channel->calls->take_bytes(channel, bytes, frame.length);
}

static bool take_json(struct trunk *trunk, struct frame frame, const char *bytes)
{
    json_t *json = json_loadb(bytes, frame.length, JSON_ALLOW_NUL, NULL);
    bool is_sound = json && (frame.kind == FRAME_NOTE || take_opening(trunk, frame.channel, json));
    struct channel *channel =
        is_sound && frame.kind == FRAME_NOTE ? trunk->slots[frame.channel].channel : NULL;
    if (channel && channel->calls->take_note)
        channel->calls->take_note(channel, json);
    json_decref(json);
    return is_sound;
}

static bool take_frame(struct trunk *trunk, struct frame frame, const char *bytes)
{
    if (frame.kind > FRAME_CLOSE ||
        (frame.kind != FRAME_OPEN && frame.channel >= trunk->slot_count))
        return false;
    if (frame.kind == FRAME_BYTES)
        take_bytes(trunk, frame, bytes);
    else if (frame.kind == FRAME_CLOSE)
        take_close(trunk, frame.channel);
    else
        return take_json(trunk, frame, bytes);
    return true;
}

bool trunk_receive(struct trunk *trunk, struct buffer *input)
{
    for (struct frame wire; input->length >= sizeof wire;) {
        memcpy(&wire, input->bytes, sizeof wire);
        struct frame frame = {le32toh(wire.kind), le32toh(wire.channel), le32toh(wire.receipt),
                              le32toh(wire.length)};
        if (input->length - sizeof wire < frame.length)
            break;
        if (!take_frame(trunk, frame, input->bytes + sizeof wire))
            return false;
        buffer_take(input, sizeof wire + frame.length);
    }
    return true;
}
