/* The inside of a contest, private to this folder. */
#ifndef MATCH_CONTEST_STATE_H
#define MATCH_CONTEST_STATE_H

#include "server/match/contest/contest.h"
#include "server/match/contest/plan.h"
#include "server/match/playlist.h"

enum contest_state {
    CONTEST_RUNNING,
    CONTEST_FINISHED,
    CONTEST_STOPPED,
};

struct contestant {
    struct link link;
    struct name name;
    struct performance performances[]; /* by maze */
};

/* Who has a row in a contest's table. Zeroed memory is an empty one. */
struct roster {
    struct roster_row *rows;
    size_t count, capacity;
};

struct contest {
    struct match match;
    struct matches *matches;
    struct contest_plan plan;
    struct playlist *playlist; /* NULL if it plays the room's mazes, or has ended */
    int number, restarts;
    enum contest_state state;
    bool stop_is_unsaved;

    struct contest_maze *mazes;
    int played;
    struct list contestants; /* who has had a seat in it */
    struct index by_key;
    struct contest_score *new_scores; /* of the last record that was made */
    struct roster roster;             /* as it was when the contest ended; empty until then */
};

/* contest.c */

/* wishes has the fields of the request that starts it. NULL if refused. */
struct contest *contest_new(struct matches *matches, int number, json_t *wishes,
                            struct error *error);
/* Finds its mazes, and says whether it could take room now. */
bool contest_check_room(struct contest *contest, const struct room *room, struct error *error);
void contest_take_room(struct contest *contest, struct room *room);
/* The mazes that have been played count, and the one in hand does not. */
void contest_end(struct contest *contest, enum contest_state state);

/* roster.c */

bool roster_is_imported(const struct accounts *accounts);
/* With a roster, those on it and whoever else took part; without one, every account. Accepts NULL
 * for contest. */
bool contest_lists(const struct contest *contest, const struct account *account, bool has_roster);
/* A new one, of those whom it lists today. */
struct roster contest_current_roster(const struct contest *contest);
/* Later imports no longer change its table. Only the first call counts. */
void contest_freeze_roster(struct contest *contest);
void roster_add(struct roster *roster, const char *name, const char *details);
void roster_release(struct roster *roster);

/* scores.c */

const char *contest_state_name(enum contest_state state); /* as it is stored and sent */
struct contestant *contest_find_contestant(const struct contest *contest, const char *key);
void contest_forget_scores(struct contest *contest);
/* How it stands, for storage. These two take in what is new, which the record borrows until the
 * next call: who has a seat in room at the start, and a maze that has been played. */
struct contest_record contest_record_of(const struct contest *contest);
struct contest_record contest_note_start(struct contest *contest, const struct room *room);
struct contest_record contest_note_maze(struct contest *contest,
                                        const struct round_outcome *outcome);

#endif
