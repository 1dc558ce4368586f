/* Players that walk a known maze at random, for a fixed time on loopback. The same code drives
 * mazed, the limit and Redis, and prints one JSON object of what it measured. */
#include "base/buffer.h"
#include "base/flags.h"
#include "base/memory.h"
#include "base/random.h"
#include "engine/maze/read.h"

#include <limits.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#define STARTS_WITH(line, text) (strncmp(line, text, sizeof(text) - 1) == 0)
#define REDIS_GET "*2\r\n$3\r\nGET\r\n$4\r\nview\r\n"

enum {
    EVENTS_MOST = 1024,
    DELAY_SLOTS = 200000, /* of a microsecond each */
    TURNS_MOST = 256,
    ROOMS_MOST = 100,
    WARM_UP_MS = 300,
};

struct client {
    int socket, room;
    SSL *ssl; /* NULL in the clear */
    enum {
        PLAYER,
        WATCHER,
        MAP_READER,
        FLOODER,
    } kind;
    struct point at;
    enum direction heading;
    int in_flight;
    bool has_entered;
    int64_t sent_at, turn;
    struct buffer partial; /* of a line */
};

struct load {
    const char *peer, *maze_file, *map_room, *token_file;
    int port, server, relay, players, depth, watchers, rooms, milliseconds;
    int flooders, flood_port;
    struct buffer client_hello;
    bool times_turns, has_tls;
    SSL_CTX *tls;
    FILE *tokens; /* one for each player, who then plays blind from round to round */

    struct maze *maze;
    struct random random;
    int poller;
    int entered;
    bool is_playing, is_measuring;
    int64_t now;

    int64_t replies, reply_bytes, faults, turns_skipped, maps, handshakes;
    int64_t delays[DELAY_SLOTS];
    int64_t turn_seen_at[ROOMS_MOST][TURNS_MOST];
    char input[256 * 1024];
};

