#include "server/match/ladder/landmark.h"

#include "engine/events/map_parts.h"
#include "server/room/room.h"
#include "server/room/seat.h"

#include <stdlib.h>
#include <string.h>

#define LANDMARK_SIGMA 1.0

/* docs/reference/tournaments.md says how these were measured. */
static const struct usual_mu {
    const char *strategy;
    int in_embers, otherwise;
} usual_mus[] = {
    {"random", 8, 12},  {"wall", 10, 18},   {"tremaux", 10, 25},
    {"patrol", 18, 37}, {"warmer", 25, 37}, {"triangulate", 38, 37},
    {"value", 48, 37},  {"rival", 51, 37},  {NULL, 16, 37},
};

static struct landmark *landmark_of(struct receiver *receiver)
{
    return CONTAINER_OF(receiver, struct landmark, receiver);
}

static void on_move_due(struct timer *timer)
{
    struct landmark *self = CONTAINER_OF(timer, struct landmark, move_timer);
    if (self->receiver.seat && seat_is_playing(self->receiver.seat))
        seat_act(self->receiver.seat, agent_choose(self->agent), ANY_ROUND, &(struct error){0});
}

static void on_event(struct receiver *receiver, const struct wire_event *event)
{
    struct landmark *self = landmark_of(receiver);
    struct buffer line = {0};
    struct message message;
    message_of_event(event, NULL, false, &line, &message);
    known_map_update(&self->map, &message);
    message_release(&message);
    buffer_clear(&line);
    /* Never at once, so that the sockets get their turn. */
    if (event->type == EVENT_VIEW)
        timer_set(self->timers, &self->move_timer, self->timers->now + 1, on_move_due);
}

static void on_map(struct receiver *receiver, struct sight sight)
{
    struct rect rest = sight_bounds(sight, (struct rect){0, 0, FAR_AWAY, FAR_AWAY});
    char tiles[PART_MAX_BYTES];
    struct wire_event event = {.type = EVENT_MAP};
    do {
        event.map = map_next_part(sight, &rest, tiles);
        on_event(receiver, &event);
    } while (event.map.more);
}

static void do_nothing(struct receiver *receiver)
{
    (void)receiver;
}

static bool is_behind(const struct receiver *receiver)
{
    (void)receiver;
    return false;
}

static bool refuse_strategy(const char *name, struct error *error)
{
    struct buffer known = {0};
    strategy_names(&known, &(struct guess){.typed = name});
    fail(error, ERROR_BAD_REQUEST,
         "There is no built-in bot '%.40s' to be a landmark. There are %s.", name,
         buffer_text(&known));
    buffer_clear(&known);
    return false;
}

/* Changes word. */
static bool read_landmark(struct landmark *self, char *word, enum mode_id mode, struct error *error)
{
    char *given = strchr(word, '=');
    if (given)
        *given++ = '\0';
    self->strategy = name_parse(word, &self->name, error) ? strategy_find(self->name.key) : NULL;
    if (!self->strategy)
        return refuse_strategy(word, error);
    name_parse(strategy_name(self->strategy), &self->name, error);
    const struct usual_mu *usual = usual_mus;
    while (usual->strategy && strcmp(usual->strategy, self->name.key) != 0)
        usual++;
    int mu = mode == MODE_EMBERS ? usual->in_embers : usual->otherwise;
    if (given && !word_to_int(given, 0, 1000, &mu))
        return fail(error, ERROR_BAD_REQUEST,
                    "A landmark's mu is a whole number from 0 to 1000, as in %s=30.", word);
    self->rating = (struct rating){.mu = mu, .sigma = LANDMARK_SIGMA};
    return true;
}

bool landmarks_read(struct landmarks *landmarks, const char *text, enum mode_id mode,
                    struct error *error)
{
    *landmarks = (struct landmarks){.all = allocate(MOST_LANDMARKS * sizeof(struct landmark))};
    char *copy = must(strdup(text ? text : ""));
    char *rest = NULL;
    bool is_read = true;
    for (char *word = strtok_r(copy, ",; ", &rest); word && is_read;
         word = strtok_r(NULL, ",; ", &rest)) {
        struct landmark *next = &landmarks->all[landmarks->count];
        is_read =
            read_landmark(next, word, mode, error) &&
            (!landmarks_find(landmarks, next->name.key) ||
             fail(error, ERROR_BAD_REQUEST, "The landmark %s is named twice.", next->name.text));
        landmarks->count += is_read;
    }
    free(copy);
    return is_read;
}

void landmarks_release(struct landmarks *landmarks)
{
    for (struct landmark *self = landmarks->all; self < landmarks->all + landmarks->count; self++) {
        if (self->timers)
            timer_cancel(self->timers, &self->move_timer);
        agent_free(self->agent);
        known_map_forget(&self->map);
    }
    free(landmarks->all);
}

void landmarks_seat(struct landmarks *landmarks, struct room *hall)
{
    static const struct receiver_calls calls = {.deliver = on_event,
                                                .deliver_map = on_map,
                                                .drop_map = do_nothing,
                                                .is_behind = is_behind,
                                                .stop_watching = do_nothing};
    for (struct landmark *self = landmarks->all; self < landmarks->all + landmarks->count; self++) {
        if (!self->agent) {
            self->receiver = (struct receiver){.calls = &calls, .address = "the server"};
            self->agent = agent_new(self->strategy, &self->map, agent_seed(self->name.key));
            self->timers = room_lobby(hall)->timers;
        }
        if (!self->receiver.seat)
            seat_take_for_server(hall, &self->receiver, &self->name);
    }
}

const struct landmark *landmarks_find(const struct landmarks *landmarks, const char *key)
{
    for (int i = 0; i < landmarks->count; i++)
        if (strcmp(landmarks->all[i].name.key, key) == 0)
            return &landmarks->all[i];
    return NULL;
}
