#include "client/arena/duel.h"

#include "client/arena/built_in.h"
#include "client/arena/workers.h"

/* One side in one leg. It is made afresh, or the second leg would be played from memory. */
struct duellist {
    struct arena_seat *seat;
    struct contestant *contestant; /* if it is a program that is started */
    struct program_entry program;
    struct built_in built_in;
    bool is_given_up;
};

static void sit_down(struct duellist *duellist, const struct duel_plan *plan, int side)
{
    const struct entrant *entrant = plan->sides[side];
    *duellist = (struct duellist){.seat = &duellist->built_in.seat,
                                  .built_in.seat.name = entrant->name,
                                  .is_given_up = plan->is_given_up[side]};
    if (entrant->strategy) {
        built_in_init(&duellist->built_in, entrant->name, entrant->strategy, plan->series);
    } else if (!duellist->is_given_up) {
        duellist->program = entrant->program;
        duellist->program.most_mark_bytes = plan->most_mark_bytes;
        duellist->contestant = contestant_new(entrant->name, &duellist->program, plan->reports);
        duellist->seat = contestant_seat(duellist->contestant);
    }
}

static void enter(struct duellist *duellist)
{
    if (duellist->contestant) {
        contestant_enter(duellist->contestant);
    } else if (!duellist->is_given_up) {
        arena_seat_tell_greeting(duellist->seat);
        arena_seat_tell_entry(duellist->seat);
    }
}

static void take_turn(struct duellist *duellist)
{
    if (duellist->contestant)
        contestant_play(duellist->contestant);
    else if (duellist->is_given_up)
        arena_seat_forfeit(duellist->seat);
    else
        built_in_play(&duellist->built_in);
}

static json_t *conclude(struct duellist *duellist, bool keeps_moves)
{
    struct attempt attempt = duellist->contestant
                                 ? contestant_conclude(duellist->contestant, keeps_moves)
                                 : arena_seat_attempt(duellist->seat, keeps_moves);
    if (duellist->is_given_up)
        attempt.fault = "The program has never moved, and is not started again.";
    return attempt_to_report(&attempt);
}

static void play_leg(const struct duel_plan *plan, int leg, json_t *attempts)
{
    struct duellist both[DUEL_SIDES];
    struct arena_round round;
    if (plan->keys[leg])
        maze_series_set_key(plan->series, plan->maze, plan->keys[leg]);
    arena_round_start(&round, plan->series, plan->maze);
    for (int i = 0; i < DUEL_SIDES; i++) {
        sit_down(&both[i], plan, duel_side_at(leg, i));
        arena_round_seat(&round, both[i].seat);
    }
    for (int i = 0; i < DUEL_SIDES; i++)
        enter(&both[i]);
    while (!arena_seat_is_done(both[0].seat) || !arena_seat_is_done(both[1].seat))
        for (int i = 0; i < DUEL_SIDES; i++)
            take_turn(&both[i]);
    for (int i = 0; i < DUEL_SIDES; i++)
        json_array_append_new(attempts, conclude(&both[i], plan->keeps_moves));
    for (int i = 0; i < DUEL_SIDES; i++)
        if (both[i].contestant)
            contestant_let_exit(both[i].contestant);
    arena_round_release(&round);
    for (int i = 0; i < DUEL_SIDES; i++) {
        contestant_free(both[i].contestant);
        built_in_release(&both[i].built_in);
    }
}

void duel_play(const struct duel_plan *plan)
{
    json_t *attempts = json_array();
    for (int leg = 0; leg < DUEL_LEGS; leg++)
        play_leg(plan, leg, attempts);
    worker_report(plan->reports, json_pack("{so}", "attempts", attempts));
}
