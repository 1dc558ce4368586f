#include "client/grade/scale.h"

#include "base/memory.h"
#include "client/arena/play.h"
#include "client/arena/scorecard.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_POINTS = 1000000
};

struct yardsticks {
    const struct scale *scale;
    const struct maze_series *series;
    struct scorecard *cards; /* by strategy */
};

static bool read_end(struct scale_end *end, const char *text, const char *flag, struct error *error)
{
    end->strategy = strategy_find(text);
    if (end->strategy || word_to_share(text, &end->score))
        return true;
    struct buffer known = {0};
    strategy_names(&known, &(struct guess){.typed = text});
    fail(error, ERROR_BAD_REQUEST,
         "--%s takes a score from 0 to 1 or a built-in bot (%s), not '%.40s'", flag,
         buffer_text(&known), text);
    buffer_clear(&known);
    return false;
}

bool scale_read(struct scale *scale, enum mode_id mode, struct error *error)
{
    char *end = NULL;
    scale->points = scale->points_text ? strtod(scale->points_text, &end) : 0;
    if (end && (*end || !(scale->points > 0 && scale->points <= MOST_POINTS)))
        return fail(error, ERROR_BAD_REQUEST,
                    "--points must be a number above 0, such as 20 or 12.5, and at most %d",
                    MOST_POINTS);
    /* In laps even random runs its second run well, and beats a mouse that moves cell by cell. */
    const char *usual_zero = mode == MODE_LAPS ? "0" : "random";
    return read_end(&scale->zero, scale->zero_text ? scale->zero_text : usual_zero, "zero-at",
                    error) &&
           (!scale->full_text || read_end(&scale->full, scale->full_text, "full-at", error));
}

static bool is_needed(const struct yardsticks *yardsticks, const struct strategy *strategy)
{
    const struct scale *scale = yardsticks->scale;
    enum mode_id mode = (enum mode_id)yardsticks->series->options->rules.mode;
    return strategy == scale->zero.strategy ||
           (scale->full_text ? strategy == scale->full.strategy : strategy_suits(strategy, mode));
}

static void run(void *context, size_t index, FILE *reports)
{
    const struct yardsticks *yardsticks = context;
    if (is_needed(yardsticks, strategy_at(index)))
        play_strategy(
            &(struct play_plan){.series = yardsticks->series, .name = "me", .reports = reports},
            strategy_at(index));
}

static bool on_report(void *context, size_t index, json_t *report, struct error *error)
{
    (void)error;
    return scorecard_take(&((struct yardsticks *)context)->cards[index], report) != NULL;
}

static bool on_end(void *context, size_t index, bool is_whole, struct error *error)
{
    (void)context;
    return is_whole || fail(error, ERROR_UNAVAILABLE, "the process that played %s was killed",
                            strategy_name(strategy_at(index)));
}

static double mean_of(const struct scorecard *card, const struct maze_series *series)
{
    double sum = 0;
    for (int i = 0; i < card->played; i++)
        sum += attempt_score(&card->attempts[i], series->mazes[i].yardstick);
    return score_as_shown(sum / card->played);
}

static void choose_ends(struct scale *scale, const struct yardsticks *yardsticks)
{
    for (size_t i = 0; strategy_at(i); i++) {
        if (!is_needed(yardsticks, strategy_at(i)))
            continue;
        struct scale_end end = {.strategy = strategy_at(i),
                                .score = mean_of(&yardsticks->cards[i], yardsticks->series)};
        if (end.strategy == scale->zero.strategy)
            scale->zero = end;
        if (scale->full_text ? end.strategy == scale->full.strategy
                             : !scale->full.strategy || end.score > scale->full.score)
            scale->full = end;
    }
}

static void describe_end(const struct scale_end *end, struct buffer *out)
{
    buffer_printf(out, "%.4f", end->score);
    if (end->strategy)
        buffer_printf(out, " (the built-in %s)", strategy_name(end->strategy));
}

void scale_describe(const struct scale *scale, struct buffer *out)
{
    buffer_add_text(out, "A score of ");
    describe_end(&scale->zero, out);
    buffer_add_text(out, " earns 0 points, and ");
    describe_end(&scale->full, out);
    buffer_printf(out, " earns %g.", scale->points);
}

enum tasks_end scale_measure(struct scale *scale, const struct maze_series *series,
                             int stop_signals, struct error *error)
{
    size_t count = 1;
    while (strategy_at(count))
        count++;
    struct yardsticks yardsticks = {
        .scale = scale, .series = series, .cards = allocate(count * sizeof(struct scorecard))};
    struct tasks tasks = {.count = count,
                          .jobs = series->options->jobs,
                          .stop_signals = stop_signals,
                          .context = &yardsticks,
                          .run = run,
                          .on_report = on_report,
                          .on_end = on_end};
    enum tasks_end end = workers_run(&tasks, error);
    if (end == TASKS_DONE)
        choose_ends(scale, &yardsticks);
    for (size_t i = 0; i < count; i++)
        scorecard_release(&yardsticks.cards[i]);
    free(yardsticks.cards);
    if (end != TASKS_DONE || scale->full.score > scale->zero.score)
        return end;
    fail(error, ERROR_BAD_REQUEST,
         "On these mazes, the score for full points (%.4f) is not above the score for no points "
         "(%.4f). Set --zero-at and --full-at, or play other mazes.",
         scale->full.score, scale->zero.score);
    return TASKS_FAILED;
}

double scale_points(const struct scale *scale, double score)
{
    double share =
        (score_as_shown(score) - scale->zero.score) / (scale->full.score - scale->zero.score);
    return fmin(round(100 * scale->points * fmax(share, 0)) / 100, scale->points);
}
