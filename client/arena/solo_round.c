#include "client/arena/solo_round.h"

#include "base/memory.h"
#include "base/secrets.h"
#include "engine/events/map_parts.h"

void solo_round_tell(struct solo_round *round, const struct wire_event *event)
{
    /* Views are nearly all that is told, and reading one back would cost more than the move. */
    struct message message = {.type = event->type,
                              .view = event->type == EVENT_VIEW ? event->view.view : NULL};
    if (round->needs_lines || !message.view) {
        round->line.length = 0;
        event_write(event, event->is_reply ? round->id : NULL, &round->line);
        message.line = round->line.bytes;
        message.length = round->line.length - 1;
    }
    if (!message.view && !message_parse(message.line, message.length, &message))
        out_of_memory();
    round->tell(round->context, &message);
    message_release(&message);
}

static struct solo_round *round_of(struct subscriber *subscriber)
{
    return CONTAINER_OF(subscriber, struct solo_round, subscriber);
}

static void on_event(struct subscriber *subscriber, const struct wire_event *event)
{
    solo_round_tell(round_of(subscriber), event);
}

static void on_map(struct subscriber *subscriber, struct sight sight)
{
    (void)sight;
    solo_round_tell_map(round_of(subscriber), (struct rect){0, 0, FAR_AWAY, FAR_AWAY}, false);
}

void solo_round_start(struct solo_round *round, int index)
{
    static const struct feed_calls calls = {.deliver = on_event, .deliver_map = on_map};
    round->maze = maze_series_maze(round->series, index);
    round->header = maze_series_header(round->series, index, round->maze);
    struct round_setup setup = replay_round_setup(&round->header, round->maze);
    setup.contest_maze = index + 1;
    setup.contest_mazes = round->series->count;
    round->feed = feed_new(&setup, &calls);
    feed_apply(round->feed, &(struct input){.kind = INPUT_JOIN, .name = round->name});
    feed_subscribe(round->feed, &round->subscriber, 0);
}

void solo_round_release(struct solo_round *round)
{
    feed_free(round->feed);
    maze_free(round->maze);
    buffer_clear(&round->moves);
    buffer_clear(&round->line);
}

void solo_round_tell_greeting(struct solo_round *round)
{
    char token[TOKEN_SIZE];
    secret_token(token);
    struct welcome_event welcome = {.name = round->name,
                                    .room = round->header.room,
                                    .resume = token,
                                    .rules = &round->series->options->rules};
    solo_round_tell(round, &(struct wire_event){.type = EVENT_HELLO});
    solo_round_tell(round, &(struct wire_event){.type = EVENT_WELCOME, .welcome = welcome});
}

void solo_round_tell_entry(struct solo_round *round)
{
    feed_tell_entry(round->feed, &round->subscriber, false);
}

void solo_round_tell_map(struct solo_round *round, struct rect region, bool is_reply)
{
    struct sight sight = {.round = feed_round(round->feed), .player = 0};
    struct rect rest = sight_bounds(sight, region);
    char tiles[PART_MAX_BYTES];
    struct wire_event event = {.type = EVENT_MAP, .is_reply = is_reply};
    do {
        event.map = map_next_part(sight, &rest, tiles);
        solo_round_tell(round, &event);
    } while (event.map.more);
}

void solo_round_tell_result(struct solo_round *round, const struct attempt *attempt)
{
    const struct series_maze *maze = &round->series->mazes[round->header.round - 1];
    struct ranked row;
    round_rank(feed_round(round->feed), &row);
    row.standing.mean_reply_us = attempt->mean_reply_us;
    row.standing.worst_reply_us = attempt->worst_reply_us;
    char seed[SEED_TEXT_SIZE];
    seed_to_text(maze->seed, seed);
    struct result result = {.round = round->header.round,
                            .key = maze->key,
                            .seed = seed,
                            .players = 1,
                            .ranking = &row.standing,
                            .par = maze->par,
                            .par_exact = maze->par_exact};
    solo_round_tell(round,
                    &(struct wire_event){.type = EVENT_RESULT,
                                         .result = {.result = &result, .you = &row.standing}});
}

const struct progress *solo_round_progress(const struct solo_round *round)
{
    return round_progress(feed_round(round->feed), 0);
}

bool solo_round_is_over(const struct solo_round *round)
{
    return round_status(feed_round(round->feed))->is_over;
}

void solo_round_move(struct solo_round *round, enum direction direction)
{
    buffer_add_byte(&round->moves, replay_letter_of(direction));
    feed_apply(round->feed, &(struct input){.kind = INPUT_ACT, .action.direction = direction});
}

struct attempt solo_round_attempt(struct solo_round *round, bool with_moves)
{
    const struct progress *progress = solo_round_progress(round);
    return (struct attempt){.is_finished = progress->finish == FINISH_DONE,
                            .is_out_of_steps = progress->finish == FINISH_STEPS,
                            .steps = progress->steps,
                            .moves = with_moves ? (char *)buffer_text(&round->moves) : NULL};
}
