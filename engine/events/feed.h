/* A round that turns each input into its players' events. Live play and replays both go through
 * it, so they cannot differ in what a player is told. */
#ifndef EVENTS_FEED_H
#define EVENTS_FEED_H

#include "engine/game/sight.h"
#include "protocol/event.h"

struct feed;

/* One who is told what a player is. Lives inside its owner; the members are the feed's to set. */
struct subscriber {
    player_id player;
    bool knows_finish;
    uint64_t others_digest;
};

/* These are called from inside the feed's own loops, so they must not call it back. */
struct feed_calls {
    /* An event that answers the player's action has is_reply set. */
    void (*deliver)(struct subscriber *subscriber, const struct wire_event *event);
    /* All that sight knows is to be sent as a map. */
    void (*deliver_map)(struct subscriber *subscriber, struct sight sight);
    /* Nobody asked, so nothing is a reply. Nobody paces feed_tell_others, so each view has them. */
    bool is_replay;
};

struct round_setup {
    int number;
    const char *key;
    const struct maze *maze; /* must outlive the feed */
    const struct rules *rules;
    struct seed seed;
    int contest_maze, contest_mazes; /* 0 outside a contest */
};

/* Borrows calls, which may be NULL if nobody will subscribe. */
struct feed *feed_new(const struct round_setup *setup, const struct feed_calls *calls);
void feed_free(struct feed *feed); /* accepts NULL */

const struct round *feed_round(const struct feed *feed);
/* What opens the round, for players and watchers alike. */
struct wire_event feed_round_event(const struct feed *feed);

/* Applies an input that the round accepts. Each subscriber then gets the news that it may learn,
 * and a view if its action has been played, or a finish if its round is over. */
void feed_apply(struct feed *feed, const struct input *input);

/* The player must have joined, and can have only one subscriber. Nothing is delivered yet. */
void feed_subscribe(struct feed *feed, struct subscriber *subscriber, player_id player);
/* Sets its player to NO_PLAYER. Does nothing if that is so already. */
void feed_unsubscribe(struct feed *feed, struct subscriber *subscriber);
struct subscriber *feed_subscriber(const struct feed *feed, player_id player); /* or NULL */

/* Tells how things stand, from the round event to a view. knows_something asks for a map too. */
void feed_tell_entry(struct feed *feed, struct subscriber *subscriber, bool knows_something);
/* Tells of the rivals in sight, unless that would be nothing new. */
void feed_tell_others(struct feed *feed, struct subscriber *subscriber);

#endif
