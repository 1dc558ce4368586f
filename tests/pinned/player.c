#include "tests/pinned/player.h"

#include "tests/unit/harness.h"

#include "engine/game/quest/riddle.h"

#include <limits.h>

static const char *text_of(const json_t *event, const char *field)
{
    const char *text = json_string_value(json_object_get(event, field));
    return text ? text : "";
}

static int number_of(const json_t *event, const char *field)
{
    return (int)json_integer_value(json_object_get(event, field));
}

static void keep(json_t **place, json_t *event)
{
    json_decref(*place);
    *place = json_incref(event);
}

static void hear(struct pinned_player *player, json_t *event)
{
    const char *type = text_of(event, "type");
    if (strcmp(type, "welcome") == 0) {
        snprintf(player->resume, sizeof player->resume, "%s", text_of(event, "resume"));
        player->is_seated = true;
    } else if (strcmp(type, "registered") == 0) {
        snprintf(player->token, sizeof player->token, "%s", text_of(event, "token"));
    } else if (strcmp(type, "round") == 0) {
        memset(player->visits, 0, sizeof player->visits);
    } else if (strcmp(type, "view") == 0) {
        keep(&player->view, event);
    } else if (strcmp(type, "riddle") == 0) {
        keep(&player->riddle, event);
    } else if (strcmp(type, "result") == 0) {
        player->keys = player->keys ? player->keys : json_array();
        json_array_append_new(player->keys, json_string(text_of(event, "key")));
    }
    digest_add(&player->digest, event);
}

void pinned_player_hang_up(struct pinned_player *player, bool has_read_all)
{
    if (player->session)
        session_free(player->session, has_read_all);
    player->session = NULL;
    player->is_seated = false;
    keep(&player->view, NULL);
}

void pinned_player_release(struct pinned_player *player)
{
    pinned_player_hang_up(player, true);
    json_decref(player->riddle);
    json_decref(player->keys);
    digest_release(&player->digest);
}

void pinned_player_read(struct pinned_player *player)
{
    while (player->session) {
        struct buffer *output = session_output(player->session);
        while (output->length > 0) {
            size_t length = strcspn(buffer_text(output), "\n");
            json_t *event = must(json_loadb(output->bytes, length, 0, NULL));
            hear(player, event);
            json_decref(event);
            buffer_take(output, length + 1);
        }
        if (session_has_work(player->session))
            session_work(player->session);
        else if (session_is_over(player->session))
            pinned_player_hang_up(player, true);
        else
            return;
    }
}

static void on_wake(void *player)
{
    (void)player;
}

void pinned_player_send(struct pinned_player *player, const char *format, ...)
{
    static const struct transport_calls calls = {.wake = on_wake};
    if (!player->session)
        player->session = session_new(player->service, &calls, player, "192.0.2.1");
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    buffer_add_byte(&line, '\n');
    for (size_t i = 0; i < line.length; i++)
        line.bytes[i] = line.bytes[i] == '\'' ? '"' : line.bytes[i];
    session_receive(player->session, line.bytes, line.length);
    buffer_clear(&line);
    pinned_player_read(player);
}

/* By asking the game's own judge about each candidate. */
static void solve(const json_t *event, struct buffer *answer)
{
    struct riddle riddle = {.kind = text_of(event, "kind"), .percent = number_of(event, "percent")};
    snprintf(riddle.isbn, sizeof riddle.isbn, "%s", text_of(event, "isbn"));
    bool is_happy = strcmp(riddle.kind, riddle_happy.name) == 0;
    const struct riddle_kind *kind = is_happy       ? &riddle_happy
                                     : *riddle.isbn ? &riddle_isbn
                                                    : &riddle_birthday;
    int last = is_happy ? number_of(event, "to") : *riddle.isbn ? 9 : BIRTHDAY_MOST;
    for (int number = number_of(event, "from"); number <= last; number++) {
        char candidate[48];
        snprintf(candidate, sizeof candidate, "%.*s%d", int_max(0, (int)strlen(riddle.isbn) - 1),
                 riddle.isbn, number);
        riddle.from = riddle.to = number;
        if (kind->judge(&riddle, candidate) == ANSWER_RIGHT)
            buffer_printf(answer, "%s%s", answer->length > 0 ? " " : "", candidate);
    }
}

static void answer_riddle(struct pinned_player *player)
{
    struct buffer answer = {0};
    bool is_isbn = json_object_get(player->riddle, "isbn") != NULL;
    if (roll(&player->dice, 3) == 0)
        buffer_add_text(&answer, is_isbn ? "9780000000000" : "2");
    else
        solve(player->riddle, &answer);
    keep(&player->riddle, NULL);
    pinned_player_send(player, "{'type':'answer','answer':'%s'}", buffer_text(&answer));
    buffer_clear(&answer);
}

/* To the neighbour that it has visited least, and now and then anywhere. */
static const char *choose_way(struct pinned_player *player, const json_t *view)
{
    static const char *const ways[] = {"n", "e", "s", "w", "stay"};
    const json_t *rows = json_object_get(view, "rows");
    int middle = (int)json_array_size(rows) / 2;
    struct point at = {number_of(view, "x"), number_of(view, "y")};
    player->visits[at.y][at.x]++;
    enum direction best = STAY;
    int least = INT_MAX;
    for (enum direction way = NORTH; way < STAY; way++) {
        struct point seen = point_step((struct point){middle, middle}, way);
        struct point to = point_step(at, way);
        char tile = json_string_value(json_array_get(rows, (size_t)seen.y))[seen.x];
        if (tile == TILE_WALL)
            continue;
        int cost = 8 * player->visits[to.y][to.x] + roll(&player->dice, 4);
        cost -= tile == TILE_FLOOR ? 0 : 6;
        if (cost < least) {
            least = cost;
            best = way;
        }
    }
    return roll(&player->dice, 25) == 0 ? PICK(&player->dice, ways) : ways[best];
}

void pinned_player_act(struct pinned_player *player)
{
    static const char *const spells[] = {"heal", "spark", "fireball"};
    json_t *view = player->view;
    if (!view)
        return;
    player->view = NULL;
    /* These two may be refused, and then no view would come: so a move follows either way. */
    if (player->riddle)
        answer_riddle(player);
    else if (json_object_get(view, "spells") && roll(&player->dice, 3) == 0)
        pinned_player_send(player, "{'type':'cast','spell':'%s'}", PICK(&player->dice, spells));
    pinned_player_send(player, "{'type':'move','dir':'%s','round':%d,'id':%d}",
                       choose_way(player, view), number_of(view, "round"),
                       number_of(view, "steps"));
    json_decref(view);
}
