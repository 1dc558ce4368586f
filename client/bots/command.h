/* maze bot */
#ifndef BOTS_COMMAND_H
#define BOTS_COMMAND_H

int bot_main(int argc, char **argv);

#endif
