/* Typed lines, turned into requests. */
#include "base/unicode.h"
#include "engine/game/quest/wand.h"
#include "protocol/lines.h"
#include "server/room/seat.h"
#include "server/session/text/state.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct text *text_new(struct session *session)
{
    struct text *text = allocate(sizeof *text);
    text->session = session;
    session->receiver.reads_slowly = true;
    return text;
}

void text_free(struct text *text)
{
    if (!text)
        return;
    text->session->receiver.reads_slowly = false;
    run_stop(&text->run);
    quest_forget(text);
    embers_forget(text);
    buffer_clear(&text->keys.typed);
    buffer_clear(&text->keys.notes);
    free(text);
}

static void text_request(struct text *text, const struct request *request)
{
    text->asked = request->type;
    text->request = request;
    session_execute(text->session, request);
    text->request = NULL;
}

static void join(struct text *text, struct request *request)
{
    seating_add_token(text, request);
    if (text_is_seated(text) && request->name) {
        if (!seating_allows_swap(text, request))
            return;
        struct request leave;
        request_init(&leave, REQUEST_LEAVE);
        text_request(text, &leave);
    }
    bool was_seated = text_is_seated(text);
    text_request(text, request);
    if (!was_seated && text_is_seated(text))
        seating_note_join(text, request);
}

void text_execute(struct text *text, struct request *request)
{
    if (request->type == REQUEST_JOIN)
        join(text, request);
    else
        text_request(text, request);
}

/* The room in which a command takes place if it names none. */
static const char *room_in_view(const struct text *text)
{
    return text->session->receiver.watcher ? text->room : NULL;
}

static void join_unnamed(struct text *text)
{
    struct request request;
    request_init(&request, REQUEST_JOIN);
    request.room = room_in_view(text);
    join(text, &request);
}

bool text_continue(struct text *text)
{
    if (run_is_done(&text->run))
        return false;
    if (!text->session->receiver.seat) {
        join_unnamed(text);
        return true;
    }
    if (!text->run.has_begun)
        embers_note_setting_out(text);
    struct request request;
    request_init(&request, REQUEST_MOVE);
    run_next(&text->run, &request.action.direction);
    text_request(text, &request);
    return true;
}

void text_move(struct text *text, enum direction direction)
{
    text->run.direction = direction;
    text->run.repeat = 1;
    text->run.has_begun = false;
}

static bool prepare_join(struct text *text, const struct arguments *arguments,
                         struct request *request)
{
    request->name = arguments->words[0];
    request->room = arguments->words[1] ? arguments->words[1] : room_in_view(text);
    request->code = arguments->words[2];
    return true;
}

static bool prepare_wizard(struct text *text, const struct arguments *arguments,
                           struct request *request)
{
    request->role = ROLE_WIZARD;
    return prepare_join(text, arguments, request);
}

static bool prepare_cast_or_answer(struct text *text, const struct arguments *arguments,
                                   struct request *request)
{
    (void)text;
    request->action.word = arguments->all;
    return true;
}

static bool prepare_login(struct text *text, const struct arguments *arguments,
                          struct request *request)
{
    prepare_join(text, arguments, request);
    request->token = request->name;
    request->name = NULL;
    if (!request->token) {
        text_say(text, "Type login TOKEN, with the token that register or the host gave you.");
        return false;
    }
    if (arguments->words[1] && strlen(request->token) != TOKEN_SIZE - 1) {
        text_say(text, "Type login TOKEN: it takes only your token, not a name or a password.");
        return false;
    }
    return true;
}

static bool prepare_register(struct text *text, const struct arguments *arguments,
                             struct request *request)
{
    const struct seat *seat = text->session->receiver.seat;
    request->name = arguments->words[0] ? arguments->words[0] : seat ? seat_name(seat) : "";
    return true;
}

static bool prepare_resume(struct text *text, const struct arguments *arguments,
                           struct request *request)
{
    const struct seat *seat = text->session->receiver.seat;
    request->resume = arguments->words[0];
    if (!request->resume && seat)
        text_say(text, "If you are cut off, come back with: resume %s", seat_token(seat));
    else if (!request->resume)
        text_say(text, "Type resume TOKEN, or just join again under the same name.");
    return request->resume != NULL;
}

static bool prepare_say(struct text *text, const struct arguments *arguments,
                        struct request *request)
{
    (void)text;
    request->text = arguments->all;
    return true;
}

