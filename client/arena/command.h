/* maze arena. argv[0] is the command's name. */
#ifndef ARENA_COMMAND_H
#define ARENA_COMMAND_H

struct arena;

/* play_cup takes over once the flags are read, if there is --cup. Both return the exit status. */
int arena_main(int argc, char **argv, int (*play_cup)(struct arena *arena));

#endif
