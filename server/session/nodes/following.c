/* What another node's changes to the accounts and bans do here. This node's own come by too, and
 * find nothing left to do. */
#include "protocol/message.h"
#include "server/match/ladder/ladder.h"
#include "server/room/look_alikes.h"
#include "server/room/putting_out.h"
#include "server/session/admin/admin.h"
#include "server/session/nodes/nodes.h"

#include <string.h>

static const char *text_or_null(const json_t *row, const char *field)
{
    return json_string_value(json_object_get(row, field));
}

/* False if this node is making the account too, and has yet to hear who was first. */
static bool follow_account(struct service *service, const json_t *row)
{
    struct accounts *accounts = &service->accounts;
    const char *details = text_or_null(row, "details");
    struct name name;
    if (!name_parse(field_text(row, "name"), &name, &(struct error){0}))
        return true;
    struct account *account = accounts_find(accounts, name.key);
    bool is_new = !account;
    if (is_new)
        account = accounts_add(accounts, &name);
    else if (!*account_hash(account))
        return false;
    account_set_details(account, details);
    if (strcmp(account_hash(account), field_text(row, "hash")) == 0)
        return true;
    account_set_hash(accounts, account, field_text(row, "hash"));
    lobby_reserve_name(service->lobby, &name, NULL);
    if (is_new && details)
        look_alikes_put_out(service->lobby, &name);
    else if (is_new)
        service_count_registration(service);
    return true;
}

static void follow_deletions(struct service *service, const json_t *all)
{
    LIST_EACH (struct account, account, &service->accounts.all, link) {
        if (!*account_hash(account) || json_object_get(all, account->name.key))
            continue;
        lobby_forget_player(service->lobby, &account->name, ACCOUNT_IS_GOING);
        ladders_forget_player(service->lobby, &account->name);
        accounts_remove(&service->accounts, account);
    }
}

static struct ban_record ban_of(const json_t *row)
{
    return (struct ban_record){.is_of_name = field_is_true(row, "name"),
                               .key = field_text(row, "key"),
                               .target = text_or_null(row, "target"),
                               .reason = text_or_null(row, "reason")};
}

static void follow_bans(struct service *service, const struct changes *changes)
{
    if (changes->is_whole)
        bans_release(&service->bans);
    bool has_new = false;
    for (size_t i = 0; i < json_array_size(changes->bans); i++) {
        struct ban_record ban = ban_of(json_array_get(changes->bans, i));
        has_new |= ban.target && !bans_have(&service->bans, &ban);
        (ban.target ? bans_put : bans_remove)(&service->bans, &ban);
    }
    if (has_new)
        service->put_out_for_others = service_enforce_bans(service);
}

bool service_follow(void *context, const struct changes *changes)
{
    struct service *service = context;
    bool is_done = true;
    if (changes->is_whole)
        follow_deletions(service, changes->accounts);
    const char *key = NULL;
    json_t *row = NULL;
    json_object_foreach (changes->accounts, key, row)
        is_done &= follow_account(service, row);
    follow_bans(service, changes);
    if (changes->has_registration &&
        changes->is_registration_closed != service->is_registration_closed)
        service_close_registration(service, changes->is_registration_closed);
    return is_done;
}
