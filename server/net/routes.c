/* Who may ask, and what each path gives. */
#include "server/net/web.h"

#include "base/base64.h"
#include "base/secrets.h"

#include <event2/buffer.h>
#include <string.h>
#include <strings.h>

#define BEARER "Bearer "

enum {
    WEBSOCKET_KEY_BYTES = 16,
    KNOWN_METHODS = 2 * EVHTTP_REQ_PATCH - 1,
};

static bool is_allowed(const struct site *site, const char *host)
{
    struct host_and_port place;
    if (!host_and_port_parse(host, &place) || !*place.host)
        return false;
    for (enum door door = DOOR_HTTP; door <= DOOR_HTTPS; door++) {
        const struct host_and_port *page = &site->public.ways[door];
        int port = place.port ? place.port : door == DOOR_HTTP ? 80 : 443;
        if (strcasecmp(place.host, page->host) == 0 && port == page->port)
            return true;
    }
    return http_list_has(site->allowed_hosts, place.host) ||
           http_list_has(site->allowed_hosts, host);
}

static bool is_local(const char *host)
{
    struct host_and_port place;
    struct endpoint numeric;
    return host_and_port_parse(host, &place) &&
           (strcasecmp(place.host, "localhost") == 0 ||
            (endpoint_parse(place.host, &numeric) && numeric.is_loopback));
}

/* Any page that a player has open can make the browser come here, under its own origin, or under a
 * name of its own that it has pointed at this machine. The certificate is not for such a name. */
static const char *reason_to_refuse(const struct http_client *client, const char *host)
{
    const struct site *site = &client->web->loop->site;
    const char *origin =
        evhttp_find_header(evhttp_request_get_input_headers(client->request), "Origin");
    if (*host && client->door == DOOR_HTTP && site->doors[DOOR_HTTP].is_loopback &&
        !is_local(host) && !is_allowed(site, host))
        return "This server does not answer to that name. Its host can allow it with "
               "--allow-host.\n";
    const char *rest = origin ? strstr(origin, "://") : NULL;
    if (origin &&
        !(rest && ((*host && strcasecmp(rest + 3, host) == 0) || is_allowed(site, rest + 3))))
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
    const char *key = http_header(client, "Sec-WebSocket-Key");
    const char *version = http_header(client, "Sec-WebSocket-Version");
    bool is_upgrade = evhttp_request_get_command(client->request) == EVHTTP_REQ_GET &&
                      http_is_version_1_1(client) &&
                      http_header_has(client, "Upgrade", "websocket") &&
                      http_header_has(client, "Connection", "upgrade");
    /* Before the key, which another version may not have. */
    if (is_upgrade && !(version && strcmp(version, "13") == 0)) {
        http_add_header(client, "Sec-WebSocket-Version", "13");
        http_add_header(client, "Upgrade", "websocket");
        http_add_header(client, "Connection", "Upgrade");
        web_reply_text(client, STATUS_UPGRADE_REQUIRED, PLAIN_TEXT,
                       "This server speaks WebSocket version 13.\n");
        return;
    }
    if (!is_upgrade || !is_websocket_key(key)) {
        web_reply_text(client, HTTP_BADREQUEST, PLAIN_TEXT, "This path is for a WebSocket.\n");
        return;
    }
    struct buffer unread = {0};
    SSL *ssl = NULL;
    int socket = web_take_socket(client, &ssl, &unread);
    if (socket >= 0)
        connection_upgrade(listener_admit(client->web->loop, socket, ssl, &client->from), key,
                           &unread);
    buffer_clear(&unread);
}

static void serve_health(struct http_client *client, const char *rest)
{
    (void)rest;
    static const char *const words[] = {[NODE_WELL] = "ok\n",
                                        [NODE_DRAINING] = "draining\n",
                                        [NODE_CUT_OFF] = "the database is away\n"};
    const struct cluster *cluster = client->web->loop->service->cluster;
    enum node_health health = cluster ? cluster_health(cluster) : NODE_WELL;
    web_reply_text(client, health == NODE_WELL ? HTTP_OK : HTTP_SERVUNAVAIL, PLAIN_TEXT,
                   words[health]);
}

