/* The registered names. All are held in memory, so that joining never waits for the disk. */
#ifndef ACCOUNTS_ACCOUNTS_H
#define ACCOUNTS_ACCOUNTS_H

#include "base/index.h"
#include "base/list.h"
#include "server/accounts/looks.h"
#include "server/storage/storage.h"

enum {
    ACCOUNTS_MAX = 100000
};

struct account {
    struct link link;
    char *details; /* JSON, or NULL */
    char token_hash[HASH_SIZE];
    char *withheld_hash; /* NULL unless it is suspended */
    struct name name;
};

/* Zeroed memory has none. */
struct accounts {
    struct list all; /* the oldest first */
    struct index by_key, by_hash;
    struct look_index looks;
};

/* Waits for the disk. */
bool accounts_load(struct accounts *accounts, struct storage *storage, struct error *error);
void accounts_release(struct accounts *accounts);

struct account *accounts_find(const struct accounts *accounts, const char *key);
struct account *accounts_find_token(const struct accounts *accounts, const char *token);

/* These change only what is in memory. A new account has no token, and nobody can use it yet. */
struct account *accounts_add(struct accounts *accounts, const struct name *name);
void accounts_remove(struct accounts *accounts, struct account *account);
void account_set_hash(struct accounts *accounts, struct account *account, const char *token_hash);
void account_set_details(struct account *account, const char *details);

/* While it is suspended, its name is taken but it is as one that has no token yet. */
const char *account_hash(const struct account *account); /* suspended or not */
void account_suspend(struct accounts *accounts, struct account *account);
void account_reinstate(struct accounts *accounts, struct account *account);

#endif
