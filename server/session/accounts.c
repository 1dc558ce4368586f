/* Claiming a name, and giving one a new token. */
#include "base/secrets.h"
#include "server/room/look_alikes.h"
#include "server/room/seat.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"

#include <stdlib.h>
#include <string.h>

/* A class can register at once from one address; after that there is one a second for everybody. */
#define REGISTRATION_COST SECOND
#define REGISTRATION_BURST (2000 * REGISTRATION_COST)

/* A token is told to nobody, and opens nothing, until its hash is safe on disk. */
struct token_reply {
    struct deferred_reply reply;
    struct account *account;
    bool is_new, is_for_admin;
    struct account_record record;
    struct name name;
    char token[TOKEN_SIZE], hash[HASH_SIZE];
};

static bool tell_token(struct deferred_reply *reply)
{
    struct token_reply *self = (struct token_reply *)reply;
    struct service *service = reply->service;
    free((char *)self->record.details);
    if (!reply->has_succeeded && self->is_new)
        accounts_remove(&service->accounts, self->account);
    if (!reply->has_succeeded && reply->error.code == ERROR_NAME_TAKEN)
        return false;
    if (!reply->has_succeeded) {
        struct error cause = reply->error;
        return fail(&reply->error, ERROR_UNAVAILABLE, "The account could not be saved: %s.",
                    cause.message);
    }

    account_set_hash(&service->accounts, self->account, self->hash);
    log_line(service->lobby->log, self->is_new ? "%s has registered" : "%s has a new token",
             self->name.text);
    struct seat *own = reply->session && !self->is_for_admin ? reply->session->receiver.seat : NULL;
    if (self->is_for_admin)
        admin_reply(reply->session,
                    json_pack("{ss ss}", "name", self->name.text, "token", self->token));
    else
        deferred_reply_send(reply,
                            (struct wire_event){.type = EVENT_REGISTERED,
                                                .registered = {self->name.text, self->token}});
    /* Last, since it may put out the admin's own connection. */
    lobby_reserve_name(service->lobby, &self->name, own);
    return true;
}

static bool issue_token(struct session *session, const struct name *name, bool is_for_admin)
{
    struct accounts *accounts = &session->service->accounts;
    struct account *account = accounts_find(accounts, name->key);
    struct token_reply *self = allocate(sizeof *self);
    *self = (struct token_reply){.reply.finish = tell_token,
                                 .account = account ? account : accounts_add(accounts, name),
                                 .is_new = !account,
                                 .is_for_admin = is_for_admin};
    self->name = self->account->name;
    secret_token(self->token);
    secret_hash(self->token, self->hash);
    const char *details = self->account->details;
    self->record = (struct account_record){.key = self->name.key,
                                           .name = self->name.text,
                                           .token_hash = self->hash,
                                           .details = details ? must(strdup(details)) : NULL,
                                           .is_new = self->is_new};
    storage_save_accounts(session_storage(session), &self->record, 1,
                          is_for_admin ? defer_admin_to_storage(session, &self->reply)
                                       : defer_to_storage(session, &self->reply));
    return true;
}

bool name_is_for_guests(const struct name *name)
{
    size_t prefix = strlen(GUEST_PREFIX);
    return strncmp(name->key, GUEST_PREFIX, prefix) == 0 && name->key[prefix] &&
           name->key[prefix + strspn(name->key + prefix, "0123456789")] == '\0';
}

bool account_name_parse(const char *text, struct name *name, struct error *error)
{
    if (!name_parse(text, name, error))
        return false;
    return !name_is_for_guests(name) ||
           fail(error, ERROR_BAD_NAME, "Names like %s are kept for guests.", name->text);
}

bool command_register(struct session *session, const struct request *request, struct error *error)
{
    struct service *service = session->service;
    moment now = service->lobby->timers->now;
    struct name name;
    if (service->is_registration_closed)
        return fail(error, ERROR_FORBIDDEN, "Registration is closed. Ask the host for a token.");
    if (!account_name_parse(request->name, &name, error) ||
        !bans_allow_name(&service->bans, &name, error))
        return false;
    if (accounts_find(&service->accounts, name.key) ||
        lobby_has_stranger_named(service->lobby, &name, &session->receiver))
        return fail(error, ERROR_NAME_TAKEN, "The name %s is taken. Pick another.", name.text);
    if (!look_alikes_check_account(service->lobby, &service->accounts, &name, false, error))
        return false;
    if (service->accounts.all.count >= ACCOUNTS_MAX)
        return fail(error, ERROR_FORBIDDEN, "The server has its limit of %d accounts.",
                    ACCOUNTS_MAX);
    if (service->registrations_paid_until > now + REGISTRATION_BURST)
        return fail(error, ERROR_RATE_LIMITED,
                    "Names are being registered at the limit of one a second.");
    service->registrations_paid_until =
        moment_later(service->registrations_paid_until, now) + REGISTRATION_COST;
    return issue_token(session, &name, false);
}

bool admin_token(struct session *session, const struct request *request, struct error *error)
{
    struct name name;
    if (!admin_needs(request->name, "name", error) ||
        !account_name_parse(request->name, &name, error))
        return false;
    const struct account *account = accounts_find(&session->service->accounts, name.key);
    if (!account && !admin_switch(request, "create", false))
        return fail(error, ERROR_BAD_REQUEST, "There is no account %s.", name.text);
    if (!account && !look_alikes_check_account(session->service->lobby, &session->service->accounts,
                                               &name, true, error))
        return false;
    if (account && !*account->token_hash)
        return fail(error, ERROR_RATE_LIMITED, "That account is being made or deleted. Try again.");
    return issue_token(session, &name, true);
}
