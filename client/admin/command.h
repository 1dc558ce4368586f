/* The commands for hosts and for accounts. argv[0] is the command's name. */
#ifndef ADMIN_COMMAND_H
#define ADMIN_COMMAND_H

int admin_main(int argc, char **argv);
int ratings_main(int argc, char **argv);
int register_main(int argc, char **argv);

#endif
