#include "client/arena/play.h"

#include "client/arena/solo_round.h"
#include "client/arena/workers.h"

static void on_message(void *map, const struct message *message)
{
    known_map_update(map, message);
}

void play_strategy(const struct play_plan *plan, const struct strategy *strategy)
{
    struct known_map map = {0};
    /* One seed for all, so that copies of a strategy play alike. */
    struct agent *agent = agent_new(strategy, &map, agent_seed(plan->series->options->rules.seed));
    struct solo_round round = {
        .series = plan->series, .name = plan->name, .tell = on_message, .context = &map};
    for (int i = 0; i < plan->series->count; i++) {
        solo_round_start(&round, i);
        solo_round_tell_entry(&round);
        while (!solo_round_is_over(&round))
            solo_round_move(&round, agent_choose(agent).direction);
        struct attempt attempt = solo_round_attempt(&round, plan->keeps_moves);
        worker_report(plan->reports, attempt_to_report(&attempt));
        solo_round_release(&round);
    }
    agent_free(agent);
    known_map_forget(&map);
}
