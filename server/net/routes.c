/* Who may ask, and what each path gives. */
#include "server/net/web.h"

#include "base/base64.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <string.h>
#include <strings.h>

#define PLAIN "text/plain; charset=utf-8"

enum {
    STATUS_FORBIDDEN = 403,
    STATUS_UPGRADE_REQUIRED = 426,
    HOST_SIZE = 256,
    WEBSOCKET_KEY_BYTES = 16,
};

static const char *header(const struct http_client *client, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(client->request), name);
}

/* The name in HOST[:PORT] or [ADDRESS][:PORT]. */
static void name_of(const char *host, char name[HOST_SIZE])
{
    bool is_bracketed = *host == '[';
    host += is_bracketed;
    snprintf(name, HOST_SIZE, "%.*s", (int)strcspn(host, is_bracketed ? "]" : ":"), host);
}

static bool is_in_list(const char *list, const char *word)
{
    for (size_t length = 0; list && *list; list += length + strspn(list + length, ", ")) {
        length = strcspn(list, ", ");
        if (length == strlen(word) && strncasecmp(list, word, length) == 0)
            return true;
    }
    return false;
}

static bool is_allowed(const struct web *web, const char *host)
{
    char name[HOST_SIZE];
    name_of(host, name);
    return is_in_list(web->options.allowed_hosts, name) ||
           is_in_list(web->options.allowed_hosts, host);
}

static bool is_local(const char *host)
{
    char name[HOST_SIZE];
    name_of(host, name);
    uint8_t address[4];
    return strcasecmp(name, "localhost") == 0 || strcmp(name, "::1") == 0 ||
           (inet_pton(AF_INET, name, address) == 1 && address[0] == IN_LOOPBACKNET);
}

/* Any page that a player has open can make the browser come here, under its own origin, or under a
 * name of its own that it has pointed at this machine. */
static const char *reason_to_refuse(const struct http_client *client)
{
    const struct web *web = client->web;
    const char *host = header(client, "Host");
    const char *origin = header(client, "Origin");
    if (host && web->options.is_loopback && !is_local(host) && !is_allowed(web, host))
        return "This server does not answer to that name. Its host can allow it with "
               "--allow-host.\n";
    const char *site = origin ? strstr(origin, "://") : NULL;
    if (origin &&
        !(site && ((host && strcasecmp(site + 3, host) == 0) || is_allowed(web, site + 3))))
        return "Pages from elsewhere may not use this server. Its host can allow one with "
               "--allow-host.\n";
    return NULL;
}

static bool is_websocket_key(const char *key)
{
    struct buffer bytes = {0};
    bool is_valid = key && base64_decode(key, &bytes) && bytes.length == WEBSOCKET_KEY_BYTES;
    buffer_clear(&bytes);
    return is_valid;
}

static void serve_websocket(struct http_client *client, const char *rest)
{
    (void)rest;
    const char *key = header(client, "Sec-WebSocket-Key");
    if (evhttp_request_get_command(client->request) != EVHTTP_REQ_GET ||
        !is_in_list(header(client, "Upgrade"), "websocket") ||
        !is_in_list(header(client, "Connection"), "upgrade") || !is_websocket_key(key)) {
        web_reply_text(client, HTTP_BADREQUEST, PLAIN, "This path is for a WebSocket.\n");
        return;
    }
    if (!is_in_list(header(client, "Sec-WebSocket-Version"), "13")) {
        evhttp_add_header(evhttp_request_get_output_headers(client->request),
                          "Sec-WebSocket-Version", "13");
        web_reply_text(client, STATUS_UPGRADE_REQUIRED, PLAIN,
                       "This server speaks WebSocket version 13.\n");
        return;
    }
    struct buffer unread = {0};
    int socket = web_take_socket(client, &unread);
    if (socket >= 0)
        connection_upgrade(listener_admit(client->web->loop, socket, &client->from), key, &unread);
    buffer_clear(&unread);
}

