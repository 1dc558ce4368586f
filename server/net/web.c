/* HTTP connections and their limits: evhttp does not count them, and times only their silence.
 *
 * It tells of a new connection only by asking for its stream, and names it only with its first
 * whole request. Until then the client is pending, and we hold a reference to the stream, which
 * keeps the stream and its descriptor from being reused. */
#include "server/net/web.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REQUEST_TIME (10 * SECOND) /* for the whole of a request to arrive */
#define REPLY_TIME (5 * MINUTE)

enum {
    HEADERS_MOST_BYTES = 8 * 1024,
    BODY_MOST_BYTES = 1024,
    UNREAD_MOST_BYTES = 64 * 1024,
    CLIENTS_MOST = 512,
    CLIENTS_KEPT = 16, /* however full the game is, so that its host can still look at it */
    STALL_SECONDS = 30,
};

static const char *const safety_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-cache"},
};

static void client_free(struct http_client *client)
{
    http_wait_free(client->wait);
    list_remove(&client->web->clients, &client->in_all);
    list_remove(&client->web->pending, &client->in_pending);
    timer_cancel(client->web->loop->timers, &client->deadline);
    free(client);
}

static void on_closed(struct evhttp_connection *connection, void *context)
{
    (void)connection;
    struct http_client *client = context;
    /* When the peer hangs up, evhttp leaves an unanswered request to us. */
    if (client->request && !evhttp_request_get_connection(client->request))
        evhttp_request_free(client->request);
    client_free(client);
}

static void client_close(struct http_client *client)
{
    if (client->connection) {
        evhttp_connection_free(client->connection);
        return;
    }
    /* evhttp closes a connection that has timed out, without a reply. */
    bufferevent_trigger_event(client->stream, BEV_EVENT_READING | BEV_EVENT_TIMEOUT, 0);
    bufferevent_decref(client->stream);
    client_free(client);
}

void web_forget_closed(struct web *web)
{
    if (!web)
        return;
    /* No callback tells that evhttp has closed one, but ours is then the last reference. */
    LIST_EACH (struct http_client, client, &web->pending, in_pending) {
        if (bufferevent_decref(client->stream))
            client_free(client);
        else
            bufferevent_incref(client->stream);
    }
}

static void on_deadline(struct timer *timer)
{
    client_close(CONTAINER_OF(timer, struct http_client, deadline));
}

static void set_deadline(struct http_client *client, moment time)
{
    struct web *web = client->web;
    list_remove(&web->clients, &client->in_all);
    list_append(&web->clients, &client->in_all);
    timer_set(web->loop->timers, &client->deadline, web->loop->timers->now + time, on_deadline);
}

/* The oldest makes way, so that those who only sit there cannot keep others out. */
static void close_oldest(struct web *web)
{
    web->loop->service->drops[DROP_HTTP_LIMIT]++;
    client_close(LIST_HEAD_OF(&web->clients, struct http_client, in_all));
}

static bool is_short_of_sockets(const struct web *web)
{
    return web->clients.count >= CLIENTS_KEPT &&
           web->clients.count + web->loop->connections.count >= web->loop->sockets_most;
}

void web_make_room(struct web *web)
{
    web_forget_closed(web);
    if (web && is_short_of_sockets(web))
        close_oldest(web);
}

/* evhttp reads on while a request is being answered, and would keep all that it gets. */
static void on_more_input(struct evbuffer *input, const struct evbuffer_cb_info *change,
                          void *context)
{
    (void)change;
    if (evbuffer_get_length(input) > UNREAD_MOST_BYTES)
        shutdown(bufferevent_getfd(context), SHUT_RDWR);
}

static struct bufferevent *on_stream_wanted(struct event_base *base, void *context)
{
    struct web *web = context;
    loop_note_time(web->loop);
    web_forget_closed(web);
    if (web->clients.count >= CLIENTS_MOST || is_short_of_sockets(web))
        close_oldest(web);

