#include "server/room/recovered_round.h"

#include "protocol/message.h"
#include "server/room/clock.h"
#include "server/room/drawings.h"
#include "server/room/pending_result.h"
#include "server/room/phases.h"
#include "server/room/results.h"
#include "server/room/state.h"
#include "server/room/time_limits.h"
#include "server/storage/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool play_word(struct room *room, const char *word)
{
    struct input input;
    if (!replay_input_read(word, &input) || !round_accepts(feed_round(room->feed), &input))
        return false;
    results_record(room->results, &input);
    feed_apply(room->feed, &input);
    return true;
}

static bool play_mark(struct room *room, const char *line)
{
    json_t *mark = json_loads(line, 0, NULL);
    struct mark_change change;
    player_id player = field_int(mark, "player");
    bool is_mark = mark && player >= 0 && player < room->status->players &&
                   mark_change_read(mark, &change, &(struct error){0});
    if (is_mark)
        drawings_recover(room, player, &change);
    json_decref(mark);
    return is_mark;
}

/* As recording_take_news gave it. */
static bool play_piece(struct room *room, const char *text)
{
    char *copy = must(strdup(text));
    bool is_whole = true;
    for (char *rest = copy; is_whole && rest && *rest;) {
        bool is_mark = *rest == '\n';
        rest += is_mark;
        is_whole =
            is_mark ? play_mark(room, strsep(&rest, "\n")) : play_word(room, strsep(&rest, " "));
    }
    free(copy);
    return is_whole;
}

/* False if the journal is damaged. */
static bool play_inputs(struct room *room, const json_t *parts)
{
    for (int64_t bytes = 0;;) {
        char entry[32];
        snprintf(entry, sizeof entry, "inputs/%010" PRId64 "/", bytes);
        const char *text = field_text(parts, entry);
        if (!*text)
            return true;
        if (!play_piece(room, text))
            return false;
        bytes += (int64_t)strlen(text);
        /* Else its replay, which is written anew, would run ahead of the disk. */
        while (storage_is_behind(room->lobby->storage) && jobs_wait(room->lobby->jobs))
            continue;
    }
}

static void give_seat(struct room *room, player_id player)
{
    const struct progress *progress = round_progress(feed_round(room->feed), player);
    struct name name;
    name_parse(progress->name, &name, &(struct error){0});
    struct seat *seat = seat_find(room, name.key);
    /* Who has left keeps a name in the round. A table has only its own two. */
    if (!seat && !room->hall)
        seat = seat_new(room, &name);
    if ((!seat || seat->state == SEAT_GONE) && !progress->has_left && !room->status->is_over &&
        round_accepts(feed_round(room->feed), &(struct input){INPUT_LEAVE, player}))
        room_apply(room, &(struct input){.kind = INPUT_LEAVE, .player = player});
    if (!seat)
        return;
    feed_unsubscribe(room->feed, &seat->subscriber);
    feed_subscribe(room->feed, &seat->subscriber, player);
    seat->has_attended = true;
    if (progress->finish != FINISH_NOT_YET)
        pending_result_note_finish(seat, &(struct finish_event){.why = progress->finish,
                                                                .at = progress->at,
                                                                .steps = progress->steps,
                                                                .score = progress->score});
}

void recovered_round_play(struct room *room, const json_t *round, const json_t *parts)
{
    while (!room->match->kind->is_ready(room->match) && jobs_wait(room->lobby->jobs))
        continue;
    room_start_round_again(room, field_text(round, "key"), field_int(round, "rules_version"));
    if (!play_inputs(room, parts))
        ROOM_LOG(room, "the journal of round %d is damaged, so it goes on from an earlier move",
                 room->number);
    for (player_id player = 0; player < room->status->players; player++)
        give_seat(room, player);
    const json_t *carried_over = json_object_get(round, "carried_over");
    for (size_t i = 0; i < json_array_size(carried_over); i++) {
        struct seat *seat =
            room_seat_of(room, (player_id)json_integer_value(json_array_get(carried_over, i)));
        if (seat)
            seat->is_carried_over = true;
    }
    const char *left = field_text(parts, "time/");
    time_limits_recover(room->time_limits, *left ? strtoll(left, NULL, 10) * MILLISECOND : NEVER);
    clock_reset_seats(room->clock);
    /* The server's own players are there already. */
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->receiver && !room->status->is_over)
            room_admit(room, seat);
    if (!room->hall)
        ROOM_LOG(room, "round %d goes on, for %d", room->number, room->status->players);
}
