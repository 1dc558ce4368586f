/* What the host may ask of the kinds of match. Each is an admin operation of the same name. */
#ifndef MATCH_OPERATIONS_H
#define MATCH_OPERATIONS_H

#include "server/accounts/accounts.h"
#include "server/accounts/bans.h"
#include "server/room/lobby.h"

/* Each with its venue, as in server/session/admin/admin.h. */
#define MATCH_OPERATIONS(ROW)       \
    ROW(contest_start, NEW_CONTEST) \
    ROW(contest_stop, CONTEST)      \
    ROW(ladder_end_season, LADDER)  \
    ROW(cup_status, CUP)            \
    ROW(cup_next, CUP)              \
    ROW(cup_stop, CUP)

/* What the matches of a server share. Set the first three, which it borrows, and zero the rest. */
struct matches {
    struct lobby *lobby;
    const struct accounts *accounts;
    const struct bans *bans;

    struct contest *contest; /* the latest; may be NULL */
    bool contest_is_starting;
    struct cup *cup; /* likewise */
    bool cup_is_starting, cup_stop_is_unsaved;
};

/* Whether a room is among those that are being opened again: an object by their keys, or NULL for
 * all. */
bool room_is_among(const json_t *keys, const char *name);

struct match_reply {
    /* Takes over fields, which may be NULL. With an error, that is the reply instead. */
    void (*send)(void *context, json_t *fields, const struct error *error);
    void *context;
    const json_t *others; /* for a contest's status, until it is sent; may be NULL */
};

/* One that returns true has sent its reply, or will. One that returns false has only filled in
 * error. */
typedef bool match_operation(struct matches *matches, const struct request *request,
                             struct match_reply reply, struct error *error);

#define DECLARE_OPERATION(name, venue) match_operation name;
MATCH_OPERATIONS(DECLARE_OPERATION)
#undef DECLARE_OPERATION
match_operation cup_start; /* whose players may have been uploaded */

#endif
