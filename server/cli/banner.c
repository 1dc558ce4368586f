#include "server/cli/banner.h"

#include "base/unicode.h"
#include "engine/maze/generators/generator.h"
#include "server/room/lobby.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define PLAY_COMMAND "  maze play --server "

enum {
    ADDRESSES_SHOWN = 6
};

static void add_quoted(struct buffer *command, const char *word)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/%@";
    if (*word && word[strspn(word, plain)] == '\0') {
        buffer_add_text(command, word);
        return;
    }
    buffer_add_byte(command, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add_text(command, "'\\'");
        buffer_add_byte(command, *word);
    }
    buffer_add_byte(command, '\'');
}

/* False if standard input is not a file that could be read again. */
static bool add_standard_input(struct buffer *command)
{
    struct stat status;
    char *path = realpath("/proc/self/fd/0", NULL);
    bool is_file = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    if (is_file) {
        buffer_add_text(command, " < ");
        add_quoted(command, path);
    }
    free(path);
    return is_file;
}

void banner_note_command(struct banner *banner, char **argv)
{
    struct buffer *command = &banner->share;
    bool can_repeat = true;
    bool reads_input = false;
    add_quoted(command, argv[0]);
    buffer_add_text(command, " --public");
    for (char **word = argv + 1; *word; word++) {
        /* The banner may be on a projector, and a seed gives away every maze. */
        can_repeat &= strncmp(*word, "--seed", 6) != 0 && !strstr(*word, "seed=") &&
                      !strstr(*word, "--metrics-token") &&
                      !(strstr(*word, "postgres") && strstr(*word, "://"));
        reads_input |= strcmp(*word, "-") == 0;
        if (strncmp(*word, "--bind", 6) == 0) {
            word += (*word)[6] == '\0' && word[1];
            continue;
        }
        buffer_add_byte(command, ' ');
        add_quoted(command, *word);
    }
    if (!can_repeat || (reads_input && !add_standard_input(command)))
        buffer_clear(command);
}

static void describe_maze(struct buffer *out, const char *argument, const struct maze *maze)
{
    char name[256];
    snprintf(name, sizeof name, "%s", strcmp(argument, "-") == 0 ? "standard input" : argument);
    unicode_make_printable(name);
    buffer_printf(out, "%s, %dx%d in the %s format, %d treasure%s", name, maze->width, maze->height,
                  maze->format, maze->treasures, maze->treasures == 1 ? "" : "s");
    if (maze->exits > 0)
        buffer_printf(out, ", %d exit%s", maze->exits, maze->exits == 1 ? "" : "s");
    buffer_printf(out, "; start at %d,%d (%s).\n", maze->start.x, maze->start.y,
                  maze->start_origin);
}

static void describe_folder(struct buffer *out, const char *argument,
                            const struct maze_source *source)
{
    char *label = maze_argument_label(argument);
    buffer_printf(out, "%zu maze%s from the folder %s, one a round in name order", source->count,
                  source->count == 1 ? "" : "s", label);
    if (source->skipped)
        buffer_printf(out, "; %zu file%s skipped", source->skipped,
                      source->skipped == 1 ? "" : "s");
    buffer_add_text(out, ".\n");
    free(label);
}

void banner_note_room(struct banner *banner, const char *room, bool is_ladder, const char *argument,
                      const struct maze_source *source)
{
    const struct maze_spec *spec = &source->spec;
    banner->has_main_room |= strcasecmp(room, MAIN_ROOM) == 0;
    buffer_printf(&banner->rooms, "Room %s: %s", room,
                  is_ladder ? "a ladder for accounts, on " : "");
    if (source->count == 0)
        buffer_printf(&banner->rooms, "%s %dx%d %s maze each round.\n",
                      spec->seeded ? "the same" : "a fresh", spec->width, spec->height,
                      spec->generator->name);
    else if (source->is_folder)
        describe_folder(&banner->rooms, argument, source);
    else
        describe_maze(&banner->rooms, argument, source->mazes[0]);
}

