/* While the database is away: telling the host, and asking for it until it is back. */
#include "server/storage/saving.h"
#include "server/storage/state.h"

#define RETRY_DELAY (250 * MILLISECOND)

static void on_retry_due(struct timer *timer)
{
    struct storage *storage = CONTAINER_OF(timer, struct storage, retry_timer);
    timer_set(storage->timers, timer, storage->timers->now + RETRY_DELAY, on_retry_due);
    saving_try_again(storage->saving);
}

void storage_note_away(struct storage *storage, const struct error *cause)
{
    if (storage->is_away)
        return;
    storage->is_away = true;
    log_line(storage->log, "THE DATABASE IS AWAY: %s. Play goes on, and results wait for it.",
             cause->message);
    timer_set(storage->timers, &storage->retry_timer, storage->timers->now + RETRY_DELAY,
              on_retry_due);
}

void storage_note_back(struct storage *storage)
{
    if (!storage->is_away)
        return;
    storage->is_away = false;
    log_line(storage->log, "the database is back");
    timer_cancel(storage->timers, &storage->retry_timer);
}
