#include "client/tui/roster.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/tui/theme.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void roster_clear(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        index_remove(&roster->names, roster->rows[i]->name);
        free(roster->rows[i]);
    }
    free(roster->rows);
    *roster = (struct roster){0};
}

/* It follows from the name, so that it lasts from round to round, unless another has it. */
static int choose_colour(struct roster *roster, const char *name)
{
    unsigned colour = 0;
    for (; *name; name++)
        colour = (colour * 31 + (unsigned char)*name) % DISTINCT_COLOURS;
    for (unsigned next = 0; next < PLAYER_COLOURS && (roster->colours_used >> colour & 1); next++)
        colour = roster->colours_used >> next & 1 ? colour : next;
    roster->colours_used |= 1U << colour;
    return (int)colour;
}

const struct figure *roster_find(const struct roster *roster, const char *name)
{
    return INDEX_FIND(&roster->names, name, struct figure, name);
}

const char *roster_name_after(const struct roster *roster, const char *name, bool takes_away)
{
    const char *next = NULL;
    for (size_t i = 0; i < roster->count; i++) {
        const struct figure *each = roster->rows[i];
        if (each->is_listed && (takes_away || !each->is_away) && strcmp(each->name, name) > 0 &&
            (!next || strcmp(each->name, next) < 0))
            next = each->name;
    }
    return next;
}

struct figure *roster_enter(struct roster *roster, const char *name)
{
    struct figure fresh = {0};
    snprintf(fresh.name, sizeof fresh.name, "%s", name);
    unicode_make_printable(fresh.name);
    struct figure *figure = INDEX_FIND(&roster->names, fresh.name, struct figure, name);
    if (figure)
        return figure;

    fresh.colour = choose_colour(roster, fresh.name);
    figure = allocate(sizeof *figure);
    *figure = fresh;
    index_add(&roster->names, figure->name);
    roster->rows =
        array_grow(roster->rows, &roster->capacity, roster->count + 1, sizeof(struct figure *));
    roster->rows[roster->count++] = figure;
    return figure;
}

static struct figure *take_row(struct roster *roster, const json_t *row)
{
    struct figure *figure = roster_enter(roster, field_text(row, "name"));
    const char *state = field_text(row, "state");
    figure->is_listed = true;
    figure->score = field_int(row, "score");
    figure->steps = field_number(row, "steps");
    figure->is_finished = strcmp(state, "finished") == 0 || field_is_true(row, "finished");
    figure->is_waiting = strcmp(state, "waiting") == 0;
    if (json_object_get(row, "life"))
        figure->life = field_int(row, "life");
    if (*state)
        figure->is_away = strcmp(state, "away") == 0;
    return figure;
}

/* The server has put these in order. */
static void take_list(struct roster *roster, const json_t *rows, int total)
{
    for (size_t i = 0; i < roster->count; i++)
        roster->rows[i]->is_listed = false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        struct figure *figure = take_row(roster, json_array_get(rows, i));
        memcpy(figure->merit, (int64_t[3]){(int64_t)i}, sizeof figure->merit);
    }
    roster->total = total;
}

static void take_changes(struct roster *roster, const json_t *rows, enum mode_id mode)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        struct figure *figure = take_row(roster, row);
        figure->is_located = json_object_get(row, "x") != NULL;
        figure->at = (struct point){field_int(row, "x"), field_int(row, "y")};

        /* Where steps decide nothing yet, they would only make the rows jump about. */
        bool steps_count = mode == MODE_RACE ? figure->is_finished : figure->score > 0;
        figure->merit[0] = -figure->score;
        figure->merit[1] = mode == MODE_RACE && !figure->is_finished;
        figure->merit[2] = steps_count ? figure->steps : 0;
    }
    roster->total = (int)roster->count;
}

static int compare_figures(const void *first, const void *second)
{
    const struct figure *a = *(struct figure *const *)first;
    const struct figure *b = *(struct figure *const *)second;
    if (a->is_listed != b->is_listed)
        return a->is_listed ? -1 : 1;
    for (size_t i = 0; i < COUNT_OF(a->merit); i++)
        if (a->merit[i] != b->merit[i])
            return a->merit[i] < b->merit[i] ? -1 : 1;
    return strcmp(a->name, b->name);
}

void roster_update(struct roster *roster, const struct message *message, enum mode_id mode)
{
    const json_t *json = message->json;
    if (message->type == EVENT_FRAME)
        take_changes(roster, json_object_get(json, "players"), mode);
    else if (message->type == EVENT_WHO)
        take_list(roster, json_object_get(json, "players"), field_int(json, "total"));
    else
        take_list(roster, json_object_get(json, "ranking"), field_int(json, "players"));
    if (roster->count > 0)
        qsort(roster->rows, roster->count, sizeof(struct figure *), compare_figures);
}
