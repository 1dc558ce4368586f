#include "tests/unit/server/session/client.h"

static void on_wake(void *client)
{
    ((struct client *)client)->is_awake = true;
}

static void on_want_keys(void *client, bool on)
{
    (void)client;
    (void)on;
}

void client_work(struct client *client)
{
    for (int turns = 0;; turns++) {
        assert_in_range(turns, 0, 10000);
        struct buffer *output = session_output(client->session);
        if (!client->is_stalled) {
            buffer_add(&client->inbox.unread, output->bytes, output->length);
            buffer_clear(output);
        }
        if (!session_has_work(client->session))
            break;
        session_work(client->session);
    }
    client->is_awake = false;
}

/* Like the real loop, this overlooks a session that did not ask to be looked at. */
static void work_if_awake(struct visitor *visitor)
{
    struct client *client = CONTAINER_OF(visitor, struct client, visitor);
    if (client->is_awake)
        client_work(client);
}

void client_free(struct client *client)
{
    struct world *world = CONTAINER_OF(client->service.lobby, struct world, lobby);
    list_remove(&world->visitors, &client->visitor.link);
    session_free(client->session, false);
    inbox_release(&client->inbox);
    free(client);
}

static void free_visitor(struct visitor *visitor)
{
    client_free(CONTAINER_OF(visitor, struct client, visitor));
}

struct client *client_new(struct world *world)
{
    static const struct transport_calls calls = {on_wake, on_want_keys};
    struct client *client = allocate(sizeof *client);
    *client = (struct client){.visitor = {.work = work_if_awake, .free = free_visitor}};
    service_init(&client->service, &world->lobby);
    list_append(&world->visitors, &client->visitor.link);
    client->session = session_new(&client->service, &calls, client, "192.0.2.1");
    client_work(client);
    assert_heard(client, "hello");
    return client;
}

struct client *client_seated(struct world *world, const char *name)
{
    struct client *client = client_new(world);
    client_send(client, "{'type':'join','name':'%s'}\n", name);
    inbox_read(&client->inbox);
    assert_non_null(inbox_field(&client->inbox, "welcome", "name"));
    return client;
}

void client_send(struct client *client, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < text.length; i++)
        text.bytes[i] = text.bytes[i] == '\'' ? '"' : text.bytes[i];
    assert_in_range(text.length, 0, session_wanted_bytes(client->session));
    session_receive(client->session, text.bytes, text.length);
    buffer_clear(&text);
    client_work(client);
}
