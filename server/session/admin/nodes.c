/* Operations on the nodes of a server that has several. */
#include "server/session/nodes/nodes.h"
#include "server/cluster/cluster.h"
#include "server/room/annex.h"
#include "server/room/room.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"

#include <string.h>

#define LOOK_INTERVAL (50 * MILLISECOND)

struct drain_reply {
    struct deferred_reply reply;
    struct timer timer;
    moment deadline;
    int rooms;
};

static bool check_cluster(const struct session *session, struct error *error)
{
    return session->service->cluster ||
           fail(error, ERROR_BAD_REQUEST,
                "This server has no nodes: it was started without --database.");
}

bool admin_nodes(struct session *session, const struct request *request, struct error *error)
{
    const struct cluster *cluster = session->service->cluster;
    if (!check_cluster(session, error))
        return false;
    json_t *nodes = json_array();
    int total = 0;
    for (const struct node *node = cluster_next(cluster, NULL); node;
         node = cluster_next(cluster, node), total++) {
        bool is_own = node->fence == cluster_fence(cluster);
        const char *state = !is_own && !node->trunk ? "unreachable"
                            : node->is_draining     ? "draining"
                                                    : "up";
        if (total >= request->offset && json_array_size(nodes) < PAGE_MAX)
            json_array_append_new(nodes,
                                  json_pack("{ss sI ss sb si si si sI}", "address", node->address,
                                            "lease", (json_int_t)node->fence, "state", state,
                                            "this", is_own, "rooms", node->rooms, "players",
                                            node->players, "connections", node->connections,
                                            "uptime_seconds", (json_int_t)node->uptime_seconds));
    }
    bool has_database = cluster_health(cluster) != NODE_CUT_OFF;
    return admin_reply(session,
                       page_to_json(json_pack("{so sb}", "nodes", nodes, "database", has_database),
                                    page_at(request->offset, total)));
}

const struct node *admin_node(const struct session *session, const struct request *request)
{
    const struct cluster *cluster = session->service->cluster;
    const char *address = admin_text(request, "node");
    const struct node *node = address ? cluster_next(cluster, NULL) : NULL;
    while (node && strcmp(node->address, address) != 0)
        node = cluster_next(cluster, node);
    return node;
}

static bool tell_drained(struct deferred_reply *reply)
{
    return reply->has_succeeded &&
           admin_reply(reply->session,
                       json_pack("{si}", "handed_over", ((struct drain_reply *)reply)->rooms));
}

static void on_look(struct timer *timer)
{
    struct drain_reply *self = CONTAINER_OF(timer, struct drain_reply, timer);
    const struct service *service = self->reply.service;
    struct timers *timers = service->lobby->timers;
    struct error error;
    fail(&error, ERROR_UNAVAILABLE,
         "The node takes no new rooms, but its own are not all open elsewhere yet. Its log may "
         "say why.");
    if (service->lobby->rooms.count == 0 && cluster_is_settled(service->cluster))
        deferred_reply_complete(&self->reply, NULL);
    else if (!self->reply.session || timers->now > self->deadline)
        deferred_reply_complete(&self->reply, &error);
    else
        timer_set(timers, timer, timers->now + LOOK_INTERVAL, on_look);
}

static bool would_any_open(const json_t *answers, const struct room *room)
{
    struct board board = room_board(room);
    for (size_t i = 0; i < json_array_size(answers); i++)
        if (json_object_get(json_object_get(json_array_get(answers, i), "keys"), board.room.key))
            return true;
    return false;
}

/* A room of the config can be opened only by a node that has it in its own. */
static bool check_configs(const struct lobby *lobby, struct hearsay heard, struct error *error)
{
    for (struct room *room = lobby_next(lobby, NULL); room; room = lobby_next(lobby, room))
        if (heard.has_all && room_origin(room) == ROOM_CONFIGURED &&
            !would_any_open(heard.answers, room))
            return fail(error, ERROR_FORBIDDEN,
                        "Room %s would be lost: no node that could take it has it in its config. "
                        "Add it there and send SIGHUP, or close it.",
                        room_name(room));
    return true;
}

static int count_listed_rooms(const struct lobby *lobby)
{
    int count = 0;
    for (struct room *room = lobby_next(lobby, NULL); room; room = lobby_next(lobby, room))
        count += !room_is_annex(room);
    return count;
}

bool admin_drain(struct session *session, const struct request *request, struct error *error)
{
    struct cluster *cluster = session->service->cluster;
    const struct lobby *lobby = session->service->lobby;
    if (!admin_needs(admin_text(request, "node"), "node", error) || !check_cluster(session, error))
        return false;
    if (!admin_node(session, request))
        return fail(error, ERROR_BAD_REQUEST,
                    "There is no node %.60s. Give its address, as maze admin nodes lists it.",
                    admin_text(request, "node"));
    if (cluster_health(cluster) == NODE_CUT_OFF)
        return fail(error, ERROR_UNAVAILABLE, "That node cannot reach the database.");
    if (!cluster_has_successor(cluster))
        return fail(error, ERROR_FORBIDDEN, "No other node could take its rooms. Start one first.");
    struct hearsay heard;
    if (!routing_ask_all(session, request, json_pack("{ss}", "ask", "would_open"), &heard))
        return true;
    if (!check_configs(lobby, heard, error))
        return false;
    struct drain_reply *self = allocate(sizeof *self);
    *self = (struct drain_reply){.reply.finish = tell_drained,
                                 .deadline = lobby->timers->now + cluster_patience(cluster),
                                 .rooms = count_listed_rooms(lobby)};
    cluster_drain(cluster);
    defer(session, &self->reply);
    on_look(&self->timer);
    return true;
}
