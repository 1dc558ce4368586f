#include "server/net/node_links.h"

#include "server/net/state.h"
#include "server/storage/nodes.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define HANDSHAKE_TIME (3 * SECOND)
#define REDIAL_TIME (500 * MILLISECOND)
/* The version of what the trunks carry, the fence that is dialled, and the dialler's. */
#define IDENTITY "mazed 1 %" PRId64 " "

enum {
    STRANGERS_MOST = 64, /* that have yet to shake hands */
    READ_BYTES = 64 * 1024,
};

struct node_links {
    struct loop *loop;
    struct cluster *cluster;
    SSL_CTX *context;
    BIO_METHOD *filter;
    struct event *listener, *news;
    struct list all;
    struct timer redial;
    char scratch[READ_BYTES];
};

struct node_link {
    struct node_links *links;
    struct link in_all;
    bool is_dialled;
    int64_t own_fence, fence; /* the other end's is 0 until it has said */
    struct event *readable, *writable;
    SSL *ssl;
    struct tls *tls;
    struct trunk *trunk; /* NULL until hands have been shaken */
    struct buffer input;
    struct timer end;
};

static void on_redial(struct timer *timer);

/* A loopback address that has never answered may be another machine's. */
static void miss(const struct node_links *links, struct node *node, bool was_reached)
{
    struct host_and_port place;
    struct endpoint host = {0};
    if (!was_reached && host_and_port_parse(node->address, &place))
        endpoint_parse(place.host, &host);
    if (!node->is_missed && links->loop->node_links)
        log_line(links->loop->log, "node %s cannot be reached%s", node->address,
                 host.is_loopback ? "; if it is on another machine, give it a --node-address" : "");
    node->trunk = NULL;
    node->is_missed = true;
}

static void link_free(struct node_link *link)
{
    struct node_links *links = link->links;
    struct timers *timers = links->loop->timers;
    struct node *node = link->is_dialled ? cluster_find(links->cluster, link->fence) : NULL;
    if (node)
        miss(links, node, link->trunk != NULL);
    if (node && !timer_is_set(&links->redial))
        timer_set(timers, &links->redial, timers->now + REDIAL_TIME, on_redial);
    list_remove(&links->all, &link->in_all);
    trunk_free(link->trunk);
    timer_cancel(timers, &link->end);
    int socket = event_get_fd(link->readable);
    event_free(link->readable);
    event_free(link->writable);
    close(socket);
    tls_free(link->tls);
    buffer_clear(&link->input);
    free(link);
}

static void on_end(struct timer *timer)
{
    link_free(CONTAINER_OF(timer, struct node_link, end));
}

