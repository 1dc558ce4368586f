/* The players of one round: how each stands, and in which colour it is drawn. */
#ifndef TUI_ROSTER_H
#define TUI_ROSTER_H

#include "base/index.h"
#include "client/lib/chart.h"

struct figure {
    char name[NAME_SIZE]; /* printable */
    int colour;
    int score;
    int64_t steps;
    int life;                      /* in a quest */
    char weapon[WEAPON_TEXT_SIZE]; /* empty until it has been seen in use */
    bool is_finished, is_away, is_waiting;
    bool is_listed;  /* in the standings */
    bool is_located; /* at is known: only to a watcher */
    struct point at;
    int64_t merit[3]; /* the lower the better */
};

/* Zeroed memory is an empty one. */
struct roster {
    struct figure **rows; /* best first; those that are not listed come last */
    size_t count, capacity;
    int total; /* of players in the room, of whom a large one lists only the best */
    struct index names;
    unsigned colours_used;
};

void roster_clear(struct roster *roster);

const struct figure *roster_find(const struct roster *roster, const char *name); /* or NULL */

/* The next in the order of names, since that of the standings changes under one's fingers. "" is
 * before the first, and NULL after the last. */
const char *roster_name_after(const struct roster *roster, const char *name, bool takes_away);

/* Adds the name if it is new. */
struct figure *roster_enter(struct roster *roster, const char *name);

/* Takes in who, frame or result. */
void roster_update(struct roster *roster, const struct message *message, enum mode_id mode);

#endif
