/* One run of maze arena --cup. It is apart from the arena, since it builds as maze grade does. */
#ifndef CUP_CUP_H
#define CUP_CUP_H

#include "client/arena/arena.h"
#include "client/grade/trials.h"
#include "client/submissions/students.h"
#include "engine/scoring/bracket.h"

struct cup_player {
    struct entry *entry;
    struct workpiece piece; /* zeroed for a --bot */
    double score;           /* of a submission, alone */
};

/* Set arena and zero the rest. */
struct cup {
    struct arena *arena;
    char *own_page, *own_replays; /* the paths in --out, if it is used */

    /* With SUBMISSIONS. */
    struct submissions submissions;
    struct students students;
    struct trials trials;     /* one for each that is entered, in the lineup's order */
    struct workpiece *pieces; /* as the trials are */
    struct workshop workshop;
    char *scratch;
    json_t *left_out; /* rows of name and reason */

    struct cup_player *players; /* the best seed first */
    int player_count;
    struct bracket bracket;
    int played; /* matches that are decided, without the byes */
};

/* entries.c: adds the submissions that are understood to the lineup, and names the others. */
bool cup_read_class(struct cup *cup, struct error *error);
void cup_leave_out(struct cup *cup, const char *name, const char *reason, const char *details);

/* seeding.c: builds each submission and plays it alone, and fills in the players. */
enum tasks_end cup_seed(struct cup *cup, int stop_signals, struct error *error);

/* matches.c: plays the bracket, which is drawn. */
enum tasks_end cup_play(struct cup *cup, int stop_signals, struct error *error);
/* Where the replay of a leg belongs. The caller frees it. */
char *cup_leg_path(const struct cup *cup, const struct bracket_match *match, int leg);

/* outputs.c: settles where the page and the replays go, and changes nothing. */
bool cup_choose_outputs(struct cup *cup, struct error *error);
/* Whether they could be written. */
bool cup_check_outputs(struct cup *cup, struct error *error);
/* Tells of the matches that were decided. Returns whether all could be written. */
bool cup_publish(const struct cup *cup);

/* words.c: what the text and the page say alike. */
void cup_add_stage(const struct bracket *bracket, int stage, struct buffer *out); /* "Final" */
/* "9 to 7 after 4 legs". The match has legs and a winner. */
void cup_add_score(const struct bracket_match *match, struct buffer *out);
void cup_add_seeding(const struct cup *cup, struct buffer *out); /* and who is left out */

/* page.c */
void cup_write_page(const struct cup *cup, FILE *out);
bool cup_page_is_ours(const char *path);

#endif