static int64_t microseconds(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static bool is_peer(const struct load *load, const char *name)
{
    return strcmp(load->peer, name) == 0;
}

static void say(const struct client *client, const char *text, size_t length)
{
    if ((client->ssl ? SSL_write(client->ssl, text, (int)length)
                     : send(client->socket, text, length, MSG_NOSIGNAL)) != (ssize_t)length) {
        perror("load: send");
        exit(EXIT_FAILURE);
    }
}

/* Never into a wall, and back only from a dead end. */
static enum direction walk(struct load *load, struct client *client)
{
    enum direction back = (client->heading + 2) % 4;
    enum direction first = random_next(&load->random) % 4;
    client->heading = back;
    for (unsigned i = 0; i < 4; i++) {
        enum direction way = (first + i) % 4;
        if (way != back && maze_tile(load->maze, point_step(client->at, way)) != TILE_WALL) {
            client->heading = way;
            break;
        }
    }
    client->at = point_step(client->at, client->heading);
    return client->heading;
}

static void send_moves(struct load *load, struct client *client)
{
    char batch[64 * 64];
    char *end = batch;
    bool is_redis = is_peer(load, "redis");
    for (; client->in_flight < load->depth; client->in_flight++) {
        char move[] = "{\"type\":\"move\",\"dir\":\"?\",\"round\":1}\n";
        *strchr(move, '?') = "nesw"[walk(load, client)];
        end = stpcpy(end, is_redis ? REDIS_GET : move);
    }
    client->sent_at = load->now;
    say(client, batch, (size_t)(end - batch));
}

static void time_turn(struct load *load, struct client *client, const char *line)
{
    int64_t turn = strtoll(strstr(line, "\"turn\":") + strlen("\"turn\":"), NULL, 10);
    load->turns_skipped += load->is_measuring && client->turn > 0 ? turn - client->turn - 1 : 0;
    client->turn = turn;
    int64_t *seen_at = &load->turn_seen_at[client->room][turn % TURNS_MOST];
    if (load->is_measuring && *seen_at == 0)
        *seen_at = load->now;
}

static void take_view(struct load *load, struct client *client, const char *line, size_t length)
{
    if (!client->has_entered) {
        client->has_entered = true;
        load->entered++;
        return;
    }
    client->in_flight--;
    if (load->times_turns)
        time_turn(load, client, line);
    if (!load->is_measuring)
        return;
    /* A bump would mean that we and the server have come to differ on where the player is. */
    load->faults += load->replies++ % 64 == 0 && memmem(line, length, "bump", 4);
    load->reply_bytes += (int64_t)length + 1;
    int64_t delay = load->now - client->sent_at;
    load->delays[delay < DELAY_SLOTS ? delay : DELAY_SLOTS - 1]++;
}

/* Without the maze it bumps now and then, and a round's last move is answered by finish. */
static void take_line_blind(struct load *load, struct client *client, const char *line,
                            size_t length)
{
    load->faults += STARTS_WITH(line, "{\"type\":\"error\"");
    if (!STARTS_WITH(line, "{\"type\":\"view\""))
        return;
    load->entered += !client->has_entered;
    client->has_entered = true;
    load->replies += load->is_measuring;
    load->reply_bytes += load->is_measuring ? (int64_t)length + 1 : 0;
    load->delays[0] += load->is_measuring;
    char move[] = "{\"type\":\"move\",\"dir\":\"?\"}\n";
    *strchr(move, '?') = "nesw"[random_next(&load->random) % 4];
    say(client, move, sizeof move - 1);
}

static void take_line(struct load *load, struct client *client, const char *line, size_t length)
{
    if (load->tokens) {
        take_line_blind(load, client, line, length);
    } else if (STARTS_WITH(line, "{\"type\":\"view\"") && client->kind == PLAYER) {
        take_view(load, client, line, length);
    } else if (STARTS_WITH(line, "{\"type\":\"map\"") && client->kind == MAP_READER &&
               line[length - 2] == ']') {
        load->maps += load->is_measuring;
        say(client, "{\"type\":\"map\"}\n", strlen("{\"type\":\"map\"}\n"));
    } else if (STARTS_WITH(line, "{\"type\":\"error\"") ||
               STARTS_WITH(line, "{\"type\":\"finish\"") || *line == '-') {
        if (load->faults++ == 0)
            fprintf(stderr, "load: %.*s\n", (int)length, line);
    }
}

/* -1 at the end. */
static ssize_t receive(const struct client *client, char *into, size_t most)
{
    if (!client->ssl) {
        ssize_t count = recv(client->socket, into, most, 0);
        return count > 0 ? count : -1;
    }
    size_t count = 0;
    do {
        size_t more = 0;
        if (!SSL_read_ex(client->ssl, into + count, most - count, &more) &&
            !SSL_want_read(client->ssl))
            return -1;
        count += more;
    } while (SSL_has_pending(client->ssl));
    return (ssize_t)count;
}

static void take_input(struct load *load, struct client *client)
{
    size_t kept = client->partial.length;
    if (kept > 0)
        memcpy(load->input, client->partial.bytes, kept);
    buffer_clear(&client->partial);
    ssize_t count = receive(client, load->input + kept, sizeof load->input - kept - 1);
    if (count < 0) {
        fputs("load: the server hung up\n", stderr);
        exit(EXIT_FAILURE);
    }
    load->now = microseconds(CLOCK_MONOTONIC);
    char *line = load->input;
    char *end = line + kept + count;
    *end = '\0';
    for (char *feed = NULL; (feed = memchr(line, '\n', (size_t)(end - line))); line = feed + 1)
        take_line(load, client, line, (size_t)(feed - line));
    buffer_add(&client->partial, line, (size_t)(end - line));
    if (load->is_playing && client->kind == PLAYER && client->in_flight == 0)
        send_moves(load, client);
}

static void dial(const struct load *load, struct client *client, int port)
{
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    client->socket = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* No TIME_WAIT, or a few runs would use up the ports. */
    setsockopt(client->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
               sizeof(struct linger));
    if (connect(client->socket, (struct sockaddr *)&address, sizeof address) != 0) {
        perror("load: connect");
        exit(EXIT_FAILURE);
    }
    epoll_ctl(load->poller, EPOLL_CTL_ADD, client->socket,
              &(struct epoll_event){EPOLLIN, {client}});
}

/* The same greeting again and again, which costs the server a signature and us nothing. */
static void flood(struct load *load, struct client *client)
{
    if (client->socket > 0) {
        char first = 0;
        recv(client->socket, &first, 1, 0);
        load->handshakes += load->is_measuring && first == SSL3_RT_HANDSHAKE;
        close(client->socket);
    }
    dial(load, client, load->flood_port);
    say(client, load->client_hello.bytes, load->client_hello.length);
}

static void start_flood(struct load *load)
{
    SSL *ssl = must(SSL_new(must(SSL_CTX_new(TLS_client_method()))));
    SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_connect(ssl);
    char *bytes = NULL;
    long count = BIO_get_mem_data(SSL_get_wbio(ssl), &bytes);
    buffer_add(&load->client_hello, bytes, (size_t)count);
    for (int i = 0; i < load->flooders; i++) {
        struct client *client = allocate(sizeof *client);
        client->kind = FLOODER;
        flood(load, client);
    }
}

static void pump(struct load *load, int timeout_ms)
{
    struct epoll_event events[EVENTS_MOST];
    int count = epoll_wait(load->poller, events, EVENTS_MOST, timeout_ms);
    for (int i = 0; i < count; i++) {
        struct client *client = events[i].data.ptr;
        (client->kind == FLOODER ? flood : take_input)(load, client);
    }
    load->now = microseconds(CLOCK_MONOTONIC);
}

static void pump_for(struct load *load, int milliseconds)
{
    for (int64_t end = microseconds(CLOCK_MONOTONIC) + milliseconds * INT64_C(1000);
         load->now < end;)
        pump(load, 10);
}

static void connect_client(struct load *load, struct client *client, int number)
{
    dial(load, client, load->port);
    client->ssl = load->tls ? must(SSL_new(load->tls)) : NULL;
    if (client->ssl &&
        (!SSL_set_fd(client->ssl, client->socket) || SSL_connect(client->ssl) != 1)) {
        fputs("load: no handshake\n", stderr);
        exit(EXIT_FAILURE);
    }

    struct buffer opening = {0};
    char token[64];
    if (load->tokens && fscanf(load->tokens, "%63s", token) == 1)
        buffer_printf(&opening, "{\"type\":\"join\",\"room\":\"r0\",\"token\":\"%s\"}\n", token);
    else if (is_peer(load, "redis"))
        buffer_add_text(&opening, REDIS_GET);
    else if (client->kind == MAP_READER)
        buffer_printf(&opening, "{\"type\":\"join\",\"room\":\"%s\"}\n", load->map_room);
    else
        buffer_printf(&opening, "{\"type\":\"%s\",\"name\":\"p%d\",\"room\":\"r%d\"}\n",
                      client->kind == PLAYER ? "join" : "watch", number, client->room);
    say(client, opening.bytes, opening.length);
    buffer_clear(&opening);
}

/* Room after room, each player waiting for its first view. */
static struct client *connect_all(struct load *load)
{
    int count = load->players + load->watchers + (load->map_room != NULL);
    struct client *clients = allocate((size_t)count * sizeof *clients);
    for (int i = 0; i < count; i++) {
        struct client *client = &clients[i];
        client->kind = i < load->players                    ? PLAYER
                       : i < load->players + load->watchers ? WATCHER
                                                            : MAP_READER;
        client->room = client->kind == PLAYER ? (int)((int64_t)i * load->rooms / load->players) : 0;
        client->at = load->maze->start;
        /* The way back must be open, also at the start. */
        while (maze_tile(load->maze, point_step(client->at, (client->heading + 2) % 4)) ==
               TILE_WALL)
            client->heading++;
        connect_client(load, client, i);
        pump(load, 0);
    }
    for (int patience = 600; load->entered < load->players && patience > 0; patience--)
        pump_for(load, 50);
    load->faults += load->players - load->entered;
    return clients;
}

static int64_t delay_at(const struct load *load, double share)
{
    int64_t slot = 0;
    for (int64_t seen = load->delays[0]; (double)seen < share * (double)load->replies;)
        seen += load->delays[++slot];
    return slot;
}

static void print_turns(const struct load *load)
{
    fputs(",\"turns\":[", stdout);
    const char *comma = "";
    for (int room = 0; room < load->rooms; room++) {
        for (int turn = 0; turn < TURNS_MOST; turn++) {
            if (load->turn_seen_at[room][turn] == 0)
                continue;
            printf("%s[%d,%d,%lld]", comma, room, turn, (long long)load->turn_seen_at[room][turn]);
            comma = ",";
        }
    }
    putchar(']');
}

static void measure(struct load *load)
{
    clockid_t server = 0;
    clockid_t relay = 0;
    clock_getcpuclockid(load->server, &server);
    clock_getcpuclockid(load->relay, &relay);
    const clockid_t clocks[] = {CLOCK_MONOTONIC, server, CLOCK_PROCESS_CPUTIME_ID, relay};
    int64_t spent[COUNT_OF(clocks)];
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        spent[i] = -microseconds(clocks[i]);
    load->is_measuring = true;
    pump_for(load, load->milliseconds);
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        spent[i] += microseconds(clocks[i]);

    printf("{\"replies\":%lld,\"bytes\":%lld,\"wall_us\":%lld,\"server_us\":%lld,\"load_us\":%lld,"
           "\"p99_us\":%lld,\"faults\":%lld,\"turns_skipped\":%lld,\"maps\":%lld",
           (long long)load->replies, (long long)load->reply_bytes, (long long)spent[0],
           (long long)spent[1], (long long)spent[2], (long long)delay_at(load, 0.99),
           (long long)load->faults, (long long)load->turns_skipped, (long long)load->maps);
    printf(",\"handshakes\":%lld", (long long)load->handshakes);
    printf(",\"relay_us\":%lld", load->relay ? (long long)spent[3] : 0);
    print_turns(load);
    puts("}");
}

int main(int argc, char **argv)
{
    struct load *load = allocate(sizeof *load);
    load->peer = "mazed";
    load->players = load->depth = load->rooms = 1;
    const struct flag flags[] = {
        {"peer", "NAME", "mazed, limit or redis", .text = &load->peer},
        {"port", "N", "its port on loopback", .number = &load->port, .high = UINT16_MAX},
        {"process", "N", "its process id", .number = &load->server, .high = INT_MAX},
        {"relay", "N", "that of a node in between", .number = &load->relay, .high = INT_MAX},
        {"maze", "FILE", "the maze of every room", .text = &load->maze_file},
        {"players", "N", "players", .number = &load->players, .low = 1, .high = 15000},
        {"depth", "N", "moves in flight", .number = &load->depth, .low = 1, .high = 64},
        {"rooms", "N", "rooms, named r0 and on", .number = &load->rooms, .low = 1,
         .high = ROOMS_MOST},
        {"watchers", "N", "watchers of r0", .number = &load->watchers, .high = 1000},
        {"map", "ROOM", "ask for this room's map over and over", .text = &load->map_room},
        {"tokens", "FILE", "join r0 with these accounts, and play any maze",
         .text = &load->token_file},
        {"turns", NULL, "note when each turn is first seen", .on = &load->times_turns},
        {"flooders", "N", "handshakes to keep going", .number = &load->flooders, .high = 4000},
        {"flood-port", "N", "where", .number = &load->flood_port, .high = UINT16_MAX},
        {"tls", NULL, "speak TLS", .on = &load->has_tls},
        {"ms", "N", "how long to measure", .number = &load->milliseconds, .high = 60000},
        {0},
    };
    struct command_line line = {"load", "FLAGS", "Run by bench.py.\n", "", flags};
    int status = flags_parse(&line, argc, argv);
    FILE *file = status == FLAGS_GO_ON && load->maze_file ? fopen(load->maze_file, "r") : NULL;
    load->maze =
        file ? maze_read_file(file, &(struct maze_options){0}, &(struct maze_error){0}) : NULL;
    if (!load->maze)
        exit(EXIT_USAGE);

    random_init(&load->random, seed_from_text("load"), 0);
    load->poller = epoll_create1(0);
    if (load->has_tls) {
        load->tls = must(SSL_CTX_new(TLS_client_method()));
        SSL_CTX_set_read_ahead(load->tls, 1);
        SSL_CTX_set_mode(load->tls, SSL_MODE_RELEASE_BUFFERS);
        SSL_CTX_clear_mode(load->tls, SSL_MODE_AUTO_RETRY); /* or a ticket would block the read */
    }
    load->tokens = load->token_file ? fopen(load->token_file, "r") : NULL;
    struct client *clients = connect_all(load);
    if (load->flooders > 0)
        start_flood(load);
    load->is_playing = !load->tokens;
    for (int i = 0; i < load->players && load->is_playing; i++)
        send_moves(load, &clients[i]);
    pump_for(load, WARM_UP_MS * (load->times_turns ? 3 : 1));
    measure(load);
    exit(load->faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