static void serve_health(struct http_client *client, const char *rest)
{
    (void)rest;
    web_reply_text(client, HTTP_OK, PLAIN, "ok\n");
}

static void serve_metrics(struct http_client *client, const char *rest)
{
    (void)rest;
    struct buffer text = {0};
    metrics_write(client->web, &text);
    web_reply_text(client, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", buffer_text(&text));
    buffer_clear(&text);
}

static void serve_server_info(struct http_client *client, const char *rest)
{
    (void)rest;
    char facts[128];
    snprintf(facts, sizeof facts, "{\"version\":\"%s\",\"protocol\":%d,\"port\":%d}\n",
             MAZED_VERSION, PROTOCOL_VERSION, client->web->options.game_port);
    web_reply_text(client, HTTP_OK, "application/json", facts);
}

static const char *type_of(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(types); i++)
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    return PLAIN;
}

/* Files are compiled in and found by their exact names, so no path can lead anywhere else. */
static void serve_file(struct http_client *client,
                       const char *(*find)(const char *path, size_t *length), const char *path)
{
    size_t length = 0;
    const char *bytes = find(path, &length);
    if (!bytes) {
        web_reply_text(client, HTTP_NOTFOUND, PLAIN, "There is no such page.\n");
        return;
    }
    struct evbuffer *body = must(evbuffer_new());
    evbuffer_add_reference(body, bytes, length, NULL, NULL);
    web_reply(client, HTTP_OK, type_of(path), body);
}

static void serve_starter(struct http_client *client, const char *rest)
{
    serve_file(client, starter_files_find, rest);
}

static void serve_manual(struct http_client *client, const char *rest)
{
    serve_file(client, manual_files_find, rest);
}

static void serve_page(struct http_client *client, const char *rest)
{
    serve_file(client, page_files_find, *rest ? rest : "index.html");
}

static const struct route {
    const char *path; /* with a slash at its end, all that starts so */
    void (*serve)(struct http_client *client, const char *rest);
    enum request_type request; /* without serve, the protocol's answer to this */
} routes[] = {
    {"/ws", serve_websocket},
    {"/healthz", serve_health},
    {"/metrics", serve_metrics},
    {"/api/server", serve_server_info},
    {"/api/rooms", .request = REQUEST_ROOMS},
    {"/api/scores", .request = REQUEST_SCORES},
    {"/api/rounds", .request = REQUEST_ROUNDS},
    {"/api/contest", .request = REQUEST_CONTEST},
    {"/api/ratings", .request = REQUEST_RATINGS},
    {"/api/matches", .request = REQUEST_MATCHES},
    {"/api/record", .request = REQUEST_RECORD},
    {"/api/cup", .request = REQUEST_CUP},
    {"/api/replays/", api_send_replay},
    {"/starters/", serve_starter},
    {"/docs/", serve_manual},
    {"/", serve_page},
};

void web_route(struct http_client *client)
{
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(client->request));
    const char *refusal = reason_to_refuse(client);
    if (refusal) {
        web_reply_text(client, STATUS_FORBIDDEN, PLAIN, refusal);
        return;
    }
    if (!(evhttp_request_get_command(client->request) & (EVHTTP_REQ_GET | EVHTTP_REQ_HEAD))) {
        evhttp_add_header(evhttp_request_get_output_headers(client->request), "Allow", "GET, HEAD");
        web_reply_text(client, HTTP_BADMETHOD, PLAIN, "This server takes only GET and HEAD.\n");
        return;
    }
    for (const struct route *route = routes; path && route < routes + COUNT_OF(routes); route++) {
        size_t length = strlen(route->path);
        if (strncmp(path, route->path, length) != 0 ||
            (path[length] && route->path[length - 1] != '/'))
            continue;
        if (route->serve)
            route->serve(client, path + length);
        else
            api_ask(client, route->request);
        return;
    }
    web_reply_text(client, HTTP_BADREQUEST, PLAIN, "A path starts with a slash.\n");
}
