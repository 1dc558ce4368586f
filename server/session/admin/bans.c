/* Banning a name or a range of addresses, and lifting that. Each holds once it is stored. */
#include "server/cluster/canvass.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"

#include <stdlib.h>
#include <string.h>

struct target {
    bool is_name;
    struct name name;
    struct address_range range;
    char spelling[ADDRESS_RANGE_SIZE];
};

struct ban_reply {
    struct deferred_reply reply;
    struct target target;
    char *reason;
    struct ban_record record;
    int put_out; /* on this node */
};

static bool read_target(const struct request *request, struct target *target, struct error *error)
{
    const char *address = admin_text(request, "address");
    *target = (struct target){.is_name = request->name != NULL};
    if (target->is_name == (address != NULL))
        return fail(error, ERROR_BAD_REQUEST,
                    "This operation needs either the field \"name\" or the field \"address\".");
    if (!address)
        return name_parse(request->name, &target->name, error);
    if (!address_range_parse(address, &target->range))
        return fail(
            error, ERROR_BAD_REQUEST,
            "%.60s is no address or range, as 192.0.2.7, 192.0.2.0/24 and 2001:db8::/48 are.",
            address);
    address_range_spell(&target->range, target->spelling);
    return true;
}

/* Borrows both. */
static struct ban_record record_of(const struct target *target, const char *reason)
{
    return (struct ban_record){.is_of_name = target->is_name,
                               .key = target->is_name ? target->name.key : target->spelling,
                               .target = target->is_name ? target->name.text : target->spelling,
                               .reason = reason};
}

static bool holds(const struct target *target, const char *address)
{
    struct address_range single;
    return address_range_parse(address, &single) && address_range_holds(&target->range, &single);
}

static bool check_range(const struct session *session, const struct target *target,
                        struct error *error)
{
    const struct bans *bans = &session->service->bans;
    if (holds(target, "127.0.0.1") || holds(target, "::1"))
        return fail(error, ERROR_FORBIDDEN,
                    "%s covers the server's own machine, from which the host must always get in.",
                    target->spelling);
    for (int i = 0; i < bans->proxy_count; i++)
        if (address_range_holds(&bans->proxies[i], &target->range))
            return fail(error, ERROR_FORBIDDEN,
                        "%s is a trusted proxy. Ban the client behind it, whose address maze admin "
                        "players shows.",
                        target->spelling);
    return !holds(target, session->receiver.address) ||
           fail(error, ERROR_FORBIDDEN, "%s covers your own address, %s, and would lock you out.",
                target->spelling, session->receiver.address);
}

static bool check_name(const struct name *name, struct error *error)
{
    return !name_is_for_guests(name) ||
           fail(error, ERROR_BAD_NAME,
                "The server gives names like %s to any guest. Ban its address, which maze admin "
                "players shows.",
                name->text);
}

/* The trusted proxies in a range, which the ban does not hold for. NULL if there are none. */
static json_t *spared_proxies(const struct bans *bans, const struct target *target)
{
    json_t *spared = NULL;
    for (int i = 0; !target->is_name && i < bans->proxy_count; i++) {
        if (!address_range_holds(&target->range, &bans->proxies[i]))
            continue;
        char spelling[ADDRESS_RANGE_SIZE];
        address_range_spell(&bans->proxies[i], spelling);
        spared = spared ? spared : json_array();
        json_array_append_new(spared, json_string(spelling));
    }
    return spared;
}

static json_t *target_to_json(const struct ban_record *record)
{
    return must(json_pack("{ss}", record->is_of_name ? "name" : "address", record->target));
}

static bool refuse_unsaved(struct deferred_reply *reply)
{
    struct error cause = reply->error;
    return fail(&reply->error, ERROR_UNAVAILABLE,
                "That could not be saved, so nothing has changed: %s.", cause.message);
}

