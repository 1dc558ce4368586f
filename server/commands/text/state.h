/* The inside of text mode, for the files of this folder alone. */
#ifndef COMMANDS_TEXT_STATE_H
#define COMMANDS_TEXT_STATE_H

#include "server/commands/state.h"
#include "server/commands/text/text.h"

enum {
    ESCAPE = 0x1b,
    RUN_MAX_REPEAT = 9999,
};

/* The moves of a line that are still to be made. */
struct run {
    struct buffer rest; /* as typed */
    enum direction direction;
    int repeat;
};

/* The full-screen side of text mode. */
struct keys {
    bool is_on;
    bool is_stale;  /* the screen needs drawing */
    bool is_typing; /* a command, after a slash */
    struct buffer typed;
    struct buffer notes; /* the latest sentences, each ending with a line feed */
};

struct text {
    struct session *session;
    struct run run;
    struct keys keys;
    enum request_type asked; /* the request in hand */

    /* What events have told so far. */
    char room[NAME_SIZE];
    bool owes_welcome; /* it shares a line with whatever comes next */
    bool is_resumed;
    bool knows_moves;
    bool counts_turns; /* on the tick clock they decide a race */
    bool in_round;
    struct round_event round; /* without its key */
    int64_t steps;
    struct riddle riddle; /* the last that was shown, unless its kind is NULL */
    int64_t riddle_steps;
    int score, left;
};

/* input.c */
void text_move(struct text *text, enum direction direction);

/* run.c */
bool run_start(struct run *run, const char *line); /* false if line is not a run */
bool run_next(struct run *run, enum direction *direction);
bool run_is_done(const struct run *run);
void run_stop(struct run *run);
/* The length of the arrow key that bytes start with, or 0. */
size_t arrow_parse(const char *bytes, size_t count, enum direction *direction);

/* show.c */
void text_say(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);

static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* lists.c */
void show_result(struct text *text, const struct wire_event *event);
void show_who(struct text *text, const struct wire_event *event);
void show_scores(struct text *text, const struct wire_event *event);
void show_rooms(struct text *text, const struct wire_event *event);

/* board.c */
/* The part of the maze around the player, at most that many rows, and the status line. */
void board_draw(const struct text *text, int rows, struct buffer *out);
void board_draw_part(const struct text *text, const struct map_event *part, struct buffer *out);
int board_rows(const struct text *text);

/* keys.c */
void keys_set(struct text *text, bool on);
void keys_note(struct text *text, const char *line);

#endif
