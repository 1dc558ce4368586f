/* The ledger of the replay files that count towards the cap, between store_begin and store_commit.
 */
#ifndef STORAGE_SQL_REPLAYS_H
#define STORAGE_SQL_REPLAYS_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

/* These numbers are stored. */
enum replay_kind {
    REPLAY_OF_GUESTS = 0,
    REPLAY_OF_ROOM = 1,  /* the host's open play, or a ladder */
    REPLAY_STRAY = 2,    /* a file that the server did not put there */
    REPLAY_OF_EVENT = 3, /* a contest or a cup */
    REPLAY_KINDS,
};

struct replay_entry {
    char key[REPLAY_KEY_SIZE];
    int64_t bytes;
};

void store_enter_replay(struct store *store, const struct round_record *round, int64_t round_id,
                        int64_t bytes);
/* The legs of a cup's match, which is JSON, are known to be such only once it is decided. */
void store_enter_cup_legs(struct store *store, const char *match);

void store_replay_totals(struct store *store, int64_t bytes[REPLAY_KINDS]);
/* The oldest of that kind; of rooms' replays, the oldest of the room that takes up most. Never that
 * of the latest round, nor the host's newest. False if there is none. */
bool store_next_to_go(struct store *store, enum replay_kind kind, struct replay_entry *entry);
void store_drop_replay(struct store *store, const char *key);
void store_resize_replay(struct store *store, const struct replay_entry *entry);

/* For holding the ledger against the folder. A file that is missing is entered with no bytes. */
int64_t store_replay_bytes(struct store *store, const char *key);
int64_t store_counted_replays(struct store *store);
/* It is a stray, unless it was only missing. If its round is known, it can be watched again. */
void store_count_found(struct store *store, const struct replay_entry *entry, int64_t modified);
void store_discount_missing(struct store *store, bool (*exists)(void *context, const char *key),
                            void *context);

#endif
