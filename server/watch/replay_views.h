/* While a round is run again, sends what one player was sent, to put a bot through it. */
#ifndef WATCH_REPLAY_VIEWS_H
#define WATCH_REPLAY_VIEWS_H

#include "engine/replay/playback.h"
#include "server/room/receiver.h"

struct replay_views {
    struct subscriber subscriber;
    struct receiver *receiver;
    struct playback *playback; /* NULL unless started */
    player_id player;          /* who may not have joined yet */
};

/* The playback must have been started with these. */
extern const struct feed_calls replay_views_calls;

/* Tells of the round as it stands, if the player is in it yet. */
void replay_views_start(struct replay_views *views, struct receiver *receiver,
                        struct playback *playback, player_id player);
/* Does nothing unless started. */
void replay_views_stop(struct replay_views *views);
/* Applies input, and tells what it meant for the player. */
void replay_views_apply(struct replay_views *views, const struct input *input);

#endif
