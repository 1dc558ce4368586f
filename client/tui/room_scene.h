/* All that the screen shows of a room, built from the server's messages alone. */
#ifndef TUI_SCENE_H
#define TUI_SCENE_H

#include "client/lib/chart.h"
#include "client/tui/journal.h"
#include "client/tui/roster.h"

/* The latest orc, in sight or not. Texts are empty if they are not known. */
struct foe {
    char name[NAME_SIZE], weapon[WEAPON_TEXT_SIZE], side[8];
    int life, most_life;
};

/* Read it freely. Zeroed memory is nowhere. */
struct scene {
    char room[NAME_SIZE];
    char self[NAME_SIZE];     /* empty for a watcher */
    char followed[NAME_SIZE]; /* empty unless a watcher looks through one player's fog */
    struct rules rules;
    bool is_replay;

    struct chart chart;
    struct roster roster;
    struct journal journal;
    struct foe foe;
    struct journal solution; /* of a riddle that was just answered wrongly */

    char round_key[64]; /* the chart forgets its own whenever a watcher changes view */
    char waiting[80];   /* why nothing is happening; empty while something is */
    json_t *result;     /* the latest in this room, or NULL */
    bool is_over;       /* that result is this round's */
};

void scene_update(struct scene *scene, const struct message *message);
void scene_release(struct scene *scene);

static inline bool scene_is_watched(const struct scene *scene)
{
    return !*scene->self;
}

/* The player, or the one that is followed. NULL if there is none. */
const struct figure *scene_hero(const struct scene *scene);

/* Where the hero is, or else the best player in sight. False if nobody is. */
bool scene_focus(const struct scene *scene, struct point *at);

/* The result in a few words, as in "You came 2nd of 3." */
void result_headline(const struct scene *scene, char *text, size_t size);

#endif
