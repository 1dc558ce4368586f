#include "client/runner/mark_sender.h"

#include "base/memory.h"
#include "engine/events/drawing.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS_PER_SECOND = 10,
    /* Half of the server's, since it refills by whole seconds and we may overdraw by a batch. */
    ALLOWANCE_MOST = MARK_ALLOWANCE_MOST / 2,
};

struct mark_sender {
    void (*send)(void *context, const char *line, size_t length);
    void *context;
    struct event *tick;

    struct drawing wanted, sent;
    struct drawing_cursor cursor; /* in wanted */
    struct mark_change scratch;   /* too large to set up afresh for each tile */
    int allowance;                /* in tiles */
    bool is_held, has_overflowed;
};

static struct mark_look look_at(const struct drawing *drawing, struct point at)
{
    const struct mark_look *look = drawing_at(drawing, at);
    return look ? *look : (struct mark_look){0};
}

static void earn(struct mark_sender *sender, int tiles)
{
    sender->allowance = int_min(sender->allowance + tiles, ALLOWANCE_MOST);
}

static void send_change(struct mark_sender *sender, const struct mark_change *change)
{
    struct buffer line = {0};
    mark_request_write(change, &line);
    drawing_apply(&sender->sent, change, DRAWING_MAX_TILES);
    sender->allowance -= int_max(change->count, 1);
    sender->send(sender->context, line.bytes, line.length);
    buffer_clear(&line);
}

/* One request for all the tiles that are to look like the first. Returns how many others there
 * are, which are then at the front. */
static int send_alike(struct mark_sender *sender, struct tile_mark *tiles, int count)
{
    struct mark_change change = {.look = tiles[0].look};
    int others = 0;
    for (int i = 0; i < count; i++) {
        if (!mark_look_equal(&tiles[i].look, &change.look)) {
            tiles[others++] = tiles[i];
            continue;
        }
        struct mark_look before = look_at(&sender->sent, tiles[i].at);
        change.sets_color |= before.color != change.look.color;
        change.sets_walls |= before.walls != change.look.walls;
        change.sets_text |= strcmp(before.text, change.look.text) != 0;
        change.tiles[change.count++] = tiles[i].at;
    }
    send_change(sender, &change);
    return others;
}

static void send_batch(struct mark_sender *sender)
{
    struct tile_mark tiles[MARK_TILES_PER_EVENT];
    struct marks_event news = drawing_next_news(&sender->wanted, &sender->cursor, tiles);
    if (news.clears)
        send_change(sender, &(struct mark_change){.clears = true});
    /* A tile that was wiped and then drawn as before is news, but no change. */
    int count = 0;
    for (int i = 0; i < news.count; i++) {
        struct mark_look before = look_at(&sender->sent, tiles[i].at);
        if (!mark_look_equal(&before, &tiles[i].look))
            tiles[count++] = tiles[i];
    }
    while (count > 0)
        count = send_alike(sender, tiles, count);
}

static bool has_unsent(const struct mark_sender *sender)
{
    return !sender->is_held && drawing_has_news(&sender->wanted, &sender->cursor);
}

static void send_soon(struct mark_sender *sender)
{
    if (has_unsent(sender) && !evtimer_pending(sender->tick, NULL))
        evtimer_add(sender->tick, &(struct timeval){.tv_usec = 1000000 / TICKS_PER_SECOND});
}

void mark_sender_flush(struct mark_sender *sender)
{
    while (sender->allowance > 0 && has_unsent(sender))
        send_batch(sender);
    send_soon(sender);
}

static void on_tick(evutil_socket_t unused, short what, void *sender)
{
    (void)unused;
    (void)what;
    earn(sender, MARK_ALLOWANCE_PER_SECOND / TICKS_PER_SECOND);
    mark_sender_flush(sender);
}

void mark_sender_precede_action(struct mark_sender *sender)
{
    mark_sender_flush(sender);
    earn(sender, MARK_ALLOWANCE_PER_ACTION);
    /* Marks behind the round's last action would land in the next round. */
    sender->is_held = true;
    evtimer_del(sender->tick);
}

void mark_sender_interrupt(struct mark_sender *sender)
{
    sender->cursor = (struct drawing_cursor){0};
    sender->allowance -= MARK_ALLOWANCE_PER_ACTION; /* for an action that may not have arrived */
    sender->is_held = true;
}

void mark_sender_resume(struct mark_sender *sender)
{
    sender->is_held = false;
    send_soon(sender);
}

struct mark_look mark_sender_look(const struct mark_sender *sender, struct point at)
{
    return look_at(&sender->wanted, at);
}

void mark_sender_set(struct mark_sender *sender, struct point at, const struct mark_look *look)
{
    sender->scratch.look = *look;
    sender->scratch.tiles[0] = at;
    sender->has_overflowed |= !drawing_apply(&sender->wanted, &sender->scratch, DRAWING_MAX_TILES);
    send_soon(sender);
}

void mark_sender_change_all(struct mark_sender *sender, struct mark_change *change)
{
    struct drawing_cursor cursor = {0};
    do {
        struct tile_mark tiles[MARK_TILES_PER_EVENT];
        change->count = drawing_next_news(&sender->wanted, &cursor, tiles).count;
        for (int i = 0; i < change->count; i++)
            change->tiles[i] = tiles[i].at;
        drawing_apply(&sender->wanted, change, DRAWING_MAX_TILES);
    } while (cursor.sweep_next != 0);
    send_soon(sender);
}

bool mark_sender_has_overflowed(const struct mark_sender *sender)
{
    return sender->has_overflowed;
}

struct mark_sender *mark_sender_new(struct event_base *base,
                                    void (*send)(void *context, const char *line, size_t length),
                                    void *context)
{
    struct mark_sender *sender = allocate(sizeof *sender);
    *sender = (struct mark_sender){
        .send = send,
        .context = context,
        .tick = must(evtimer_new(base, on_tick, sender)),
        .scratch = {.sets_color = true, .sets_text = true, .sets_walls = true, .count = 1},
        .allowance = ALLOWANCE_MOST};
    return sender;
}

void mark_sender_free(struct mark_sender *sender)
{
    if (!sender)
        return;
    event_free(sender->tick);
    drawing_release(&sender->wanted);
    drawing_release(&sender->sent);
    free(sender);
}
