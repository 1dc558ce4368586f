/* mazed riddle: works out a quest's riddles, so that bot authors can check their solvers. */
#ifndef CLI_RIDDLE_H
#define CLI_RIDDLE_H

/* argv[0] is "riddle". Returns the exit status. */
int riddle_main(int argc, char **argv);

#endif
