/* One bot alone in one maze of a series. In a contest nobody meets anybody, so it fares just as it
 * would among the others. */
#ifndef ARENA_SOLO_ROUND_H
#define ARENA_SOLO_ROUND_H

#include "client/arena/maze_series.h"
#include "client/arena/scorecard.h"
#include "client/lib/message.h"
#include "engine/events/feed.h"

/* Set the first five, and zero the rest. They stay from one maze to the next. */
struct solo_round {
    const struct maze_series *series;
    const char *name;
    void (*tell)(void *context, const struct message *message);
    void *context;
    bool needs_lines; /* else a view comes without its JSON */

    struct replay_header header;
    struct maze *maze;
    struct feed *feed;
    struct subscriber subscriber;
    const struct request_id *id; /* of the request in hand, or NULL */
    struct buffer moves, line;
};

/* Tells nothing yet. */
void solo_round_start(struct solo_round *round, int index);
void solo_round_release(struct solo_round *round); /* before the next start */

void solo_round_tell(struct solo_round *round, const struct wire_event *event);
void solo_round_tell_greeting(struct solo_round *round); /* hello and welcome */
void solo_round_tell_entry(struct solo_round *round);
void solo_round_tell_map(struct solo_round *round, struct rect region, bool is_reply);
void solo_round_tell_result(struct solo_round *round, const struct attempt *attempt);

const struct progress *solo_round_progress(const struct solo_round *round);
bool solo_round_is_over(const struct solo_round *round);
void solo_round_move(struct solo_round *round, enum direction direction);
/* How it has gone. The attempt borrows its moves, if the caller wants them. */
struct attempt solo_round_attempt(struct solo_round *round, bool with_moves);

/* solo_requests.c: answers as a server would. The request must not be one that gives up a seat. */
void solo_round_answer(struct solo_round *round, const struct request *request);
void solo_round_refuse(struct solo_round *round, const struct request *request,
                       const struct error *error);

#endif
