/* The events that are tables: results, players, rooms, scores and ratings. */
#include "base/unicode.h"
#include "protocol/message.h"
#include "protocol/rules.h"
#include "server/session/text/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    RANKING_SHOWN = 10
};

/* The width to give printf so that name fills that many columns. */
static int padded(const char *name, int columns)
{
    return columns + (int)strlen(name) - unicode_width(name);
}

static void show_standing(struct text *text, const struct result *result,
                          const struct standing *row, bool is_own, int width)
{
    if (text->round.mode == MODE_EMBERS) {
        char share[32] = "";
        if (result->has_best && result->best > 0)
            snprintf(share, sizeof share, ", %.0f%% of that", 100.0 * row->score / result->best);
        text_say(text, "%4d. %-*s  %d point%s%s%s", row->rank, padded(row->name, width), row->name,
                 row->score, plural(row->score), share, is_own ? "  (you)" : "");
        return;
    }
    if (text->round.orcs > 0) {
        text_say(text, "  %-*s  slew %d orc%s%s", padded(row->name, width), row->name, row->score,
                 plural(row->score), is_own ? "  (you)" : "");
        return;
    }
    char turns[32] = "";
    if (text->counts_turns)
        snprintf(turns, sizeof turns, ", %" PRId64 " turn%s", row->turns, plural(row->turns));
    text_say(text, "%4d. %-*s  %d treasure%s, %" PRId64 " step%s%s%s%s", row->rank,
             padded(row->name, width), row->name, row->score, plural(row->score), row->steps,
             plural(row->steps), turns, row->finished ? "" : ", did not finish",
             is_own ? "  (you)" : "");
}

void show_result(struct text *text, const struct wire_event *event)
{
    const struct result *result = event->result.result;
    const struct standing *you = event->result.you;
    if (text->round.orcs > 0)
        text_say(text, "Result of round %d: the quest is %s.", result->round,
                 result->players > 0 && result->ranking[0].finished ? "won" : "lost");
    else if (result->has_best)
        text_say(text,
                 "Result of round %d (knowing all, one player could score %s%d):", result->round,
                 result->best_exact ? "" : "at most ", result->best);
    else if (text->round.mode == MODE_EMBERS)
        text_say(text, "Result of round %d:", result->round);
    else
        text_say(text, "Result of round %d (par is %s%" PRId64 " steps):", result->round,
                 result->par_exact ? "" : "at most ", result->par);

    int shown = int_min(result->players, RANKING_SHOWN);
    int width = you ? unicode_width(you->name) : 0;
    for (int i = 0; i < shown; i++)
        width = int_max(width, unicode_width(result->ranking[i].name));
    for (const struct standing *row = result->ranking; row < result->ranking + shown; row++) {
        bool is_own = you && strcmp(row->name, you->name) == 0;
        show_standing(text, result, row, is_own, width);
        you = is_own ? NULL : you;
    }
    if (you)
        show_standing(text, result, you, true, width);
    if (result->saved)
        text_say(text, "See it again: maze replay %s --server HOST:PORT", result->key);
}

static void show_rest_of_page(struct text *text, struct page page)
{
    if (page.count < page.total)
        text_say(text, "  ...and %d more.", page.total - page.count);
}

static void show_player(struct text *text, const struct who_row *row, bool is_embers, int width)
{
    if (row->is_score_hidden)
        text_say(text, "  %-*s  %-8s  score hidden until the round ends", padded(row->name, width),
                 row->name, presence_name(row->state));
    else if (is_embers)
        text_say(text, "  %-*s  %-8s  %d point%s", padded(row->name, width), row->name,
                 presence_name(row->state), row->score, plural(row->score));
    else if (row->body.kind)
        text_say(text, "  %-*s  %-8s  %s, life %d, slew %d orc%s", padded(row->name, width),
                 row->name, presence_name(row->state), row->body.kind, row->body.life, row->score,
                 plural(row->score));
    else
        text_say(text, "  %-*s  %-8s  %d treasure%s, %" PRId64 " step%s", padded(row->name, width),
                 row->name, presence_name(row->state), row->score, plural(row->score), row->steps,
                 plural(row->steps));
}

void show_who(struct text *text, const struct wire_event *event)
{
    const struct who_event *who = &event->who;
    text_say(text, "Room %s has %d player%s%s", who->room, who->page.total, plural(who->page.total),
             who->page.total > 0 ? ":" : ".");
    int width = 0;
    for (int i = 0; i < who->page.count; i++)
        width = int_max(width, unicode_width(who->rows[i].name));
    const struct room *room =
        lobby_find_any(text->session->service->lobby, who->room, &(struct error){0});
    bool is_embers = room && room_rules(room)->mode == MODE_EMBERS;
    for (const struct who_row *row = who->rows; row < who->rows + who->page.count; row++)
        show_player(text, row, is_embers, width);
    show_rest_of_page(text, who->page);
}

void show_rooms(struct text *text, const struct wire_event *event)
{
    const struct rooms_event *list = &event->rooms;
    text_say(text, "%d room%s; type join NAME ROOM or watch ROOM:", list->page.total,
             plural(list->page.total));
    int width = 0;
    int mode_width = (int)strlen("quest");
    for (int i = 0; i < list->page.count; i++) {
        width = int_max(width, unicode_width(list->rows[i].name));
        mode_width = int_max(mode_width, (int)strlen(mode_name(list->rows[i].mode)));
    }
    for (const struct room_row *row = list->rows; row < list->rows + list->page.count; row++)
        text_say(text, "  %-*s  %-*s %-8s  %-7s  %d player%s%s%s", padded(row->name, width),
                 row->name, mode_width, mode_name(row->mode), clock_name(row->clock), row->state,
                 row->players, plural(row->players), row->match ? ", a " : "",
                 row->match ? row->match : "");
    show_rest_of_page(text, list->page);
}

void show_scores(struct text *text, const struct wire_event *event)
{
    const struct scores_event *list = &event->scores;
    text_say(text, list->page.total > 0 ? "Scores of room %s:" : "Room %s has no scores yet.",
             list->room);
    int width = 0;
    for (int i = 0; i < list->page.count; i++)
        width = int_max(width, unicode_width(list->rows[i].name));
    for (const struct score_row *row = list->rows; row < list->rows + list->page.count; row++)
        text_say(text,
                 "  %-*s  %" PRId64 " win%s (%" PRId64 " against others) in %" PRId64 " round%s",
                 padded(row->name, width), row->name, row->wins, plural(row->wins),
                 row->contested_wins, row->rounds, plural(row->rounds));
    show_rest_of_page(text, list->page);
}

void show_ratings(struct text *text, const struct wire_event *event)
{
    const json_t *rows = json_object_get(event->fields, "ratings");
    struct page page = {.count = (int)json_array_size(rows),
                        .total = field_int(event->fields, "total")};
    text_say(text,
             page.total > 0 ? "Ratings of room %s, season %d:"
                            : "Room %s has no ratings yet in season %d.",
             field_text(event->fields, "room"), field_int(event->fields, "season"));
    int width = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        width = int_max(width, unicode_width(field_text(json_array_get(rows, i), "name")));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *name = field_text(row, "name");
        int matches = field_int(row, "matches");
        text_say(text, "%4d. %-*s  %6.2f  won %d of %d match%s%s", field_int(row, "rank"),
                 padded(name, width), name, field_real(row, "rating"), field_int(row, "wins"),
                 matches, matches == 1 ? "" : "es",
                 field_is_true(row, "landmark") ? "  (landmark)" : "");
    }
    show_rest_of_page(text, page);
}
