/* On which node each request belongs. */
#include "protocol/message.h"
#include "server/match/ladder/ladder.h"
#include "server/room/annex.h"
#include "server/room/hall.h"
#include "server/room/room.h"
#include "server/room/seat.h"
#include "server/session/admin/admin.h"
#include "server/session/nodes/nodes.h"

#include <string.h>

#define WAY(which) ((struct way){.kind = (which)})

static struct way to_node(const struct session *session, int64_t fence)
{
    const struct cluster *cluster = session->service->cluster;
    const struct node *node = cluster_find(cluster, fence);
    if (fence == cluster_fence(cluster))
        return WAY(WAY_HERE);
    return node && node->trunk ? (struct way){.kind = WAY_THERE, .node = fence} : WAY(WAY_WAIT);
}

/* A room that no node has is refused here, as on a single server. */
static struct way to_room(const struct session *session, const char *name,
                          const struct findings *findings)
{
    const struct service *service = session->service;
    struct name room;
    if (!name_parse(name, &room, &(struct error){0}) || lobby_find_key(service->lobby, room.key))
        return WAY(WAY_HERE);
    const struct directory_entry *entry = directory_find(service->lobby->directory, room.key);
    /* Else two nodes that are both out of date could pass it back and forth. */
    if ((!entry || findings->is_carried) && !findings->has_looked)
        return WAY(WAY_LOOK);
    if (!cluster_fence(service->cluster))
        return WAY(WAY_WAIT);
    if (!entry)
        return WAY(WAY_HERE);
    return entry->node == cluster_fence(service->cluster) ? WAY(WAY_WAIT)
                                                          : to_node(session, entry->node);
}

static struct way to_new_room(const struct session *session, const char *name,
                              const struct findings *findings)
{
    const struct service *service = session->service;
    struct way way = WAY(WAY_CLAIM);
    if (!name || !name_parse(name, &way.room, &way.error) ||
        cluster_has_claimed(service->cluster, way.room.key))
        return WAY(WAY_HERE);
    if (directory_find(service->lobby->directory, way.room.key))
        return to_room(session, name, findings);
    const struct node *least = cluster_least_busy(service->cluster);
    enum node_health health = cluster_health(service->cluster);
    if (!least || health == NODE_CUT_OFF) {
        fail(&way.error, ERROR_UNAVAILABLE, "No room can be opened now: %s.",
             least ? "the database is away" : "every node is being drained");
        way.kind = WAY_REFUSED;
    } else if (least->fence != cluster_fence(service->cluster) &&
               !(findings->is_errand && health == NODE_WELL)) {
        way = to_node(session, least->fence);
    }
    return way;
}

/* A token does not say whose it is. It is wrong only if no room was between two nodes meanwhile. */
static struct way to_seat(const struct session *session, const char *token,
                          const struct findings *findings)
{
    const struct service *service = session->service;
    char digest[TOKEN_SIZE];
    secret_digest(token, strlen(token), digest);
    enum keeping keeping = lobby_keeps_seat(service->lobby, digest);
    int64_t last_resort = cluster_fence(service->cluster);
    if (keeping == KEEPS_SEAT)
        return WAY(WAY_HERE);
    if (!findings->answers)
        return (struct way){.kind = WAY_ASK,
                            .question = json_pack("{ss ss ss}", "ask", "seat", "digest", digest,
                                                  "address", session->receiver.address)};
    bool is_settled = findings->has_all;
    for (size_t i = 0; i < json_array_size(findings->answers); i++) {
        const json_t *answer = json_array_get(findings->answers, i);
        if (field_is_true(answer, "final"))
            return to_node(session, field_number(answer, "node"));
        if (field_is_true(answer, "spare") && keeping == KEEPS_NO_SEAT)
            last_resort = field_number(answer, "node");
        is_settled &= field_is_true(answer, "settled");
    }
    if (is_settled && !findings->has_looked)
        return WAY(WAY_LOOK);
    is_settled &= cluster_is_settled(service->cluster) &&
                  findings->handovers == service->lobby->directory->handovers;
    return is_settled ? to_node(session, last_resort) : WAY(WAY_WAIT);
}

/* An account's token takes its seat back, also from an annex. */
static struct way to_accounts_seat(const struct session *session, const struct request *request,
                                   const struct findings *findings)
{
    const struct service *service = session->service;
    const char *name = request->room ? request->room : MAIN_ROOM;
    const struct account *account = accounts_find_token(&service->accounts, request->token);
    /* It may be newer than this node's accounts. */
    if (!account && !findings->has_looked)
        return WAY(WAY_LOOK);
    if (account && lobby_find_annex(service->lobby, name, &account->name))
        return WAY(WAY_HERE);
    const struct room *hall = lobby_find_any(service->lobby, name, &(struct error){0});
    if (!account || !hall || !hall_may_have_sent(hall, &account->name))
        return to_room(session, name, findings);
    if (!findings->answers)
        return (struct way){.kind = WAY_ASK,
                            .question = json_pack("{ss ss ss}", "ask", "traveller", "room", name,
                                                  "name", account->name.text)};
    for (size_t i = 0; i < json_array_size(findings->answers); i++)
        if (field_is_true(json_array_get(findings->answers, i), "final"))
            return to_node(session, field_number(json_array_get(findings->answers, i), "node"));
    return WAY(findings->has_all && cluster_is_settled(service->cluster) ? WAY_HERE : WAY_WAIT);
}

