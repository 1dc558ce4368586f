#include "client/tui/steering.h"

#include "base/memory.h"
#include "client/bots/strategy.h"
#include "protocol/names.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

#define ID_MOVE "move"

/* How long a key that came too early is remembered. The same one again is most likely being held,
 * and will come again if it still is; another is a turn that somebody meant. */
static const struct timeval repeat_lifetime = {.tv_usec = 50000};
static const struct timeval turn_lifetime = {.tv_sec = 1};

struct steering {
    struct remote *remote;
    struct known_map *map;
    bool is_playing, is_in_flight;
    enum direction sent;

    struct action remembered;
    char word[4 * CHAT_MAX_CHARACTERS + 1]; /* its word */
    struct event *freshness;                /* pending for as long as that counts */

    struct agent *agent; /* NULL while a person steers */
    struct event *pace;
    struct timeval delay;
};

static void send_move(struct steering *steering, struct action action)
{
    steering->is_in_flight = true;
    steering->sent = action.direction;
    remote_act(steering->remote, action, steering->map->round, ID_MOVE);
}

static bool may_move(const struct steering *steering)
{
    return steering->is_playing && !steering->is_in_flight;
}

static void on_pace(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct steering *steering = context;
    if (steering->agent && may_move(steering))
        send_move(steering, agent_choose(steering->agent));
}

static void on_stale(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    (void)context;
}

static void go_on(struct steering *steering)
{
    if (!may_move(steering))
        return;
    if (steering->agent && !evtimer_pending(steering->pace, NULL)) {
        evtimer_add(steering->pace, &steering->delay);
    } else if (evtimer_pending(steering->freshness, NULL)) {
        evtimer_del(steering->freshness);
        steering_press(steering, steering->remembered);
    }
}

void steering_press(struct steering *steering, struct action action)
{
    const struct known_map *map = steering->map;
    if (steering->is_in_flight) {
        snprintf(steering->word, sizeof steering->word, "%s", action.word ? action.word : "");
        steering->remembered = (struct action){
            .direction = action.direction, .kind = action.kind, .word = steering->word};
        evtimer_add(steering->freshness,
                    action.kind == ACTION_MOVE && action.direction == steering->sent
                        ? &repeat_lifetime
                        : &turn_lifetime);
    } else if (steering->is_playing && !known_map_refusal(map, action) &&
               known_map_tile(map, point_step(map->at, action.direction)) != TILE_WALL) {
        send_move(steering, action);
    }
}

void steering_update(struct steering *steering, const struct message *message)
{
    enum event_type type = message->type;
    /* After a lost connection, no answer is coming. */
    if (type == EVENT_WELCOME || strcmp(field_text(message->json, "id"), ID_MOVE) == 0)
        steering->is_in_flight = false;
    if (type == EVENT_VIEW) {
        steering->is_playing = steering->map->is_placed;
    } else if (type == EVENT_WELCOME || type == EVENT_ROUND || type == EVENT_FINISH) {
        steering->is_playing = false;
        evtimer_del(steering->freshness);
    }
    go_on(steering);
}

void steering_set_auto(struct steering *steering, bool is_auto)
{
    if (is_auto == steering_is_auto(steering))
        return;
    agent_free(steering->agent);
    steering->agent = is_auto ? agent_new(strategy_find("hobbit"), steering->map, 0) : NULL;
    evtimer_del(steering->freshness);
    go_on(steering);
}

bool steering_is_auto(const struct steering *steering)
{
    return steering->agent != NULL;
}

struct steering *steering_new(struct event_base *base, struct remote *remote, struct known_map *map,
                              int delay_ms)
{
    struct steering *steering = allocate(sizeof *steering);
    *steering = (struct steering){
        .remote = remote, .map = map, .delay = {delay_ms / 1000, delay_ms % 1000 * 1000L}};
    steering->freshness = must(evtimer_new(base, on_stale, NULL));
    steering->pace = must(evtimer_new(base, on_pace, steering));
    return steering;
}

void steering_free(struct steering *steering)
{
    if (!steering)
        return;
    agent_free(steering->agent);
    event_free(steering->freshness);
    event_free(steering->pace);
    free(steering);
}
