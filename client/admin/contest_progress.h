/* How a live contest is getting on. */
#ifndef ADMIN_CONTEST_PROGRESS_H
#define ADMIN_CONTEST_PROGRESS_H

#include "client/admin/call.h"

/* The status with all its players, as admin_ask_all returns it. */
json_t *contest_ask_status(struct call *call);
bool contest_status_is_running(const json_t *status); /* accepts NULL */

/* Its progress, and who is connected and who is missing. */
void contest_print_status(const json_t *status);
void contest_print_progress(const json_t *status); /* its first line */

/* Returns once that contest is over, with a line for each maze unless the call wants JSON. It
 * waits for a server that has gone, so the call may have a new connection afterwards. */
bool contest_follow(struct call *call, int number);

#endif
