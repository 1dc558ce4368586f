/* The core of a room and of a seat, for the files of this folder alone. All else belongs to a
 * part, whose struct only its own file sees. */
#ifndef ROOM_STATE_H
#define ROOM_STATE_H

#include "engine/events/feed.h"
#include "server/room/match.h"
#include "server/room/observer.h"
#include "server/room/room.h"
#include "server/room/seat.h"

struct seat {
    struct room *room;
    struct receiver *receiver; /* NULL unless SEAT_PRESENT */
    struct link in_room, in_playing, in_held, in_journal;
    struct timer hold_timer;
    struct subscriber subscriber; /* to room->feed; its player may be NO_PLAYER */

    /* What it was last told, and when. */
    moment others_at, waiting_at;
    struct waiting_event waiting;

    /* Packed, since a server has very many seats. */
    enum {
        SEAT_PRESENT,
        SEAT_HELD, /* the connection was lost */
        SEAT_GONE, /* given up, but its name still leads to a player in the running round */
    } state : 8;
    enum player_role role : 8;
    bool has_account : 1;
    bool is_invited : 1;      /* was seated when the round began */
    bool has_attended : 1;    /* was connected at some time in the round */
    bool is_carried_over : 1; /* into the round from the one before, without having asked */
    bool has_stirred : 1;     /* has sent an action since the round began */
    bool is_idle : 1;         /* let a round run out without one, and has sent none since */
    bool is_expected : 1;     /* was connected when the server last stopped, and is not back yet */
    bool has_departed : 1;    /* from this round, at some time */
    bool is_journaled : 1;
    bool is_abroad : 1;     /* held, but in no list of those, while its player is at an annex */
    bool is_servers : 1;    /* a built-in bot's */
    int since_round;        /* the room's number when it was taken */
    char token[TOKEN_SIZE]; /* empty after a restart, until its owner shows it */
    char token_digest[TOKEN_SIZE];
    char address[ADDRESS_SIZE];
    struct name name;

    /* Each is NULL until it is needed. */
    const char *owed_notice; /* static */
    struct error *last_error;
    struct chat_pace *chat_pace;
    struct pending_result *pending_result;

    void *clock[]; /* room for the clock's own, which every move needs */
};

struct room {
    struct lobby *lobby;
    struct timers *timers;
    struct link link;
    struct name name;
    char code_hash[HASH_SIZE]; /* empty for a public room */
    enum room_origin origin;
    int64_t creator;
    char creator_address[ADDRESS_SIZE]; /* empty for the host's rooms */
    struct timer desertion_timer;

    struct room *hall;  /* of a table, whose link is in the hall's list; else NULL */
    struct list tables; /* of a hall, whose seat_names and present include theirs */
    bool is_called_off; /* a table */

    struct match *match;
    bool match_is_new;  /* it took over since the room last waited, so the round is not its own */
    struct rules rules; /* of the round in hand; while waiting, of the next */
    enum phase phase;
    bool is_paused; /* by the host */
    bool is_halted; /* for that reason, or for a comeback: its clocks stand still */
    bool is_journal_due;
    bool skips_intermission;
    bool is_closing; /* once the round in hand, or a match that does not give way, is over */
    struct timer intermission_timer;

    struct list seats;
    struct list playing; /* present, and yet to finish */
    struct list held;    /* the longest lost first */
    struct index seat_names;
    struct look_index seat_looks; /* a hall's has its tables' seats too */
    int present;
    int abroad;
    int idle_playing;

    /* The round in hand. It is kept until the next begins, so that its map can be asked for. */
    int number;
    int rounds_begun; /* at a table, whose numbers are the hall's, this is less */
    int least_turn_ms;
    struct feed *feed;
    const struct round_status *status;
    struct prepared_maze *maze;
    struct live_ranks ranks;

    /* The parts. */
    struct clock *clock;
    struct time_limits *time_limits;
    struct results *results;
    struct rival_updates *rival_updates;
    struct waiting_notices *waiting_notices;
    struct chat *chat;
    struct journal *journal;
    struct comeback *comeback;       /* NULL unless it waits for one */
    struct departures *departures;   /* NULL until somebody leaves the round */
    struct drawings *drawings;       /* NULL until somebody draws */
    struct player_list *player_list; /* NULL when out of date */
    struct room_observer *observer;  /* NULL until somebody watches */
};

#define SEAT_WAS_TAKEN_BACK                                             \
    {                                                                   \
        "replaced", "Your seat was taken back from another connection." \
    }

#define ROOM_LOG(room, format, ...) \
    log_line((room)->lobby->log, "%s: " format, (room)->name.text, __VA_ARGS__)

static inline bool seat_is_in_round(const struct seat *seat)
{
    return seat->subscriber.player != NO_PLAYER;
}

/* The seat must be in the round. */
static inline const struct progress *seat_progress(const struct seat *seat)
{
    return round_progress(feed_round(seat->room->feed), seat->subscriber.player);
}

/* NULL if the player's seat has since been freed. */
static inline struct seat *room_seat_of(const struct room *room, player_id player)
{
    struct subscriber *subscriber = feed_subscriber(room->feed, player);
    return subscriber ? CONTAINER_OF(subscriber, struct seat, subscriber) : NULL;
}

static inline int room_watchers(const struct room *room)
{
    return room->observer ? room->observer->watchers : 0;
}

/* Whether the round in hand keeps a place for those whose connections are lost. */
static inline bool round_waits_for_absent(const struct room *room)
{
    return room->match->kind->waits_for_absent && !room->match_is_new;
}

/* room.c */
struct room *room_new(struct lobby *lobby, const struct name *name, const struct room_plan *plan,
                      struct match *match);
struct room *room_new_table(struct room *hall, struct match *match);
void room_free(struct room *room);
/* Somebody has come or gone. */
void room_count_heads(struct room *room);
void room_add_present(struct room *room, int count);
/* To all who are there. */
void room_broadcast(struct room *room, struct wire_event event);
struct room_row room_row_of(const struct room *room);

/* seat.c */
struct seat *seat_new(struct room *room, const struct name *name);
void seat_free(struct seat *seat);
struct seat *seat_find(const struct room *room, const char *key);
/* Gives it to receiver, in place of any that it had. */
void seat_occupy(struct seat *seat, struct receiver *receiver);
/* Starts the time for which a held seat is kept. */
void seat_hold(struct seat *seat);
/* Holds it for whoever has the token with that digest. */
void seat_keep_for(struct seat *seat, const char *token_digest);
/* For annex.c: lets go of the receiver, and gives it one again, without a word. */
void seat_hold_abroad(struct seat *seat);
void seat_arrive(struct seat *seat, struct receiver *receiver, const char *token);
bool seat_may_be_abroad(const struct seat *seat); /* for all that a journal tells */
void seat_give_up(struct seat *seat);
void seat_start_playing(struct seat *seat);
void seat_stop_playing(struct seat *seat);
/* Says bye to whoever holds the seat, and lets go of the receiver. */
void seat_dismiss(struct seat *seat, const char *reason, const char *message);
enum presence seat_presence(const struct seat *seat);

/* joining.c: whether a guest who comes under the seat's name is taken to be its owner. */
bool seat_may_be_taken_by(const struct seat *seat, const struct receiver *receiver);

#endif
