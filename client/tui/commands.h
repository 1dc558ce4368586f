/* The full-screen commands. argv[0] is the command's name, and each returns the exit status. */
#ifndef TUI_COMMANDS_H
#define TUI_COMMANDS_H

#include "client/runner/run.h"

int play_main(int argc, char **argv);
int replay_main(int argc, char **argv);
int watch_main(int argc, char **argv);

run_screen run_watch; /* maze run --watch */

#endif
