/* Holds a program's requests back, so that its actions go out at a given speed or one at a time.
 * The order is kept, so what it draws before an action is passed on while that action waits. */
#ifndef TUI_PACER_H
#define TUI_PACER_H

#include "base/buffer.h"
#include "protocol/request.h"

struct event_base;

/* Set the first four as wanted, and call pacer_start. After that, only read it. */
struct pacer {
    void (*send)(void *context, const char *line, size_t length);
    void *context;
    int speed; /* actions a second */
    bool is_paused;

    bool is_bypassed;   /* the speed is, since the room has a beat of its own */
    int steps_owed;     /* while it is paused */
    struct buffer held; /* lines, each with its ending */
    char next[96];      /* the action that waits, in printable words; empty for none */
    struct event *gap;  /* pending until the next action may go */
};

void pacer_start(struct pacer *pacer, struct event_base *base);
void pacer_release(struct pacer *pacer);

void pacer_add(struct pacer *pacer, const char *line, size_t length);
void pacer_drop_actions(struct pacer *pacer); /* those that are held; the rest is sent */

void pacer_toggle(struct pacer *pacer);
void pacer_step(struct pacer *pacer); /* pauses; if it is paused already, lets one action go */
void pacer_shift(struct pacer *pacer, bool is_faster);
void pacer_bypass_speed(struct pacer *pacer, bool is_bypassed);

#endif