void banner_note_storage(struct banner *banner, const char *folder, bool is_shared)
{
    char *label = folder ? maze_argument_label(folder) : NULL;
    if (is_shared && label)
        buffer_printf(&banner->rooms,
                      "Results and replays are kept in PostgreSQL, and the admin's token in %s\n",
                      label);
    else if (is_shared)
        buffer_add_text(&banner->rooms, "Results and replays are kept in PostgreSQL.\n");
    else if (label)
        buffer_printf(&banner->rooms, "Results, replays and the admin's token are kept in %s\n",
                      label);
    else
        buffer_add_text(&banner->rooms, "Nothing is stored.\n");
    free(label);
}

/* How this machine reaches a door, or another does by one of its addresses. */
static struct host_and_port way_by(const struct banner *banner, enum door door, const char *address)
{
    const struct endpoint *bound = &banner->site->doors[door];
    struct host_and_port way = banner->certified;
    way.port = bound->port;
    if (!door_has_tls(door) || !*way.host)
        snprintf(way.host, sizeof way.host, "%s", bound->is_wildcard ? address : bound->address);
    return way;
}

static void print_way(const struct banner *banner, const char *before, enum door door,
                      const struct host_and_port *way)
{
    struct buffer text = {0};
    site_write_way(banner->site, door, way, &text);
    printf("%s%s\n", before, buffer_text(&text));
    buffer_clear(&text);
}

static enum door page_door(const struct site *site)
{
    return site->doors[DOOR_HTTPS].port ? DOOR_HTTPS : DOOR_HTTP;
}

const char *banner_note_site(struct banner *banner, const struct site *site,
                             const SSL_CTX *certificate, const char *projector_token)
{
    banner->site = site;
    if (certificate)
        certificate_name(certificate, banner->certified.host, sizeof banner->certified.host);
    enum door door = page_door(site);
    if (!site->doors[door].port)
        return NULL;

    /* The page shows guests the address that it was opened by, so it must work for them. */
    struct endpoint own = {.address = "127.0.0.1"};
    socket_own_addresses(strchr(site->doors[door].address, ':'), &own, 1);
    struct host_and_port way = way_by(banner, door, own.address);
    for (enum door each = DOOR_HTTP; each <= DOOR_HTTPS; each++) {
        if (*site->public.ways[each].host) {
            door = each;
            way = site->public.ways[each];
        }
    }
    site_write_way(site, door, &way, &banner->projector_link);
    buffer_printf(&banner->projector_link, "#projector=%s", projector_token);
    return buffer_text(&banner->projector_link);
}

static void print_public_ways(const struct banner *banner)
{
    static const char *const commands[DOOR_SSH + 1] = {
        [DOOR_TLS] = PLAY_COMMAND, [DOOR_HTTP] = "  ", [DOOR_HTTPS] = "  ", [DOOR_SSH] = "  ssh "};
    const struct host_and_port *ways = banner->site->public.ways;
    puts("Others join with");
    if (*ways[DOOR_GAME].host && !*ways[DOOR_TLS].host)
        print_way(banner, PLAY_COMMAND, DOOR_GAME, &ways[DOOR_GAME]);
    if (*ways[DOOR_GAME].host)
        printf("  nc %s %d\n", ways[DOOR_GAME].host, ways[DOOR_GAME].port);
    for (enum door door = DOOR_TLS; door <= DOOR_SSH; door++)
        if (*ways[door].host)
            print_way(banner, commands[door], door, &ways[door]);
}

static void print_own_addresses(const struct banner *banner)
{
    const struct endpoint *doors = banner->site->doors;
    struct endpoint own[ADDRESSES_SHOWN];
    size_t count = socket_own_addresses(strchr(doors[DOOR_GAME].address, ':'), own, COUNT_OF(own));
    puts(count > 0 ? "Others join with"
                   : "This machine is on no network, so nobody else can join.");
    for (size_t i = 0; i < count; i++) {
        struct host_and_port way = way_by(banner, DOOR_GAME, own[i].address);
        print_way(banner, PLAY_COMMAND, DOOR_GAME, &way);
    }
    for (size_t i = 0; i < count; i++)
        printf("  nc %s %d\n", own[i].address, doors[DOOR_GAME].port);
    for (size_t i = 0; i < count && doors[DOOR_HTTP].port; i++) {
        struct host_and_port way = way_by(banner, DOOR_HTTP, own[i].address);
        print_way(banner, "  ", DOOR_HTTP, &way);
    }
}

