/* All the rooms of one server. */
#ifndef ROOM_LOBBY_H
#define ROOM_LOBBY_H

#include "base/index.h"
#include "protocol/names.h"
#include "server/accounts/looks.h"
#include "server/room/receiver.h"
#include "server/storage/storage.h"

#define MAIN_ROOM "main"
#define GUEST_PREFIX "guest"

enum {
    ROOMS_MAX = 1000,
    ROOMS_PER_CREATOR = 3,
    ROOMS_PER_ADDRESS = 250,
    CODE_MAX_BYTES = 64,
};

/* Set the first five, which it borrows, and zero the rest. */
struct lobby {
    struct timers *timers;
    struct jobs *jobs;
    struct log *log;
    struct storage *storage; /* NULL: rounds leave no trace */
    bool keeps_no_journal;
    struct directory *directory; /* NULL unless it shares its database with other nodes */

    struct list rooms;
    struct index room_names;
    struct look_index room_looks;
    struct index resume_tokens; /* by digest */
    struct list journals;       /* with something to write */
    int journals_in_sweep;
    int64_t guests_journal_bytes;
    struct timer journal_timer;
    bool is_closed, forbids_guests_rooms;
    bool is_cut_off;               /* from the database for so long that its rooms are halted */
    int host_rooms_open;           /* those with rounds yet to play */
    bool is_finished;              /* the last of them has had its last */
    int64_t guests, moves, rounds; /* ever */
};

struct match;

enum room_origin {
    ROOM_OPENED,     /* on a running server; it outlasts a restart, but not a stop */
    ROOM_CONFIGURED, /* by the command line or the config file */
    ROOM_KEPT,       /* by the host, for good */
};

struct room_plan {
    const char *name;
    const char *code;      /* NULL for a public room */
    const char *code_hash; /* in place of code, for a room that was stored; may be NULL or empty */
    const char *creator_address; /* NULL for the host. A guest's room closes when deserted. */
    enum room_origin origin;
    const char *annex_key; /* makes it an annex of the hall of that name; may be NULL */
    int64_t creator;       /* the serial of its receiver, or 0 */
};

/* Closes every room at once. Receivers that are still in one lose their places without a word. */
void lobby_close(struct lobby *lobby);

/* A new room for match, which has settled its rules. NULL if refused. A guest's room that has the
 * name is closed for one of the host's. */
struct room *lobby_open(struct lobby *lobby, const struct room_plan *plan, struct match *match,
                        struct error *error);

/* Those that are open close after the round in hand. */
void lobby_forbid_guests_rooms(struct lobby *lobby, bool on);

/* A NULL name means the main room. A private room is found only with its code. */
struct room *lobby_find(const struct lobby *lobby, const char *name, const char *code,
                        struct error *error);

/* The same for the host, who needs no code. */
struct room *lobby_find_any(const struct lobby *lobby, const char *name, struct error *error);

/* By the key of its name. NULL if there is none. */
struct room *lobby_find_key(const struct lobby *lobby, const char *key);
/* The first room, or the one after another. NULL at the end. */
struct room *lobby_next(const struct lobby *lobby, const struct room *after);

enum keeping {
    KEEPS_NO_SEAT,
    KEEPS_SPARE_SEAT, /* its player may have another at an annex, which then counts */
    KEEPS_SEAT,
};

enum keeping lobby_keeps_seat(const struct lobby *lobby, const char *token_digest);
/* Whether anybody but receiver has a seat under that name. */
bool lobby_has_stranger_named(const struct lobby *lobby, const struct name *name,
                              const struct receiver *receiver);
/* The name has a new token. Puts out whoever sits under it, but for the owner's seat; that may be
 * NULL. */
void lobby_reserve_name(struct lobby *lobby, const struct name *name, struct seat *own);

/* Where the results of a room of the host's are filed. False if no room can have that name. */
bool board_of(const char *room, const char *code, struct board *board);

/* A page of the public rooms and of those that code opens. The event borrows rows. */
struct rooms_event lobby_page(const struct lobby *lobby, const char *code, int offset,
                              struct room_row rows[PAGE_MAX]);

/* The name of a room in which that player is connected, or NULL. */
const char *lobby_whereabouts(const struct lobby *lobby, const char *key);
/* A new object: the same for every player with an account, by key. */
json_t *lobby_accounts_whereabouts(const struct lobby *lobby);

/* Whether every room has the maze of its next round. */
bool lobby_is_ready(const struct lobby *lobby);

/* Whether a room of the host's has played its last round, and left no other with any to play.
 * Never on a node, which others may yet hand a room. */
bool lobby_is_finished(const struct lobby *lobby);

#endif
