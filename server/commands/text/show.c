/* Events, told as sentences. */
#include "protocol/fight.h"
#include "server/commands/text/state.h"
#include "server/rooms/seat.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void text_say(struct text *text, const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    unicode_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    if (text->keys.is_on)
        keys_note(text, line);
    else
        buffer_printf(session_outlet(text->session), "%s\r\n", line);
    session_wake(text->session);
}

static void redraw(struct text *text)
{
    if (text->keys.is_on)
        text->keys.is_stale = true;
    else
        board_draw(text, board_rows(text), session_outlet(text->session));
}

/* Starts a sentence with the welcome, if that is still owed. */
static bool add_welcome(struct text *text, struct buffer *sentence)
{
    if (!text->owes_welcome)
        return false;
    text->owes_welcome = false;
    buffer_printf(sentence, "Welcome%s, %s. Room %s", text->is_resumed ? " back" : "",
                  seat_name(text->session->receiver.seat), text->room);
    return true;
}

static void say_sentence(struct text *text, struct buffer *sentence)
{
    text_say(text, "%s", buffer_text(sentence));
    buffer_clear(sentence);
}

static void show_welcome(struct text *text, const struct wire_event *event)
{
    snprintf(text->room, sizeof text->room, "%s", event->welcome.room);
    text->counts_turns = event->welcome.rules->clock == CLOCK_TICK;
    text->owes_welcome = true;
    text->is_resumed = event->welcome.resumed;
    text->in_round = false;
}

static void show_waiting(struct text *text, const struct wire_event *event)
{
    static const char *const reasons[] = {
        [WAIT_ROUND] = "A round is under way. You will play in the next one.",
        [WAIT_PAUSE] = "The next round starts in a moment.",
        [WAIT_MAZE] = "The next maze is being made.",
    };
    const struct waiting_event *waiting = &event->waiting;
    run_stop(&text->run);
    if (waiting->why == WAIT_PLAYERS)
        text_say(text, "Waiting for players: %d of %d here.", waiting->players, waiting->needed);
    else
        text_say(text, "%s", reasons[waiting->why]);
}

static void show_round(struct text *text, const struct wire_event *event)
{
    const struct round_event *round = &event->round;
    text->round = *round;
    text->round.key = NULL;
    text->riddle.kind = NULL;
    text->in_round |= text->session->receiver.watcher != NULL; /* a player's begins with its view */

    struct buffer sentence = {0};
    buffer_printf(&sentence,
                  add_welcome(text, &sentence) ? ", round %d: " : "Round %d: ", round->round);
    bool has_exit = round->mode == MODE_RACE && round->exits > 0;
    if (round->orcs > 0)
        buffer_printf(&sentence, "beat %d orc%s.", round->orcs, plural(round->orcs));
    else if (round->treasures > 0)
        buffer_printf(&sentence, "find %d treasure%s%s.", round->treasures,
                      plural(round->treasures), has_exit ? ", then the exit" : "");
    else
        buffer_add_text(&sentence, "find the exit.");
    if (text->session->receiver.seat && !text->knows_moves) {
        buffer_add_text(&sentence, " Move with n, e, s, w.");
        text->knows_moves = true;
    }
    say_sentence(text, &sentence);
    if (round->orcs > 0 && text->session->receiver.seat)
        text_say(text,
                 "Keep together: all next to the orc, O, strike it. Chests, C, hold weapons.");
}

static void show_map(struct text *text, const struct wire_event *event)
{
    board_draw_part(text, &event->map, session_outlet(text->session));
}

static void show_view(struct text *text, const struct wire_event *event)
{
    const struct view *view = event->view.view;
    if (event->is_reply && view->score > text->score && text->round.treasures > 0)
        text_say(text, view->left > 0 ? "You found a treasure!"
                                      : "You found the last treasure! Now for the exit.");
    if (view->bump && !text->keys.is_on)
        text_say(text, "You bump into a wall.");
    if (view->bump)
        run_stop(&text->run);
    text->in_round = true;
    text->steps = view->steps;
    text->score = view->score;
    text->left = view->left;
    if (run_is_done(&text->run) || text->keys.is_on)
        redraw(text);
}

static void show_taken(struct text *text, const struct wire_event *event)
{
    if (text->round.treasures == 0)
        return; /* a chest, of which the battle log tells */
    text->left = int_max(text->left - 1, 0);
    text_say(text, "%s took a treasure that you had seen.",
             event->taken.by ? event->taken.by : "Somebody");
}

static void show_others(struct text *text, const struct wire_event *event)
{
    (void)event;
    text->keys.is_stale = text->keys.is_on;
}

static void show_fight(struct text *text, const struct wire_event *event)
{
    char sentence[FIGHT_SENTENCE_SIZE];
    fight_describe(event->fight, sentence);
    bool is_routine = event->fight->what == FIGHT_BLOW || event->fight->what == FIGHT_HEAL;
    text_say(text, "%s%s", is_routine ? "  " : "", sentence);
}

/* A chest asks in every turn that is spent on it, which would bury the battle log. */
static bool is_new_riddle(struct text *text, const struct riddle *riddle)
{
    struct sight sight;
    if (!session_sight(text->session, &sight))
        return true;
    int64_t steps = round_progress(sight.round, sight.player)->steps;
    const struct riddle *last = &text->riddle;
    bool is_same = last->kind && steps == text->riddle_steps && last->from == riddle->from &&
                   last->to == riddle->to && last->percent == riddle->percent &&
                   strcmp(last->isbn, riddle->isbn) == 0;
    text->riddle = *riddle;
    text->riddle_steps = steps;
    return !is_same;
}