static void print_sharing(struct banner *banner)
{
    const struct endpoint *doors = banner->site->doors;
    bool is_local = true;
    for (enum door door = 0; door < DOOR_COUNT; door++)
        is_local &= !doors[door].port || doors[door].is_loopback;
    if (banner->site->public.is_given)
        print_public_ways(banner);
    else if (is_local && banner->share.length == 0)
        puts("Only this machine can join. To let others in, start it again with --public.");
    else if (is_local)
        printf("Only this machine can join. To let others in, start it again as\n  %s\n",
               buffer_text(&banner->share));
    else if (doors[DOOR_GAME].is_wildcard)
        print_own_addresses(banner);
    else if (doors[DOOR_GAME].is_loopback)
        puts("Others join by the ways that have TLS.");
    else
        puts("Others join in the same way.");
}

/* The first of these lines is the game's, which programs read. */
static void print_doors(const struct site *site)
{
    static const char *const uses[DOOR_COUNT] = {"", " for TLS", " for HTTP", " for HTTPS"};
    for (enum door door = 0; door < DOOR_COUNT; door++) {
        const struct endpoint *bound = &site->doors[door];
        bool is_told_below = door == DOOR_HTTP && page_door(site) == door && !site->public.is_given;
        if (bound->port && !is_told_below)
            printf(strchr(bound->address, ':') ? "Listening on [%s]:%d%s\n"
                                               : "Listening on %s:%d%s\n",
                   bound->address, bound->port, uses[door]);
    }
    putchar('\n');
}

static void print_plain_ways(const struct banner *banner)
{
    struct host_and_port game = way_by(banner, DOOR_GAME, "127.0.0.1");
    print_way(banner, "Play in a terminal:\n" PLAY_COMMAND, DOOR_GAME, &game);
    printf("Or by typing join NAME%s, and then n, e, s, w:\n  nc %s %d\n",
           banner->has_main_room ? "" : " ROOM", game.host, game.port);
    printf("Or with the arrow keys, by typing keys:\n  telnet %s %d\n", game.host, game.port);
    printf("A bot sends JSON lines:\n"
           "  printf '{\"type\":\"%s\"}\\n{\"type\":\"quit\"}\\n' | nc %s %d\n",
           banner->has_main_room ? "join" : "rooms", game.host, game.port);
}

static void print_tls_ways(const struct banner *banner)
{
    struct host_and_port game = way_by(banner, DOOR_TLS, "127.0.0.1");
    print_way(banner, "Play over TLS:\n" PLAY_COMMAND, DOOR_TLS, &game);
    printf("  openssl s_client -quiet -verify_return_error -verify_%s %s",
           endpoint_parse(game.host, &(struct endpoint){0}) ? "ip" : "hostname", game.host);
    print_way(banner, " -connect ", DOOR_GAME, &game);
}

void banner_print(struct banner *banner)
{
    const struct site *site = banner->site;
    printf("mazed %s\n%s", MAZED_VERSION, buffer_text(&banner->rooms));
    print_doors(site);
    if (site->doors[DOOR_GAME].port)
        print_plain_ways(banner);
    if (site->doors[DOOR_TLS].port)
        print_tls_ways(banner);
    if (site->doors[page_door(site)].port) {
        struct host_and_port page = way_by(banner, page_door(site), "127.0.0.1");
        print_way(banner, "Play or watch in a browser:\n  ", page_door(site), &page);
        printf("For a projector; this link shows the whole maze, so keep it to yourself:\n  %s\n",
               buffer_text(&banner->projector_link));
        puts("  (cut it off after #projector for a view that players may see)");
    }
    print_sharing(banner);
    puts("\nCtrl-C stops the server.");
    fflush(stdout);
}

void banner_release(struct banner *banner)
{
    buffer_clear(&banner->rooms);
    buffer_clear(&banner->share);
    buffer_clear(&banner->projector_link);
}
