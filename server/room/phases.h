/* A room's rounds, one after another: wait, play, publish, intermission. */
#ifndef ROOM_PHASES_H
#define ROOM_PHASES_H

#include "protocol/walk.h"
#include "server/room/control.h"

/* Starts or ends a round if it is time to. May free seats that are gone. */
void room_review(struct room *room);
/* The two ways in which a room changes its round. A review has to follow. */
void room_apply(struct room *room, const struct input *input);
int room_apply_walk(struct room *room, struct seat *seat, const struct walk *walk);
void room_cut_short(struct room *room, const char *why);
/* Lets a present seat into the running round, unless it has to wait. */
void room_admit(struct room *room, struct seat *seat);
/* For recovery: with nobody in it yet. The match must be ready. */
void room_start_round_again(struct room *room, const char *key, int rules_version);
void room_begin_intermission(struct room *room, int milliseconds);

#endif
