/* A game of embers, told: what it is about, and what has become of each ember. */
#include "server/room/seat.h"
#include "server/session/text/state.h"

#define REFRESH_INTERVAL (100 * MILLISECOND)

/* False unless the person has a seat in a round of embers. */
static bool look(const struct text *text, struct view *view)
{
    struct sight sight;
    if (text->round.mode != MODE_EMBERS || !text_is_seated(text) ||
        !session_sight(text->session, &sight))
        return false;
    sight_view(sight.round, sight.player, view);
    return view->has_embers;
}

void embers_begin_round(struct text *text)
{
    embers_forget(text);
    if (text->round.mode != MODE_EMBERS || !text_is_in_room(text))
        return;
    text->embers.rules = *text_rules(text);
    if (!text_is_seated(text) || text->knows_embers)
        return;
    text->knows_embers = true;
    text_say_lines(text,
                   "Embers light up in the dark, and fade. The list says how far away each is, "
                   "straight through the walls, but not where. Walk, and see which get warmer. "
                   "Close by, an ember shows as its letter: step on it to score its worth.");
    if (!text->embers.rules.alone && text->embers.rules.max_players != 1)
        text_say_lines(text, "One that a rival took stays on your list until you see its place.");
    if (text->counts_turns && !text->keys.is_on)
        text_say_lines(text,
                       "The clock runs while you type, so give several steps at once: 4e 2s.");
}

static void tell_gain(struct text *text, const struct view *view)
{
    const struct ember_list *known = &text->embers.known;
    int gain = view->score - text->embers.score;
    for (const struct ember_view *each = known->items; each < known->items + known->count; each++) {
        if (each->is_located && point_equal(each->at, view->at) &&
            !ember_list_find(&view->embers, each->id)) {
            text_say(text, "You took ember %c: +%d!", ember_letter(each->id), gain);
            return;
        }
    }
    text_say(text, "An ember lit up under your feet: +%d!", gain);
}

static void tell_losses(struct text *text, const struct view *view, const struct taken_event *taken)
{
    const struct ember_list *known = &text->embers.known;
    struct buffer burnt = {0};
    int count = 0;
    for (const struct ember_view *each = known->items; each < known->items + known->count; each++) {
        bool is_own =
            each->is_located && point_equal(each->at, view->at) && view->score > text->embers.score;
        char letter = ember_letter(each->id);
        if (is_own || ember_list_find(&view->embers, each->id))
            continue;
        if (each->worth <= each->size * (view->turn - text->embers.turn))
            buffer_printf(&burnt, "%s%c", count++ > 0 ? ", " : "", letter);
        else if (taken && taken->ember == each->id && taken->by)
            text_say(text, "%s took ember %c.", taken->by, letter);
        else
            text_say(text, "Ember %c is gone: a rival got there first.", letter);
    }
    if (count > 0)
        text_say(text, "Ember%s %s burnt out.", plural(count), buffer_text(&burnt));
    buffer_clear(&burnt);
}

/* A view locates an ember only while the torch shows it, but a person would remember. */
static void keep_places(const struct ember_list *known, struct ember_list *list)
{
    for (struct ember_view *each = list->items; each < list->items + list->count; each++) {
        const struct ember_view *before = ember_list_find(known, each->id);
        if (before && before->is_located) {
            each->is_located = true;
            each->at = before->at;
        }
    }
}

void embers_catch_up(struct text *text, const struct taken_event *taken)
{
    struct ember_notes *notes = &text->embers;
    struct view view;
    if (!look(text, &view))
        return;
    if (notes->has_looked && view.score > notes->score)
        tell_gain(text, &view);
    tell_losses(text, &view, taken);
    keep_places(&notes->known, &view.embers);
    notes->known = view.embers;
    notes->turn = view.turn;
    notes->score = view.score;
    notes->has_looked = true;
}

void embers_note_setting_out(struct text *text)
{
    struct view view;
    if (!look(text, &view))
        return;
    embers_catch_up(text, NULL);
    text->embers.before = view.embers;
    text->embers.has_set_out = true;
}

static void on_refresh(struct timer *timer)
{
    struct text *text = CONTAINER_OF(timer, struct text, embers.refresh);
    struct sight sight;
    if (!text->keys.is_on || !session_sight(text->session, &sight))
        return;
    if (round_status(sight.round)->turn == text->embers.turn) {
        embers_keep_fresh(text);
        return;
    }
    text->keys.is_stale = true;
    session_wake(text->session);
}

void embers_keep_fresh(struct text *text)
{
    struct timers *timers = text->session->service->lobby->timers;
    if (text->round.mode == MODE_EMBERS && text_is_seated(text) &&
        seat_is_playing(text->session->receiver.seat))
        timer_set(timers, &text->embers.refresh, timers->now + REFRESH_INTERVAL, on_refresh);
}

void embers_forget(struct text *text)
{
    timer_cancel(text->session->service->lobby->timers, &text->embers.refresh);
    text->embers = (struct ember_notes){0};
}
