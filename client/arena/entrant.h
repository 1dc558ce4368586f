/* A bot of the lineup, ready for a worker to start: in its sandbox, if there is one. */
#ifndef ARENA_ENTRANT_H
#define ARENA_ENTRANT_H

#include "client/arena/contestant.h"
#include "client/arena/lineup.h"

struct entrant {
    const char *name;
    const struct strategy *strategy; /* or else: */
    struct program_entry program;

    struct confinement confinement;
    struct word_list files, command;
    char *folder;
};

/* Borrows the rest. sandbox may be NULL. The entrant must stay where it is. */
void entrant_init(struct entrant *entrant, const struct entry *entry, const struct sandbox *sandbox,
                  const struct contest_options *options);
void entrant_release(struct entrant *entrant);

#endif
