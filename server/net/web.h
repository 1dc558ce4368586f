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
    struct list arrivals; /* visits whose connection is not yet known */
    struct list visits;   /* the others, the longest idle first */
};

/* One connection, and the request on it that has yet to be answered. */
struct visit {
    struct web *web;
    struct link link;
    struct timer deadline;
    struct bufferevent *stream;
    struct evhttp_connection *connection; /* NULL for its first moment */
    struct endpoint from;

    struct evhttp_request *request; /* NULL if there is none */
    struct inquiry *inquiry;        /* what the answer waits for; may be NULL */
};

/* web.c. Both answer visit->request; the first takes over body. */
void web_reply(struct visit *visit, int status, const char *type, struct evbuffer *body);
void web_reply_text(struct visit *visit, int status, const char *type, const char *text);
/* Ends the visit, and returns its socket with what has been read beyond the request; or -1. */
int web_take_socket(struct visit *visit, struct buffer *unread);

/* routes.c */
void web_route(struct visit *visit);

/* api.c */
void api_ask(struct visit *visit, enum request_type type);
void api_send_replay(struct visit *visit, const char *key);
void inquiry_abandon(struct inquiry *inquiry); /* accepts NULL */

/* metrics.c */
void metrics_write(const struct web *web, struct buffer *out);

/* From client/web/, client/starters/ and docs/; NULL if there is no such file. */
const char *page_files_find(const char *path, size_t *length);
const char *starter_files_find(const char *path, size_t *length);
const char *manual_files_find(const char *path, size_t *length);

#endif
