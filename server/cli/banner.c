#include "server/cli/banner.h"

#include "base/unicode.h"
#include "engine/maze/generators/generator.h"
#include "server/room/lobby.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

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
        can_repeat &= strncmp(*word, "--seed", 6) != 0 && !strstr(*word, "seed=");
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

void banner_note_storage(struct banner *banner, const char *folder)
{
    char *label = folder ? maze_argument_label(folder) : NULL;
    if (label)
        buffer_printf(&banner->rooms, "Results, replays and the admin's token are kept in %s\n",
                      label);
    else
        buffer_add_text(&banner->rooms, "Nothing is stored.\n");
    free(label);
}

static void add_page(struct buffer *out, const char *address, int port)
{
    buffer_printf(out, strchr(address, ':') ? "http://[%s]:%d/" : "http://%s:%d/", address, port);
}

static void print_page(const char *before, const char *address, int port)
{
    struct buffer page = {0};
    add_page(&page, address, port);
    printf("%s%s\n", before, buffer_text(&page));
    buffer_clear(&page);
}

const char *banner_note_web(struct banner *banner, const struct endpoint *web,
                            const char *projector_token)
{
    /* The page shows guests the address that it was opened by, so it must work for them. */
    struct endpoint shown = {.address = "127.0.0.1"};
    if (web->is_wildcard)
        socket_own_addresses(strchr(web->address, ':'), &shown, 1);
    banner->web_port = web->port;
    add_page(&banner->projector_link, web->is_wildcard ? shown.address : web->address, web->port);
    buffer_printf(&banner->projector_link, "#projector=%s", projector_token);
    return buffer_text(&banner->projector_link);
}

static void print_sharing(struct banner *banner, const struct endpoint *game)
{
    if (game->is_loopback && banner->share.length == 0) {
        puts("Only this machine can join. To let others in, start it again with --public.");
    } else if (game->is_loopback) {
        printf("Only this machine can join. To let others in, start it again as\n  %s\n",
               buffer_text(&banner->share));
    } else if (game->is_wildcard) {
        struct endpoint own[ADDRESSES_SHOWN];
        size_t count = socket_own_addresses(strchr(game->address, ':'), own, COUNT_OF(own));
        puts(count > 0 ? "Others join with"
                       : "This machine is on no network, so nobody else can join.");
        for (size_t i = 0; i < count; i++)
            printf("  nc %s %d\n", own[i].address, game->port);
        for (size_t i = 0; i < count && banner->web_port; i++)
            print_page("  ", own[i].address, banner->web_port);
    } else {
        puts("Others join in the same way.");
    }
}

void banner_print(struct banner *banner, const struct endpoint *game)
{
    const char *host = game->is_wildcard ? "127.0.0.1" : game->address;
    printf("mazed %s\n%s", MAZED_VERSION, buffer_text(&banner->rooms));
    printf(strchr(game->address, ':') ? "Listening on [%s]:%d\n\n" : "Listening on %s:%d\n\n",
           game->address, game->port);
    printf("Play by typing join NAME%s, and then n, e, s, w:\n  nc %s %d\n",
           banner->has_main_room ? "" : " ROOM", host, game->port);
    printf("Or with the arrow keys, by typing keys:\n  telnet %s %d\n", host, game->port);
    printf("A bot sends JSON lines:\n"
           "  printf '{\"type\":\"%s\"}\\n{\"type\":\"quit\"}\\n' | nc %s %d\n",
           banner->has_main_room ? "join" : "rooms", host, game->port);
    if (banner->web_port) {
        print_page("Play or watch in a browser:\n  ", host, banner->web_port);
        printf("For a projector; this link shows the whole maze, so keep it to yourself:\n  %s\n",
               buffer_text(&banner->projector_link));
        puts("  (cut it off after #projector for a view that players may see)");
    }
    print_sharing(banner, game);
    puts("\nCtrl-C stops the server.");
    fflush(stdout);
}

void banner_release(struct banner *banner)
{
    buffer_clear(&banner->rooms);
    buffer_clear(&banner->share);
    buffer_clear(&banner->projector_link);
}
