/* maze grade. argv[0] is the command's name. */
#ifndef GRADE_COMMAND_H
#define GRADE_COMMAND_H

int grade_main(int argc, char **argv);

#endif
