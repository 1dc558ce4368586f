#include "tests/fuzz/server/caller.h"

#include <assert.h>

#define MAZE "@ T      | # ### # |  T     E| ####### |    T    "
#define STEP_TIME (60 * MILLISECOND)

enum {
    PLAN_BYTES = 2,
    MOST_TURNS = 100000, /* a session that works for longer will never stop */
};

static const char *const rooms[] = {
    "rate=0 pause_ms=0",
    "mode=quest late_join=true rate=0 pause_ms=100",
    "mode=race rate=10 fog=none max_steps=12 round_seconds=1 pause_ms=100",
    "clock=tick turn_ms=100 fog=3 round_seconds=2 pause_ms=100 spectate=full",
    "mode=quest late_join=true orcs=2 clock=lockstep turn_ms=100 fog=2 pause_ms=0",
    "min_players=3 max_players=3 late_join=false rivals=hidden spectate=none",
};

void check_event(const char *bytes, size_t count)
{
    json_t *event = json_loadb(bytes, count, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    assert(json_is_string(json_object_get(event, "type")));
    json_decref(event);
}

void check_json(struct caller *caller, const char *bytes, size_t count)
{
    (void)caller;
    for (const char *end = bytes + count; bytes < end;) {
        const char *ending = memchr(bytes, '\n', (size_t)(end - bytes));
        assert(ending);
        check_event(bytes, (size_t)(ending - bytes));
        bytes = ending + 1;
    }
}

void check_text(struct caller *caller, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = (uint8_t)bytes[i];
        assert((byte >= ' ' && byte != 0xFF) || byte == '\r' || byte == '\n' ||
               (byte == '\x1b' && caller->may_be_drawn));
    }
}

/* Making a database takes longer than most inputs do. Only the scores show what came before. */
static struct storage_plan shared_plan = {.folder = "off"};

static struct storage *shared_storage(void)
{
    static struct storage *storage;
    if (!storage) {
        shared_plan.jobs = must(jobs_new(false));
        storage = must(storage_open(&shared_plan, &(struct buffer){0}));
    }
    return storage;
}

static void on_wake(void *caller)
{
    (void)caller;
}

static void on_want_keys(void *context, bool on)
{
    struct caller *caller = context;
    caller->has_keys = on;
    caller->may_be_drawn |= on;
    if (caller->wire->want_keys)
        caller->wire->want_keys(caller, on);
}

/* False if there was nothing to read. */
static bool read_output(struct caller *caller)
{
    const struct wire *wire = caller->wire;
    struct buffer *output = wire->output ? wire->output(caller) : session_output(caller->session);
    if (output->length == 0 || caller->is_stalled)
        return false;
    wire->check(caller, output->bytes, output->length);
    buffer_clear(output);
    return true;
}

static void work(struct visitor *visitor)
{
    struct caller *caller = CONTAINER_OF(visitor, struct caller, visitor);
    jobs_collect(shared_plan.jobs);
    for (int turns = 0; read_output(caller) || session_has_work(caller->session); turns++) {
        assert(turns < MOST_TURNS);
        session_work(caller->session);
    }
    if (!caller->is_stalled)
        caller->may_be_drawn = caller->has_keys;
}

static void caller_free(struct visitor *visitor)
{
    struct caller *caller = CONTAINER_OF(visitor, struct caller, visitor);
    session_free(caller->session, false);
    if (caller->wire->close)
        caller->wire->close(caller);
    free(caller);
}

static struct caller *caller_new(struct world *world, struct service *service,
                                 const struct wire *wire)
{
    static const struct transport_calls calls = {on_wake, on_want_keys};
    struct caller *caller = allocate(sizeof *caller);
    *caller = (struct caller){{work, caller_free}, wire};
    list_append(&world->visitors, &caller->visitor.link);
    caller->session = session_new(service, &calls, caller, "192.0.2.1");
    if (wire->open)
        wire->open(caller);
    return caller;
}

/* What the session does not want is lost. */
static void caller_send(struct caller *caller, const char *bytes, size_t count)
{
    if (session_is_over(caller->session) || count > session_wanted_bytes(caller->session))
        return;
    if (caller->wire->receive)
        caller->wire->receive(caller, bytes, count);
    else
        session_receive(caller->session, bytes, count);
    work(&caller->visitor);
}

static void caller_say(struct caller *caller, const char *text)
{
    caller_send(caller, text, strlen(text));
}

static size_t piece_length(const char *bytes, size_t count, size_t size)
{
    const char *ending = memchr(bytes, '\n', count);
    if (size == 0)
        return ending ? (size_t)(ending - bytes) + 1 : count;
    return size < count ? size : count;
}

static void converse(struct world *world, struct service *service, const struct wire *wire,
                     const uint8_t *bytes, size_t length)
{
    static const struct wire json = {.check = check_json};
    static const struct wire text = {.check = check_text};
    caller_say(caller_new(world, service, &json), "{\"type\":\"join\",\"name\":\"bot\"}\n");
    struct caller *person = caller_new(world, service, &text);
    caller_say(person, "join bob\n");

    struct caller *caller = caller_new(world, service, wire);
    caller->is_stalled = bytes[0] & 0x80;
    for (size_t at = PLAN_BYTES, count = 0; at < length; at += count) {
        const char *piece = (const char *)bytes + at;
        count = piece_length(piece, length - at, bytes[1] % 32);
        caller_send(caller, piece, count);
        wind(world, STEP_TIME);
    }
    caller_say(person, "ee\n");
    caller->is_stalled = false;
    wind(world, STEP_TIME);
    session_end_input(caller->session);
    wind(world, STEP_TIME);
}

void caller_play(const struct wire *wire, const uint8_t *bytes, size_t length)
{
    if (length < PLAN_BYTES)
        return;
    char rules[128];
    snprintf(rules, sizeof rules, "seed=1 %s", rooms[(bytes[0] & 0x7F) % COUNT_OF(rooms)]);
    struct world *world = world_new(maze_of(MAZE), rules);
    world->lobby.storage = shared_storage();
    struct service service;
    service_init(&service, &world->lobby);
    converse(world, &service, wire, bytes, length);
    jobs_collect(shared_plan.jobs);
    world_free(world);
    jobs_collect(shared_plan.jobs);
    service_release(&service);
}
