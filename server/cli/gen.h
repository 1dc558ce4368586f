/* mazed gen: prints a generated maze. */
#ifndef CLI_GEN_H
#define CLI_GEN_H

/* argv[0] is "gen". Returns the exit status. */
int gen_main(int argc, char **argv);

#endif
