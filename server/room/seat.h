/* A player's place in a room. It outlasts rounds, and for a while the connection too. Calls that
 * succeed deliver their own reply to the receiver; those that fail leave that to the caller. */
#ifndef ROOM_SEAT_H
#define ROOM_SEAT_H

#include "protocol/walk.h"
#include "server/room/lobby.h"
#include "server/room/receiver.h"

struct seat;

/* These set receiver->seat. A NULL name makes up one for a guest. */
bool seat_take(struct room *room, struct receiver *receiver, const char *name, struct error *error);
/* For the proven owner of an account. */
bool seat_take_as(struct room *room, struct receiver *receiver, const struct name *account,
                  struct error *error);
/* For a player of the server's own, whom no rule keeps out. */
void seat_take_for_server(struct room *room, struct receiver *receiver, const struct name *name);
bool seat_resume(struct lobby *lobby, struct receiver *receiver, const char *token,
                 struct error *error);

/* These clear receiver->seat, and deliver nothing. A dropped seat is kept for its owner;
 * has_read_all says that nothing sent to the receiver can have been lost. */
void seat_leave(struct seat *seat);
void seat_drop(struct seat *seat, bool has_read_all);

/* The reply comes when the room's clock allows, and no second action may come before it. */
bool seat_act(struct seat *seat, struct action action, int round, struct error *error);
/* Straight after a move: whether more moves for that round would be answered at once. */
bool seat_can_walk(const struct seat *seat, int round);
/* Plays them as seat_act would, but with its checks and bookkeeping done once. Stops after a move
 * that finishes the player or makes news. Returns how many it played: at least one. */
int seat_walk(struct seat *seat, const struct walk *walk);

/* Keeps it for the host, who may be asked why a bot does not work. */
void seat_note_error(struct seat *seat, const struct error *error);

/* What the player knows of the round in hand, or of the one that has just ended. */
bool seat_sight(const struct seat *seat, struct sight *sight);

/* Whether the player's round is over but its result has yet to come. */
bool seat_awaits_result(const struct seat *seat);
bool seat_is_playing(const struct seat *seat);
/* Whether it has finished a run, in this round of laps. */
bool seat_has_run(const struct seat *seat);
/* Whether the round could do with an action from it now, connected or not. */
bool seat_is_awaited(const struct seat *seat);

struct room *seat_room(const struct seat *seat);
const char *seat_name(const struct seat *seat);
const struct name *seat_full_name(const struct seat *seat);
const char *seat_token(const struct seat *seat);

#endif
