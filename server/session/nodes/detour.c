/* A request that is held back: for a look at the database, for other nodes' answers, or for its
 * room to have an owner. It is then executed again, from its line. */
#include "server/session/nodes/nodes.h"
#include "server/session/text/text.h"
#include "server/watch/watcher.h"

#include <stdlib.h>
#include <string.h>

#define PAUSE (100 * MILLISECOND)
#define ASKING_PAUSE (500 * MILLISECOND) /* unless a room has changed hands meanwhile */

struct detour {
    struct session *session;
    char *line;
    struct findings findings;
    moment deadline, asked_at;
    bool is_trying;
    struct timer timer;
    struct cluster_look look;
    struct canvass *canvass;
    struct detour **reader; /* how a read finds it, which may outlast it */
    int64_t node;           /* to move to */
    struct name claim;      /* empty if it has none */
};

static struct cluster *cluster_of(const struct detour *detour)
{
    return detour->session->service->cluster;
}

static struct timers *timers_of(const struct detour *detour)
{
    return detour->session->service->lobby->timers;
}

struct routing *routing_of(struct session *session)
{
    if (!session->routing)
        session->routing = allocate(sizeof *session->routing);
    return session->routing;
}

static void forget_answers(struct detour *detour)
{
    json_decref(detour->findings.answers);
    detour->findings.answers = NULL;
}

static void drop_claim(struct detour *detour)
{
    if (*detour->claim.key)
        cluster_unclaim(cluster_of(detour), detour->claim.key);
    detour->claim = (struct name){0};
}

static void detour_free(struct detour *detour)
{
    if (!detour)
        return;
    detour->session->routing->detour = NULL;
    timer_cancel(timers_of(detour), &detour->timer);
    cluster_stop_looking(cluster_of(detour), &detour->look);
    canvass_cancel(detour->canvass);
    if (detour->reader)
        *detour->reader = NULL;
    drop_claim(detour);
    forget_answers(detour);
    free(detour->line);
    free(detour);
}

void routing_free(struct session *session)
{
    struct routing *routing = session->routing;
    if (!routing)
        return;
    detour_free(routing->detour);
    errand_free(routing->errand);
    relay_free(routing->relay);
    free(routing);
    session->routing = NULL;
}

/* Takes over line. */
static struct detour *detour_new(struct session *session, char *line)
{
    struct routing *routing = routing_of(session);
    detour_free(routing->detour);
    struct detour *detour = routing->detour = allocate(sizeof *detour);
    *detour = (struct detour){
        .session = session,
        .line = line,
        .findings.is_errand = relayed_is_errand(routing->relayed),
        .timer = {.can_wait = true, .owner = job_owner_at(session->receiver.address)}};
    detour->deadline = timers_of(detour)->now + cluster_patience(cluster_of(detour));
    return detour;
}

/* NULL unless the request in hand has been held back before. */
static struct detour *own_detour(const struct session *session)
{
    struct detour *detour = session->routing ? session->routing->detour : NULL;
    return detour && detour->is_trying ? detour : NULL;
}

static struct detour *hold(struct session *session, const struct request *request)
{
    struct detour *detour = own_detour(session);
    detour = detour ? detour : detour_new(session, request_to_line(request));
    detour->is_trying = false;
    return detour;
}

/* Trying again */

static void after(struct detour *detour, moment delay, void (*fire)(struct timer *timer))
{
    timer_set(timers_of(detour), &detour->timer, timers_of(detour)->now + delay, fire);
}

/* A claim lasts until the reply, which may wait for a maze to be read. */
static void on_done(struct timer *timer)
{
    struct detour *detour = CONTAINER_OF(timer, struct detour, timer);
    if (*detour->claim.key && detour->session->deferred_reply)
        after(detour, PAUSE, on_done);
    else
        detour_free(detour);
}

static void on_try(struct timer *timer)
{
    struct detour *detour = CONTAINER_OF(timer, struct detour, timer);
    struct session *session = detour->session;
    if (session->is_over)
        return;
    detour->is_trying = true;
    session_execute_line(session, detour->line);
    session_wake(session);
    if (!detour->is_trying)
        return;
    detour->is_trying = false;
    on_done(timer);
}

void routing_take_up(struct session *session, const char *line)
{
    struct detour *detour = detour_new(session, must(strdup(line)));
    detour->findings.is_carried = true;
    session->awaits_reply = true;
    after(detour, 0, on_try);
}

static void on_looked(struct cluster_look *look)
{
    struct detour *detour = CONTAINER_OF(look, struct detour, look);
    detour->findings.has_looked = true;
    after(detour, 0, on_try);
}

static void on_heard(void *context, json_t *answers, bool has_all)
{
    struct detour *detour = context;
    detour->canvass = NULL;
    detour->findings.answers = json_incref(answers);
    detour->findings.has_all = has_all;
    after(detour, 0, on_try);
}

static void on_answered(void *context, json_t *answers, bool has_all)
{
    ((struct detour *)context)->findings.has_looked = false;
    on_heard(context, answers, has_all);
}

