#include "tests/unit/server/room/fake.h"

#include "server/room/chat.h"
#include "server/watch/watcher.h"

static void on_event(struct receiver *receiver, const struct wire_event *event)
{
    struct fake *fake = CONTAINER_OF(receiver, struct fake, receiver);
    if (event->type == EVENT_WELCOME)
        snprintf(fake->token, sizeof fake->token, "%s", event->welcome.resume);
    /* It stands for a bot. */
    if (event->type == EVENT_NOTICE && event->notice_kind == NOTICE_FOR_PEOPLE)
        return;
    fake->replies += event->is_reply;
    event_write(event, NULL, &fake->inbox.unread);
}

static void on_map(struct receiver *receiver, struct sight sight)
{
    struct rect area = sight_bounds(sight, (struct rect){0, 0, FAR_AWAY, FAR_AWAY});
    char *tiles = allocate((size_t)area.width * (size_t)area.height);
    sight_read(sight, area, tiles);
    on_event(receiver, &(struct wire_event){EVENT_MAP, .map = {area, tiles}});
    free(tiles);
}

/* Its maps arrive whole, so there is never a rest to drop. */
static void on_drop_map(struct receiver *receiver)
{
    (void)receiver;
}

static bool is_behind(const struct receiver *receiver)
{
    return CONTAINER_OF(receiver, struct fake, receiver)->is_behind;
}

static void fake_free(struct visitor *visitor)
{
    struct fake *fake = CONTAINER_OF(visitor, struct fake, visitor);
    inbox_release(&fake->inbox);
    free(fake);
}

struct fake *fake_new(struct world *world, const char *address)
{
    static const struct receiver_calls calls = {.deliver = on_event,
                                                .deliver_map = on_map,
                                                .drop_map = on_drop_map,
                                                .is_behind = is_behind,
                                                .stop_watching = receiver_stop_watching};
    struct fake *fake = allocate(sizeof *fake);
    *fake = (struct fake){{&calls, address}, {.free = fake_free}, world};
    list_append(&world->visitors, &fake->visitor.link);
    return fake;
}

static void refuse(struct fake *fake, const struct error *error)
{
    on_event(&fake->receiver, &(struct wire_event){EVENT_ERROR, .is_reply = true, .error = error});
}

struct fake *fake_join(struct world *world, const char *name, const char *address)
{
    struct fake *fake = fake_new(world, address);
    struct error error;
    if (!seat_take(world->room, &fake->receiver, name, &error))
        refuse(fake, &error);
    return fake;
}

struct fake *fake_resume(struct world *world, const char *token)
{
    struct fake *fake = fake_new(world, ELSEWHERE);
    struct error error;
    if (!seat_resume(&world->lobby, &fake->receiver, token, &error))
        refuse(fake, &error);
    return fake;
}

struct fake *fake_seated(struct world *world, const char *name)
{
    struct fake *fake = fake_join(world, name, HOME);
    assert_non_null(fake->receiver.seat);
    inbox_read(&fake->inbox);
    return fake;
}

void fake_move(struct fake *fake, const char *letters)
{
    struct error error;
    for (int replies = fake->replies; *letters; letters++, replies++) {
        assert_int_equal(fake->replies, replies);
        if (!seat_act(fake->receiver.seat, action_of(*letters), ANY_ROUND, &error))
            refuse(fake, &error);
    }
}

void fake_say(struct fake *fake, const char *text)
{
    struct error error;
    if (!chat_say(fake->receiver.seat, text, &error))
        refuse(fake, &error);
}
