/* Keeps a picture that may be redrawn any number of times, and sends a server only what differs
 * from the one that it has, never faster than it allows. What has to wait is sent later. */
#ifndef RUNNER_MARK_SENDER_H
#define RUNNER_MARK_SENDER_H

#include "protocol/marks.h"

struct event_base;
struct mark_sender;

/* For one round. send is given each mark request. */
struct mark_sender *mark_sender_new(struct event_base *base,
                                    void (*send)(void *context, const char *line, size_t length),
                                    void *context);
void mark_sender_free(struct mark_sender *sender); /* accepts NULL */

struct mark_look mark_sender_look(const struct mark_sender *sender, struct point at);
void mark_sender_set(struct mark_sender *sender, struct point at, const struct mark_look *look);
/* Makes the change, which names no tiles and is scratch space from then on, to every marked one. */
void mark_sender_change_all(struct mark_sender *sender, struct mark_change *change);

/* Whether a tile was left unmarked because the picture had as many as a player may mark. */
bool mark_sender_has_overflowed(const struct mark_sender *sender);

/* Sends now what would have gone in a moment. */
void mark_sender_flush(struct mark_sender *sender);

/* An action is about to be sent: it flushes, and then holds back until mark_sender_resume. */
void mark_sender_precede_action(struct mark_sender *sender);
/* The connection is lost, and some marks perhaps with it: all are sent again after resuming. */
void mark_sender_interrupt(struct mark_sender *sender);
void mark_sender_resume(struct mark_sender *sender);

#endif
