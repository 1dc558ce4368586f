/* Passes an operation on to its kind of match, which may answer later. */
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"
#include "server/session/nodes/nodes.h"

struct operation_reply {
    struct deferred_reply reply;
    json_t *fields, *others;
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
    json_decref(self->others);
    deferred_reply_complete(&self->reply, error);
}

bool ask_whereabouts(struct session *session, const struct request *request, const char *room,
                     struct hearsay *heard)
{
    return !session->service->cluster ||
           routing_ask_all(session, request,
                           json_pack("{ss ss}", "ask", "whereabouts", "room", room), heard);
}

bool admin_run_match_operation(struct session *session, const struct request *request,
                               match_operation *operation, struct error *error)
{
    enum venue venue = admin_venue(request);
    struct hearsay heard = HEARSAY_OF_NOBODY;
    if ((venue == VENUE_CONTEST || venue == VENUE_NEW_CONTEST) &&
        !ask_whereabouts(session, request, "", &heard))
        return true;
    struct operation_reply *self = allocate(sizeof *self);
    self->others = json_incref((json_t *)heard.answers);
    self->reply.finish = tell_fields;
    defer(session, &self->reply);
    if (!operation(
            &session->service->matches, request,
            (struct match_reply){.send = on_answered, .context = self, .others = self->others},
            error))
        on_answered(self, NULL, error);
    return true;
}