static void ban(struct deferred_reply *reply)
{
    struct ban_reply *self = (struct ban_reply *)reply;
    struct service *service = reply->service;
    bans_put(&service->bans, &self->record);
    log_line(service->lobby->log, "%s is banned by the host", self->record.target);
    self->put_out = service_enforce_bans(service);
}

static bool on_banned(struct deferred_reply *reply)
{
    struct ban_reply *self = (struct ban_reply *)reply;
    struct service *service = reply->service;
    free(self->reason);
    if (!reply->has_succeeded)
        return refuse_unsaved(reply);
    int put_out = self->put_out + answers_total(reply->answers, "put_out");
    json_t *fields = target_to_json(&self->record);
    json_object_update_new(fields, json_pack("{si so*}", "put_out", put_out, "spared",
                                             spared_proxies(&service->bans, &self->target)));
    return admin_reply(reply->session, fields);
}

static void unban(struct deferred_reply *reply)
{
    const struct ban_reply *self = (struct ban_reply *)reply;
    bans_remove(&reply->service->bans, &self->record);
    log_line(reply->service->lobby->log, "the ban on %s is lifted", self->record.target);
}

static bool on_unbanned(struct deferred_reply *reply)
{
    const struct ban_reply *self = (struct ban_reply *)reply;
    const struct bans *bans = &reply->service->bans;
    if (!reply->has_succeeded)
        return refuse_unsaved(reply);
    json_t *fields = target_to_json(&self->record);
    const struct ban *wider = bans_find_address(bans, self->target.spelling);
    if (wider)
        json_object_set_new(fields, "within", json_string(ban_target(wider)));
    return admin_reply(reply->session, fields);
}

static struct ban_reply *new_reply(const struct target *target, const char *reason,
                                   struct deferred_reply reply)
{
    struct ban_reply *self = allocate(sizeof *self);
    *self = (struct ban_reply){
        .reply = reply, .target = *target, .reason = reason ? must(strdup(reason)) : NULL};
    self->record = record_of(&self->target, self->reason);
    return self;
}

bool admin_ban(struct session *session, const struct request *request, struct error *error)
{
    const struct bans *bans = &session->service->bans;
    const char *reason = admin_text(request, "reason");
    struct target target;
    if (reason &&
        strlen(reason) != json_string_length(json_object_get(request->document, "reason")))
        return fail(error, ERROR_BAD_REQUEST, "The field \"reason\" must be a string without NUL.");
    if (!read_target(request, &target, error) || (reason && !chat_check(reason, error)) ||
        !(target.is_name ? check_name(&target.name, error) : check_range(session, &target, error)))
        return false;
    struct ban_record record = record_of(&target, reason);
    if (bans->all.count >= BANS_MAX && !bans_have(bans, &record))
        return fail(error, ERROR_FORBIDDEN, "The server has its limit of %d bans.", BANS_MAX);
    struct ban_reply *self =
        new_reply(&target, reason,
                  (struct deferred_reply){.take_effect = ban, .is_ban = true, .finish = on_banned});
    storage_save_ban(session_storage(session), &self->record,
                     defer_admin_to_storage(session, &self->reply));
    return true;
}

bool admin_unban(struct session *session, const struct request *request, struct error *error)
{
    const struct bans *bans = &session->service->bans;
    struct target target;
    if (!read_target(request, &target, error))
        return false;
    struct ban_record record = record_of(&target, NULL);
    if (!bans_have(bans, &record)) {
        const struct ban *wider = bans_find_address(bans, target.spelling);
        return wider ? fail(error, ERROR_BAD_REQUEST,
                            "%s is banned as part of %s, which can be lifted only as a whole.",
                            record.target, ban_target(wider))
                     : fail(error, ERROR_BAD_REQUEST, "There is no ban on %s.", record.target);
    }
    struct ban_reply *self = new_reply(
        &target, NULL, (struct deferred_reply){.take_effect = unban, .finish = on_unbanned});
    storage_remove_ban(session_storage(session), &self->record,
                       defer_admin_to_storage(session, &self->reply));
    return true;
}
