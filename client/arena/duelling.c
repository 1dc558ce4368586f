/* A duel between two of the lineup, as the round robin and the cup both have it. */
#include "client/arena/arena.h"

#include "client/arena/play.h"

void arena_play_duel(const struct arena *arena, struct entry *const sides[DUEL_SIDES],
                     struct duel_plan plan)
{
    struct entrant entrants[DUEL_SIDES] = {0};
    plan.series = &arena->series;
    plan.keeps_moves = arena->replays != NULL;
    for (int side = 0; side < DUEL_SIDES; side++) {
        const struct entry *entry = sides[side];
        plan.is_given_up[side] = !entry->has_moved && entry->overruns >= SILENT_MAZES;
        if (plan.sides[side])
            continue;
        entrant_init(&entrants[side], entry, arena->is_sandboxed ? &arena->sandbox : NULL,
                     &arena->options);
        plan.sides[side] = &entrants[side];
    }
    duel_play(&plan);
    for (int side = 0; side < DUEL_SIDES; side++)
        entrant_release(&entrants[side]);
}

void arena_hear_duel(struct arena *arena, struct entry *const sides[DUEL_SIDES],
                     const json_t *report, struct scorecard *card)
{
    const json_t *attempts = json_object_get(report, "attempts");
    for (size_t i = 0; i < json_array_size(attempts); i++)
        scorecard_take(card, json_array_get(attempts, i));
    if (attempts)
        return;
    bool is_second = lineup_find(&arena->lineup, field_text(report, "name")) == sides[1];
    arena_remark(arena, sides[is_second], field_text(report, "notice"), NULL);
}

bool arena_duel_was_killed(struct entry *const sides[DUEL_SIDES], struct error *error)
{
    return fail(error, ERROR_UNAVAILABLE, "the process that played %s against %s was killed",
                sides[0]->name.text, sides[1]->name.text);
}

int entry_count_leg(struct entry *entry, const struct attempt *attempt)
{
    entry->has_moved |= attempt->steps > 0;
    entry->overruns += attempt->is_overrun;
    entry->forfeits += !attempt->is_finished;
    return attempt->is_finished ? attempt->sum : 0;
}
