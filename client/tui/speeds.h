/* The speeds at which a replay or a watched program can go, in turns a second. */
#ifndef TUI_SPEEDS_H
#define TUI_SPEEDS_H

#include "base/basics.h"

enum {
    USUAL_SPEED = 10,
    TOP_SPEED = 10000,
};

/* The next one up or down, from any speed. */
int speed_shift(int speed, bool is_faster);

#endif
