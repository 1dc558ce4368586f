/* A seated session on its way between a hall and an annex. */
#include "protocol/message.h"
#include "server/room/annex.h"
#include "server/session/nodes/nodes.h"

bool receiver_can_travel(const struct receiver *receiver)
{
    const struct session *session = CONTAINER_OF(receiver, struct session, receiver);
    const struct routing *routing = session->routing;
    return !session->awaits_reply && !session->stream && !session->is_over &&
           !receiver->has_hung_up && !(routing && (routing->detour || routing->errand));
}

void receiver_travel(struct receiver *receiver, int64_t node, json_t *ticket)
{
    struct session *session = CONTAINER_OF(receiver, struct session, receiver);
    json_t *luggage = luggage_pack(session, NULL);
    json_object_update_new(luggage,
                           json_pack("{so sI}", "ticket", ticket, "node", (json_int_t)node));
    if (node != cluster_fence(session->service->cluster) && routing_of(session)->relayed)
        relayed_send_back(session->routing->relayed, luggage);
    else
        travel_on(session, luggage);
}

/* Its client resumes if it is stranded, and finds the seat that the hall has kept. */
void travel_on(struct session *session, json_t *luggage)
{
    const struct service *service = session->service;
    const struct node *node = cluster_find(service->cluster, field_number(luggage, "node"));
    bool is_here = node && node->fence == cluster_fence(service->cluster);
    session->awaits_reply = false;
    session_wake(session);
    if (!is_here && node && node->trunk && !routing_of(session)->relayed) {
        relay_start(session, node, luggage);
        return;
    }
    if (!is_here ||
        !lobby_receive(service->lobby, &session->receiver, json_object_get(luggage, "ticket")))
        session_shut_down(session, NODE_IS_AWAY);
    json_decref(luggage);
}
