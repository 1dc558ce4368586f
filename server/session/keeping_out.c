/* What a ban does to those who are there. */
#include "server/room/putting_out.h"
#include "server/session/nodes/nodes.h"

bool session_close_if_banned(struct session *session)
{
    const struct ban *ban = bans_find_address(&session->service->bans, session->receiver.address);
    if (ban)
        session_close(session, ban_bye_reason(ban), ban_message(ban));
    return ban != NULL;
}

static bool is_banned(const void *bans, const struct name *name, const char *address,
                      struct bye_event *bye)
{
    const struct ban *ban = bans_find_address(bans, address);
    ban = ban ? ban : bans_find_name(bans, name);
    if (ban)
        *bye = (struct bye_event){.reason = ban_bye_reason(ban), .message = ban_message(ban)};
    return ban != NULL;
}

/* A client that is on two nodes is put out, and counted, by the one that has its session. */
static bool is_here(const struct session *session)
{
    return !session_relay(session) &&
           !(session->routing && relayed_is_errand(session->routing->relayed));
}

int service_enforce_bans(struct service *service)
{
    /* Seats first, since that of a closed connection would be held for it. */
    int count = lobby_put_out(service->lobby, is_banned, &service->bans);
    LIST_EACH (struct session, session, &service->open_sessions, in_service)
        count += !session->is_over && is_here(session) && session_close_if_banned(session);
    return count;
}
