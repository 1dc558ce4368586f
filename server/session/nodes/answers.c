/* What this node says when another asks them all. */
#include "protocol/message.h"
#include "server/room/annex.h"
#include "server/room/seat.h"
#include "server/session/nodes/nodes.h"

#include <stdlib.h>
#include <string.h>

static json_t *answer_seat(struct service *service, const json_t *question)
{
    enum keeping keeping = lobby_keeps_seat(service->lobby, field_text(question, "digest"));
    return json_pack("{sb sb sb}", "final", keeping == KEEPS_SEAT, "spare",
                     keeping == KEEPS_SPARE_SEAT, "settled", cluster_is_settled(service->cluster));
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

static const struct {
    const char *name;
    json_t *(*answer)(struct service *service, const json_t *question);
} questions[] = {
    {"seat", answer_seat},
    {"traveller", answer_traveller},
    {"annex", take_annex_message},
};

struct answer {
    struct channel channel;
    json_t *fields;
};

static void on_closed(struct channel *channel)
{
    struct answer *answer = CONTAINER_OF(channel, struct answer, channel);
    json_decref(answer->fields);
    free(answer);
}

static void on_flush(struct channel *channel)
{
    struct answer *answer = CONTAINER_OF(channel, struct answer, channel);
    if (answer->fields)
        channel_send_note(channel, json_incref(answer->fields));
    channel_close(channel);
    on_closed(channel);
}

struct channel *answers_accept(struct service *service, json_t *question)
{
    static const struct channel_calls calls = {.flush = on_flush, .closed = on_closed};
    struct answer *answer = allocate(sizeof *answer);
    answer->channel.calls = &calls;
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (strcmp(questions[i].name, field_text(question, "ask")) == 0)
            answer->fields = questions[i].answer(service, question);
    return &answer->channel;
}
