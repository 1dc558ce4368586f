/* /api: a request of the protocol, made from a query string and put through a session of its own.
 * So HTTP can show nothing that the protocol would not. */
#include "server/net/web.h"

#include "base/unicode.h"
#include "base/words.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct http_wait {
    struct http_client *client;
    struct session *session;
    struct timer timer;
    char replay[48]; /* the key of the file to send, once the reply has shown that it may be seen */
    struct replay_fetch *fetch;
};

/* It outlasts a client that goes away meanwhile. */
struct replay_fetch {
    struct http_wait *_Atomic wait; /* NULL then */
    char key[REPLAY_KEY_SIZE];
    int file;
};

void http_wait_free(struct http_wait *wait)
{
    if (!wait)
        return;
    if (wait->fetch)
        wait->fetch->wait = NULL;
    session_free(wait->session, true);
    timer_cancel(wait->client->web->loop->timers, &wait->timer);
    free(wait);
}

static int status_of(const char *line)
{
    static const struct {
        enum error_code code;
        int status;
    } statuses[] = {{ERROR_NO_SUCH_ROOM, 404},
                    {ERROR_NO_SUCH_REPLAY, 404},
                    {ERROR_FORBIDDEN, 403},
                    {ERROR_UNAVAILABLE, 503}};
    json_t *reply = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
    const char *code = json_string_value(json_object_get(reply, "code"));
    /* A ban can end the session before its answer. */
    int status = code                               ? HTTP_BADREQUEST
                 : json_object_get(reply, "reason") ? STATUS_FORBIDDEN
                                                    : HTTP_OK;
    for (size_t i = 0; code && i < COUNT_OF(statuses); i++)
        if (strcmp(code, error_code_name(statuses[i].code)) == 0)
            status = statuses[i].status;
    json_decref(reply);
    return status;
}

static void send_file(struct http_client *client, int file)
{
    struct evbuffer *body = must(evbuffer_new());
    if (!client->ssl)
        evbuffer_set_flags(body, EVBUFFER_FLAG_DRAINS_TO_FD);
    if (file >= 0 && evbuffer_add_file(body, file, 0, -1) == 0) {
        web_reply(client, HTTP_OK, "application/x-ndjson", body);
        return;
    }
    evbuffer_free(body);
    web_reply_text(client, HTTP_NOTFOUND, PLAIN_TEXT, "That replay has been removed.\n");
}

static void on_fetched(void *context, struct storage_outcome outcome)
{
    struct replay_fetch *fetch = context;
    struct http_wait *wait = fetch->wait;
    if (fetch->file >= 0 && (!wait || outcome.error))
        close(fetch->file);
    if (wait && outcome.error && outcome.error->code == ERROR_UNAVAILABLE)
        web_reply_text(wait->client, HTTP_SERVUNAVAIL, PLAIN_TEXT, "It cannot be read now.\n");
    else if (wait)
        send_file(wait->client, outcome.error ? -1 : fetch->file);
    http_wait_free(wait);
    free(fetch);
}

static bool is_awaited(const void *fetch)
{
    return ((const struct replay_fetch *)fetch)->wait != NULL;
}

static void fetch_file(struct http_wait *wait)
{
    struct replay_fetch *fetch = wait->fetch = allocate(sizeof *fetch);
    fetch->wait = wait;
    memcpy(fetch->key, wait->replay, sizeof fetch->key - 1);
    storage_fetch_replay(wait->client->web->loop->service->lobby->storage, fetch->key, &fetch->file,
                         (struct completion){.call = on_fetched,
                                             .context = fetch,
                                             .owner = wait->timer.owner,
                                             .is_awaited = is_awaited});
}

static void on_turn(struct timer *timer)
{
    struct http_wait *wait = CONTAINER_OF(timer, struct http_wait, timer);
    session_work(wait->session);
    struct buffer *output = session_output(wait->session);
    if (output->length == 0 || wait->fetch)
        return;
    const char *lines = buffer_text(output);
    char *line = must(strndup(lines, strcspn(lines, "\n") + 1));
    int status = status_of(line);
    if (status == HTTP_OK && *wait->replay)
        fetch_file(wait);
    else
        web_reply_text(wait->client, status, "application/json", line);
    free(line);
    if (!wait->fetch)
        http_wait_free(wait);
}

static void on_wake(void *transport)
{
    struct http_wait *wait = transport;
    timer_set(wait->client->web->loop->timers, &wait->timer, 0, on_turn);
}

/* A value that cannot be read is passed on as false, so that the protocol refuses it by name. */
static void add_parameters(const struct http_client *client, json_t *request)
{
    static const char *const texts[] = {"room", "code", "name", "order"};
    static const char *const numbers[] = {"offset", "contest", "season", "cup"};
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(client->request));
    struct evkeyvalq parameters;
    if (evhttp_parse_query_str(query ? query : "", &parameters) != 0) {
        json_object_set_new(request, "offset", json_false());
        return;
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = evhttp_find_header(&parameters, texts[i]);
        if (text && *text && json_object_set_new(request, texts[i], json_string(text)) != 0)
            json_object_set_new(request, texts[i], json_false());
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const char *text = evhttp_find_header(&parameters, numbers[i]);
        int number = 0;
        if (text && *text)
            json_object_set_new(request, numbers[i],
                                word_to_int(text, 0, INT_MAX, &number) ? json_integer(number)
                                                                       : json_false());
    }
    const char *by_guest = evhttp_find_header(&parameters, "by_guest");
    if (by_guest && *by_guest)
        json_object_set_new(request, "by_guest",
                            strcmp(by_guest, "true") == 0    ? json_true()
                            : strcmp(by_guest, "false") == 0 ? json_false()
                                                             : json_object());
    evhttp_clear_headers(&parameters);
}

static struct http_wait *send_request(struct http_client *client, json_t *request)
{
    static const struct transport_calls calls = {.wake = on_wake};
    struct http_wait *wait = client->wait = allocate(sizeof *wait);
    wait->client = client;
    wait->timer = (struct timer){.can_wait = true, .owner = job_owner_at(client->from.address)};
    wait->session = session_new(client->web->loop->service, &calls, wait, client->from.address);
    buffer_clear(session_output(wait->session)); /* its hello */

    add_parameters(client, request);
    char *line = must(json_dumps(request, JSON_COMPACT));
    session_receive(wait->session, line, strlen(line));
    session_receive(wait->session, "\n", 1);
    on_wake(wait);
    free(line);
    json_decref(request);
    return wait;
}

void api_ask(struct http_client *client, enum request_type type)
{
    send_request(client, must(json_pack("{ss}", "type", request_type_name(type))));
}

void api_send_replay(struct http_client *client, const char *key)
{
    char plain[sizeof((struct http_wait *)0)->replay];
    snprintf(plain, sizeof plain, "%s", key);
    char *ending = strstr(plain, ".jsonl");
    if (ending && strcmp(ending, ".jsonl") == 0)
        *ending = '\0';
    unicode_make_printable(plain);
    struct http_wait *wait = send_request(
        client,
        must(json_pack("{ss ss}", "type", request_type_name(REQUEST_ROUNDS), "key", plain)));
    memcpy(wait->replay, plain, sizeof plain);
}
