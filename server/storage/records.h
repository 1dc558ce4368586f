/* What is stored, and what is read back. */
#ifndef STORAGE_RECORDS_H
#define STORAGE_RECORDS_H

#include "base/secrets.h"
#include "engine/replay/replay.h"
#include "protocol/names.h"

/* Whose results these are. */
struct board {
    struct name room;
    char code_hash[HASH_SIZE]; /* empty for a public room */
};

struct account_record {
    const char *key, *name;
    const char *token_hash; /* NULL to change only the details of an account that exists */
    const char *details;    /* JSON, or NULL */
};

struct contest_score {
    int maze; /* from 1 */
    int64_t par, steps;
    int best, sum; /* in embers */
    bool finished, attended;
    char round_key[REPLAY_KEY_SIZE];
    char name[NAME_SIZE];
};

/* One row of a contest's table. */
struct roster_row {
    char name[NAME_SIZE];
    char *details; /* JSON, or NULL */
};

/* How a contest stands, and the scores that are new. */
struct contest_record {
    int number;
    const char *plan; /* JSON */
    char state[16];
    int restarts;
    const struct contest_score *scores;
    int score_count;
    const struct roster_row *roster; /* in order; none until it is over */
    int roster_count;
};

struct round_record {
    struct board board;
    struct result result; /* with the whole ranking */
    enum mode_id mode;
    enum clock_id clock;
    int width, height;
    struct contest_record contest; /* its number is 0 unless the round is part of one */
};

/* The readers are called on the disk's thread, and borrow what they are given. */

struct account_reader {
    void (*account)(void *context, const struct account_record *account);
    void *context;
};

struct contest_reader {
    /* First, and without scores or roster. False refuses it. */
    bool (*contest)(void *context, const struct contest_record *contest, struct error *error);
    void (*score)(void *context, const struct contest_score *score);
    void (*roster_row)(void *context, const char *name, const char *details); /* in order */
    void *context;
};

#endif
