/* Claiming a name, and giving one a new token. */
#include "base/secrets.h"
#include "protocol/message.h"
#include "server/room/look_alikes.h"
#include "server/room/seat.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"
#include "server/session/nodes/nodes.h"

#include <stdlib.h>
#include <string.h>

/* A class can register at once from one address; after that there is one a second for everybody. */
#define REGISTRATION_COST SECOND
#define REGISTRATION_BURST (2000 * REGISTRATION_COST)

/* A token is told to nobody, and opens nothing, until its hash is safe on disk. */
struct token_reply {
    struct deferred_reply reply;
    bool is_new, is_for_admin;
    struct account_record record;
    struct name name;
    char token[TOKEN_SIZE], hash[HASH_SIZE];
};

static void set_token(struct deferred_reply *reply)
{
    struct token_reply *self = (struct token_reply *)reply;
    struct service *service = reply->service;
    struct account *account = accounts_find(&service->accounts, self->name.key);
    if (account)
        account_set_hash(&service->accounts, account, self->hash);
    log_line(service->lobby->log, self->is_new ? "%s has registered" : "%s has a new token",
             self->name.text);
}

static bool tell_token(struct deferred_reply *reply)
{
    struct token_reply *self = (struct token_reply *)reply;
    struct service *service = reply->service;
    free((char *)self->record.details);
    if (!reply->has_succeeded && self->is_new)
        accounts_remove(&service->accounts, accounts_find(&service->accounts, self->name.key));
    if (!reply->has_succeeded && reply->error.code == ERROR_NAME_TAKEN)
        return false;
    if (!reply->has_succeeded) {
        struct error cause = reply->error;
        return fail(&reply->error, ERROR_UNAVAILABLE, "The account could not be saved: %s.",
                    cause.message);
    }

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
    *self = (struct token_reply){.reply = {.take_effect = set_token, .finish = tell_token},
                                 .is_new = !account,
                                 .is_for_admin = is_for_admin};
    account = account ? account : accounts_add(accounts, name);
    self->name = account->name;
    secret_token(self->token);
    secret_hash(self->token, self->hash);
    const char *details = account->details;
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

void service_count_registration(struct service *service)
{
    moment now = service->lobby->timers->now;
    if (service->registrations_paid_until <= now + REGISTRATION_BURST)
        service->registrations_paid_until =
            moment_later(service->registrations_paid_until, now) + REGISTRATION_COST;
}

static bool refuse_taken(const struct name *name, struct error *error)
{
    return fail(error, ERROR_NAME_TAKEN, "The name %s is taken. Pick another.", name->text);
}

/* Without an address it is the host who asks, and may take a name from a guest. */
json_t *answer_name(struct service *service, const json_t *question)
{
    struct receiver asker = {.address = field_text(question, "address")};
    bool is_host = !*asker.address;
    struct name name;
    struct error error;
    if (name_parse(field_text(question, "name"), &name, &error) &&
        (is_host || !lobby_has_stranger_named(service->lobby, &name, &asker) ||
         refuse_taken(&name, &error)) &&
        look_alikes_check_account(service->lobby, &service->accounts, &name, is_host, &error))
        return json_object();
    return json_pack("{sb s{ss si si}}", "final", true, "refusal", "message", error.message,
                     "advice", (int)error.advice, "advice_start", error.advice_start);
}

/* A guest in a room that is away is put out when that is back. */
static bool issue_first_token(struct session *session, const struct request *request,
                              const struct name *name, struct error *error)
{
    bool is_for_admin = request->type == REQUEST_ADMIN;
    struct hearsay heard = HEARSAY_OF_NOBODY;
    if (session->service->cluster &&
        !routing_ask_all(session, request,
                         json_pack("{ss ss ss*}", "ask", "name", "name", name->text, "address",
                                   is_for_admin ? NULL : session->receiver.address),
                         &heard))
        return true;
    const json_t *refusal = answers_find(heard.answers, "refusal");
    if (refusal) {
        fail(error, ERROR_NAME_TAKEN, "%s", field_text(refusal, "message"));
        error->advice = (enum advice)field_int(refusal, "advice");
        error->advice_start = field_int(refusal, "advice_start");
        return false;
    }
    if (!is_for_admin)
        service_count_registration(session->service);
    return issue_token(session, name, is_for_admin);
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
        return refuse_taken(&name, error);
    if (!look_alikes_check_account(service->lobby, &service->accounts, &name, false, error))
        return false;
    if (service->accounts.all.count >= ACCOUNTS_MAX)
        return fail(error, ERROR_FORBIDDEN, "The server has its limit of %d accounts.",
                    ACCOUNTS_MAX);
    if (service->registrations_paid_until > now + REGISTRATION_BURST)
        return fail(error, ERROR_RATE_LIMITED,
                    "Names are being registered at the limit of one a second.");
    return issue_first_token(session, request, &name, error);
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
    return account ? issue_token(session, &name, true)
                   : issue_first_token(session, request, &name, error);
}