static bool bears_token(const struct http_client *client, const char *token)
{
    const char *given = http_header(client, "Authorization");
    if (!given || strncasecmp(given, BEARER, strlen(BEARER)) != 0)
        return false;
    given += strlen(BEARER);
    return secret_equal(given + strspn(given, " "), token);
}

static void serve_metrics(struct http_client *client, const char *rest)
{
    (void)rest;
    const char *token = client->web->loop->site.metrics_token;
    if (token && !bears_token(client, token)) {
        http_add_header(client, "WWW-Authenticate", BEARER "realm=\"metrics\"");
        web_reply_text(client, STATUS_UNAUTHORIZED, PLAIN_TEXT,
                       "The metrics need their token, as in Authorization: Bearer TOKEN\n");
        return;
    }
    struct buffer text = {0};
    metrics_write(client->web, &text);
    web_reply_text(client, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", buffer_text(&text));
    buffer_clear(&text);
}

static void serve_server_info(struct http_client *client, const char *rest)
{
    (void)rest;
    struct buffer facts = {0};
    site_write_json(&client->web->loop->site, &facts);
    web_reply_text(client, HTTP_OK, "application/json", buffer_text(&facts));
    buffer_clear(&facts);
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
    return PLAIN_TEXT;
}

/* Files are compiled in and found by their exact names, so no path can lead anywhere else. */
static void serve_file(struct http_client *client,
                       const char *(*find)(const char *path, size_t *length), const char *path)
{
    size_t length = 0;
    const char *bytes = find(path, &length);
    if (!bytes) {
        web_reply_text(client, HTTP_NOTFOUND, PLAIN_TEXT, "There is no such page.\n");
        return;
    }
    char digest[TOKEN_SIZE];
    char tag[TOKEN_SIZE + 2];
    secret_digest(bytes, length, digest);
    snprintf(tag, sizeof tag, "\"%s\"", digest);
    http_add_header(client, "ETag", tag);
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

/* Answers a request that is not to be served, and returns whether it was one. */
static bool refuse(struct http_client *client)
{
    struct buffer host = {0};
    const char *fault = http_check_form(client, &host);
    const char *refusal = fault ? fault : reason_to_refuse(client, buffer_text(&host));
    buffer_clear(&host);
    if (refusal) {
        web_reply_text(client, fault ? HTTP_BADREQUEST : STATUS_FORBIDDEN, PLAIN_TEXT, refusal);
        return true;
    }
    enum evhttp_cmd_type method = evhttp_request_get_command(client->request);
    if (method & (EVHTTP_REQ_GET | EVHTTP_REQ_HEAD))
        return false;
    http_add_header(client, "Allow", "GET, HEAD");
    web_reply_text(client, method & KNOWN_METHODS ? HTTP_BADMETHOD : HTTP_NOTIMPLEMENTED,
                   PLAIN_TEXT, "This server takes only GET and HEAD.\n");
    return true;
}

void web_route(struct http_client *client)
{
    if (refuse(client))
        return;
    const struct evhttp_uri *target = evhttp_request_get_evhttp_uri(client->request);
    const char *path = evhttp_uri_get_path(target);
    path = evhttp_uri_get_scheme(target) && !(path && *path) ? "/" : path;
    for (const struct route *route = routes; path && route < routes + COUNT_OF(routes); route++) {
        size_t length = strlen(route->path);
        if (strncmp(path, route->path, length) != 0 ||
            (path[length] && route->path[length - 1] != '/'))
            continue;
        const struct ban *ban =
            bans_find_address(&client->web->loop->service->bans, client->from.address);
        /* A page cannot read why a handshake failed, so a WebSocket is told by its bye. */
        if (ban && route->serve != serve_websocket)
            web_reply_text(client, STATUS_FORBIDDEN, PLAIN_TEXT, ban_message(ban));
        else if (route->serve)
            route->serve(client, path + length);
        else
            api_ask(client, route->request);
        return;
    }
    web_reply_text(client, HTTP_BADREQUEST, PLAIN_TEXT, "A path starts with a slash.\n");
}
