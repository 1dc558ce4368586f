/* Puts the parts of a server together, runs it, and takes it apart. */
#include "server/cli/serve.h"

#include "base/flags.h"
#include "base/random.h"
#include "server/cli/banner.h"
#include "server/cli/configured_rooms.h"
#include "server/cli/doors.h"
#include "server/cli/node.h"
#include "server/cli/reload.h"
#include "server/room/control.h"
#include "server/storage/database_url.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    LARGE_BLOCK_BYTES = 1024 * 1024
};

struct server {
    struct options options;
    struct banner banner;
    struct timers timers;
    struct log log;
    struct lobby lobby;
    struct service service;
    struct loop *loop;
    struct reloader reloader;
    struct doors doors;
    struct node_setup node;
    struct maze_source *sources; /* by room; only a node keeps them */
    char projector_token[TOKEN_SIZE];
};

/* A terminal on hold or a full pipe must not stop the game. */
static bool write_log(void *context, const char *line)
{
    (void)context;
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) != 1)
        return false;
    char clock[16];
    time_t now = time(NULL);
    struct tm local;
    strftime(clock, sizeof clock, "%H:%M:%S", localtime_r(&now, &local));
    fprintf(stderr, "%s %s\n", clock, line);
    return true;
}

static bool open_room(struct server *server, struct room_settings *room, struct maze_source *source)
{
    if (!configured_mazes_read(&server->options, room, source))
        return false;
    banner_note_room(&server->banner, room->name, room->is_ladder, room->maze, source);
    bool is_open = configured_room_open(&server->lobby, &server->options, room, source);
    if (!server->options.database) {
        maze_source_free(source);
        *source = (struct maze_source){0};
    }
    return is_open;
}

static bool open_rooms(struct server *server)
{
    server->sources = allocate(server->options.room_count * sizeof *server->sources);
    for (size_t i = 0; i < server->options.room_count; i++)
        if (!open_room(server, &server->options.rooms[i], &server->sources[i]))
            return false;
    /* A node has opened them only to find their mistakes. It is told which are its own. */
    for (struct room *room; server->options.database && (room = lobby_next(&server->lobby, NULL));)
        room_put_away(room);
    while (!lobby_is_ready(&server->lobby))
        jobs_wait(server->lobby.jobs);
    return true;
}

static void print_remarks(struct buffer *remarks)
{
    while (remarks->length > 0) {
        size_t length = strcspn(buffer_text(remarks), "\n") + 1;
        fprintf(stderr, "mazed: %.*s", (int)length, remarks->bytes);
        buffer_take(remarks, length);
    }
}

static bool open_storage(struct server *server)
{
    const struct options *options = &server->options;
    /* Turning the plain port off must not lose the data. */
    int port = options->doors[DOOR_GAME].port;
    struct storage_plan plan = {.folder = options->data,
                                .database = options->database,
                                .port = port == PORT_OFF ? GAME_PORT : port,
                                .tls_port = server->doors.site.doors[DOOR_TLS].port,
                                .replay_cap = options->replay_cap,
                                .jobs = server->lobby.jobs,
                                .log = &server->log};
    struct buffer remarks = {0};
    struct storage *storage = server->lobby.storage = storage_open(&plan, &remarks);
    print_remarks(&remarks);
    if (!storage)
        return false;
    server->service.admin_token = storage_admin_token(storage);
    const char *folder = storage_folder(storage);
    banner_note_storage(&server->banner, folder, storage_is_shared(storage));

    server->node =
        (struct node_setup){.service = &server->service, .first = {options, server->sources}};
    if (options->database && !node_setup_bind(&server->node))
        return false;
    struct error error;
    if (service_load(&server->service, &error)) {
        if (server->options.forbids_guests_rooms)
            lobby_forbid_guests_rooms(&server->lobby, true);
        return true;
    }
    fprintf(stderr, "mazed: cannot use %s: %s\n",
            folder && !options->database ? folder : "its database", error.message);
    return false;
}

/* Made from the admin's token, so that a projector finds its way back after a restart. */
static void make_projector_token(struct server *server)
{
    const char *admin_token = server->service.admin_token;
    seed_to_text(secret_round_seed(admin_token ? admin_token : "", -1), server->projector_token);
    server->service.projector_token = server->projector_token;
}

static bool open_doors(struct server *server)
{
    server->loop = loop_new(&server->service, server->options.limits);
    if (!server->loop) {
        perror("mazed: cannot start its event loop");
        return false;
    }
    loop_on_hangup(server->loop, reload_start, &server->reloader);
    server->reloader.loop = server->loop;
    server->reloader.node = &server->node;
    if (server->service.cluster && !node_setup_join(&server->node, server->loop))
        return false;
    if (!doors_open(&server->doors, &server->options, server->loop))
        return false;
    make_projector_token(server);
    server->service.projector_link = banner_note_site(
        &server->banner, &server->doors.site, server->doors.certificate, server->projector_token);
    banner_print(&server->banner);
    return true;
}

static bool start(struct server *server)
{
    const struct options *options = &server->options;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a quota is one more way for the disk to be full */
#ifdef M_MMAP_THRESHOLD
    /* Left alone, glibc learns from one huge maze to keep tens of freed megabytes. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
    server->timers.now = loop_clock();
    server->log = (struct log){.timers = &server->timers, .write = write_log};
    server->lobby =
        (struct lobby){.timers = &server->timers, .jobs = jobs_new(true), .log = &server->log};
    server->lobby.keeps_no_journal = options->keeps_no_journal;
    service_init(&server->service, &server->lobby);
    server->service.replay_file = options->replay;
    server->service.is_registration_closed = options->is_registration_closed;
    server->service.bans.proxies = options->site.proxies.ranges;
    server->service.bans.proxy_count = options->site.proxies.count;
    if (!server->lobby.jobs) {
        perror("mazed: cannot start its threads");
        return false;
    }
    if (!open_rooms(server))
        return false;
    /* Before the storage, or a second server on this port would be told of its folder instead. */
    return doors_bind(&server->doors, options) && open_storage(server) && open_doors(server);
}

static void release(struct server *server)
{
    loop_free(server->loop);
    lobby_close(&server->lobby);
    if (server->service.cluster)
        cluster_leave(server->service.cluster);
    storage_stop_retrying(server->lobby.storage);
    jobs_free(server->lobby.jobs);
    service_release(&server->service);
    storage_close(server->lobby.storage);
    doors_release(&server->doors);
    node_setup_release(&server->node);
    reload_release(&server->reloader);
    for (size_t i = 0; server->sources && i < server->options.room_count; i++)
        maze_source_free(&server->sources[i]);
    free(server->sources);
    if (server->log.write)
        log_flush(&server->log);
    timers_release(&server->timers);
    banner_release(&server->banner);
    options_release(&server->options);
}

int serve_main(int argc, char **argv)
{
    argv = database_urls_conceal(argc, argv);
    struct server server = {0};
    loop_hold_signals();
    server.reloader = (struct reloader){
        .service = &server.service, .first = &server.options, .argc = argc, .argv = argv};
    banner_note_command(&server.banner, argv);
    int status = options_parse(&server.options, argc, argv);
    if (status == FLAGS_GO_ON) {
        status = start(&server) ? EXIT_SUCCESS : EXIT_FAILURE;
        if (status == EXIT_SUCCESS)
            loop_run(server.loop);
    }
    release(&server);
    free(argv);
    return status;
}
