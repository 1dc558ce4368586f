/* A match owns a room: it says what the next round is and who may play, and hears how it ended.
 * This is all that a room knows of it. The kinds are in server/match/. */
#ifndef ROOM_MATCH_H
#define ROOM_MATCH_H

#include "server/room/lobby.h"
#include "server/room/prepared_maze.h"

struct round_plan {
    struct prepared_maze *maze; /* which the room takes over */
    char maze_id[TOKEN_SIZE];   /* by which the match can find it again */
    struct seed seed;
    struct rules rules;
    int contest_maze, contest_mazes; /* to tell the players; 0 for nothing */
    int least_turn_ms;               /* on lockstep, while somebody watches */
};

/* The latest round before a restart, as the journal has it. */
struct round_trace {
    bool is_over;
    bool is_superseded; /* the room had been given other mazes or rules since it began */
    struct seed seed;
    const char *maze_id;
    json_t *rules;
    const json_t *state; /* what describe said of it */
};

/* Whether it was played by these rules. */
bool round_trace_obeys(const struct round_trace *trace, const struct rules *rules);

struct round_outcome {
    const struct result *result; /* with the whole ranking */
    const bool *attended;        /* by place: whether the player was connected at any time */
};

struct match_kind {
    const char *name; /* as in "A contest is running" */
    /* Another match may interrupt it, and the host may restart or close its room. */
    bool gives_way;
    /* A lost connection keeps its seat and its place in each round, until one runs out without it.
     */
    bool waits_for_absent;
    /* It is stored, and goes on when the server starts again. */
    bool outlasts_restart;

    /* Makes its room a hall, and comes when a table might be opened. The next two are then NULL. */
    void (*review_hall)(struct match *match);
    bool (*is_ready)(const struct match *match); /* the next round could start now */
    /* That round starts, and already has its number. */
    void (*next_round)(struct match *match, struct round_plan *plan);
    /* The room is gone, and match->room is NULL. It may free the match. */
    void (*room_closed)(struct match *match);

    /* The rest may be NULL. */
    bool (*has_played_out)(const struct match *match); /* no round is to follow the one in hand */
    /* Whether that player may have a seat, if the room's rules allow it. */
    bool (*admits)(const struct match *match, const struct name *name, bool has_account,
                   struct error *error);
    /* Comes before the round is saved or told. What it puts into record is saved with the round,
     * and must last until it is next called. It may hand the room back. */
    void (*round_ended)(struct match *match, const struct round_outcome *outcome,
                        struct round_record *record);
    /* Whether a round to come may be on the maze of that one, as prepared_maze_may_be judges. */
    bool (*may_play_again)(const struct match *match, const struct past_round *round);
    /* That player has given up its seat. It must not change the room. */
    void (*player_left)(struct match *match, const struct name *name);
    /* A table's: whether what it has yet to save names that player, who may have left. */
    bool (*has_player)(const struct match *match, const struct name *name);

    /* Those of a hall that has annexes, and of these: annex.h. */
    void (*player_arrived)(struct match *match, const struct name *name, const json_t *ticket);
    void (*take_news)(struct match *match, const char *annex_key, const json_t *news);

    /* For the journal. Without rewind, no round outlasts a restart. */

    /* New JSON, or NULL: what it needs to open its room again, and to go on from this round. */
    json_t *(*describe_room)(const struct match *match);
    json_t *(*describe)(const struct match *match);
    /* Prepares that round again, or if it is over the one after. The room's number is that of the
     * round before. False, with nothing changed, if its maze or rules are no longer these. */
    bool (*rewind)(struct match *match, const struct round_trace *trace);
    /* A hall's: seats the players of a table whose match said state. NULL if it cannot. */
    struct room *(*reopen_table)(struct match *match, const json_t *state);
};

/* Lives inside its owner, who sets the first two. */
struct match {
    const struct match_kind *kind;
    struct rules rules; /* of the next round, as far as they are known before its maze is */

    struct room *room;         /* NULL unless it has one */
    struct match *interrupted; /* which gets the room back; may be NULL */
};

struct match *room_match(const struct room *room);
/* The one that opened it, whatever has interrupted that. */
struct match *room_own_match(const struct room *room);
/* Whether a round by the one could differ from a round by the other. */
bool rules_differ(const struct rules *a, const struct rules *b);
/* For admits. Returns false. */
bool room_refuse_guest(const struct room *room, struct error *error);
/* A has_played_out for the kinds that obey the rule rounds. */
bool match_has_played_its_rounds(const struct match *match);

/* Whether the match of room gives way, and has rounds left. */
bool room_may_be_interrupted(const struct room *room);
/* Cuts the round in hand short, and says bye to those whom match does not admit.
 * Without a message, all stay. */
void match_interrupt(struct match *match, struct room *room, const char *bye_message);
/* Gives the room back to the match that was interrupted. A round that is still running is cut
 * short, and not reported. Does nothing without a room. */
void match_hand_back(struct match *match, const char *why);
/* Keeps a seat for an account that is not here yet, as if its connection had been lost. */
void match_expect(struct match *match, const struct name *account);

#endif
