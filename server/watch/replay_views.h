/* While a round is run again, sends what one player was sent, to put a bot through it. */
#ifndef WATCH_REPLAY_VIEWS_H
#define WATCH_REPLAY_VIEWS_H

#include "server/room/receiver.h"

/* Set the first five, and zero the rest. */
struct reliving {
    struct receiver *receiver;
    const struct round *round;
    const struct rules *rules;
    struct round_event announcement;
    player_id player;

    bool has_entered, has_acted, has_finished;
    uint64_t others_digest;
};

/* Tells of the round as it stands, if the player is in it yet. */
void reliving_start(struct reliving *reliving);

/* Tells what input, which the round has just taken, meant for the player. */
void reliving_tell(struct reliving *reliving, const struct input *input);

#endif
