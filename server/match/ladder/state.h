/* The inside of a ladder, for the files of this folder alone. */
#ifndef LADDER_STATE_H
#define LADDER_STATE_H

#include "server/match/bout.h"
#include "server/match/ladder/ladder.h"
#include "server/match/ladder/landmark.h"
#include "server/match/ladder/pairing.h"

#define LOOK_INTERVAL (250 * MILLISECOND)

/* What pairing needs to know of a player. The ratings that count are those in storage. */
struct rung {
    struct contender contender;
    struct link link;
    struct name name;
    moment rests_until;
    bool was_silent; /* in its last bout */
    char *rival;     /* at an annex: the name of the one whom it waits for, while it rests */
};

struct ladder {
    struct match match;
    struct bout_host host;
    struct landmarks landmarks;
    struct list rungs;
    struct index by_key;
    struct timers *timers;
    struct timer pairing_timer;
    bool is_loaded;
};

static inline struct ladder *ladder_of(const struct match *match)
{
    return CONTAINER_OF(match, struct ladder, match);
}

/* ladder.c */
struct rung *rung_of(struct ladder *ladder, const struct name *name); /* made if need be */
void rung_free(struct ladder *ladder, struct rung *rung);
void ladder_follow_ratings(struct ladder *ladder, const struct match_record *record);

/* away.c: matches on other nodes. */
/* Sends the two to the least busy node's annex. False if they are to play here. */
bool away_send(struct ladder *ladder, struct seat *const seats[2]);
/* An annex's pairing: it starts the bouts that it was sent, and sends the rest home. */
void away_review(struct ladder *annex);
void away_report(const struct ladder *annex, const struct match_record *record);
void away_note_arrival(struct match *match, const struct name *name, const json_t *ticket);
void away_take_news(struct match *match, const char *from, const json_t *news);

#endif
