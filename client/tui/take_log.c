#include "client/tui/take_log.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void take_log_clear(struct take_log *log)
{
    free(log->takes);
    *log = (struct take_log){0};
}

static struct logged_take *append(struct take_log *log)
{
    if (log->count == TAKE_LOG_MAX) {
        log->count /= 2;
        memcpy(log->takes, log->takes + log->count, log->count * sizeof *log->takes);
    }
    log->takes = array_grow(log->takes, &log->capacity, log->count + 1, sizeof *log->takes);
    return &log->takes[log->count++];
}

void take_log_update(struct take_log *log, const json_t *frame)
{
    const json_t *rows = json_object_get(frame, "takes");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        struct logged_take *take = append(log);
        *take = (struct logged_take){.size = field_int(row, "size"),
                                     .worth = int_max(field_int(row, "worth"), 0),
                                     .turn = field_number(row, "turn")};
        COPY_TEXT(take->by, row, "by");
    }
}

int take_log_score_at(const struct take_log *log, const struct player_entry *player, int64_t turn)
{
    int score = player->score;
    size_t next = log->count;
    for (; next > 0 && log->takes[next - 1].turn > turn; next--)
        if (strcmp(log->takes[next - 1].by, player->name) == 0)
            score = int_max(score - log->takes[next - 1].worth, 0);
    return next > 0 || score == 0 ? score : SCORE_UNKNOWN;
}
