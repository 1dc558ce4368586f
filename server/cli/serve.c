/* Puts the parts of a server together, runs it, and takes it apart. */
#include "server/cli/serve.h"

#include "protocol/flags.h"
#include "protocol/rules.h"
#include "server/cli/banner.h"
#include "server/cli/maze_folder.h"
#include "server/cli/options.h"
#include "server/game/round.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct server {
    struct options options;
    struct banner banner;
    struct timers timers;
    struct log log;
    struct lobby lobby;
    struct service service;
    struct loop *loop;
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

static bool open_mazes(const struct room_settings *room, struct maze_choice *choice,
                       struct maze_error *error)
{
    if (!maze_argument_is_folder(room->maze))
        return maze_argument_open(room->maze, &room->maze_options, choice, error);
    bool needs_treasures =
        RULE_IS_GIVEN(&room->rules, mode) && mode_needs_treasures((enum mode_id)room->rules.mode);
    return maze_folder_open(room->maze, &room->maze_options, needs_treasures, choice, error);
}

static struct playlist *open_playlist(struct server *server, const struct room_settings *room)
{
    struct maze_choice choice;
    struct maze_error error;
    if (!open_mazes(room, &choice, &error)) {
        const struct config *config = server->options.config;
        if (config_gave(config, room->maze))
            config_blame(config, room->name, "maze", "This maze is refused:");
        maze_error_print(stderr, room->maze, &error);
        return NULL;
    }
    banner_note_room(&server->banner, room->name, room->maze, &choice);
    struct playlist *playlist = choice.count > 0 ? playlist_of_mazes(choice.mazes, choice.count)
                                                 : playlist_of_spec(&choice.spec);
    choice.count = 0;
    maze_choice_free(&choice);
    return playlist;
}

static bool open_room(struct server *server, const struct room_settings *room)
{
    struct room_plan plan = {room->name, room->code, room->rules, open_playlist(server, room)};
    struct error error;
    if (!plan.playlist)
        return false;
    if (lobby_open(&server->lobby, &plan, &error))
        return true;
    if (server->options.config)
        config_blame(server->options.config, room->name, NULL, error.message);
    else
        fprintf(stderr, "mazed: %s\n", error.message);
    return false;
}

static void explain_port(const struct options *options)
{
    int port = options->port;
    if (errno == EADDRINUSE)
        fprintf(stderr,
                "mazed: port %d is in use: stop what is listening there, or pick another, as "
                "with --port %d\n",
                port, port < 65535 ? port + 1 : 4000);
    else if (errno == EACCES)
        fprintf(stderr, "mazed: port %d needs privileges: pick one above 1023 with --port\n", port);
    else if (errno == EADDRNOTAVAIL && options->bind)
        fprintf(stderr,
                "mazed: %s is not an address of this machine: correct --bind, or use "
                "--public\n",
                options->bind);
    else
        fprintf(stderr, "mazed: cannot listen on port %d: %s\n", port, strerror(errno));
}

static bool start(struct server *server)
{
    signal(SIGPIPE, SIG_IGN);
    server->timers.now = loop_clock();
    server->log = (struct log){.timers = &server->timers, .write = write_log};
    server->lobby = (struct lobby){&server->timers, jobs_new(true), &server->log};
    server->service = (struct service){.lobby = &server->lobby};
    if (!server->lobby.jobs) {
        perror("mazed: cannot start its threads");
        return false;
    }
    for (size_t i = 0; i < server->options.room_count; i++)
        if (!open_room(server, &server->options.rooms[i]))
            return false;
    while (!lobby_is_ready(&server->lobby))
        jobs_wait(server->lobby.jobs);

    server->loop = loop_new(&server->service, server->options.limits);
    if (!server->loop) {
        perror("mazed: cannot start its event loop");
        return false;
    }
    /* Last, so that whoever finds the port open finds the server ready. */
    struct endpoint game;
    int listener = socket_listen(server->options.bind, server->options.port, &game);
    if (listener < 0) {
        explain_port(&server->options);
        return false;
    }
    loop_serve_game(server->loop, listener);
    banner_print(&server->banner, &game);
    return true;
}

static void release(struct server *server)
{
    /* The loop's handlers go with it, and a second signal must not cut the tidying short. */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    loop_free(server->loop);
    lobby_close(&server->lobby);
    jobs_free(server->lobby.jobs);
    if (server->log.write)
        log_flush(&server->log);
    timers_release(&server->timers);
    banner_release(&server->banner);
    options_release(&server->options);
}

int serve_main(int argc, char **argv)
{
    struct server server = {0};
    banner_note_command(&server.banner, argv);
    int status = options_parse(&server.options, argc, argv);
    if (status == FLAGS_GO_ON) {
        status = start(&server) ? EXIT_SUCCESS : EXIT_FAILURE;
        if (status == EXIT_SUCCESS)
            loop_run(server.loop);
    }
    release(&server);
    return status;
}
