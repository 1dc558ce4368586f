#include "client/tui/deck.h"

#include "client/tui/theme.h"

#include <stdio.h>

static const int speeds[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 3000, DECK_TOP_SPEED};

static void ask(struct deck *deck)
{
    deck->is_changed = deck->is_asking || !deck->remote;
    if (deck->is_changed)
        return;
    json_t *request = reel_request(deck->reel, deck->follow);
    json_object_set_new(request, "from", json_integer(deck->turn));
    json_object_set_new(request, deck->is_paused ? "to" : "speed",
                        json_integer(deck->is_paused ? deck->turn : deck->speed));
    deck->is_asking = true;
    remote_send(deck->remote, request);
}

void deck_connect(struct deck *deck, struct remote *remote)
{
    deck->remote = remote;
    deck->is_asking = false;
    ask(deck);
}

bool deck_update(struct deck *deck, const struct message *message)
{
    if (message->type == EVENT_WATCHING) {
        deck->turns = field_int(message->json, "turns");
        deck->turn = int_min(deck->turn, deck->turns);
        deck->is_asking = false;
        if (deck->is_changed)
            ask(deck);
    }
    if (message->type == EVENT_FRAME && !deck->is_asking)
        deck->turn = field_int(message->json, "turn");
    return !deck->is_asking;
}

static bool is_at_end(const struct deck *deck)
{
    return deck->turn >= deck->turns;
}

void deck_toggle(struct deck *deck)
{
    deck->is_paused = !deck->is_paused && !is_at_end(deck);
    deck_seek(deck, is_at_end(deck) ? 0 : deck->turn);
}

void deck_seek(struct deck *deck, int turn)
{
    deck->turn = int_max(int_min(turn, deck->turns), 0);
    ask(deck);
}

void deck_step(struct deck *deck, int turns)
{
    deck->is_paused = true;
    deck_seek(deck, deck->turn + turns);
}

void deck_shift(struct deck *deck, bool is_faster)
{
    int slower = speeds[0];
    int faster = DECK_TOP_SPEED;
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        slower = speeds[i] < deck->speed ? speeds[i] : slower;
        faster = speeds[i] > deck->speed ? int_min(speeds[i], faster) : faster;
    }
    deck->speed = is_faster ? faster : slower;
    if (!deck->is_paused && !is_at_end(deck))
        ask(deck);
}

void deck_follow(struct deck *deck, const char *name)
{
    snprintf(deck->follow, sizeof deck->follow, "%s", name);
    ask(deck);
}

void deck_draw(const struct deck *deck, struct pen pen)
{
    const char *state = is_at_end(deck) ? "the end" : deck->is_paused ? "paused" : "playing";
    int digits = snprintf(NULL, 0, "%d", deck->turns);
    pen_printf_right(&pen, theme_ink(INK_FAINT), " %5d/s", deck->speed);
    pen_printf_right(&pen, theme_ink(INK_TEXT), " turn %*d of %d", digits, deck->turn, deck->turns);
    pen_printf(&pen, theme_ink(INK_STRONG), "%-8s", state);
    int width = pen.end - pen.x;
    for (int64_t x = 0; x < width; x++) {
        bool is_past = (x + 1) * deck->turns <= (int64_t)deck->turn * width;
        pen_write(&pen, theme_ink(is_past ? INK_ACCENT : INK_RULE), is_past ? "━" : "─");
    }
}
