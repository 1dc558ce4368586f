#include "server/cli/reload.h"

#include "base/flags.h"
#include "server/cli/configured_rooms.h"
#include "server/match/ladder/ladder.h"
#include "server/match/open_play.h"
#include "server/net/certificate.h"
#include "server/room/annex.h"
#include "server/room/control.h"
#include "server/storage/settings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct reading {
    struct job job;
    struct reloader *reloader;
    struct options options;
    struct maze_source *sources; /* by room; one that is all zero was not read */
    bool is_sound;
    SSL_CTX *certificate;
    struct error certificate_error;
};

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* On another thread */

static bool write_nothing(void *context, const char *line)
{
    (void)context;
    (void)line;
    return true;
}

/* As standard input or a pipe is. Opening a pipe again would wait for ever. */
static bool is_read_once(const char *path)
{
    struct stat status;
    return is_same_text(path, "-") || (path && stat(path, &status) == 0 &&
                                       !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

/* In a lobby of their own, which finds every mistake that a start would. */
static bool try_rooms(struct reading *reading)
{
    struct options *options = &reading->options;
    struct timers timers = {0};
    struct log log = {.timers = &timers, .write = write_nothing};
    struct lobby lobby = {.timers = &timers, .jobs = must(jobs_new(false)), .log = &log};
    reading->sources = allocate(options->room_count * sizeof *reading->sources);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < options->room_count; i++)
        is_sound =
            is_read_once(options->rooms[i].maze) ||
            (configured_mazes_read(options, &options->rooms[i], &reading->sources[i]) &&
             configured_room_open(&lobby, options, &options->rooms[i], &reading->sources[i]));
    lobby_close(&lobby);
    jobs_free(lobby.jobs);
    log_flush(&log);
    timers_release(&timers);
    return is_sound;
}

static void read_config(struct reading *reading)
{
    const struct reloader *reloader = reading->reloader;
    if (is_read_once(reloader->first->config_path)) {
        fputs("mazed: its config is no plain file, and cannot be read again\n", stderr);
        return;
    }
    reading->is_sound =
        options_parse(&reading->options, reloader->argc, reloader->argv) == FLAGS_GO_ON &&
        try_rooms(reading);
}

/* A mistake in the config must not let the certificate run out. */
static void read_again(struct job *job)
{
    struct reading *reading = CONTAINER_OF(job, struct reading, job);
    const struct options *first = reading->reloader->first;
    read_config(reading);
    const struct options *named =
        reading->is_sound && reading->options.tls_cert ? &reading->options : first;
    if (first->tls_cert)
        reading->certificate =
            certificate_load(named->tls_cert, named->tls_key, &reading->certificate_error);
}

/* On the game's */

static void follow_certificate(struct reading *reading)
{
    struct log *log = reading->reloader->service->lobby->log;
    char validity[64];
    if (!reading->certificate) {
        log_line(log, "the old certificate stays: %s", reading->certificate_error.message);
    } else if (!certificate_validity(reading->certificate, validity, sizeof validity)) {
        log_line(log, "the old certificate stays: the new one %s", validity);
    } else {
        log_line(log, "the certificate has been read again, and %s", validity);
        loop_use_certificate(reading->reloader->loop, reading->certificate);
        reading->certificate = NULL;
    }
}

static bool is_same_port(const struct options *old, const struct options *new, enum door door)
{
    return old->doors[door].port == new->doors[door].port;
}

static void mention_what_stays(struct log *log, const struct options *old,
                               const struct options *new)
{
    bool is_same_bind = is_same_text(old->doors[DOOR_TLS].bind, new->doors[DOOR_TLS].bind);
    const struct {
        const char *key;
        bool is_same;
    } rows[] = {
        {"port", is_same_port(old, new, DOOR_GAME)},
        {"tls_port", is_same_port(old, new, DOOR_TLS)},
        {"http_port", is_same_port(old, new, DOOR_HTTP)},
        {"https_port", is_same_port(old, new, DOOR_HTTPS)},
        {"bind or public", is_same_bind},
        {"plain_bind",
         !is_same_bind || is_same_text(old->doors[DOOR_GAME].bind, new->doors[DOOR_GAME].bind)},
        {"allow_host", is_same_text(old->site.allowed_hosts, new->site.allowed_hosts)},
        {"metrics_token", is_same_text(old->site.metrics_token, new->site.metrics_token)},
        {"trusted_proxy", is_same_text(old->trusted_proxies, new->trusted_proxies)},
        {"public_address", is_same_text(old->public_address, new->public_address)},
        {"data", is_same_text(old->data, new->data)},
        {"database", is_same_text(old->database, new->database)},
        {"node_address", is_same_text(old->node_address, new->node_address)},
        {"lease_ms", old->lease_ms == new->lease_ms},
        {"replay_cap", old->replay_cap == new->replay_cap},
        {"replay", is_same_text(old->replay, new->replay)},
        {"no_journal", old->keeps_no_journal == new->keeps_no_journal},
        {"max_connections", old->limits.connections == new->limits.connections},
        {"max_per_address", old->limits.per_address == new->limits.per_address},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (!rows[i].is_same)
            log_line(log, "the change to %s needs a restart", rows[i].key);
}

/* Only a change in the file overrules what the admin has said since. */
static void follow_registration(struct reloader *reloader, const struct options *new)
{
    bool is_turned = new->is_registration_closed != reloader->first->is_registration_closed;
    if (is_turned != reloader->has_turned_registration) {
        reloader->service->is_registration_closed = new->is_registration_closed;
        log_line(reloader->service->lobby->log, "registration is %s",
                 new->is_registration_closed ? "closed" : "open");
    }
    if (is_turned != reloader->has_turned_registration && !new->is_registration_closed)
        storage_save_setting(reloader->service->lobby->storage, CLOSED_REGISTRATION, NULL,
                             (struct completion){0});
    reloader->has_turned_registration = is_turned;
}

static const struct room_settings *settings_of(const struct options *options,
                                               const struct room *room)
{
    for (size_t i = 0; i < options->room_count; i++)
        if (room_is_named(room, options->rooms[i].name))
            return &options->rooms[i];
    return NULL;
}

/* room may be NULL. NULL if it can be changed. */
static const char *obstacle(const struct reloader *reloader, const struct room *room,
                            const struct room_settings *wish)
{
    const struct room_settings *was = room ? settings_of(reloader->first, room) : NULL;
    if (is_read_once(wish->maze))
        return "its maze can be read only once";
    if (room && room_origin(room) != ROOM_CONFIGURED)
        return "the host has opened a room of that name by hand";
    if (wish->is_ladder != (room && room_ladder(room)))
        return "opening or ending a ladder needs a restart";
    if (wish->is_ladder && !(was && is_same_text(was->code, wish->code) &&
                             is_same_text(was->landmarks, wish->landmarks)))
        return "a ladder's code and landmarks need a restart";
    if (room && room_match(room)->interrupted)
        return "a contest or a cup is running in it; send SIGHUP again afterwards";
    return room && room_phase(room) == PHASE_OVER ? "it has played its last round" : NULL;
}

static void follow_room(const struct reading *reading, size_t index)
{
    struct lobby *lobby = reading->reloader->service->lobby;
    const struct room_settings *wish = &reading->options.rooms[index];
    struct room *room = lobby_find_any(lobby, wish->name, &(struct error){0});
    for (struct room *each = lobby_next(lobby, NULL); each; each = lobby_next(lobby, each))
        if (room_is_annex(each) && room_is_named(each, wish->name) &&
            !obstacle(reading->reloader, each, wish))
            ladder_reconfigure(room_match(each), wish->rules,
                               configured_playlist(&reading->sources[index]));
    if (room && !room_is_hosts(room) && !obstacle(reading->reloader, NULL, wish)) {
        room_close(room);
        room = NULL;
    } else if (!room && lobby->directory) {
        return; /* it is another node's, or will fall to one */
    }
    const char *why_not = obstacle(reading->reloader, room, wish);
    if (why_not) {
        log_line(lobby->log, "%s: left as it is, since %s", wish->name, why_not);
        return;
    }
    if (!room) {
        if (configured_room_open(lobby, &reading->options, wish, &reading->sources[index]))
            log_line(lobby->log, "%s: opened", wish->name);
        return;
    }
    room_set_code(room, wish->code);
    room_close_when_free(room, false);
    if ((wish->is_ladder ? ladder_reconfigure : open_play_reconfigure)(
            room_match(room), wish->rules, configured_playlist(&reading->sources[index]))) {
        log_line(lobby->log, "%s: its next round has another maze or other rules", wish->name);
        room_announce(room, "The host has changed the maze or the rules, from the next round on.");
    }
}

static void follow(const struct reading *reading)
{
    struct lobby *lobby = reading->reloader->service->lobby;
    const struct options *options = &reading->options;
    mention_what_stays(lobby->log, reading->reloader->first, options);
    follow_registration(reading->reloader, options);
    if (options->forbids_guests_rooms != lobby->forbids_guests_rooms) {
        log_line(lobby->log, "guests may %s rooms",
                 options->forbids_guests_rooms ? "make no" : "make");
        lobby_forbid_guests_rooms(lobby, options->forbids_guests_rooms);
    }
    for (size_t i = 0; i < options->room_count; i++)
        follow_room(reading, i);
    for (struct room *room = lobby_next(lobby, NULL), *next = NULL; room; room = next) {
        next = lobby_next(lobby, room);
        if (room_origin(room) != ROOM_CONFIGURED || settings_of(options, room))
            continue;
        if (room_ladder(room))
            log_line(lobby->log, "%s: left as it is, since ending a ladder needs a restart",
                     room_name(room));
        else
            room_close_when_free(room, true);
    }
    log_line(lobby->log, "the config has been read again");
}

static void reading_free(struct reading *reading)
{
    if (!reading)
        return;
    for (size_t i = 0; reading->sources && i < reading->options.room_count; i++)
        maze_source_free(&reading->sources[i]);
    free(reading->sources);
    options_release(&reading->options);
    free(reading);
}

void reload_release(struct reloader *reloader)
{
    reading_free(reloader->kept);
}

static void keep_for_node(struct reading *reading)
{
    struct reloader *reloader = reading->reloader;
    reading_free(reloader->kept);
    reloader->kept = reading;
    reloader->node->latest = (struct room_book){&reading->options, reading->sources};
    cluster_note_config(reloader->service->cluster);
}

static void on_read(struct job *job)
{
    struct reading *reading = CONTAINER_OF(job, struct reading, job);
    struct reloader *reloader = reading->reloader;
    struct lobby *lobby = reloader->service->lobby;
    if (reloader->first->tls_cert && !lobby->is_closed)
        follow_certificate(reading);
    SSL_CTX_free(reading->certificate);
    if (!reading->is_sound)
        log_line(lobby->log, "the config is faulty, so nothing has changed");
    else if (!lobby->is_closed)
        follow(reading);
    if (reading->is_sound && reloader->service->cluster)
        keep_for_node(reading);
    else
        reading_free(reading);
    reloader->is_reading = false;
    if (reloader->is_asked_again && !lobby->is_closed)
        reload_start(reloader);
}

void reload_start(void *context)
{
    struct reloader *reloader = context;
    /* The file may have changed since that reading began. */
    reloader->is_asked_again = reloader->is_reading;
    if (reloader->is_reading)
        return;
    reloader->is_reading = true;
    struct reading *reading = allocate(sizeof *reading);
    *reading = (struct reading){.job = {.run = read_again, .done = on_read}, .reloader = reloader};
    jobs_submit(reloader->service->lobby->jobs, QUEUE_BULK, &reading->job);
}
