#include "client/arena/joint_replay.h"

#include "base/memory.h"
#include "engine/replay/writer.h"

#include <stdlib.h>

enum {
    LINE_BYTES = 16 * 1024
};

struct joint_round {
    struct round *round;
    struct replay_writer writer;
    struct buffer words;
    const struct joint_player *players;
    const char **moves; /* that each has left */
};

static void apply(struct joint_round *joint, const struct input *input)
{
    if (!round_apply(joint->round, input))
        out_of_memory();
    replay_input_write(input, &joint->words);
    if (joint->words.length < LINE_BYTES)
        return;
    replay_write_inputs(&joint->writer, &joint->words);
    buffer_clear(&joint->words);
}

/* One who has forfeited stands still in a race. Where there are turns, it leaves. */
static bool move_once(struct joint_round *joint, player_id player, bool has_turns)
{
    struct input leaving = {.kind = INPUT_LEAVE, .player = player};
    char letter = *joint->moves[player];
    if (letter)
        apply(joint, &(struct input){.kind = INPUT_ACT,
                                     .player = player,
                                     .action.direction = replay_direction_of(letter)});
    else if (has_turns && round_accepts(joint->round, &leaving))
        apply(joint, &leaving);
    joint->moves[player] += letter != '\0';
    return letter != '\0';
}

static void play(struct joint_round *joint)
{
    const struct round_status *status = round_status(joint->round);
    bool has_turns = round_rules(joint->round)->clock != CLOCK_FREE;
    for (bool has_moved = true; has_moved && !status->is_over;) {
        has_moved = false;
        for (player_id player = 0; player < status->players; player++)
            has_moved |= move_once(joint, player, has_turns);
        if (has_moved && has_turns)
            apply(joint, &(struct input){.kind = INPUT_TURN});
    }
    if (!status->is_over)
        apply(joint, &(struct input){.kind = INPUT_END});
    replay_write_inputs(&joint->writer, &joint->words);
}

static void write_result(struct joint_round *joint, const struct series_maze *maze)
{
    int players = round_status(joint->round)->players;
    struct ranked *rows = allocate((size_t)players * sizeof *rows);
    struct standing *ranking = allocate((size_t)players * sizeof *ranking);
    round_rank(joint->round, rows);
    for (int i = 0; i < players; i++) {
        ranking[i] = rows[i].standing;
        ranking[i].mean_reply_us = joint->players[rows[i].player].attempt->mean_reply_us;
        ranking[i].worst_reply_us = joint->players[rows[i].player].attempt->worst_reply_us;
    }
    struct result result = yardstick_to_result(maze->yardstick);
    result.players = players;
    result.ranking = ranking;
    replay_write_result(&joint->writer, &result);
    free(rows);
    free(ranking);
}

void joint_replay_write(const struct maze_series *series, int index,
                        const struct joint_player *players, int count, FILE *out)
{
    struct maze *maze = maze_series_maze(series, index);
    struct replay_header header = maze_series_header(series, index, maze);
    struct joint_round joint = {.round = must(round_new(maze, &header.rules, header.seed)),
                                .writer.file = out,
                                .players = players,
                                .moves = allocate((size_t)count * sizeof(char *))};
    replay_write_start(&joint.writer, &header, maze);
    for (int i = 0; i < count; i++) {
        joint.moves[i] = players[i].attempt->moves ? players[i].attempt->moves : "";
        apply(&joint, &(struct input){.kind = INPUT_JOIN, .name = players[i].name});
    }
    play(&joint);
    write_result(&joint, &series->mazes[index]);
    buffer_clear(&joint.words);
    free(joint.moves);
    round_free(joint.round);
    maze_free(maze);
}
