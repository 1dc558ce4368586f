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
    const struct attempt **attempts; /* by player */
    const char **moves;              /* that each has left */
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

/* One move of each in turn. Those who forfeited stand still until the others are done. */
static void play(struct joint_round *joint)
{
    const struct round_status *status = round_status(joint->round);
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (player_id player = 0; player < status->players; player++) {
            if (!*joint->moves[player])
                continue;
            has_moved = true;
            apply(joint, &(struct input){.kind = INPUT_ACT,
                                         .player = player,
                                         .action.direction =
                                             replay_direction_of(*joint->moves[player]++)});
        }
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
        ranking[i].mean_reply_us = joint->attempts[rows[i].player]->mean_reply_us;
        ranking[i].worst_reply_us = joint->attempts[rows[i].player]->worst_reply_us;
    }
    replay_write_result(&joint->writer, &(struct result){.players = players,
                                                         .ranking = ranking,
                                                         .par = maze->par,
                                                         .par_exact = maze->par_exact});
    free(rows);
    free(ranking);
}

void joint_replay_write(const struct maze_series *series, int index, const struct lineup *lineup,
                        FILE *out)
{
    struct maze *maze = maze_series_maze(series, index);
    struct replay_header header = maze_series_header(series, index, maze);
    struct joint_round joint = {.round = must(round_new(maze, &header.rules, header.seed)),
                                .writer.file = out,
                                .attempts =
                                    allocate((size_t)lineup->count * sizeof(struct attempt *)),
                                .moves = allocate((size_t)lineup->count * sizeof(char *))};
    replay_write_start(&joint.writer, &header, maze);
    for (const struct entry *entry = lineup->entries; entry < lineup->entries + lineup->count;
         entry++) {
        if (entry->card.played <= index)
            continue;
        player_id player = round_status(joint.round)->players;
        joint.attempts[player] = &entry->card.attempts[index];
        joint.moves[player] = joint.attempts[player]->moves ? joint.attempts[player]->moves : "";
        apply(&joint, &(struct input){.kind = INPUT_JOIN, .name = entry->name.text});
    }
    play(&joint);
    write_result(&joint, &series->mazes[index]);
    buffer_clear(&joint.words);
    free(joint.attempts);
    free(joint.moves);
    round_free(joint.round);
    maze_free(maze);
}
