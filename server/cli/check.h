/* mazed check: validates and measures mazes. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

/* argv[0] is "check". Returns the exit status. */
int check_main(int argc, char **argv);

#endif
