/* mazed [MAZE]: the server itself. */
#ifndef CLI_SERVE_H
#define CLI_SERVE_H

/* Returns the exit status. */
int serve_main(int argc, char **argv);

#endif
