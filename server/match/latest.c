#include "server/match/latest.h"

#include "server/match/contest/contest.h"
#include "server/match/cup/cup.h"

#include <limits.h>
#include <stdlib.h>

struct refresh {
    struct matches *matches;
    enum series series;
    struct contest_query contest;
    struct cup_query cup;
    struct completion done;
};

bool latest_is_in_hand(const struct matches *matches, enum series series)
{
    if (series == SERIES_OF_CUPS)
        return matches->cup_is_starting || matches->cup_stop_is_unsaved ||
               cup_has_room(matches->cup);
    return matches->contest_is_starting || contest_stop_is_unsaved(matches->contest) ||
           contest_has_room(matches->contest);
}

const char *latest_running_in(const struct matches *matches, enum series series)
{
    return series == SERIES_OF_CUPS ? cup_running_in(matches->cup)
                                    : contest_running_in(matches->contest);
}

/* One that is stored as running in a room of this node's has just ended here. */
static bool is_news(const struct refresh *self, int own_number, int number, const char *room)
{
    bool is_ours = room && lobby_find_any(self->matches->lobby, room, &(struct error){0});
    return !latest_is_in_hand(self->matches, self->series) && !(is_ours && number <= own_number);
}

static void on_read(void *context, struct storage_outcome outcome)
{
    struct refresh *self = context;
    struct matches *matches = self->matches;
    struct contest *contest = self->contest.contest;
    struct cup *cup = self->cup.cup;
    if (!outcome.error && self->series == SERIES_OF_CONTESTS &&
        is_news(self, contest_number(matches->contest), contest_number(contest),
                contest_running_in(contest))) {
        contest = matches->contest;
        matches->contest = self->contest.contest;
    }
    if (!outcome.error && self->series == SERIES_OF_CUPS &&
        is_news(self, cup_number(matches->cup), cup_number(cup), cup_running_in(cup))) {
        cup = matches->cup;
        matches->cup = self->cup.cup;
    }
    contest_free(contest);
    cup_free(cup);
    self->done.call(self->done.context, outcome);
    free(self);
}

void latest_refresh(struct matches *matches, enum series series, struct completion done)
{
    struct refresh *self = allocate(sizeof *self);
    *self = (struct refresh){.matches = matches,
                             .series = series,
                             .contest.matches = matches,
                             .cup.matches = matches,
                             .done = done};
    struct completion read = {.call = on_read, .context = self, .owner = done.owner};
    if (series == SERIES_OF_CUPS)
        cup_read(&self->cup, INT_MAX, read);
    else
        contest_read(&self->contest, INT_MAX, read);
}