static bool prepare_list(struct text *text, const struct arguments *arguments,
                         struct request *request)
{
    (void)text;
    request->room = arguments->words[0];
    request->code = arguments->words[1];
    return true;
}

/* Else the top goes to whoever has been alone the longest. */
static bool prepare_scores(struct text *text, const struct arguments *arguments,
                           struct request *request)
{
    request->contested = true;
    return prepare_list(text, arguments, request);
}

static bool prepare_watch(struct text *text, const struct arguments *arguments,
                          struct request *request)
{
    const char *const *words = arguments->words;
    request->room = words[0] ? words[0] : room_in_view(text);
    /* After a private room's name comes its code, and after a public one's the player to follow. */
    bool is_public = lobby_has_public_room(text->session->service->lobby, request->room);
    request->code = is_public ? NULL : words[1];
    request->follow = words[is_public ? 1 : 2];
    return true;
}

static bool prepare_follow(struct text *text, const struct arguments *arguments,
                           struct request *request)
{
    request->room = room_in_view(text);
    request->follow = arguments->words[0];
    return true;
}

static bool do_look(struct text *text, const struct arguments *arguments, struct request *request)
{
    (void)arguments;
    (void)request;
    if (!text->in_round)
        text_say(text, text->session->receiver.seat || text->session->receiver.watcher
                           ? "There is nothing to see until a round begins."
                           : "There is nothing to see yet. Type join NAME.");
    else
        text_redraw(text);
    quest_repeat_riddle(text);
    session_wake(text->session);
    return false;
}

static bool prepare_map(struct text *text, const struct arguments *arguments,
                        struct request *request)
{
    (void)arguments;
    (void)request;
    /* The map scrolls past, and a screen that is redrawn would hide it. */
    keys_set(text, false);
    embers_catch_up(text, NULL);
    return true;
}

static bool do_keys(struct text *text, const struct arguments *arguments, struct request *request)
{
    (void)arguments;
    (void)request;
    keys_set(text, !text->keys.is_on);
    return false;
}

static bool do_go(struct text *text, const struct arguments *arguments, struct request *request)
{
    (void)request;
    if (!run_start(&text->run, arguments->all))
        text_say(text, "Which way? Type go north, or just n, e, s or w.");
    return false;
}

static bool do_attack(struct text *text, const struct arguments *arguments, struct request *request)
{
    (void)arguments;
    (void)request;
    help_with_fighting(text);
    return false;
}

static bool do_help(struct text *text, const struct arguments *arguments, struct request *request)
{
    (void)arguments;
    help_show(text);
    if (text_is_seated(text))
        prepare_resume(text, &(struct arguments){0}, request);
    return false;
}

static bool always(const struct text *text)
{
    (void)text;
    return true;
}

static bool is_unseated(const struct text *text)
{
    return !text_is_seated(text);
}