static void on_read(void *context, struct storage_outcome outcome)
{
    struct detour *detour = *(struct detour **)context;
    free(context);
    if (!detour)
        return;
    detour->reader = NULL;
    detour->findings.has_read = true;
    detour->findings.cannot_read = outcome.error != NULL;
    after(detour, 0, on_try);
}

static void read_latest(struct detour *detour, const struct request *request, enum series series)
{
    detour->reader = allocate(sizeof(struct detour *));
    *detour->reader = detour;
    job_owner owner = request->type == REQUEST_ADMIN ? OWNER_HOST : detour->timer.owner;
    latest_refresh(&detour->session->service->matches, series,
                   (struct completion){.call = on_read, .context = detour->reader, .owner = owner});
}

static int64_t handovers(const struct detour *detour)
{
    return detour->session->service->lobby->directory->handovers;
}

static void ask(struct detour *detour, json_t *question)
{
    forget_answers(detour);
    detour->asked_at = timers_of(detour)->now;
    detour->findings.handovers = handovers(detour);
    detour->canvass = canvass_start(cluster_of(detour), question, on_answered, detour);
}

/* All the players of a dead node wait here, so they must not ask much. */
static void on_pause_over(struct timer *timer)
{
    struct detour *detour = CONTAINER_OF(timer, struct detour, timer);
    if (timers_of(detour)->now < detour->asked_at + ASKING_PAUSE &&
        detour->findings.handovers == handovers(detour))
        after(detour, PAUSE, on_pause_over);
    else
        on_try(timer);
}

static void wait_a_moment(struct detour *detour, const struct request *request)
{
    struct session *session = detour->session;
    forget_answers(detour);
    detour->findings.has_read = false;
    if (timers_of(detour)->now < detour->deadline) {
        after(detour, PAUSE, on_pause_over);
        return;
    }
    struct error error;
    refuse_without_all_nodes(&error);
    /* Clients keep a resume token through this, and not through an error. */
    if (request->resume)
        session_shut_down(session, (struct bye_event){"shutdown", error.message, true});
    else
        session_fail(session, &error);
    after(detour, 0, on_done);
}

/* Not at once, since the line that asked for it is still in the input. */
static void on_move_due(struct timer *timer)
{
    struct detour *detour = CONTAINER_OF(timer, struct detour, timer);
    struct session *session = detour->session;
    const struct node *node = cluster_find(cluster_of(detour), detour->node);
    if (session->is_over || !node || !node->trunk) {
        on_try(timer);
        return;
    }
    json_t *luggage = luggage_pack(session, detour->line);
    detour_free(detour);
    session_cut_map(session);
    receiver_stop_watching(&session->receiver);
    if (session->routing->relayed)
        relayed_send_back(session->routing->relayed, luggage);
    else
        relay_start(session, node, luggage);
}

static void go_there(struct detour *detour, const struct request *request, int64_t node)
{
    detour->node = node;
    if (request->type == REQUEST_JOIN || request->type == REQUEST_WATCH) {
        after(detour, 0, on_move_due);
        return;
    }
    errand_send(detour->session, cluster_find(cluster_of(detour), node), request, detour->line);
    after(detour, 0, on_done);
}

static void claim(struct detour *detour, const struct name *room)
{
    drop_claim(detour);
    detour->claim = *room;
    cluster_claim(cluster_of(detour), room->key);
    cluster_look(cluster_of(detour), &detour->look, on_looked);
}

bool routing_lets_run(struct session *session, const struct request *request)
{
    struct detour *detour = own_detour(session);
    struct findings none = {0};
    struct way way = way_of(session, request, detour ? &detour->findings : &none);
    if (way.kind == WAY_HERE)
        return true;
    if (way.kind == WAY_REFUSED) {
        session_fail(session, &way.error);
        return false;
    }
    detour = hold(session, request);
    if (way.kind == WAY_THERE)
        go_there(detour, request, way.node);
    else if (way.kind == WAY_WAIT || timers_of(detour)->now > detour->deadline)
        wait_a_moment(detour, request);
    else if (way.kind == WAY_LOOK)
        cluster_look(cluster_of(detour), &detour->look, on_looked);
    else if (way.kind == WAY_READ)
        read_latest(detour, request, way.series);
    else if (way.kind == WAY_ASK)
        ask(detour, json_incref(way.question));
    else
        claim(detour, &way.room);
    json_decref(way.question);
    return false;
}

bool routing_ask_all(struct session *session, const struct request *request, json_t *question,
                     struct hearsay *heard)
{
    struct detour *detour = own_detour(session);
    if (detour && detour->findings.answers) {
        json_decref(question);
        *heard = (struct hearsay){detour->findings.answers, detour->findings.has_all};
        return true;
    }
    detour = hold(session, request);
    detour->canvass = canvass_all_rooms(cluster_of(detour), question, on_heard, detour);
    return false;
}

bool refuse_without_all_nodes(struct error *error)
{
    return fail(error, ERROR_UNAVAILABLE, "A part of the server is away. Try again in a moment.");
}
