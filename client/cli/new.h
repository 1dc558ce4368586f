/* maze new */
#ifndef CLI_NEW_H
#define CLI_NEW_H

int new_main(int argc, char **argv);

#endif
