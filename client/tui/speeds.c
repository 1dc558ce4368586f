#include "client/tui/speeds.h"

static const int speeds[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 3000, TOP_SPEED};

int speed_shift(int speed, bool is_faster)
{
    int slower = speeds[0];
    int faster = TOP_SPEED;
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        slower = speeds[i] < speed ? speeds[i] : slower;
        faster = speeds[i] > speed ? int_min(speeds[i], faster) : faster;
    }
    return is_faster ? faster : slower;
}
