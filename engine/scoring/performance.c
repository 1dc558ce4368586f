#include "engine/scoring/performance.h"

struct result yardstick_to_result(struct yardstick yardstick)
{
    if (yardstick.mode == MODE_EMBERS)
        return (struct result){
            .has_best = true, .best = (int)yardstick.value, .best_exact = yardstick.is_exact};
    return (struct result){.par = yardstick.value, .par_exact = yardstick.is_exact};
}

double performance_score(struct performance performance, struct yardstick yardstick)
{
    if (performance.state != PERFORMANCE_FINISHED)
        return 0;
    /* Where nothing can be reached, nobody could have done better. */
    if (yardstick.mode == MODE_EMBERS)
        return yardstick.value == 0 ? 1 : performance.sum / (double)yardstick.value;
    /* An inexact par can be beaten. */
    return performance.steps <= yardstick.value
               ? 1
               : (double)yardstick.value / (double)performance.steps;
}

const char *scoring_sentence(enum mode_id mode)
{
    return mode == MODE_EMBERS
               ? "A maze scores the sum divided by the best possible, or 0 if unfinished."
               : "A maze scores par divided by steps, or 0 if unfinished.";
}