static void send_plain(void *context, struct buffer *plain)
{
    struct node_link *link = context;
    struct timers *timers = link->links->loop->timers;
    for (struct buffer *wire; (wire = tls_output(link->tls, plain, false))->length > 0;) {
        ssize_t count = send(event_get_fd(link->readable), wire->bytes, wire->length, MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            timer_set(timers, &link->end, timers->now, on_end);
        else if (count < 0)
            event_add(link->writable, NULL);
        if (count < 0)
            return;
        buffer_take(wire, (size_t)count);
    }
}

static void flush(struct node_link *link)
{
    if (link->trunk)
        trunk_flush(link->trunk);
    else
        send_plain(link, &(struct buffer){0});
}

static void on_writable(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    struct node_link *link = context;
    loop_note_time(link->links->loop);
    flush(link);
}

static void open_trunk(struct node_link *link)
{
    struct loop *loop = link->links->loop;
    timer_cancel(loop->timers, &link->end);
    link->trunk =
        trunk_new(&(struct trunk_plan){.timers = loop->timers,
                                       .send = send_plain,
                                       .transport = link,
                                       .accept = link->is_dialled ? NULL : service_accept_channel,
                                       .context = loop->service});
    struct node *node = link->is_dialled ? cluster_find(link->links->cluster, link->fence) : NULL;
    if (!node)
        return;
    if (node->is_missed)
        log_line(loop->log, "node %s is reached", node->address);
    node->trunk = link->trunk;
    node->is_missed = false;
}

static void on_readable(evutil_socket_t socket, short what, void *context)
{
    (void)what;
    struct node_link *link = context;
    loop_note_time(link->links->loop);
    ssize_t count = recv(socket, link->links->scratch, READ_BYTES, 0);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    bool is_well = count > 0 && tls_receive(link->tls, link->links->scratch, (size_t)count,
                                            &link->input) == TLS_OPEN;
    if (is_well && !link->trunk) {
        flush(link);
        if (SSL_is_init_finished(link->ssl))
            open_trunk(link);
    }
    if (!is_well || (link->trunk && !trunk_receive(link->trunk, &link->input)))
        link_free(link);
}

static struct node_link *link_new(struct node_links *links, int socket, int64_t dialled)
{
    struct loop *loop = links->loop;
    struct node_link *link = allocate(sizeof *link);
    *link = (struct node_link){
        .links = links,
        .is_dialled = dialled != 0,
        .own_fence = cluster_fence(links->cluster),
        .fence = dialled,
        .readable = must(event_new(loop->base, socket, EV_READ | EV_PERSIST, on_readable, link)),
        .writable = must(event_new(loop->base, socket, EV_WRITE, on_writable, link)),
        .ssl = must(SSL_new(links->context))};
    socket_tune_for_nodes(socket);
    SSL_set_app_data(link->ssl, link);
    link->tls = tls_new(links->filter, link->ssl);
    list_append(&links->all, &link->in_all);
    event_add(link->readable, NULL);
    timer_set(loop->timers, &link->end, loop->timers->now + HANDSHAKE_TIME, on_end);
    return link;
}

/* The key */

static unsigned give_key(const struct node_link *link, unsigned char *key, unsigned most)
{
    const char *secret = storage_node_secret(link->links->loop->service->lobby->storage);
    return strlen(secret) < most ? (unsigned)snprintf((char *)key, most, "%s", secret) : 0;
}

static unsigned on_key_wanted(SSL *ssl, const char *hint, char *identity, unsigned identity_most,
                              unsigned char *key, unsigned most)
{
    (void)hint;
    const struct node_link *link = SSL_get_app_data(ssl);
    snprintf(identity, identity_most, IDENTITY "%" PRId64, link->fence, link->own_fence);
    return give_key(link, key, most);
}

static unsigned on_key_offered(SSL *ssl, const char *identity, unsigned char *key, unsigned most)
{
    struct node_link *link = SSL_get_app_data(ssl);
    char own[64];
    link->own_fence = cluster_fence(link->links->cluster);
    size_t length = (size_t)snprintf(own, sizeof own, IDENTITY, link->own_fence);
    if (!identity || strncmp(identity, own, length) != 0)
        return 0;
    link->fence = strtoll(identity + length, NULL, 10);
    return cluster_has_evicted(link->links->cluster, link->fence) ? 0 : give_key(link, key, most);
}

static SSL_CTX *context_new(void)
{
    SSL_CTX *context = must(SSL_CTX_new(TLS_method()));
    SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
    SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256");
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_psk_client_callback(context, on_key_wanted);
    SSL_CTX_set_psk_server_callback(context, on_key_offered);
    return context;
}

/* Who is linked */

static void on_knock(evutil_socket_t listener, short what, void *context)
{
    (void)what;
    struct node_links *links = context;
    loop_note_time(links->loop);
    int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    /* Out of descriptors, it would wake us again at once. The next review turns it on. */
    if (socket < 0 && errno != EAGAIN)
        event_del(links->listener);
    if (socket < 0)
        return;
    struct node_link *oldest = NULL;
    int strangers = 0;
    LIST_EACH (struct node_link, link, &links->all, in_all)
        if (!link->trunk && !link->is_dialled && strangers++ == 0)
            oldest = link;
    if (strangers >= STRANGERS_MOST)
        link_free(oldest);
    SSL_set_accept_state(link_new(links, socket, 0)->ssl);
}

static void dial(struct node_links *links, struct node *node)
{
    LIST_EACH (struct node_link, link, &links->all, in_all)
        if (link->is_dialled && link->fence == node->fence)
            return;
    int socket = socket_dial(node->address);
    if (socket < 0) {
        miss(links, node, false);
        return;
    }
    struct node_link *link = link_new(links, socket, node->fence);
    /* It trusts no issuer, so no certificate can stand in for the key. */
    SSL_set_verify(link->ssl, SSL_VERIFY_PEER, NULL);
    SSL_set_connect_state(link->ssl);
    SSL_do_handshake(link->ssl);
    event_add(link->writable, NULL);
}

static void dial_all(struct node_links *links)
{
    for (struct node *node = cluster_next(links->cluster, NULL); node;
         node = cluster_next(links->cluster, node))
        if (node->fence != cluster_fence(links->cluster))
            dial(links, node);
}

static void on_redial(struct timer *timer)
{
    dial_all(CONTAINER_OF(timer, struct node_links, redial));
}

static void on_news(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    struct node_links *links = context;
    loop_note_time(links->loop);
    cluster_visit_soon(links->cluster);
}

static void stop_watching(void *context)
{
    struct node_links *links = context;
    if (links->news)
        event_free(links->news);
    links->news = NULL;
}

static void review(void *context)
{
    struct node_links *links = context;
    struct loop *loop = links->loop;
    LIST_EACH (struct node_link, link, &links->all, in_all)
        if (link->fence && (link->own_fence != cluster_fence(links->cluster) ||
                            cluster_has_evicted(links->cluster, link->fence)))
            link_free(link);
    dial_all(links);
    event_add(links->listener, NULL);
    stop_watching(links);
    int news = storage_news_descriptor(loop->service->lobby->storage);
    if (news >= 0) {
        links->news = must(event_new(loop->base, news, EV_READ, on_news, links));
        event_add(links->news, NULL);
    }
}

void node_links_start(struct loop *loop, int socket)
{
    struct node_links *links = loop->node_links = allocate(sizeof *links);
    links->loop = loop;
    links->cluster = loop->service->cluster;
    links->context = context_new();
    links->filter = tls_filter_new();
    links->listener = must(event_new(loop->base, socket, EV_READ | EV_PERSIST, on_knock, links));
    cluster_set_network(links->cluster, (struct cluster_network){.review = review,
                                                                 .stop_watching = stop_watching,
                                                                 .context = links});
}

void node_links_free(struct node_links *links)
{
    if (!links)
        return;
    links->loop->node_links = NULL;
    cluster_set_network(links->cluster, (struct cluster_network){0});
    LIST_EACH (struct node_link, link, &links->all, in_all)
        flush(link);
    LIST_EACH (struct node_link, link, &links->all, in_all)
        link_free(link);
    stop_watching(links);
    timer_cancel(links->loop->timers, &links->redial);
    close(event_get_fd(links->listener));
    event_free(links->listener);
    SSL_CTX_free(links->context);
    BIO_meth_free(links->filter);
    free(links);
}
