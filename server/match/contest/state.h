/* The inside of a contest, private to this folder. */
#ifndef MATCH_CONTEST_STATE_H
#define MATCH_CONTEST_STATE_H

#include "server/match/contest/contest.h"
#include "server/match/contest/plan.h"
#include "server/match/match.h"

enum contest_state {
    CONTEST_RUNNING,
    CONTEST_FINISHED,
    CONTEST_STOPPED,
};

struct entrant {
    struct link link;
    struct name name;
    struct mark marks[]; /* by maze */
};

struct contest {
    struct lobby *lobby;
    const struct accounts *accounts;
    struct series series;
    struct contest_plan plan;
    int number, restarts;
    enum contest_state state;

    struct contest_maze *mazes;
    int played;
    struct list entrants; /* who has had a seat in it */
    struct index by_key;
};

/* As it is stored and sent. */
const char *contest_state_name(enum contest_state state);

struct entrant *contest_find_entrant(const struct contest *contest, const char *key);

#endif
