/* The inside of rooms and seats, for the files of this folder alone. */
#ifndef ROOM_STATE_H
#define ROOM_STATE_H

#include "base/secrets.h"
#include "server/room/seat.h"
#include "server/storage/recording.h"

enum {
    CHAT_PER_PLAYER = 2, /* lines a second */
    CHAT_PER_ROOM = 20,
};

/* How the player's last round ended, kept in case the news was lost on the way. */
struct farewell {
    struct finish_event finish; /* why is FINISH_NOT_YET while there is nothing to tell */
    int round;
    struct verdict *verdict; /* NULL until the result is out */
    struct standing standing;
    bool finish_is_owed, result_is_owed;
    bool came_after_hang_up;
};

struct seat {
    struct room *room;
    struct receiver *receiver; /* NULL unless SEAT_PRESENT */
    enum {
        SEAT_PRESENT,
        SEAT_HELD, /* the connection was lost */
        SEAT_GONE, /* given up, but its name still leads to a player in the running round */
    } state;
    struct link in_room, in_playing, in_held;
    struct timer timer; /* when present, a paced move; when held, the end of that */

    player_id player;                /* in room->round, or NO_PLAYER */
    const struct progress *progress; /* NULL with NO_PLAYER */
    bool is_invited;                 /* was seated when the round began */
    bool has_attended;               /* was connected at some time in the round */
    struct farewell farewell;

    /* The clock's. */
    struct action action;
    char *word; /* the action's; may be NULL */
    bool has_action;
    moment next_move;
    struct link in_awaited, in_ready;
    int missed_turns;
    bool was_lost;

    /* What it was last told, and when. */
    uint64_t others_digest;
    moment others_at;
    struct waiting_event waiting;
    moment waiting_at;

    /* How quickly it answers views, in this round. */
    moment view_at;
    moment reply_total, reply_worst;
    int64_t replies;

    bool has_account;
    enum player_role role;
    struct error *last_error; /* may be NULL */
    moment said_at[CHAT_PER_PLAYER];
    char token[TOKEN_SIZE];
    char address[ADDRESS_SIZE];
    struct name name;
};

enum phase {
    PHASE_WAITING,
    PHASE_PLAYING,
    PHASE_PUBLISHING, /* the round is over, but its result is not complete */
    PHASE_INTERMISSION,
    PHASE_OVER, /* the last round has been played */
};

/* What a room goes back to after a series. */
struct loan {
    bool is_out, is_due;
    struct rules rules;
    struct playlist *playlist; /* NULL if the series uses it */
    struct seed next_seed;
    struct playlist *loaded; /* by the host since the series ended; it wins over playlist */
};

struct room {
    struct lobby *lobby;
    struct timers *timers;
    struct link link;
    struct rules rules; /* its mode is that of the round in hand */
    const struct clock *clock;
    struct playlist *playlist;
    struct playlist *former_playlist; /* from when another is loaded until its first round */
    enum phase phase;
    struct timer phase_timer; /* the end of the round, of waiting for the disk, or of the pause */
    bool skips_intermission;
    bool is_paused; /* by the host */
    moment paused_at;
    bool was_told_unsaved;
    struct list muted;

    /* Rules and mazes change hands only between rounds, so these three can differ for a while. */
    struct series *series;
    struct loan loan;
    bool is_graded;  /* the round in hand is one of the series */
    int seed_offset; /* rounds that do not count towards the seeds */

    struct list seats;
    struct list playing; /* present, and yet to finish */
    struct list held;    /* the longest lost first */
    int present;
    struct index seat_names;

    /* The round in hand. It is kept until the next begins, so that its map can be asked for. */
    struct round *round;
    const struct round_status *status;
    struct stage *stage;
    struct recording *recording;
    struct verdict *verdict; /* NULL until its result is known, which is before it is out */
    int number;
    char key[ROUND_KEY_SIZE];
    struct seed seed, next_seed;
    struct seat **seat_of; /* by player; NULL where the seat has since been freed */
    size_t seat_of_capacity;
    bool in_grace;
    moment deadline; /* or NEVER */
    moment last_step;
    struct timer idle_timer;

    /* The clock's. */
    struct timer turn_timer;
    struct list awaited, ready;

    struct timer others_timer, waiting_timer;
    moment others_at, waiting_at;
    int others_unswept;    /* of the playing seats, from the first */
    bool others_are_stale; /* since the sweep began */

    struct list watchers;
    struct timer frame_timer;
    moment frame_at;

    int64_t creator;
    char creator_address[ADDRESS_SIZE]; /* empty for the host's rooms */
    struct timer desertion_timer;

    struct seat **roster; /* NULL when out of date */
    int roster_count;
    moment roster_at;

