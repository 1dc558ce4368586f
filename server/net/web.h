/* The inside of the HTTP server, for the files of this folder alone. */
#ifndef NET_WEB_H
#define NET_WEB_H

#include "server/net/sockets.h"
#include "server/net/state.h"

#include <event2/http.h>

struct web {
    struct loop *loop;
    struct web_options options;
    struct evhttp *http;
    struct evconnlistener *listener;
    struct list clients; /* the longest idle first */
    struct list pending; /* those of them that have yet to send a whole request */
};

/* One connection, and the request on it that has yet to be answered. */
struct http_client {
    struct web *web;
    struct link in_all, in_pending;
    struct timer deadline;
    struct bufferevent *stream;
    struct evhttp_connection *connection; /* NULL while it is pending */
    struct endpoint from;

    struct evhttp_request *request; /* NULL if there is none */
    struct http_wait *wait;         /* what the answer waits for; may be NULL */
};

/* web.c. Both answer client->request; the first takes over body. */
void web_reply(struct http_client *client, int status, const char *type, struct evbuffer *body);
void web_reply_text(struct http_client *client, int status, const char *type, const char *text);
/* Ends the HTTP connection, and returns its socket with what came after the request; or -1. */
int web_take_socket(struct http_client *client, struct buffer *unread);

/* routes.c */
void web_route(struct http_client *client);

/* api.c */
void api_ask(struct http_client *client, enum request_type type);
void api_send_replay(struct http_client *client, const char *key);
void http_wait_free(struct http_wait *wait); /* accepts NULL */

/* metrics.c */
void metrics_write(const struct web *web, struct buffer *out);

/* From client/web/, client/starters/ and docs/; NULL if there is no such file. */
const char *page_files_find(const char *path, size_t *length);
const char *starter_files_find(const char *path, size_t *length);
const char *manual_files_find(const char *path, size_t *length);

#endif
