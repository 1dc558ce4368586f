/* The result of a round, which has to outlive the round for those who are away. */
#include "server/maze/random.h"
#include "server/rooms/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct verdict {
    int references;
    struct result result;
    struct buffer memo;
    struct standing ranking[RANKING_MAX];
    char names[RANKING_MAX][NAME_SIZE];
    char key[ROUND_KEY_SIZE], seed[SEED_TEXT_SIZE];
};

static struct verdict *verdict_new(const struct room *room, const struct ranked *rows)
{
    struct verdict *verdict = allocate(sizeof *verdict);
    verdict->references = 1;
    memcpy(verdict->key, room->key, sizeof verdict->key);
    seed_to_text(room->seed, verdict->seed);
    for (int i = 0; i < int_min(room->status->players, RANKING_MAX); i++) {
        snprintf(verdict->names[i], NAME_SIZE, "%s", rows[i].standing.name);
        verdict->ranking[i] = rows[i].standing;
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
    deliver(receiver, &(struct event){EVENT_RESULT, .memo = &verdict->memo,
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
        deliver(seat->receiver, &(struct event){EVENT_FINISH, .finish = farewell->finish});
    if (farewell->result_is_owed)
        verdict_tell(farewell->verdict, seat->receiver, &farewell->standing);
    farewell->finish_is_owed = farewell->result_is_owed = false;
}

static void log_result(const struct room *room, const struct result *result)
{
    const struct standing *best = &result->ranking[0];
    if (!best->finished && best->score == 0) {
        ROOM_LOG(room, "round %d is over, with no winner", room->number);
        return;
    }
    bool is_tied = result->players > 1 && result->ranking[1].rank == 1;
    ROOM_LOG(room, "round %d is over: %s %s first of %d (treasures %d, steps %" PRId64 ")",
             room->number, best->name, is_tied ? "ties for" : "is", result->players, best->score,
             best->steps);
}

void verdict_publish(struct room *room)
{
    struct ranked *rows = allocate((size_t)room->status->players * sizeof *rows);
    round_rank(room->round, rows);
    struct verdict *verdict = verdict_new(room, rows);
    log_result(room, &verdict->result);

    for (const struct ranked *row = rows; row < rows + room->status->players; row++) {
        struct seat *seat = room->seat_of[row->player];
        if (!seat)
            continue;
        verdict->references++;
        seat->farewell.verdict = verdict;
        seat->farewell.standing = row->standing;
        seat->farewell.standing.name = seat->name.text;
        seat->farewell.result_is_owed = true;
        if (seat->receiver)
            farewell_deliver(seat);
    }
    room->verdict = verdict;
    watchers_end_round(room);
    free(rows);
}
