/* What is drawn with a maze of embers: their table, and the lines of the score and the time. */
#include "server/session/text/state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    BAR_WIDTH = 8,
    FEWEST_DIGITS = 5,
    COLUMNS_BUT_WORTH = 29,
    TAKES_SHOWN = 3,
};

void ember_table_list(const struct text *text, struct sight sight, struct ember_list *list)
{
    list->count = 0;
    if (text_is_seated(text))
        *list = text->embers.known;
    else
        sight_embers(sight, list);
}

static int worth_digits(const struct rules *rules)
{
    return int_max(snprintf(NULL, 0, "%d", rules->ember_big * rules->ember_life), FEWEST_DIGITS);
}

int ember_table_columns(const struct text *text)
{
    return COLUMNS_BUT_WORTH + worth_digits(&text->embers.rules);
}

/* The farthest goes, or among equals the oldest. */
static void drop_one(struct ember_list *list)
{
    int worst = 0;
    for (int i = 1; i < list->count; i++)
        if (list->items[i].distance > list->items[worst].distance)
            worst = i;
    for (list->count--; worst < list->count; worst++)
        list->items[worst] = list->items[worst + 1];
}

static void add_trend(const struct text *text, const struct ember_view *ember, struct buffer *out)
{
    const struct ember_notes *notes = &text->embers;
    const struct ember_view *before = ember_list_find(&notes->before, ember->id);
    bool is_coloured = text->keys.is_on;
    if (!notes->has_set_out)
        return;
    if (!before)
        buffer_add_text(out, " new");
    else if (ember->distance < before->distance)
        buffer_printf(out, " %swarmer", is_coloured ? "\x1b[1;31m" : "");
    else if (ember->distance > before->distance)
        buffer_printf(out, " %scolder", is_coloured ? "\x1b[36m" : "");
    else
        buffer_add_text(out, " same");
}

static void add_row(const struct text *text, const struct ember_view *ember, struct buffer *out)
{
    const struct rules *rules = &text->embers.rules;
    int turns_left = ember->worth / ember->size;
    int filled = (turns_left * BAR_WIDTH + rules->ember_life - 1) / rules->ember_life;
    buffer_printf(out, "%c %-3s %*d [%-*.*s]", ember_letter(ember->id),
                  ember->size > 1 ? "big" : "", worth_digits(rules), ember->worth, BAR_WIDTH,
                  filled, "========");
    if (ember->distance != NO_DISTANCE) {
        buffer_printf(out, " %3d", ember->distance);
        add_trend(text, ember, out);
    }
    buffer_add_byte(out, '\n');
}

int ember_table_write(const struct text *text, struct sight sight, int most_rows,
                      struct buffer *out)
{
    struct ember_list list;
    ember_table_list(text, sight, &list);
    int all = list.count;
    if (all == 0) {
        buffer_add_text(out, "No ember burns now.\n");
        return 1;
    }
    while (all >= most_rows && list.count > int_max(most_rows - 2, 1))
        drop_one(&list);
    buffer_printf(out, "Ember %*s%s\n", worth_digits(&text->embers.rules), "Worth",
                  list.items[0].distance == NO_DISTANCE ? "" : "            Distance");
    for (int i = 0; i < list.count; i++)
        add_row(text, &list.items[i], out);
    if (list.count < all)
        buffer_printf(out, "and %d more\n", all - list.count);
    return 1 + list.count + (list.count < all);
}

void ember_table_add_time(const struct text *text, struct sight sight, struct buffer *out)
{
    const struct rules *rules = &text->embers.rules;
    const struct round_status *status = round_status(sight.round);
    int64_t turns = status->is_over ? 0 : text->round.turns - status->turn;
    buffer_printf(out, "%" PRId64 " turn%s left", turns, plural(turns));
    if (rules->clock != CLOCK_TICK)
        return;
    int64_t seconds = (turns * rules->turn_ms + 999) / 1000;
    buffer_printf(out, " (%" PRId64 ":%02" PRId64 ")", seconds / 60, seconds % 60);
}

void ember_table_add_takes(struct sight sight, struct buffer *out)
{
    struct ember_take takes[TAKES_MAX];
    int count = sight_takes(sight, &(int64_t){0}, takes);
    for (int i = count - 1; i >= int_max(count - TAKES_SHOWN, 0); i--)
        buffer_printf(out, "%s %s took %c +%d", i == count - 1 ? ";" : ",", takes[i].by,
                      ember_letter(takes[i].ember), takes[i].worth);
}
