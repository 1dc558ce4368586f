/* The result of a round, which has to outlive the round for those who are away. */
#include "base/random.h"
#include "server/match/match.h"
#include "server/room/control.h"
#include "server/room/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DISK_PATIENCE (5 * SECOND)

struct verdict {
    int references;
    struct result result;
    struct buffer memo;
    struct standing ranking[RANKING_MAX];
    char names[RANKING_MAX][NAME_SIZE];
    char key[ROUND_KEY_SIZE], seed[SEED_TEXT_SIZE];
};

static struct verdict *verdict_new(const struct room *room, const struct standing *ranking)
{
    struct verdict *verdict = allocate(sizeof *verdict);
    verdict->references = 1;
    memcpy(verdict->key, room->key, sizeof verdict->key);
    seed_to_text(room->seed, verdict->seed);
    for (int i = 0; i < int_min(room->status->players, RANKING_MAX); i++) {
        snprintf(verdict->names[i], NAME_SIZE, "%s", ranking[i].name);
        verdict->ranking[i] = ranking[i];
        verdict->ranking[i].name = verdict->names[i];
    }
    verdict->result = (struct result){.round = room->number,
                                      .key = verdict->key,
                                      .seed = verdict->seed,
                                      .players = room->status->players,
                                      .ranking = verdict->ranking,
                                      .par = room->stage->par,
                                      .par_exact = room->stage->par_exact};
    return verdict;
}

static void verdict_release(struct verdict *verdict)
{
    if (!verdict || --verdict->references > 0)
        return;
    buffer_clear(&verdict->memo);
    free(verdict);
}

void verdict_forget(struct room *room)
{
    verdict_release(room->verdict);
    room->verdict = NULL;
}

void verdict_tell(struct verdict *verdict, struct receiver *receiver, const struct standing *you)
{
    deliver(receiver, &(struct wire_event){EVENT_RESULT, .memo = &verdict->memo,
                                           .result = {&verdict->result, you}});
}

void farewell_clear(struct farewell *farewell)
{
    verdict_release(farewell->verdict);
    *farewell = (struct farewell){0};
}

void farewell_deliver(struct seat *seat)
{
    struct farewell *farewell = &seat->farewell;
    if (farewell->finish_is_owed)
        deliver(seat->receiver, &(struct wire_event){EVENT_FINISH, .finish = farewell->finish});
    if (farewell->result_is_owed)
        verdict_tell(farewell->verdict, seat->receiver, &farewell->standing);
    farewell->finish_is_owed = farewell->result_is_owed = false;
}

static void log_result(const struct room *room, const struct result *result)
{
    const struct standing *best = &result->ranking[0];
    if (room->status->foes > 0) {
        ROOM_LOG(room, "round %d is over: the fellowship has %s (orcs slain %d of %d)",
                 room->number, best->is_win ? "won" : "lost",
                 room->status->foes - room->status->foes_left, room->status->foes);
        return;
    }
    if (!best->is_win) {
        ROOM_LOG(room, "round %d is over, with no winner", room->number);
        return;
    }
    bool is_tied = result->players > 1 && result->ranking[1].rank == 1;
    ROOM_LOG(room, "round %d is over: %s %s first of %d (treasures %d, steps %" PRId64 ")",
             room->number, best->name, is_tied ? "ties for" : "is", result->players, best->score,
             best->steps);
}

static void warn_if_unsaved(struct room *room, bool is_saved)
{
    const struct archive *archive = room->lobby->archive;
    bool is_unsaved = archive && archive->folder && !is_saved;
    if (is_unsaved && !room->was_told_unsaved)
        room_announce(room, "Results are not being saved: the server's disk is full or failing.");
    room->was_told_unsaved = is_unsaved;
}

static void publish(struct room *room, bool is_saved)
{
    room->verdict->result.saved = is_saved;
    room->lobby->rounds++;
    log_result(room, &room->verdict->result);
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        bool has_run_out = room->is_graded && seat->state == SEAT_HELD && seat->progress &&
                           seat->progress->finish == FINISH_ENDED;
        if (seat->state == SEAT_GONE || has_run_out) {
            seat_free(seat);
        } else if (seat->player != NO_PLAYER) {
            room->verdict->references++;
            seat->farewell.verdict = room->verdict;
            seat->farewell.result_is_owed = true;
            if (seat->receiver)
                farewell_deliver(seat);
        }
    }
    room_begin_intermission(room, room->rules.pause_ms);
    watchers_end_round(room);
    warn_if_unsaved(room, is_saved);
}

static void on_stored(void *context, bool is_saved)
{
    struct room *room = context;
    room->recording = NULL;
    publish(room, is_saved);
}

static void on_disk_too_slow(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, phase_timer);
    ROOM_LOG(room, "the disk is too slow, so round %d is not said to be saved", room->number);
    recording_forget(room->recording);
    on_stored(room, false);
}

/* A new array, best first. Each seat is left with its own row. */
static struct standing *rank_seats(const struct room *room, bool *attended)
{
    size_t count = (size_t)room->status->players;
    struct ranked *rows = allocate(count * sizeof *rows);
    struct standing *ranking = allocate(count * sizeof *ranking);
    round_rank(room->round, rows);
    for (size_t i = 0; i < count; i++) {
        ranking[i] = rows[i].standing;
        struct seat *seat = room->seat_of[rows[i].player];
        attended[i] = !seat || seat->has_attended;
        if (!seat)
            continue;
        ranking[i].mean_reply_us = seat->replies > 0 ? seat->reply_total / seat->replies : 0;
        ranking[i].worst_reply_us = seat->reply_worst;
        seat->farewell.standing = ranking[i];
        seat->farewell.standing.name = seat->name.text;
    }
    free(rows);
    return ranking;
}

void verdict_reach(struct room *room)
{
    bool *attended = allocate((size_t)room->status->players * sizeof *attended);
    struct standing *ranking = rank_seats(room, attended);
    room->verdict = verdict_new(room, ranking);
    struct result whole = room->verdict->result;
    whole.ranking = ranking;
    if (room->is_graded)
        room->series->on_round(room->series, &(struct series_round){&whole, attended});
    free(attended);

    if (room->recording) {
        const struct maze *maze = room->stage->maze;
        struct round_record record = {room_board(room),
                                      whole,
                                      (enum mode_id)room->rules.mode,
                                      (enum clock_id)room->rules.clock,
                                      maze->width,
                                      maze->height};
        recording_finish(room->recording, &record, on_stored, room);
        timer_set(room->timers, &room->phase_timer, room->timers->now + DISK_PATIENCE,
                  on_disk_too_slow);
    } else {
        publish(room, false);
    }
    free(ranking);
}
