/* mazed convert: prints a maze in another format. */
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

/* argv[0] is "convert". Returns the exit status. */
int convert_main(int argc, char **argv);

#endif
