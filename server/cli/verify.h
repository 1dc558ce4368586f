/* mazed verify: runs replays again, and compares their results. */
#ifndef CLI_VERIFY_H
#define CLI_VERIFY_H

/* argv[0] is "verify". Returns the exit status. */
int verify_main(int argc, char **argv);

#endif
