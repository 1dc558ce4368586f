/* Passes an operation on to its kind of match, which may answer later. */
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"

struct operation_reply {
    struct deferred_reply reply;
    json_t *fields;
};

static bool tell_fields(struct deferred_reply *reply)
{
    return reply->has_succeeded &&
           admin_reply(reply->session, ((struct operation_reply *)reply)->fields);
}

static void on_answered(void *context, json_t *fields, const struct error *error)
{
    struct operation_reply *self = context;
    self->fields = fields;
    deferred_reply_complete(&self->reply, error);
}

bool admin_run_match_operation(struct session *session, const struct request *request,
                               match_operation *operation, struct error *error)
{
    struct operation_reply *self = allocate(sizeof *self);
    self->reply.finish = tell_fields;
    defer(session, &self->reply);
    if (!operation(&session->service->matches, request,
                   (struct match_reply){.send = on_answered, .context = self}, error))
        deferred_reply_complete(&self->reply, error);
    return true;
}