static struct way to_room_meant(const struct session *session, const struct request *request,
                                const char *usual, const struct findings *findings)
{
    const struct room *own = session_own_room(session);
    /* Only the hall knows all who are in it. */
    if (own && room_is_annex(own) && request->type == REQUEST_WHO && request->room)
        return to_room(session, request->room, findings);
    if (own && (!request->room || room_is_named(own, request->room)))
        return WAY(WAY_HERE);
    return to_room(session, request->room ? request->room : usual, findings);
}

static struct way to_ladder_meant(const struct session *session, const struct request *request,
                                  const struct findings *findings)
{
    struct room *own = session_own_room(session);
    struct listing main;
    if (request->room || (own && room_ladder(room_hall(own))))
        return to_room_meant(session, request, NULL, findings);
    bool is_main =
        !own && lobby_find_listing(session->service->lobby, NULL, &main) && main.row.match;
    return to_room(session, is_main ? MAIN_ROOM : LADDER_ROOM, findings);
}

static struct way with_latest(const struct session *session, enum series series,
                              const struct findings *findings)
{
    if (latest_is_in_hand(&session->service->matches, series))
        return WAY(WAY_HERE);
    if (!findings->has_read)
        return (struct way){.kind = WAY_READ, .series = series};
    struct way way = WAY(findings->cannot_read ? WAY_REFUSED : WAY_HERE);
    fail(&way.error, ERROR_UNAVAILABLE, "That cannot be read now: the database is away.");
    return way;
}

/* To where the latest is being played. Any node can read one that is over. */
static struct way to_latest(const struct session *session, enum series series,
                            const struct findings *findings)
{
    const struct matches *matches = &session->service->matches;
    struct way way = with_latest(session, series, findings);
    const char *room = latest_running_in(matches, series);
    if (!room || way.kind == WAY_READ || latest_is_in_hand(matches, series))
        return way;
    struct way on = to_room(session, room, findings);
    return on.kind == WAY_HERE ? way : on;
}

/* A new one begins where its room is, and follows on from the latest. */
static struct way to_beginning(const struct session *session, const struct request *request,
                               enum series series, const struct findings *findings)
{
    struct way way = to_room(session, request->room ? request->room : MAIN_ROOM, findings);
    return way.kind == WAY_HERE ? with_latest(session, series, findings) : way;
}

static struct way of_operation(const struct session *session, const struct request *request,
                               const struct findings *findings)
{
    const struct node *node = NULL;
    switch (session_is_admin(session, request) ? admin_venue(request) : VENUE_ANY) {
    case VENUE_ANY:
        break;
    case VENUE_ROOM:
        return to_room(session, request->room ? request->room : MAIN_ROOM, findings);
    case VENUE_NAMED_ROOM:
        return request->room ? to_room(session, request->room, findings) : WAY(WAY_HERE);
    case VENUE_LADDER:
        return to_room(session, request->room ? request->room : LADDER_ROOM, findings);
    case VENUE_NEW_ROOM:
        return to_new_room(session, request->room, findings);
    case VENUE_CONTEST:
        return to_latest(session, SERIES_OF_CONTESTS, findings);
    case VENUE_CUP:
        return to_latest(session, SERIES_OF_CUPS, findings);
    case VENUE_NEW_CONTEST:
        return to_beginning(session, request, SERIES_OF_CONTESTS, findings);
    case VENUE_NEW_CUP:
        return to_beginning(session, request, SERIES_OF_CUPS, findings);
    case VENUE_TABLES:
        return WAY(findings->has_looked ? WAY_HERE : WAY_LOOK);
    case VENUE_NODE:
        if (!findings->has_looked)
            return WAY(WAY_LOOK);
        node = admin_node(session, request);
        return node ? to_node(session, node->fence) : WAY(WAY_HERE);
    case VENUE_DOWNLOAD:
        return WAY(session->routing && session->routing->errand ? WAY_THERE : WAY_HERE);
    }
    return WAY(WAY_HERE);
}

struct way way_of(const struct session *session, const struct request *request,
                  const struct findings *findings)
{
    switch (request->type) {
    case REQUEST_JOIN:
    case REQUEST_WATCH:
        if (request->type == REQUEST_JOIN && request->token && !request->resume)
            return to_accounts_seat(session, request, findings);
        return request->resume
                   ? to_seat(session, request->resume, findings)
                   : to_room(session, request->room ? request->room : MAIN_ROOM, findings);
    case REQUEST_CUP:
        return to_latest(session, SERIES_OF_CUPS, findings);
    case REQUEST_WHO:
    case REQUEST_SCORES:
    case REQUEST_ROUNDS:
        return request->key ? WAY(WAY_HERE) : to_room_meant(session, request, MAIN_ROOM, findings);
    case REQUEST_RATINGS:
    case REQUEST_MATCHES:
    case REQUEST_RECORD:
        return to_ladder_meant(session, request, findings);
    case REQUEST_CREATE:
        return session->service->lobby->forbids_guests_rooms
                   ? WAY(WAY_HERE)
                   : to_new_room(session, request->room, findings);
    case REQUEST_ADMIN:
        return of_operation(session, request, findings);
    default:
        return WAY(WAY_HERE);
    }
}