    moment said_at[CHAT_PER_ROOM];
    char code[CODE_MAX_BYTES + 1];
    struct name name;
};

/* When actions are carried out. The first three are required. */
struct clock {
    void (*submit)(struct seat *seat); /* the seat has an action */
    void (*step)(struct room *room);   /* one turn of a halted room */
    void (*go_on)(struct room *room);  /* the round starts, or is no longer halted */
    void (*enter)(struct seat *seat);  /* the seat starts, or goes back to, playing */
    void (*review)(struct room *room); /* a seat has stopped playing */
};

extern const struct clock free_clock, tick_clock, lockstep_clock;

/* room.c */
struct room *room_new(struct lobby *lobby, const struct name *name, const struct room_plan *plan);
void room_free(struct room *room);
void room_apply(struct room *room, struct input input);
/* Lets a present seat into the running round. False if it has to wait. */
bool room_admit(struct room *room, struct seat *seat);
/* Starts or ends a round if it is time to. May free seats that are gone. */
void room_review(struct room *room);
struct round_event room_round_event(const struct room *room);
void room_set_rules(struct room *room, const struct rules *rules);
void room_set_playlist(struct room *room, struct playlist *playlist);
bool room_is_in_last_round(const struct room *room);
void room_cut_short(struct room *room, const char *why);
/* Sets the timer for room->deadline, unless the room is halted. */
void room_watch_deadline(struct room *room);
int room_grace_ms(const struct room *room);
void room_begin_intermission(struct room *room, int milliseconds);
/* Somebody has come or gone. */
void room_count_heads(struct room *room);
#define ROOM_LOG(room, format, ...) \
    log_line((room)->lobby->log, "%s: " format, (room)->name.text, __VA_ARGS__)

/* lobby.c */
struct room_row room_row_of(const struct room *room);

/* chat.c: to all who are there. */
void room_broadcast(struct room *room, const struct wire_event *event);

/* control.c */
/* room_restart, but for the room_review that has to follow. */
void room_restart_later(struct room *room);
bool seat_is_muted(const struct seat *seat);
void room_unmute_all(struct room *room);

/* series.c */
void series_settle(struct room *room); /* between rounds */
void series_prepare_round(struct room *room);
void series_release(struct room *room);

/* seat.c */
/* Starts the time for which a held seat is kept. */
void seat_hold(struct seat *seat);
void seat_reserve(struct room *room, const struct name *account);
void seat_give_up(struct seat *seat);
/* Whether a guest who comes under the seat's name is taken to be its owner. */
bool seat_may_be_taken_by(const struct seat *seat, const struct receiver *receiver);
struct seat *seat_find(const struct room *room, const char *key);
void seat_free(struct seat *seat);
void seat_stop_playing(struct seat *seat);
/* Says bye to whoever holds the seat, and lets go of the receiver. */
void seat_dismiss(struct seat *seat, const char *reason, const char *message);

/* tell.c: events for players. */
struct round_event round_event_of(int number, const char *key, const struct rules *rules,
                                  const struct round *round);
struct finish_event finish_event_of(const struct progress *progress);
struct wire_event news_event(const struct round *round, const struct rules *rules,
                             const struct news *news);
void tell_entry(struct seat *seat, bool knows_something);
void tell_outcome(struct seat *seat); /* replies to the seat's action */
void tell_finish(struct seat *seat);
void tell_news(struct room *room);
void tell_grace(struct room *room);
void tell_if_paused(const struct room *room, struct receiver *receiver);
/* Sends a player's rivals unless *digest shows that the receiver has them. True if it sent. */
bool tell_rivals(struct receiver *receiver, struct sight sight, uint64_t *digest);
void tell_others(struct seat *seat);
void tell_others_soon(struct room *room);
void tell_waiting(struct seat *seat);
void tell_waiting_soon(struct room *room);

/* watcher.c */
void watchers_begin_round(struct room *room);
void watchers_update_soon(struct room *room);
void watchers_end_round(struct room *room);
void watchers_tell(struct room *room, const struct wire_event *event);
/* Says bye to all of them, unless reason is NULL. */
void watchers_dismiss(struct room *room, const char *reason, const char *message);

/* verdict.c: results. */
/* Ranks the round. The result goes out once it is saved, or the disk has had its time. */
void verdict_reach(struct room *room);
/* you is NULL for a watcher. */
void verdict_tell(struct verdict *verdict, struct receiver *receiver, const struct standing *you);
void verdict_forget(struct room *room);
void farewell_deliver(struct seat *seat);
void farewell_clear(struct farewell *farewell);

/* roster.c */
enum presence seat_presence(const struct seat *seat);
void player_list_forget(struct room *room);

#endif
