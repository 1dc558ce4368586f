/* What a host may choose about a contest. It is stored as the JSON that it is read from. */
#ifndef MATCH_CONTEST_PLAN_H
#define MATCH_CONTEST_PLAN_H

#include "protocol/names.h"

#include <jansson.h>

struct contest_plan {
    json_t *json; /* every choice, the seed included; it owns the strings */
    char *text;   /* the same, as it is stored */
    const char *room;
    const char *maze; /* a bundled name or a spec; NULL for the usual fresh mazes */
    bool uses_room_mazes;
    int mazes;
    struct rules rules;
};

/* Reads room, maze, room_mazes, mazes and rules. Release the plan either way. */
bool contest_plan_read(struct contest_plan *plan, json_t *wishes, struct error *error);
void contest_plan_release(struct contest_plan *plan);
/* The longest that one maze can take. */
int64_t contest_plan_maze_ms(const struct contest_plan *plan);

#endif
