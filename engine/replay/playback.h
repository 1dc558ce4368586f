/* A round that is being run again. Its timeline is in turns. The free clock has none of its own, so
 * there a turn lasts until somebody moves for the second time. */
#ifndef REPLAY_PLAYBACK_H
#define REPLAY_PLAYBACK_H

#include "base/random.h"
#include "engine/events/feed.h"
#include "engine/replay/reader.h"

/* Zeroed memory holds nothing. */
struct playback {
    struct feed *feed;
    const struct round *round; /* the feed's */
    int64_t turn;

    bool has_turns, is_turn_open;
    int64_t *acted_in; /* by player */
    size_t capacity;
};

/* Starts afresh. Borrows the reader's maze, and calls, which are as for feed_new. */
void playback_start(struct playback *playback, const struct replay_reader *reader,
                    const struct feed_calls *calls);
void playback_release(struct playback *playback);

/* Whether input is the first of the next turn. */
bool playback_opens_turn(const struct playback *playback, const struct input *input);

/* False if the round cannot take input. */
bool playback_apply(struct playback *playback, const struct input *input);

/* What a replay comes to. The ranking's names belong to playback. */
struct outcome {
    struct playback playback;
    struct result result;
    char seed[SEED_TEXT_SIZE];
};

/* Runs all that follows the maze, and compares the result with the recorded one in all but timings.
 * On a difference, the reader says where and why. Release outcome either way. */
bool replay_verify(struct replay_reader *reader, struct outcome *outcome);
void outcome_release(struct outcome *outcome);

#endif
