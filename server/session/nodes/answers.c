/* What this node says when another asks them all. */
#include "protocol/message.h"
#include "server/match/contest/contest.h"
#include "server/room/annex.h"
#include "server/room/seat.h"
#include "server/session/admin/admin.h"
#include "server/session/nodes/nodes.h"
#include "server/session/replay_access.h"

#include <stdlib.h>
#include <string.h>

static json_t *answer_seat(struct service *service, const json_t *question)
{
    enum keeping keeping = lobby_keeps_seat(service->lobby, field_text(question, "digest"));
    return json_pack("{sb sb}", "final", keeping == KEEPS_SEAT, "spare",
                     keeping == KEEPS_SPARE_SEAT);
}

static json_t *answer_traveller(struct service *service, const json_t *question)
{
    struct name name;
    return json_pack("{sb}", "final",
                     name_parse(field_text(question, "name"), &name, &(struct error){0}) &&
                         lobby_find_annex(service->lobby, field_text(question, "room"), &name));
}

static json_t *take_annex_message(struct service *service, const json_t *message)
{
    lobby_take_message(service->lobby, message);
    return NULL;
}

static json_t *answer_followed(struct service *service, const json_t *question)
{
    if (!field_is_true(question, "ban"))
        return json_object();
    json_t *answer = json_pack("{si}", "put_out", service->put_out_for_others);
    service->put_out_for_others = 0;
    return answer;
}

static json_t *answer_whereabouts(struct service *service, const json_t *question)
{
    return contest_whereabouts(&service->matches, field_text(question, "room"));
}

static json_t *answer_would_open(struct service *service, const json_t *question)
{
    (void)question;
    return json_pack("{so}", "keys", cluster_would_open(service->cluster));
}

static const struct question {
    const char *name;
    answer_function *answer;
    bool looks_first; /* at the database */
} questions[] = {
    {"seat", answer_seat},
    {"traveller", answer_traveller},
    {"annex", take_annex_message},
    {"followed", answer_followed, .looks_first = true},
    {"name", answer_name},
    {"look_alikes", answer_look_alikes},
    {"in_rooms", answer_in_rooms},
    {"deletable", answer_deletable},
    {"hides", answer_hides},
    {"whereabouts", answer_whereabouts},
    {"would_open", answer_would_open},
};

struct answer {
    struct channel channel;
    struct service *service;
    const struct question *kind; /* NULL for one that only a later version knows */
    json_t *question, *fields;
    struct cluster_look look;
    struct timer turn;
    bool is_made;
};

static void on_closed(struct channel *channel)
{
    struct answer *answer = CONTAINER_OF(channel, struct answer, channel);
    cluster_stop_looking(answer->service->cluster, &answer->look);
    timer_cancel(answer->service->lobby->timers, &answer->turn);
    json_decref(answer->question);
    json_decref(answer->fields);
    free(answer);
}

static void on_flush(struct channel *channel)
{
    struct answer *answer = CONTAINER_OF(channel, struct answer, channel);
    if (!answer->is_made)
        return;
    if (answer->fields)
        channel_send_note(channel, json_incref(answer->fields));
    channel_close(channel);
    on_closed(channel);
}

static void make(struct answer *answer)
{
    struct service *service = answer->service;
    answer->fields = answer->kind ? answer->kind->answer(service, answer->question) : NULL;
    if (answer->fields)
        json_object_set_new(answer->fields, "settled",
                            json_boolean(cluster_is_settled(service->cluster)));
    answer->is_made = true;
    channel_wake(&answer->channel);
}

static void on_looked(struct cluster_look *look)
{
    make(CONTAINER_OF(look, struct answer, look));
}

static void on_turn(struct timer *timer)
{
    make(CONTAINER_OF(timer, struct answer, turn));
}

/* A question with an "address" is a guest's work, and waits for that guest's turn. */
static void begin(struct answer *answer)
{
    struct timers *timers = answer->service->lobby->timers;
    const char *address = field_text(answer->question, "address");
    if (answer->kind && answer->kind->looks_first) {
        cluster_look(answer->service->cluster, &answer->look, on_looked);
    } else if (*address) {
        answer->turn = (struct timer){.can_wait = true, .owner = job_owner_at(address)};
        timer_set(timers, &answer->turn, timers->now, on_turn);
    } else {
        make(answer);
    }
}

struct channel *answers_accept(struct service *service, json_t *question)
{
    static const struct channel_calls calls = {.flush = on_flush, .closed = on_closed};
    const char *name = field_text(question, "ask");
    if (strcmp(name, "suspend") == 0)
        return suspension_accept(service, question);
    struct answer *answer = allocate(sizeof *answer);
    *answer = (struct answer){
        .channel.calls = &calls, .service = service, .question = json_incref(question)};
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (strcmp(questions[i].name, name) == 0)
            answer->kind = &questions[i];
    begin(answer);
    return &answer->channel;
}
