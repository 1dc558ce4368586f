#include "server/accounts/accounts.h"

#include "base/secrets.h"

#include <stdlib.h>
#include <string.h>

struct account *accounts_add(struct accounts *accounts, const struct name *name)
{
    struct account *account = allocate(sizeof *account);
    account->name = *name;
    list_append(&accounts->all, &account->link);
    index_add(&accounts->by_key, account->name.key);
    look_index_add(&accounts->looks, &account->name);
    return account;
}

void accounts_remove(struct accounts *accounts, struct account *account)
{
    account_set_hash(accounts, account, "");
    list_remove(&accounts->all, &account->link);
    index_remove(&accounts->by_key, account->name.key);
    look_index_remove(&accounts->looks, &account->name);
    free(account->details);
    free(account->withheld_hash);
    free(account);
}

void account_set_hash(struct accounts *accounts, struct account *account, const char *token_hash)
{
    if (account->withheld_hash) {
        snprintf(account->withheld_hash, HASH_SIZE, "%s", token_hash);
        return;
    }
    if (*account->token_hash)
        index_remove(&accounts->by_hash, account->token_hash);
    snprintf(account->token_hash, sizeof account->token_hash, "%s", token_hash);
    if (*account->token_hash)
        index_add(&accounts->by_hash, account->token_hash);
}

void account_set_details(struct account *account, const char *details)
{
    free(account->details);
    account->details = details ? must(strdup(details)) : NULL;
}

const char *account_hash(const struct account *account)
{
    return account->withheld_hash ? account->withheld_hash : account->token_hash;
}

void account_suspend(struct accounts *accounts, struct account *account)
{
    char *hash = memcpy(allocate(HASH_SIZE), account->token_hash, HASH_SIZE);
    account_set_hash(accounts, account, "");
    account->withheld_hash = hash;
}

void account_reinstate(struct accounts *accounts, struct account *account)
{
    char *hash = account->withheld_hash;
    account->withheld_hash = NULL;
    account_set_hash(accounts, account, hash);
    free(hash);
}

static void load_one(void *context, const struct account_record *record)
{
    struct accounts *accounts = context;
    struct name name;
    if (!name_parse(record->name, &name, &(struct error){0}) || accounts_find(accounts, name.key))
        return;
    struct account *account = accounts_add(accounts, &name);
    account_set_hash(accounts, account, record->token_hash);
    account_set_details(account, record->details);
}

bool accounts_load(struct accounts *accounts, struct storage *storage, struct error *error)
{
    struct storage_waiter waiter = {0};
    storage_read_accounts(storage,
                          (struct account_reader){.account = load_one, .context = accounts},
                          storage_waiter_completion(&waiter));
    return storage_wait(storage, &waiter, error);
}

void accounts_release(struct accounts *accounts)
{
    LIST_EACH (struct account, account, &accounts->all, link)
        accounts_remove(accounts, account);
}

struct account *accounts_find(const struct accounts *accounts, const char *key)
{
    return INDEX_FIND(&accounts->by_key, key, struct account, name.key);
}

/* Only hashes are compared, so how long this takes says nothing about any token. */
struct account *accounts_find_token(const struct accounts *accounts, const char *token)
{
    char hash[HASH_SIZE];
    secret_hash(token, hash);
    return INDEX_FIND(&accounts->by_hash, hash, struct account, token_hash);
}
