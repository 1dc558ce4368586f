/* maze run */
#ifndef RUNNER_RUN_H
#define RUNNER_RUN_H

int run_main(int argc, char **argv);

#endif
