/* Ctrl-C and its kin, as a request to stop that is answered when it suits. */
#ifndef ARENA_STOP_SIGNALS_H
#define ARENA_STOP_SIGNALS_H

#include <stdbool.h>

/* From here on they no longer end the process. Returns a descriptor that becomes readable, and
 * stays so, once one has come. */
int stop_signals_catch(void);
bool stop_is_requested(int stop_signals);

#endif
