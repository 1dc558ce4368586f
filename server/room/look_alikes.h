/* Names that could be taken for those of seats and rooms. */
#ifndef ROOM_LOOK_ALIKES_H
#define ROOM_LOOK_ALIKES_H

#include "server/accounts/accounts.h"
#include "server/room/lobby.h"

/* Whether a guest may sit in room under a name that is no account's. One who comes back to a seat
 * always may. */
bool look_alikes_check_guest(const struct room *room, const struct accounts *accounts,
                             const struct name *name, struct error *error);

/* Whether there may be a new account of that name. The host is told whom it looks like, and others
 * only what a public room shows anyway. */
bool look_alikes_check_account(const struct lobby *lobby, const struct accounts *accounts,
                               const struct name *name, bool is_for_host, struct error *error);

/* Whether a guest may give a new room that name. */
bool look_alikes_check_room(const struct lobby *lobby, const struct name *name,
                            struct error *error);

/* The name on a seat of any room that looks so, or NULL. */
const struct name *look_alikes_find_seated(const struct lobby *lobby, const struct looks *looks);

/* Puts out the guests who could be taken for a new account. */
void look_alikes_put_out(struct lobby *lobby, const struct name *account);
/* And those who have an account's very name. */
void look_alikes_put_out_namesakes(struct lobby *lobby, const struct accounts *accounts);

#endif
