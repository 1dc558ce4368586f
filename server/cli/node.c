#include "server/cli/node.h"

#include "server/cli/configured_rooms.h"
#include "server/net/node_links.h"
#include "server/room/annex.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const struct room_book *book_of(const struct node_setup *setup)
{
    return setup->latest.options ? &setup->latest : &setup->first;
}

static json_t *configured_keys(void *context)
{
    const struct options *options = book_of(context)->options;
    json_t *keys = must(json_object());
    struct name name;
    for (size_t i = 0; i < options->room_count; i++)
        if (name_parse(options->rooms[i].name, &name, &(struct error){0}))
            json_object_set_new(keys, name.key, json_boolean(options->rooms[i].is_ladder));
    return keys;
}

/* False if the book has the room, but not its mazes. */
static bool open_from(const struct room_book *book, struct lobby *lobby, const char *key)
{
    struct name name;
    size_t length = strcspn(key, ANNEX_MARK);
    for (size_t i = 0; i < book->options->room_count; i++) {
        const struct room_settings *room = &book->options->rooms[i];
        if (!name_parse(room->name, &name, &(struct error){0}) || strlen(name.key) != length ||
            strncmp(name.key, key, length) != 0)
            continue;
        if (book->sources[i].count == 0 && !book->sources[i].spec.generator)
            return false;
        if (key[length])
            configured_annex_open(lobby, room, &book->sources[i], key);
        else
            configured_room_open(lobby, book->options, room, &book->sources[i]);
    }
    return true;
}

static void open_configured(void *context, const char *key)
{
    const struct node_setup *setup = context;
    if (!open_from(book_of(setup), setup->service->lobby, key))
        open_from(&setup->first, setup->service->lobby, key);
}

static bool refuse_address(const char *given, const char *cause)
{
    fprintf(stderr, "mazed: --node-address %s: %s\n", given, cause);
    return false;
}

bool node_setup_bind(struct node_setup *setup)
{
    const struct options *options = setup->first.options;
    const char *given = options->node_address ? options->node_address : "127.0.0.1";
    struct host_and_port place;
    host_and_port_parse(given, &place);
    setup->socket = socket_bind(place.host, place.port, &setup->bound);
    if (setup->socket < 0 || !socket_open(setup->socket))
        return refuse_address(given, errno == EADDRNOTAVAIL ? "that is no address of this machine"
                                                            : strerror(errno));
    /* As Debian has it for a machine's own name. */
    bool is_misled = setup->bound.is_loopback && strcmp(place.host, "localhost") != 0 &&
                     !endpoint_parse(place.host, &(struct endpoint){0});
    if (setup->bound.is_wildcard || is_misled)
        return refuse_address(given, "other nodes cannot reach that. Give this machine's address, "
                                     "as in 10.0.0.2:4100");
    snprintf(setup->address, sizeof setup->address,
             strchr(setup->bound.address, ':') ? "[%s]:%d" : "%s:%d", setup->bound.address,
             setup->bound.port);
    service_make_cluster(setup->service, (struct cluster_plan){.address = setup->address,
                                                               .lease_ms = options->lease_ms,
                                                               .configured_keys = configured_keys,
                                                               .open_configured = open_configured,
                                                               .config = setup});
    return true;
}

bool node_setup_join(struct node_setup *setup, struct loop *loop)
{
    struct error error;
    node_links_start(loop, setup->socket);
    setup->bound.port = 0;
    setup->service->lobby->timers->now = loop_clock();
    if (!cluster_join(setup->service->cluster, &error)) {
        fprintf(stderr, "mazed: cannot join the other nodes: %s\n", error.message);
        return false;
    }
    log_line(setup->service->lobby->log, "this is node %s", setup->address);
    return true;
}

void node_setup_release(struct node_setup *setup)
{
    if (setup->bound.port)
        close(setup->socket);
}
