#include "server/room/waiting_notices.h"

#include "server/room/annex.h"
#include "server/room/hall.h"
#include "server/room/state.h"

#include <stdlib.h>
#include <string.h>

#define INTERVAL SECOND

struct waiting_notices {
    struct room *room;
    struct timer timer;
    moment looked_at;
};

struct waiting_notices *waiting_notices_new(struct room *room)
{
    struct waiting_notices *notices = allocate(sizeof *notices);
    notices->room = room;
    return notices;
}

void waiting_notices_free(struct waiting_notices *notices)
{
    waiting_notices_stop(notices);
    free(notices);
}

void waiting_notices_stop(struct waiting_notices *notices)
{
    timer_cancel(notices->room->timers, &notices->timer);
}

static struct waiting_event why_waiting(const struct room *room)
{
    struct waiting_event waiting = {.why = WAIT_PAUSE,
                                    .players = room->present + room->abroad,
                                    .needed = room->rules.min_players};
    if (room->phase == PHASE_PLAYING)
        waiting.why = WAIT_ROUND;
    else if (waiting.players < room->rules.min_players && !room->hall && !room_is_annex(room))
        waiting.why = WAIT_PLAYERS;
    else if (room_is_hall(room))
        waiting.why = WAIT_OPPONENT;
    else if (room->phase == PHASE_WAITING)
        waiting.why = WAIT_MAZE;
    return waiting;
}

void waiting_notice_send(struct seat *seat)
{
    seat->waiting = why_waiting(seat->room);
    seat->waiting_at = seat->room->timers->now;
    deliver(seat->receiver, &(struct wire_event){.type = EVENT_WAITING, .waiting = seat->waiting});
}

static void on_due(struct timer *timer)
{
    struct waiting_notices *notices = CONTAINER_OF(timer, struct waiting_notices, timer);
    struct room *room = notices->room;
    if (room->phase != PHASE_WAITING || (room_is_annex(room) && !room->hall))
        return;
    struct waiting_event waiting = why_waiting(room);
    notices->looked_at = room->timers->now;
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        if (!seat->receiver || memcmp(&seat->waiting, &waiting, sizeof waiting) == 0)
            continue;
        if (seat->waiting_at + INTERVAL > notices->looked_at)
            waiting_notices_send_soon(notices);
        else
            waiting_notice_send(seat);
    }
}

void waiting_notices_send_soon(struct waiting_notices *notices)
{
    /* Several looks to an interval, since each seat has its own time of last notice. */
    if (!timer_is_set(&notices->timer) && notices->room->present > 0)
        timer_set(notices->room->timers, &notices->timer, notices->looked_at + INTERVAL / 4,
                  on_due);
}
