/* maze new */
#ifndef TOOLS_NEW_H
#define TOOLS_NEW_H

int new_main(int argc, char **argv);

#endif
