/* maze arena. argv[0] is the command's name. */
#ifndef ARENA_COMMAND_H
#define ARENA_COMMAND_H

int arena_main(int argc, char **argv);

#endif