    struct http_client *client = allocate(sizeof *client);
    client->web = web;
    client->stream = must(bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
    bufferevent_incref(client->stream);
    evbuffer_add_cb(bufferevent_get_input(client->stream), on_more_input, client->stream);
    list_append(&web->pending, &client->in_pending);
    set_deadline(client, REQUEST_TIME);
    return client->stream;
}

static void on_replied(struct evhttp_request *request, void *client)
{
    (void)request;
    loop_note_time(((struct http_client *)client)->web->loop);
    set_deadline(client, REQUEST_TIME);
}

static struct http_client *client_of(struct web *web, struct evhttp_connection *connection)
{
    LIST_EACH (struct http_client, client, &web->clients, in_all)
        if (client->stream == evhttp_connection_get_bufferevent(connection))
            return client;
    return NULL;
}

/* Ends a client's time as pending: from here on evhttp tells when it closes. */
static void attach_connection(struct http_client *client, struct evhttp_connection *connection)
{
    list_remove(&client->web->pending, &client->in_pending);
    bufferevent_decref(client->stream);
    client->connection = connection;
    client->from = endpoint_of(evhttp_connection_get_addr(connection));
    evhttp_connection_set_closecb(connection, on_closed, client);
}

static void on_request(struct evhttp_request *request, void *context)
{
    struct web *web = context;
    loop_note_time(web->loop);
    web_forget_closed(web); /* the request may be for their count */
    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    struct http_client *client = client_of(web, connection);
    if (!client) {
        evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    if (!client->connection)
        attach_connection(client, connection);
    client->request = request;
    evhttp_request_set_on_complete_cb(request, on_replied, client);
    set_deadline(client, REPLY_TIME);
    web_route(client);
}

void web_reply(struct http_client *client, int status, const char *type, struct evbuffer *body)
{
    struct evhttp_request *request = client->request;
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    client->request = NULL;
    client->wait = NULL;
    for (size_t i = 0; i < COUNT_OF(safety_headers); i++)
        evhttp_add_header(headers, safety_headers[i][0], safety_headers[i][1]);
    evhttp_add_header(headers, "Content-Type", type);

    char length[24];
    snprintf(length, sizeof length, "%zu", evbuffer_get_length(body));
    evhttp_add_header(headers, "Content-Length", length);
    bool wants_body = evhttp_request_get_command(request) != EVHTTP_REQ_HEAD;
    evhttp_send_reply(request, status, NULL, wants_body ? body : NULL);
    evbuffer_free(body);
}

void web_reply_text(struct http_client *client, int status, const char *type, const char *text)
{
    struct evbuffer *body = must(evbuffer_new());
    evbuffer_add(body, text, strlen(text));
    web_reply(client, status, type, body);
}

int web_take_socket(struct http_client *client, struct buffer *unread)
{
    int original = bufferevent_getfd(client->stream);
    int socket = fcntl(original, F_DUPFD_CLOEXEC, 0);
    bufferevent_disable(client->stream, EV_READ | EV_WRITE);
    /* evhttp shuts its socket down when it lets go, so it is left with something else to shut. */
    if (socket >= 0 &&
        dup3(jobs_descriptor(client->web->loop->service->lobby->jobs), original, O_CLOEXEC) < 0) {
        close(socket);
        socket = -1;
    }
    struct evbuffer *input = bufferevent_get_input(client->stream);
    buffer_add(unread, evbuffer_pullup(input, -1), evbuffer_get_length(input));
    set_deadline(client, 0);
    return socket;
}

/* Out of descriptors: the connection stays in the queue, and would wake us again at once. */
static void on_accept_failed(struct evconnlistener *listener, void *http)
{
    (void)http;
    evconnlistener_disable(listener);
}

void web_listen_again(struct web *web)
{
    if (web)
        evconnlistener_enable(web->listener);
}

struct web *web_new(struct loop *loop, int socket, const struct web_options *options)
{
    struct web *web = allocate(sizeof *web);
    *web = (struct web){.loop = loop, .options = *options, .http = must(evhttp_new(loop->base))};
    evhttp_set_max_headers_size(web->http, HEADERS_MOST_BYTES);
    evhttp_set_max_body_size(web->http, BODY_MOST_BYTES);
    evhttp_set_timeout(web->http, STALL_SECONDS);
    evhttp_set_allowed_methods(web->http, UINT16_MAX);
    evhttp_set_bevcb(web->http, on_stream_wanted, web);
    evhttp_set_gencb(web->http, on_request, web);
    web->listener = must(evconnlistener_new(
        loop->base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, socket));
    must(evhttp_bind_listener(web->http, web->listener));
    evconnlistener_set_error_cb(web->listener, on_accept_failed);
    return web;
}

void web_free(struct web *web)
{
    if (!web)
        return;
    LIST_EACH (struct http_client, client, &web->pending, in_pending)
        client_close(client);
    evhttp_free(web->http);
    free(web);
}
