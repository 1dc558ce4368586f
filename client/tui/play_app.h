/* The role of one who plays: its keys, its name, and going from round to round. */
#ifndef TUI_PLAYER_H
#define TUI_PLAYER_H

#include "client/tui/prompt.h"
#include "client/tui/solo.h"
#include "client/tui/steering.h"
#include "client/tui/visit.h"

struct player {
    struct visit visit;
    struct solo solo;
    struct steering *steering;
    struct prompt prompt;

    struct event *poll; /* for the standings, which a player is not sent */
    bool is_polling;    /* an answer is due */

    struct event *beat; /* marks the ticks that bring no view, for the cooldowns */

    char login[NAME_SIZE], name[NAME_SIZE + 16]; /* empty unless the name is our own choice */
    int names_tried;
};

/* Without a name or a token, it goes by the login name. */
void player_init(struct player *player, const struct identity *identity);

/* Joins the solo game if one has been started, and else the identity's server. Fails as
 * remote_open does. */
bool player_join(struct player *player, int auto_delay_ms, bool is_auto, struct error *error);

/* Returns as app_release does. */
int player_release(struct player *player);

#endif
