/* How a cup is getting on, for people. Each status is the reply to one of its operations. */
#ifndef ADMIN_CUP_PROGRESS_H
#define ADMIN_CUP_PROGRESS_H

#include "client/admin/call.h"

/* The status with all its matches, as admin_ask_all returns it. */
json_t *cup_ask_status(struct call *call);
bool cup_status_is_running(const json_t *status); /* accepts NULL */

void cup_print_status(const json_t *status);  /* the bracket so far, and then what follows */
void cup_print_outlook(const json_t *status); /* the match in hand, or how the cup ended */

/* Returns once the cup of that status is over, with a line for each match unless the call wants
 * JSON. The call may have a new connection afterwards. */
bool cup_follow(struct call *call, const json_t *status);

#endif
