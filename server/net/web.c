/* HTTP connections and their limits: evhttp does not count them, and times only their silence. */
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
    VISITS_MOST = 512,
    VISITS_KEPT = 16, /* however full the game is, so that its host can still look at it */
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

static void visit_free(struct visit *visit)
{
    inquiry_abandon(visit->inquiry);
    list_remove(visit->connection ? &visit->web->visits : &visit->web->arrivals, &visit->link);
    timer_cancel(visit->web->loop->timers, &visit->deadline);
    free(visit);
}

static void on_closed(struct evhttp_connection *connection, void *context)
{
    (void)connection;
    struct visit *visit = context;
    /* When the peer hangs up, evhttp leaves an unanswered request to us. */
    if (visit->request && !evhttp_request_get_connection(visit->request))
        evhttp_request_free(visit->request);
    visit_free(visit);
}

static void on_deadline(struct timer *timer)
{
    evhttp_connection_free(CONTAINER_OF(timer, struct visit, deadline)->connection);
}

static void allow_time(struct visit *visit, moment time)
{
    struct web *web = visit->web;
    list_remove(&web->visits, &visit->link);
    list_append(&web->visits, &visit->link);
    timer_set(web->loop->timers, &visit->deadline, web->loop->timers->now + time, on_deadline);
}

/* The oldest makes way, so that those who only sit there cannot keep others out. */
static void close_oldest(struct web *web)
{
    web->loop->service->drops[DROP_HTTP_LIMIT]++;
    evhttp_connection_free(LIST_HEAD_OF(&web->visits, struct visit, link)->connection);
}

void web_make_way(struct web *web)
{
    if (web && web->visits.count >= VISITS_KEPT &&
        web->visits.count + web->loop->connections.count >= web->loop->sockets_most)
        close_oldest(web);
}

static void admit(struct visit *visit, struct evhttp_connection *connection)
{
    bufferevent_decref(visit->stream);
    list_remove(&visit->web->arrivals, &visit->link);
    if (visit->web->visits.count >= VISITS_MOST)
        close_oldest(visit->web);
    else
        web_make_way(visit->web);
    visit->connection = connection;
    visit->from = endpoint_of(evhttp_connection_get_addr(connection));
    evhttp_connection_set_closecb(connection, on_closed, visit);
    allow_time(visit, REQUEST_TIME);
}

static void forget_arrival(struct visit *visit)
{
    bufferevent_decref(visit->stream);
    visit_free(visit);
}

/* evhttp tells of a new connection only by asking for its stream, of which it has by now made the
 * connection the callbacks' argument. */
static void on_accepted(struct timer *timer)
{
    struct visit *visit = CONTAINER_OF(timer, struct visit, deadline);
    void *connection = NULL;
    bufferevent_getcb(visit->stream, NULL, NULL, NULL, &connection);
    if (connection)
        admit(visit, connection);
    else
        forget_arrival(visit);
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
    struct visit *visit = allocate(sizeof *visit);
    visit->web = web;
    visit->stream = must(bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
    bufferevent_incref(visit->stream);
    evbuffer_add_cb(bufferevent_get_input(visit->stream), on_more_input, visit->stream);
    list_append(&web->arrivals, &visit->link);
    timer_set(web->loop->timers, &visit->deadline, 0, on_accepted);
    return visit->stream;
}

static void on_replied(struct evhttp_request *request, void *visit)
{
    (void)request;
    loop_note_time(((struct visit *)visit)->web->loop);
    allow_time(visit, REQUEST_TIME);
}

static struct visit *visit_of(struct web *web, struct evhttp_connection *connection)
{
    /* libevent may poll twice in one pass, so a request can come before on_accepted. */
    LIST_EACH (struct visit, visit, &web->arrivals, link) {
        if (visit->stream == evhttp_connection_get_bufferevent(connection)) {
            admit(visit, connection);
            return visit;
        }
    }
    LIST_EACH (struct visit, visit, &web->visits, link)
        if (visit->connection == connection)
            return visit;
    return NULL;
}

static void on_request(struct evhttp_request *request, void *context)
{
    struct web *web = context;
    loop_note_time(web->loop);
    struct visit *visit = visit_of(web, evhttp_request_get_connection(request));
    if (!visit) {
        evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    visit->request = request;
    evhttp_request_set_on_complete_cb(request, on_replied, visit);
    allow_time(visit, REPLY_TIME);
    web_route(visit);
}

void web_reply(struct visit *visit, int status, const char *type, struct evbuffer *body)
{
    struct evhttp_request *request = visit->request;
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    visit->request = NULL;
    visit->inquiry = NULL;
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

void web_reply_text(struct visit *visit, int status, const char *type, const char *text)
{
    struct evbuffer *body = must(evbuffer_new());
    evbuffer_add(body, text, strlen(text));
    web_reply(visit, status, type, body);
}

int web_take_socket(struct visit *visit, struct buffer *unread)
{
    int original = bufferevent_getfd(visit->stream);
    int socket = fcntl(original, F_DUPFD_CLOEXEC, 0);
    bufferevent_disable(visit->stream, EV_READ | EV_WRITE);
    /* evhttp shuts its socket down when it lets go, so it is left with something else to shut. */
    if (socket >= 0 &&
        dup3(jobs_descriptor(visit->web->loop->service->lobby->jobs), original, O_CLOEXEC) < 0) {
        close(socket);
        socket = -1;
    }
    struct evbuffer *input = bufferevent_get_input(visit->stream);
    buffer_add(unread, evbuffer_pullup(input, -1), evbuffer_get_length(input));
    allow_time(visit, 0);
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
    *web = (struct web){loop, *options, must(evhttp_new(loop->base))};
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
    LIST_EACH (struct visit, visit, &web->arrivals, link)
        forget_arrival(visit);
    evhttp_free(web->http);
    free(web);
}
