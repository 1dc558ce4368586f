#include "server/room/pending_result.h"

#include "server/room/state.h"

#include <stdlib.h>

struct pending_result {
    struct finish_event finish;
    struct standing standing;
    struct round_result *result; /* NULL until it is out */
    int round;
    bool finish_is_owed, result_is_owed;
    bool came_after_hang_up;
};

void pending_result_forget(struct seat *seat)
{
    if (!seat->pending_result)
        return;
    round_result_release(seat->pending_result->result);
    free(seat->pending_result);
    seat->pending_result = NULL;
}

static bool is_of_round_in_hand(const struct seat *seat)
{
    return seat->pending_result && seat->pending_result->round == seat->room->number;
}

void pending_result_note_finish(struct seat *seat, const struct finish_event *finish)
{
    if (!is_of_round_in_hand(seat)) {
        pending_result_forget(seat);
        seat->pending_result = allocate(sizeof *seat->pending_result);
        *seat->pending_result = (struct pending_result){
            .finish = *finish,
            .round = seat->room->number,
            .came_after_hang_up = seat->receiver && seat->receiver->has_hung_up};
    }
    seat->pending_result->finish_is_owed = !seat->receiver;
}

void pending_result_note_standing(struct seat *seat, const struct standing *row)
{
    seat->pending_result->standing = *row;
    seat->pending_result->standing.name = seat->name.text;
}

void pending_result_owe(struct seat *seat, struct round_result *result)
{
    seat->pending_result->result = round_result_hold(result);
    seat->pending_result->result_is_owed = true;
}

void pending_result_doubt(struct seat *seat)
{
    struct pending_result *pending = seat->pending_result;
    if (!pending)
        return;
    pending->finish_is_owed = true;
    pending->result_is_owed = pending->result != NULL;
}

void pending_result_doubt_after_hang_up(struct seat *seat)
{
    if (seat->pending_result && seat->pending_result->came_after_hang_up)
        pending_result_doubt(seat);
}

void pending_result_deliver(struct seat *seat)
{
    struct pending_result *pending = seat->pending_result;
    if (!pending || (is_of_round_in_hand(seat) && seat->room->phase == PHASE_PLAYING))
        return;
    if (pending->finish_is_owed)
        deliver(seat->receiver,
                &(struct wire_event){.type = EVENT_FINISH, .finish = pending->finish});
    if (pending->result_is_owed)
        round_result_tell(pending->result, seat->receiver, &pending->standing);
    pending->finish_is_owed = pending->result_is_owed = false;
}
