/* Who plays in a cup, and in what order. */
#ifndef ADMIN_SEEDING_H
#define ADMIN_SEEDING_H

#include "client/admin/admin.h"

/* Zeroed memory is an empty one. Release it whatever comes of filling it. */
struct seeding {
    json_t *names;        /* the best first */
    char room[NAME_SIZE]; /* where they have been playing; empty if that is not known */
    struct buffer source; /* to follow "Seeded by" */
};

/* Without its landmarks. The error is ERROR_NO_SUCH_ROOM if there is no such ladder. */
bool seeding_from_ladder(struct seeding *seeding, struct admin *admin, const char *room,
                         struct error *error);
bool seeding_from_contest(struct seeding *seeding, struct admin *admin, int number,
                          struct error *error);
/* By its column of ranks, or else of scores, or else in its own order. column may be NULL. */
bool seeding_from_file(struct seeding *seeding, const char *path, const char *column,
                       struct error *error);
/* words ends with NULL. */
bool seeding_from_words(struct seeding *seeding, char *const *words, struct error *error);

void seeding_release(struct seeding *seeding);

#endif
