/* Deleting an account, with what is stored about it. */
#include "protocol/message.h"
#include "server/match/contest/contest.h"
#include "server/match/cup/cup.h"
#include "server/match/ladder/ladder.h"
#include "server/room/putting_out.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"
#include "server/session/nodes/nodes.h"

struct deletion_reply {
    struct deferred_reply reply;
    struct account_deletion deletion;
    struct completion done;
    struct canvass *suspension; /* on the other nodes; may be NULL */
    bool has_begun;
};

static bool refuse_for_now(struct error *error)
{
    return fail(error, ERROR_RATE_LIMITED,
                "An account is being made or deleted, or a contest or cup started. Try again.");
}

/* Whatever is being played with the name would write it back. */
static bool check_safe(const struct service *service, const struct account *account,
                       struct error *error)
{
    const struct matches *matches = &service->matches;
    if (!account || !*account->token_hash || service->is_deleting_account ||
        matches->contest_is_starting || matches->cup_is_starting)
        return refuse_for_now(error);
    const char *name = account->name.text;
    if (contest_has_room(matches->contest) && contest_has_account(matches->contest, account))
        return fail(error, ERROR_FORBIDDEN,
                    "%s is in the contest that is running. Wait for its end, or stop it.", name);
    if (cup_is_running_with(matches->cup, &account->name))
        return fail(error, ERROR_FORBIDDEN,
                    "%s is in the cup that is running. Wait for its end, or stop it.", name);
    const char *room = lobby_round_with(service->lobby, &account->name);
    return !room ||
           fail(error, ERROR_FORBIDDEN,
                "%s is in a round that is running in room %s. Kick or ban it, and wait for "
                "the round's end or restart the room.",
                name, room);
}

json_t *answer_deletable(struct service *service, const json_t *question)
{
    struct name name;
    struct error error;
    if (name_parse(field_text(question, "name"), &name, &error) &&
        check_safe(service, accounts_find(&service->accounts, name.key), &error))
        return json_object();
    return json_pack("{s{ss sb}}", "refusal", "message", error.message, "passes",
                     error.code == ERROR_RATE_LIMITED);
}

static bool check_answers(const json_t *answers, bool has_all, struct error *error)
{
    const json_t *refusal = answers_find(answers, "refusal");
    if (refusal)
        return fail(error, field_is_true(refusal, "passes") ? ERROR_RATE_LIMITED : ERROR_FORBIDDEN,
                    "%s", field_text(refusal, "message"));
    return has_all || refuse_without_all_nodes(error);
}

void deletion_begin(struct service *service, const struct name *name)
{
    service->is_deleting_account = true;
    account_suspend(&service->accounts, accounts_find(&service->accounts, name->key));
    lobby_forget_player(service->lobby, name, ACCOUNT_IS_GOING);
}

void deletion_end(struct service *service, const struct name *name)
{
    struct account *account = accounts_find(&service->accounts, name->key);
    service->is_deleting_account = false;
    if (account && account->withheld_hash)
        account_reinstate(&service->accounts, account);
}

static void forget(struct deferred_reply *reply)
{
    const struct account_deletion *deletion = &((struct deletion_reply *)reply)->deletion;
    const struct stand_in *stand_in = &deletion->stand_in;
    struct service *service = reply->service;
    struct account *account = accounts_find(&service->accounts, stand_in->gone.key);
    contest_forget_player(service->matches.contest, &stand_in->gone);
    if (cup_number(service->matches.cup) <= deletion->last_cup)
        cup_replace_player(service->matches.cup, stand_in);
    ladders_forget_player(service->lobby, &stand_in->gone);
    if (account)
        accounts_remove(&service->accounts, account);
    /* With neither name, since the log would tie the two together. */
    log_line(service->lobby->log, "the host has deleted an account");
}

static bool on_deleted(struct deferred_reply *reply)
{
    const struct deletion_reply *self = (struct deletion_reply *)reply;
    const struct account_deletion *deletion = &self->deletion;
    const struct stand_in *stand_in = &deletion->stand_in;
    deletion_end(reply->service, &stand_in->gone);
    canvass_cancel(self->suspension);
    if (!self->has_begun)
        return false;
    if (!reply->has_succeeded) {
        struct error cause = reply->error;
        return fail(&reply->error, ERROR_UNAVAILABLE,
                    "%s is not deleted, though %d of its replays have been changed or removed. Try "
                    "again once this is mended: %s.",
                    stand_in->gone.text, deletion->replays_rewritten + deletion->replays_removed,
                    cause.message);
    }
    return admin_reply(reply->session,
                       json_pack("{ss ss si si si ss*}", "name", stand_in->gone.text, "stand_in",
                                 stand_in->name.text, "results", deletion->results,
                                 "replays_rewritten", deletion->replays_rewritten,
                                 "replays_removed", deletion->replays_removed, "unwiped",
                                 deletion->is_wiped ? NULL : deletion->unwiped.message));
}

static void on_suspended(void *context, json_t *answers, bool has_all)
{
    struct deletion_reply *self = context;
    struct error error;
    has_all &= answers_total(answers, "suspended") == (int)json_array_size(answers);
    self->has_begun = check_answers(answers, has_all, &error);
    if (self->has_begun)
        storage_delete_account(self->reply.service->lobby->storage, &self->deletion, self->done);
    else
        deferred_reply_complete(&self->reply, &error);
}

static bool delete_account(struct session *session, const struct account *account)
{
    struct service *service = session->service;
    struct deletion_reply *self = allocate(sizeof *self);
    *self = (struct deletion_reply){.reply = {.take_effect = forget, .finish = on_deleted},
                                    .deletion.stand_in =
                                        stand_in_for(&account->name, account->token_hash)};
    self->done = defer_admin_to_storage(session, &self->reply);
    deletion_begin(service, &account->name);
    if (service->cluster)
        self->suspension = canvass_start(
            service->cluster,
            json_pack("{ss ss sb}", "ask", "suspend", "name", account->name.text, "hold", true),
            on_suspended, self);
    else
        on_suspended(self, NULL, true);
    return true;
}

bool admin_delete_account(struct session *session, const struct request *request,
                          struct error *error)
{
    struct service *service = session->service;
    struct name name;
    if (!admin_needs(request->name, "name", error) || !name_parse(request->name, &name, error))
        return false;
    const struct account *account = accounts_find(&service->accounts, name.key);
    if (!account)
        return fail(error, ERROR_BAD_REQUEST, "There is no account %s.", name.text);
    if (!admin_switch(request, "confirm", false))
        return fail(error, ERROR_BAD_REQUEST,
                    "This cannot be undone, so it needs the field \"confirm\" to be true.");
    if (!check_safe(service, account, error))
        return false;
    /* First without any effect, so that a refusal costs the player no seat. */
    struct hearsay heard = HEARSAY_OF_NOBODY;
    if (service->cluster &&
        !routing_ask_all(session, request,
                         json_pack("{ss ss}", "ask", "deletable", "name", name.text), &heard))
        return true;
    return check_answers(heard.answers, heard.has_all, error) && delete_account(session, account);
}