static void show_riddle(struct text *text, const struct wire_event *event)
{
    if (!text->keys.is_on && !is_new_riddle(text, event->riddle.riddle))
        return;
    run_stop(&text->run);
    text_say(text, "The chest asks:");
    /* The question first, and its rules on a line of their own. */
    const char *question = event->riddle.text;
    int length = (int)strcspn(question, "?") + 1;
    text_say(text, "  %.*s", length, question);
    text_say(text, " %s", question + length);
    text_say(text, "Type answer, and then your answer.");
}

static void show_solution(struct text *text, const struct wire_event *event)
{
    text->riddle.kind = NULL;
    if (event->riddle.was_right) {
        text_say(text, "Right!");
        return;
    }
    text_say(text, "Wrong. The solution:");
    for (const char *line = event->riddle.text; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        text_say(text, "  %.*s", length, line);
        line += length;
    }
}

static void show_finish(struct text *text, const struct wire_event *event)
{
    const struct finish_event *finish = &event->finish;
    run_stop(&text->run);
    if (event->is_reply && text->in_round) {
        text->left = finish->why == FINISH_DONE ? 0 : text->left - (finish->score - text->score);
        text->steps = finish->steps;
        text->score = finish->score;
        redraw(text);
    }
    if (finish->why == FINISH_DEAD)
        text_say(text, "You have fallen.");
    else if (finish->why == FINISH_DONE && text->round.orcs > 0)
        text_say(text, "You live to tell the tale.");
    else if (finish->why == FINISH_DONE)
        text_say(text, "You finished in %" PRId64 " step%s!", finish->steps, plural(finish->steps));
    else if (finish->why == FINISH_STEPS)
        text_say(text, "You are out of steps.");
    else
        text_say(text, "The round has ended.");
}

static void show_chat(struct text *text, const struct wire_event *event)
{
    text_say(text, "<%s> %s", event->chat.name, event->chat.text);
}

static void show_watching(struct text *text, const struct wire_event *event)
{
    const struct watching_event *watching = &event->watching;
    snprintf(text->room, sizeof text->room, "%s", watching->room);
    text->counts_turns = watching->rules->clock == CLOCK_TICK;
    text->in_round = false;
    if (watching->rules->spectate == SPECTATE_NONE)
        text_say(text, "Watching room %s, which shows only standings. Type leave to stop.",
                 text->room);
    else if (watching->follow)
        text_say(text, "Watching room %s as %s sees it. Type leave to stop.", text->room,
                 watching->follow);
    else
        text_say(text,
                 "Watching room %s. Type follow NAME for one player's view, or leave to stop.",
                 text->room);
}

static void show_frame(struct text *text, const struct wire_event *event)
{
    if (!event->frame.more)
        redraw(text);
}

static void show_ok(struct text *text, const struct wire_event *event)
{
    (void)event;
    if (text->asked != REQUEST_LEAVE)
        return;
    text->in_round = false;
    text_say(text, "You have left room %s.", text->room);
}

static void show_registered(struct text *text, const struct wire_event *event)
{
    text_say(text, "The name %s is yours. Keep this line, which is shown only once:",
             event->registered.name);
    text_say(text, "  login %s", event->registered.token);
}

static void show_notice(struct text *text, const struct wire_event *event)
{
    text_say(text, "*** %s", event->notice);
}

static void show_pong(struct text *text, const struct wire_event *event)
{
    (void)event;
    text_say(text, "Pong.");
}

static void show_error(struct text *text, const struct wire_event *event)
{
    run_stop(&text->run);
    text_say(text, "%s", event->error->message);
}

static void show_bye(struct text *text, const struct wire_event *event)
{
    keys_set(text, false);
    text_say(text, "%s", event->bye.message);
}

static void (*const shows[EVENT_COUNT])(struct text *text, const struct wire_event *event) = {
    [EVENT_WELCOME] = show_welcome,   [EVENT_WAITING] = show_waiting,
    [EVENT_ROUND] = show_round,       [EVENT_MAP] = show_map,
    [EVENT_VIEW] = show_view,         [EVENT_TAKEN] = show_taken,
    [EVENT_OTHERS] = show_others,     [EVENT_FINISH] = show_finish,
    [EVENT_RESULT] = show_result,     [EVENT_CHAT] = show_chat,
    [EVENT_WHO] = show_who,           [EVENT_OK] = show_ok,
    [EVENT_PONG] = show_pong,         [EVENT_ERROR] = show_error,
    [EVENT_BYE] = show_bye,           [EVENT_ROOMS] = show_rooms,
    [EVENT_WATCHING] = show_watching, [EVENT_FRAME] = show_frame,
    [EVENT_SCORES] = show_scores,     [EVENT_REGISTERED] = show_registered,
    [EVENT_NOTICE] = show_notice,     [EVENT_FIGHT] = show_fight,
    [EVENT_RIDDLE] = show_riddle,     [EVENT_SOLUTION] = show_solution,
};

void text_show(struct text *text, const struct wire_event *event)
{
    struct buffer sentence = {0};
    if (event->type != EVENT_ROUND && text->session->receiver.seat &&
        add_welcome(text, &sentence)) {
        buffer_add_byte(&sentence, '.');
        say_sentence(text, &sentence);
    }
    if (shows[event->type])
        shows[event->type](text, event);
}
