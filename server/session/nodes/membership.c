/* What the cluster asks of this node's clients, and other nodes' trunks of its sessions. */
#include "server/room/hall.h"
#include "server/room/look_alikes.h"
#include "server/session/nodes/nodes.h"

#include <string.h>

static int count_connections(void *context)
{
    const struct service *service = context;
    return service->open_sessions.count - service->relayed_sessions;
}

static void evacuate(void *context, const struct room *room)
{
    const struct service *service = context;
    LIST_EACH (struct session, session, &service->open_sessions, in_service) {
        struct room *own = session_own_room(session);
        if (own && room_hall(own) == room)
            session_shut_down(session, NODE_IS_AWAY);
    }
}

/* Names may have been banned or registered while the rooms had no node. */
static void on_rooms_adopted(void *context, const json_t *keys)
{
    struct service *service = context;
    (void)keys;
    service_enforce_bans(service);
    look_alikes_put_out_namesakes(service->lobby, &service->accounts);
}

void service_make_cluster(struct service *service, struct cluster_plan plan)
{
    plan.matches = &service->matches;
    plan.count_connections = count_connections;
    plan.evacuate = evacuate;
    plan.rooms_adopted = on_rooms_adopted;
    plan.follow = service_follow;
    plan.clients = service;
    service->cluster = cluster_new(&plan);
    /* Sessions keep their serials from node to node, so each node counts from its own. */
    struct seed random = secret_seed();
    uint64_t number = 0;
    memcpy(&number, random.bytes, sizeof number);
    service->last_serial = (int64_t)(number >> 12);
}

void service_shut_down_relayed(struct service *service, struct bye_event bye)
{
    LIST_EACH (struct session, session, &service->open_sessions, in_service)
        if (session->routing && session->routing->relayed)
            session_shut_down(session, bye);
}

struct channel *service_accept_channel(void *service, json_t *opening)
{
    return json_object_get(opening, "ask") ? answers_accept(service, opening)
                                           : relayed_accept(service, opening);
}
