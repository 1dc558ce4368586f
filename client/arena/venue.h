/* A private server that plays nothing until it is given a contest, and its admin. */
#ifndef ARENA_VENUE_H
#define ARENA_VENUE_H

#include "client/admin/admin.h"
#include "client/admin/mazes.h"
#include "client/lib/private_server.h"
#include "client/runner/replay_folder.h"

enum {
    SECRET_SIZE = 33
};

struct venue_plan {
    struct maze_choice choice;
    struct rules rules; /* the contest's own, with its seed */
    int mazes, seats;
    bool keeps_replays;  /* in a temporary folder */
    const char *replays; /* the folder that they are to be copied to, or NULL */
};

struct venue {
    const struct venue_plan *plan;
    struct private_server server;
    struct admin *admin;
    struct replay_folder replay_folder;
};

/* Borrows plan. Returns 0, or an exit status once it has printed why. Close it either way. */
int venue_open(struct venue *venue, const struct venue_plan *plan);
void venue_close(struct venue *venue);

bool venue_start_contest(struct venue *venue, struct error *error);

/* Whether MAZE is a file, a folder or standard input, and not a spec or a bundled maze. */
bool maze_is_path(const char *maze);

/* 128 random bits, in hex. */
void make_secret(char text[SECRET_SIZE]);

#endif