const struct text_command text_commands[] = {
    {"join", "join NAME [ROOM]", "take a seat", 3, REQUEST_JOIN, prepare_join, is_unseated,
     .takes_name = true},
    {"keys", "keys", "move with the arrows, without Enter (telnet)", 0, .prepare = do_keys, always},
    {"look", "look", "draw what is around you", 0, .prepare = do_look, always},
    {"map", "map", "draw all that you have seen", 0, REQUEST_MAP, prepare_map, text_is_in_room},
    {"who", "who [ROOM]", "the players, best first", 2, REQUEST_WHO, prepare_list, always},
    {"say", "say TEXT", "talk to the room", ANY_WORDS, REQUEST_SAY, prepare_say, text_is_seated},
    {"rooms", "rooms", "the rooms of this server", 0, REQUEST_ROOMS, NULL, always},
    {"scores", "scores [ROOM]", "the leaderboard; for a ladder, ratings [ROOM]", 2, REQUEST_SCORES,
     prepare_scores, always},
    {"ratings", "ratings [ROOM]", NULL, 2, REQUEST_RATINGS, prepare_list, always},
    {"register", "register NAME", "claim a name; later, login TOKEN [ROOM]", 1, REQUEST_REGISTER,
     prepare_register, always, .takes_name = true},
    {"login", "login TOKEN [ROOM]", NULL, 3, REQUEST_JOIN, prepare_login, is_unseated},
    {"watch", "watch [ROOM]", "look on without playing", 3, REQUEST_WATCH, prepare_watch,
     is_unseated},
    {"follow", "follow NAME", NULL, 1, REQUEST_WATCH, prepare_follow, is_unseated,
     .takes_name = true},
    {"resume", "resume TOKEN", "take your seat back", 1, REQUEST_JOIN, prepare_resume, always},
    {"leave", "leave", "give up your seat", 0, REQUEST_LEAVE, NULL, text_is_in_room},
    {"quit", "quit", "give it up and hang up", 0, REQUEST_QUIT, NULL, always},
    {"exit", "exit", NULL, 0, REQUEST_QUIT, NULL, always},
    {"q", "q", NULL, 0, REQUEST_QUIT},
    {"wizard", "wizard NAME [ROOM]", NULL, 3, REQUEST_JOIN, prepare_wizard, is_unseated,
     .takes_name = true},
    {"cast", "cast SPELL", NULL, ANY_WORDS, REQUEST_CAST, prepare_cast_or_answer, quest_is_wizard},
    {"answer", "answer TEXT", NULL, ANY_WORDS, REQUEST_ANSWER, prepare_cast_or_answer,
     quest_has_riddle},
    {"reset", "reset", NULL, 0, REQUEST_RESET, NULL, text_is_in_laps},
    {"stop", "stop", NULL, 0, REQUEST_STOP, NULL, text_is_in_laps},
    {"go", "go DIRECTION", NULL, ANY_WORDS, .prepare = do_go},
    {"move", "move DIRECTION", NULL, ANY_WORDS, .prepare = do_go},
    {"walk", "walk DIRECTION", NULL, ANY_WORDS, .prepare = do_go},
    {"attack", "attack", NULL, ANY_WORDS, .prepare = do_attack, text_is_in_quest},
    {"fight", "fight", NULL, ANY_WORDS, .prepare = do_attack, text_is_in_quest},
    {"ping", "ping", NULL, 0, REQUEST_PING, NULL, always},
    {"help", "help", NULL, ANY_WORDS, .prepare = do_help, always},
    {"?", "?", NULL, 0, .prepare = do_help},
    {0},
};

/* Cuts the first word off *rest. NULL if there is none. */
static char *take_word(char **rest)
{
    char *word = *rest;
    char *end = word + strcspn(word, " \t");
    *rest = end + strspn(end, " \t");
    *end = '\0';
    return *word ? word : NULL;
}

static void run_command(struct text *text, const struct text_command *command, char *rest)
{
    struct arguments arguments = {.all = rest};
    for (int i = 0; i < command->most_words; i++)
        arguments.words[i] = take_word(&rest);
    if (command->most_words != ANY_WORDS && *rest) {
        text_say(text, "That is too many words. Type %s", command->usage);
        if (command->takes_name)
            text_say(text, "A name has no spaces.");
        return;
    }
    struct request request;
    request_init(&request, command->type);
    if (command->prepare && !command->prepare(text, &arguments, &request))
        return;
    text_execute(text, &request);
}

static void cast(struct text *text, const char *spell)
{
    struct request request;
    request_init(&request, REQUEST_CAST);
    request.action.word = spell;
    text_request(text, &request);
}

/* Copies line, without trailing blanks and with the erasing done that a raw terminal leaves us. */
static void tidy(const char *line, size_t length, char *out)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (line[i] == ERASE_CHARACTER || line[i] == '\b')
            kept = unicode_erase(out, kept);
        else if (line[i] == ERASE_LINE)
            kept = 0;
        else
            out[kept++] = line[i] ? line[i] : '\x01'; /* refused like any other control */
    }
    while (kept > 0 && (out[kept - 1] == ' ' || out[kept - 1] == '\t'))
        kept--;
    out[kept] = '\0';
}

void text_read_line(struct text *text, const char *line, size_t length)
{
    char typed[REQUEST_MAX_BYTES + 1];
    tidy(line, length, typed);
    char *rest = typed + strspn(typed, " \t");
    if (run_start(&text->run, rest))
        return;

    const char *word = take_word(&rest);
    if (!word)
        return;
    for (const struct text_command *command = text_commands; command->name; command++) {
        if (strcasecmp(word, command->name) == 0) {
            run_command(text, command, rest);
            return;
        }
    }
    if (text_is_in_quest(text) && !*rest && spell_find(word))
        cast(text, word);
    else
        help_with_unknown(text, word, rest);
}
