/* maze run */
#ifndef RUNNER_RUN_H
#define RUNNER_RUN_H

#include "client/runner/program_bot.h"

struct run_pace {
    int speed; /* moves a second; 0 for the usual */
    bool is_paused;
};

/* Plays the bot on a screen, for --watch, and returns an exit status. *bot is good while the
 * plan's calls are being made. */
typedef int run_screen(const struct program_bot_plan *plan, struct run_pace pace,
                       struct program_bot **bot);

int run_main(int argc, char **argv, run_screen *screen);

#endif
