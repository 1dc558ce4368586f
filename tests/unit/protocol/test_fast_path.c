/* What is read and written by hand must be just what jansson would make of it. */
#include "tests/unit/harness.h"

#include "base/memory.h"
#include "protocol/event.h"
#include "protocol/walk.h"

/* Whether the line is recognised. If it is, the decoder must agree in every field. */
static bool is_recognised(const char *bytes, size_t length)
{
    /* An exact copy, so that the sanitizer sees a read past the end. */
    char *line = memcpy(allocate(length), bytes, length);
    struct request quick;
    bool recognised = request_recognise_move(line, length, &quick);
    if (recognised) {
        struct request slow;
        struct error error;
        if (!request_decode(line, length, &slow, &error) || slow.type != quick.type ||
            slow.action.direction != quick.action.direction || slow.round != quick.round ||
            slow.id.kind != quick.id.kind || slow.id.number != quick.id.number)
            fail_msg("the two disagree on %.*s", (int)length, line);
        request_release(&slow);
    }
    free(line);
    return recognised;
}

static void write_common_move(uint64_t *dice, struct buffer *line)
{
    static const char *const directions[] = {"n",    "e",    "s",     "w",    "N",
                                             "W",    "stay", "north", "EAST", "South",
                                             "west", "up",   "right", "down", "left"};
    static const char *const rounds[] = {"0", "1", "10", "907", "2147483647"};
    static const char *const ids[] = {"0", "7", "4294967297", "9007199254740991"};
    static const char *const spacings[][4] = {
        {"{", ":", ",", "}"}, {"{", ": ", ", ", "}"}, {"{ ", " : ", " , ", " } "}};
    struct {
        const char *key, *quote, *value;
    } members[4] = {{"type", "\"", "move"}, {"dir", "\"", PICK(dice, directions)}};
    int count = 2;
    if (roll(dice, 2))
        members[count++] = (__typeof__(members[0])){"round", "", PICK(dice, rounds)};
    if (roll(dice, 2))
        members[count++] = (__typeof__(members[0])){"id", "", PICK(dice, ids)};

    const char *const *spacing = PICK(dice, spacings);
    buffer_add_text(line, spacing[0]);
    while (count > 0) {
        int i = roll(dice, count--);
        buffer_printf(line, "\"%s\"%s%s%s%s%s", members[i].key, spacing[1], members[i].quote,
                      members[i].value, members[i].quote, spacing[count > 0 ? 2 : 3]);
        members[i] = members[count];
    }
}

/* Puts something, or nothing, in place of a few bytes, or of none. */
static void mutate(uint64_t *dice, struct buffer *line)
{
    static const char *const pieces[] = {"",
                                         " ",
                                         "\t",
                                         "0",
                                         "9",
                                         "-",
                                         ".0",
                                         "e1",
                                         ",",
                                         ":",
                                         "\"",
                                         "\\",
                                         "{",
                                         "}",
                                         "\\u006e",
                                         "null",
                                         "n",
                                         "\f",
                                         "\xce",
                                         "\"id\":",
                                         "\"id\":1,",
                                         ",\"round\":2",
                                         "\"dir\":\"e\","};
    size_t at = (size_t)roll(dice, (int)line->length + 1);
    size_t rest = at + (size_t)roll(dice, int_min(3, (int)(line->length - at) + 1));
    struct buffer changed = {0};
    buffer_add(&changed, line->bytes, at);
    if (roll(dice, 4) == 0)
        buffer_add_byte(&changed, (char)roll(dice, 256));
    else
        buffer_add_text(&changed, PICK(dice, pieces));
    buffer_add(&changed, line->bytes + rest, line->length - rest);
    buffer_clear(line);
    *line = changed;
}

TEST(common_spellings_are_recognised_but_no_part_of_one_is)
{
    uint64_t dice = 1;
    for (int i = 0; i < 2000; i++) {
        struct buffer line = {0};
        write_common_move(&dice, &line);
        if (!is_recognised(line.bytes, line.length))
            fail_msg("not recognised: %s", buffer_text(&line));
        for (size_t length = 0; line.bytes[length] != '}'; length++)
            assert_false(is_recognised(line.bytes, length));
        buffer_clear(&line);
    }
}

