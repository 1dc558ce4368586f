/* A client that plays by its own dice and by what it is told, and keeps a digest of all of that.
 * Any change to how it plays changes every pinned game. */
#ifndef TESTS_PINNED_PLAYER_H
#define TESTS_PINNED_PLAYER_H

#include "tests/pinned/digest.h"

#include "server/session/session.h"

enum {
    PINNED_MOST_SIDE = 64
};

/* Set the first four, and zero the rest. */
struct pinned_player {
    const char *name;
    struct service *service;
    uint64_t dice;
    struct digest digest;

    struct session *session; /* NULL while it is not connected */
    bool is_seated;
    char token[40], resume[40];
    json_t *view;   /* that it has yet to answer; may be NULL */
    json_t *riddle; /* likewise */
    json_t *keys;   /* of the rounds whose results it has heard */
    int visits[PINNED_MOST_SIDE][PINNED_MOST_SIDE];
};

void pinned_player_release(struct pinned_player *player);

/* Connects if need be. In the text, ' stands for a double quote. */
void pinned_player_send(struct pinned_player *player, const char *format, ...) PRINTF_LIKE(2, 3);
/* Reads all that has come. */
void pinned_player_read(struct pinned_player *player);
/* Answers its view, if it has one. */
void pinned_player_act(struct pinned_player *player);
void pinned_player_hang_up(struct pinned_player *player, bool has_read_all);

#endif
