/* What is stored, and what is read back. */
#ifndef STORAGE_RECORDS_H
#define STORAGE_RECORDS_H

#include "base/secrets.h"
#include "engine/replay/replay.h"
#include "engine/scoring/rating.h"
#include "protocol/names.h"
#include "server/storage/stand_in.h"

/* Whose results these are. */
struct board {
    struct name room;
    char code_hash[HASH_SIZE]; /* empty for a public room */
    bool is_guests;            /* then it is apart from the host's of the same name and code */
};

struct account_record {
    const char *key, *name;
    const char *token_hash; /* NULL to change only the details of an account that exists */
    const char *details;    /* JSON, or NULL */
    bool is_new;            /* as far as this process knows */
};

struct account_deletion {
    struct stand_in stand_in;
    /* Results. The counts of replays hold after a failure too. */
    int results;  /* how many it had */
    int last_cup; /* the number of the latest that has the stand-in, or 0 */
    int replays_rewritten, replays_removed;
    bool is_wiped;        /* no byte of it is left in the database's files */
    struct error unwiped; /* else why */
};

struct ban_record {
    bool is_of_name;    /* else of a range of addresses */
    const char *key;    /* a name's; or the range, in its one spelling */
    const char *target; /* as it is shown */
    const char *reason; /* may be NULL */
};

/* A page of a list for the host, the oldest first. */
struct register_query {
    enum {
        REGISTER_OF_ACCOUNTS,
        REGISTER_OF_BANS
    } list;
    int after; /* the next of the page before, or 0 */
    /* Results. */
    json_t *rows; /* the caller's: an array */
    int next;     /* 0 on the last page */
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

struct match_player {
    struct name name;
    int rank, score;
    bool has_forfeited;
};

/* A ladder's. */
struct match_record {
    bool is_rated;
    struct match_player players[2];
    char rounds[2][REPLAY_KEY_SIZE]; /* empty if it was not played */
};

/* How a cup stands, and the match that is newly decided. */
struct cup_record {
    int number;
    const char *state; /* static, when it is saved */
    int restarts;
    const char *plan;  /* JSON; NULL if it is stored already */
    const char *match; /* JSON; may be NULL */
    int match_number;
};

/* Changes to one room's journal, which are written whole or not at all. See journal.h. */
struct journal_page {
    char room[NAME_KEY_SIZE + 1];
    struct buffer changes;
    void (*lost)(void *context, const char *room); /* called if they could not be; may be NULL */
    void *context;
};

struct round_record {
    struct board board;
    bool is_guests;       /* of a room that a guest made */
    struct result result; /* with the whole ranking */
    int width, height;
    struct contest_record contest; /* its number is 0 unless the round is part of one */
    struct cup_record cup;         /* likewise */
    struct match_record match;     /* that the round has ended, if is_rated */
    struct journal_page journal;   /* saving takes over its changes */
};

/* What decides whether a replay would give a secret away. */
struct past_round {
    char room_key[NAME_KEY_SIZE], code_hash[HASH_SIZE];
    bool is_guests;
    int number, width, height;
    char seed[SEED_TEXT_SIZE];
    char walls[TOKEN_SIZE];  /* their digest; empty unless it was asked for */
    int unpublished_contest; /* that it counts in, or 0 */
};

struct rounds_query {
    struct board board;
    struct board preferred; /* unless it has no name or no results, it takes the place of board */
    int before;             /* the next of the page before, or 0 */
    /* If not empty, only this round, whatever its room. It must have its replay still, and a
     * private room's needs the code_hash of board, unless is_admin. */
    char key[REPLAY_KEY_SIZE];
    bool is_admin, is_projector;
    bool wants_walls;   /* with a key; they are read from the replay */
    struct name own;    /* with a key, and if not empty: an account that asks for its own views */
    struct name player; /* without a key, and if not empty: only the rounds that it played */
    /* Results. */
    json_t *rounds;          /* the caller's: an array, newest first; NULL if the key is refused */
    int next;                /* 0 on the last page */
    struct past_round round; /* with a key */
    bool has_played;         /* own did, in that round */
};

struct landmark_record {
    struct name name;
    struct rating rating;
};

struct ladder_opening {
    struct board board;
    const struct landmark_record *landmarks; /* in place of those that it had */
    int landmark_count;
    /* On another thread, for each player of the season. */
    void (*take_rating)(void *context, const struct name *name, struct rating rating);
    void *context;
    int last_match; /* a result: the number of the latest on any ladder, or 0 */
};

struct season_end {
    struct board board;
    int number; /* a result: that of the season which has ended */
};

struct ladder_query {
    enum {
        LIST_RATINGS,
        LIST_MATCHES,
        LIST_RECORD
    } list;
    struct board board;
    int season;         /* 0 for the latest */
    struct name player; /* may be empty */
    int offset;
    bool is_whole;  /* all the ratings, and not a page */
    json_t *fields; /* the result, which is the caller's; NULL if there is no such season */
};

/* The readers are called on another thread, and borrow what they are given. */

struct account_reader {
    void (*account)(void *context, const struct account_record *account);
    void *context;
};

struct ban_reader {
    void (*ban)(void *context, const struct ban_record *ban);
    void *context;
};

struct cup_reader {
    bool (*cup)(void *context, const struct cup_record *cup, struct error *error); /* first */
    void (*match)(void *context, const char *json);                                /* in order */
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