TEST(whatever_is_recognised_after_damage_is_decoded_alike)
{
    uint64_t dice = 2;
    int recognised = 0;
    for (int i = 0; i < 100000; i++) {
        struct buffer line = {0};
        write_common_move(&dice, &line);
        for (int times = 1 + roll(&dice, 2); times > 0; times--)
            mutate(&dice, &line);
        recognised += is_recognised(line.bytes, line.length);
        buffer_clear(&line);
    }
    assert_in_range(recognised, 1000, 50000);
}

TEST(a_walk_is_the_whole_lines_that_differ_from_the_first_only_in_their_direction)
{
    static const char text[] = "{\"dir\": \"n\", \"type\":\"move\"}\n"
                               "{\"dir\": \"West\", \"type\":\"move\"}\n"
                               "{\"dir\": \"s\", \"type\":\"move\"}\n"
                               "{\"dir\": \"s\", \"type\":\"stop\"}\n";
    static const size_t ends[] = {28, 59, 87};
    for (size_t count = ends[0]; count < sizeof text; count++) {
        /* A copy, so that the sanitizer sees a read past the end. */
        char *bytes = memcpy(malloc(count), text, count);
        struct walk walk;
        walk_read(bytes, count, ends[0], 1, &walk);
        assert_int_equal(walk.count, count >= ends[1]);
        walk_read(bytes, count, ends[0], WALK_MOST_MOVES, &walk);
        assert_int_equal(walk.count, (count >= ends[1]) + (count >= ends[2]));
        for (int i = 0; i < 2 && i < walk.count; i++) {
            assert_int_equal(walk.directions[i], i == 0 ? WEST : SOUTH);
            assert_int_equal(walk.ends[i], ends[i + 1]);
        }
        free(bytes);
    }
}

TEST(an_unusual_move_is_left_to_the_decoder)
{
    static const struct {
        const char *member;
        bool is_valid;
    } rows[] = {
        {"\"id\":\"a\"", true},
        {"\"round\":null", true},
        {"\"note\":1", true},
        {"\"round\":\t1", true},
        {"\"round\":2147483648", false},
        {"\"round\":4294967297", false},
        {"\"round\":01", false},
        {"\"round\":1.0", true},
        {"\"id\":1e2", true},
        {"\"round\":1.5", false},
        {"\"round\":-1", false},
        {"\"id\":9007199254740992", false},
        {"\"id\":18446744073709551617", false},
        {"\"dir\":\"n\"", false},
    };
    for (EACH_ROW(rows)) {
        char line[100];
        size_t length = (size_t)sprintf(line, "{\"type\":\"move\",\"dir\":\"n\",%s}", row->member);
        assert_false(is_recognised(line, length));
        struct request request;
        struct error error;
        assert_int_equal(request_parse(line, length, &request, &error), row->is_valid);
        request_release(&request);
    }
}

/* Of every length up to most, and often most itself. */
static json_int_t some_number(uint64_t *dice, int64_t most)
{
    return roll(dice, 2) ? most : most >> roll(dice, 64);
}

/* Frees expected. */
static void assert_written_as(const struct wire_event *event, const struct request_id *id,
                              json_t *expected)
{
    /* Nearly full, so that the sanitizer sees a writer that reserves too little. */
    struct buffer out = {0};
    buffer_reserve(&out, 1);
    size_t filler = out.length = out.capacity - 1;
    event_write(event, id, &out);
    char *text = json_dumps(expected, JSON_COMPACT);
    assert_int_equal(out.bytes[--out.length], '\n');
    assert_string_equal(buffer_text(&out) + filler, text);
    free(text);
    json_decref(expected);
    buffer_clear(&out);
}

/* Now and then makes the view a quest's, and adds to expected what it must then say. */
static void add_fighter(uint64_t *dice, struct fighter_view *fighter, json_t *expected)
{
    if (roll(dice, 2))
        return;
    int life = some_number(dice, INT32_MAX);
    *fighter = (struct fighter_view){.body = {"wizard", life},
                                     .weapon = "Second Breakfast (Sword)",
                                     .weapon_kind = "wand",
                                     .orcs = roll(dice, 1001)};
    fighter->spell_count = roll(dice, SPELL_COUNT + 1);
    json_t *spells = fighter->spell_count > 0 ? json_array() : NULL;
    for (int i = 0; i < fighter->spell_count; i++) {
        int power = some_number(dice, INT32_MAX);
        fighter->spells[i] = (struct spell_view){"fireball", power, i};
        json_array_append_new(
            spells, json_pack("{ss si si}", "name", "fireball", "power", power, "wait", i));
    }
    json_t *fields =
        json_pack("{ss si ss ss si so*}", "kind", "wizard", "life", life, "weapon", fighter->weapon,
                  "weapon_kind", "wand", "orcs", fighter->orcs, "spells", spells);
    json_object_update(expected, fields);
    json_decref(fields);
}

