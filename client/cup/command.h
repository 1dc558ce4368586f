#ifndef CUP_COMMAND_H
#define CUP_COMMAND_H

struct arena;

/* maze arena --cup, once its flags are read. Returns the exit status. */
int cup_main(struct arena *arena);

#endif
