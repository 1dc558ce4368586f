/* A bot for mazed. It finishes mazes as it stands: change choose() to do it in fewer steps.
 *
 *     cc -O2 -o bot bot.c -ljansson     builds it; Debian calls the library libjansson-dev
 *     ./bot HOST[:PORT] NAME [TOKEN]    plays on a server, in the room MAZE_ROOM if set
 *     maze run --maze gen -- ./bot      plays alone, over standard input and output
 *
 * Print your own notes to stderr: under maze run, standard output is for moves. */
#define _POSIX_C_SOURCE 200809L

#include <jansson.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* x runs right, and y down. */
static const struct step {
    const char *way;
    int dx, dy;
} steps[4] = {{"n", 0, -1}, {"e", 1, 0}, {"s", 0, 1}, {"w", -1, 0}};

struct spot {
    char tile; /* '#' wall, ' ' floor, 'T' treasure, 'E' exit, 0 not seen */
    int visits;
};

/* What is known of this round's maze. */
struct maze {
    char key[64];
    int width, height;
    struct spot *spots;
    int x, y; /* where you stand */
    int left; /* treasures to find */
};

/* NULL outside the maze. */
static struct spot *spot_at(const struct maze *maze, int x, int y)
{
    int is_inside = x >= 0 && y >= 0 && x < maze->width && y < maze->height;
    return is_inside ? &maze->spots[y * maze->width + x] : NULL;
}

/* The next move: "n", "e", "s" or "w". This one takes the least trodden way. */
static const char *choose(const struct maze *maze)
{
    const char *way = "stay";
    const struct spot *best = NULL;
    for (int i = 0; i < 4; i++) {
        const struct spot *next = spot_at(maze, maze->x + steps[i].dx, maze->y + steps[i].dy);
        if (next && next->tile != '#' && (!best || next->visits < best->visits)) {
            best = next;
            way = steps[i].way;
        }
    }
    return way;
}

static _Noreturn void give_up(const char *message)
{
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static int number(const json_t *object, const char *name)
{
    return (int)json_integer_value(json_object_get(object, name));
}

static const char *text(const json_t *object, const char *name)
{
    const char *value = json_string_value(json_object_get(object, name));
    return value ? value : "";
}

static int is(const json_t *object, const char *name, const char *value)
{
    return strcmp(text(object, name), value) == 0;
}

static void send_request(FILE *requests, json_t *request)
{
    json_dumpf(request, requests, JSON_COMPACT);
    fputc('\n', requests);
    fflush(requests);
    json_decref(request);
}

static void remember(struct maze *maze, int left, int top, const json_t *rows)
{
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        for (int x = 0; row[x]; x++) {
            struct spot *spot = spot_at(maze, left + x, top + (int)y);
            if (spot && row[x] != '?')
                spot->tile = row[x] == '.' ? ' ' : row[x];
        }
    }
}

static void handle(struct maze *maze, const json_t *event, FILE *requests)
{
    const json_t *rows = json_object_get(event, "rows");
    const json_t *you = json_object_get(event, "you");
    int x = number(event, "x");
    int y = number(event, "y");
    struct spot *spot = spot_at(maze, x, y);
    if (is(event, "type", "round") && !is(event, "key", maze->key)) {
        free(maze->spots);
        *maze = (struct maze){.width = number(event, "width"), .height = number(event, "height")};
        snprintf(maze->key, sizeof maze->key, "%s", text(event, "key"));
        maze->spots = calloc((size_t)maze->width * maze->height, sizeof *maze->spots);
        if (!maze->spots)
            give_up("Out of memory.");
    } else if (is(event, "type", "map")) {
        remember(maze, x, y, rows);
    } else if (is(event, "type", "taken") && spot) {
        spot->tile = ' ';
    } else if (is(event, "type", "view") && spot) {
        int radius = (int)json_array_size(rows) / 2;
        remember(maze, x - radius, y - radius, rows);
        spot->visits++;
        maze->x = x;
        maze->y = y;
        maze->left = number(event, "left");
        send_request(requests, json_pack("{ss ss si}", "type", "move", "dir", choose(maze), "round",
                                         number(event, "round")));
    } else if (is(event, "type", "result") && you) {
        fprintf(stderr, "rank %d, score %d, steps %d\n", number(you, "rank"), number(you, "score"),
                number(you, "steps"));
    } else if (is(event, "type", "error") && !is(event, "code", "no_round") &&
               !is(event, "code", "stale_round")) {
        give_up(text(event, "message"));
    } else if (is(event, "type", "bye")) {
        fprintf(stderr, "%s\n", text(event, "message"));
    }
}

static int connect_to(char *host)
{
    char *port = strchr(host, ':');
    if (port)
        *port++ = '\0';
    struct addrinfo *found = NULL;
    if (getaddrinfo(host, port ? port : "4000", &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                    &found) != 0)
        give_up("Cannot reach the server: there is no such host or port.");
    for (const struct addrinfo *each = found; each; each = each->ai_next) {
        int server = socket(each->ai_family, SOCK_STREAM, 0);
        if (connect(server, each->ai_addr, each->ai_addrlen) == 0) {
            freeaddrinfo(found);
            return server;
        }
        close(server);
    }
    give_up("Cannot reach the server: nothing answers there.");
}

int main(int argc, char **argv)
{
    if (argc < 2 && isatty(STDIN_FILENO))
        give_up("Give HOST[:PORT] NAME, or play alone: maze run --maze lesson -- ./bot");
    FILE *events = argc > 1 ? fdopen(connect_to(argv[1]), "r") : stdin;
    FILE *requests = argc > 1 ? fdopen(dup(fileno(events)), "w") : stdout;
    send_request(requests,
                 json_pack("{ss ss? ss? ss?}", "type", "join", "name", argc > 2 ? argv[2] : NULL,
                           "token", argc > 3 ? argv[3] : NULL, "room", getenv("MAZE_ROOM")));

    struct maze maze = {0};
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, events) > 0) {
        if (*line != '{')
            give_up("That is not the game's port (usually 4000). Is it the web page's?");
        json_t *event = json_loads(line, 0, NULL);
        handle(&maze, event, requests);
        json_decref(event);
    }
    free(line);
    free(maze.spots);
    return EXIT_SUCCESS;
}
