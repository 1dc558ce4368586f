/* An account that another node is deleting. Nobody can use it here while that node holds on. */
#include "protocol/message.h"
#include "server/session/admin/admin.h"
#include "server/session/nodes/nodes.h"

#include <stdlib.h>

struct suspension {
    struct channel channel;
    struct service *service;
    json_t *question;
    struct name name; /* empty unless it is suspended */
    int lanes;        /* of saves, which may name it */
    bool is_unsaved;
};

static void free_if_done(struct suspension *self)
{
    if (self->lanes > 0 || self->channel.trunk)
        return;
    json_decref(self->question);
    free(self);
}

static void on_lane_saved(void *context, struct storage_outcome outcome)
{
    struct suspension *self = context;
    self->is_unsaved |= outcome.error != NULL;
    if (--self->lanes == 0)
        channel_send_note(&self->channel, json_pack("{sb}", "suspended", !self->is_unsaved));
    free_if_done(self);
}

static void on_opened(struct channel *channel)
{
    struct suspension *self = CONTAINER_OF(channel, struct suspension, channel);
    struct service *service = self->service;
    json_t *answer = answer_deletable(service, self->question);
    if (json_object_get(answer, "refusal")) {
        channel_send_note(channel, answer);
        return;
    }
    json_decref(answer);
    name_parse(field_text(self->question, "name"), &self->name, &(struct error){0});
    deletion_begin(service, &self->name);
    /* An empty save comes out behind all that are in its lane. */
    self->lanes = 2;
    for (int is_guests = 0; is_guests < 2; is_guests++)
        storage_save_round(service->lobby->storage, NULL,
                           &(struct round_record){.is_guests = is_guests},
                           (struct completion){.call = on_lane_saved, .context = self});
}

static void on_closed(struct channel *channel)
{
    struct suspension *self = CONTAINER_OF(channel, struct suspension, channel);
    if (*self->name.key)
        deletion_end(self->service, &self->name);
    free_if_done(self);
}

struct channel *suspension_accept(struct service *service, json_t *question)
{
    static const struct channel_calls calls = {.flush = on_opened, .closed = on_closed};
    struct suspension *self = allocate(sizeof *self);
    *self = (struct suspension){
        .channel.calls = &calls, .service = service, .question = json_incref(question)};
    return &self->channel;
}