TEST(a_view_is_written_as_jansson_would)
{
    uint64_t dice = 3;
    for (int i = 0; i < 1000; i++) {
        json_int_t numbers[7];
        for (size_t n = 0; n < COUNT_OF(numbers); n++)
            numbers[n] = some_number(&dice, n < 2 ? INT64_MAX : INT32_MAX);
        struct view view = {.turn = numbers[0],
                            .steps = numbers[1],
                            .at = {numbers[2], numbers[3]},
                            .score = numbers[4],
                            .left = numbers[5],
                            .bump = i % 3 == 0,
                            .side = 3 + 2 * roll(&dice, FOG_MAX)};
        json_t *rows = json_array();
        for (char *row = view.tiles; row < view.tiles + view.side * view.side; row += view.side) {
            for (int x = 0; x < view.side; x++)
                row[x] = "# TEC?"[roll(&dice, 6)];
            json_array_append_new(rows, json_stringn(row, (size_t)view.side));
        }
        struct request_id id = {i % 2 ? ID_NUMBER : ID_NONE,
                                .number = some_number(&dice, ID_MAX_NUMBER)};
        json_t *expected = json_pack("{ss so* sI sI si si sI si si so* so}", "type", "view", "id",
                                     i % 2 ? json_integer(id.number) : NULL, "round", numbers[6],
                                     "turn", numbers[0], "x", view.at.x, "y", view.at.y, "steps",
                                     numbers[1], "score", view.score, "left", view.left, "bump",
                                     view.bump ? json_true() : NULL, "rows", rows);
        add_fighter(&dice, &view.fighter, expected);
        assert_written_as(&(struct wire_event){EVENT_VIEW, .view = {numbers[6], &view}}, &id,
                          expected);
    }
}

TEST(others_are_written_as_jansson_would)
{
    char longest[NAME_SIZE] = "";
    for (int i = 0; i < NAME_MAX_CHARACTERS; i++)
        memcpy(longest + 4 * i, "𠮷", 5);
    const char *const names[] = {"a", "Zoë_-.9", longest, longest};
    uint64_t dice = 4;
    for (int i = 0; i < 1000; i++) {
        struct others others = {i % (OTHERS_MAX + 1), some_number(&dice, INT32_MAX)};
        json_t *players = json_array();
        for (struct rival *rival = others.nearest; rival < others.nearest + others.count; rival++) {
            rival->name = PICK(&dice, names);
            rival->at.x = some_number(&dice, 4095);
            rival->at.y = some_number(&dice, 4095);
            if (i % 2)
                rival->body = (struct body){"wizard", some_number(&dice, INT32_MAX)};
            if (i % 4 == 3)
                rival->body.number = 1 + some_number(&dice, INT32_MAX - 1);
            json_array_append_new(
                players, json_pack("{ss si si ss* so* so*}", "name", rival->name, "x", rival->at.x,
                                   "y", rival->at.y, "kind", rival->body.kind, "life",
                                   i % 2 ? json_integer(rival->body.life) : NULL, "number",
                                   i % 4 == 3 ? json_integer(rival->body.number) : NULL));
        }
        assert_written_as(
            &(struct wire_event){EVENT_OTHERS, .others = &others}, NULL,
            json_pack("{ss so si}", "type", "others", "players", players, "more", others.more));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(common_spellings_are_recognised_but_no_part_of_one_is),
        cmocka_unit_test(whatever_is_recognised_after_damage_is_decoded_alike),
        cmocka_unit_test(
            a_walk_is_the_whole_lines_that_differ_from_the_first_only_in_their_direction),
        cmocka_unit_test(an_unusual_move_is_left_to_the_decoder),
        cmocka_unit_test(a_view_is_written_as_jansson_would),
        cmocka_unit_test(others_are_written_as_jansson_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
