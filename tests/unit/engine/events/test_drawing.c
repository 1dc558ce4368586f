#include "engine/events/drawing.h"

#include "engine/maze/maze.h"
#include "tests/unit/harness.h"

enum {
    SIDE = 30, /* so that a whole picture takes several events */
    READERS = 3,
};

/* What a follower makes of the events that it has been sent. */
struct reader {
    struct drawing_cursor cursor;
    struct mark_look looks[SIDE][SIDE];
};

static struct marks_event read_once(struct reader *reader, const struct drawing *drawing)
{
    struct tile_mark tiles[MARK_TILES_PER_EVENT];
    struct marks_event event = drawing_next_news(drawing, &reader->cursor, tiles);
    if (event.clears)
        memset(reader->looks, 0, sizeof reader->looks);
    for (int i = 0; i < event.count; i++)
        reader->looks[tiles[i].at.y][tiles[i].at.x] = tiles[i].look;
    event.tiles = NULL;
    return event;
}

static void assert_look(const struct drawing *drawing, struct point at, struct mark_look expected)
{
    const struct mark_look *look = drawing_at(drawing, at);
    assert_int_equal(look == NULL, mark_look_is_blank(&expected));
    assert_true(!look || mark_look_equal(look, &expected));
}

static void catch_up(struct reader *reader, const struct drawing *drawing)
{
    while (drawing_has_news(drawing, &reader->cursor))
        read_once(reader, drawing);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_look(drawing, (struct point){i % SIDE, i / SIDE}, reader->looks[i / SIDE][i % SIDE]);
}

/* Colours so many tiles in reading order, from the first. */
static bool paint(struct drawing *drawing, int first, int count, enum mark_color color, size_t most)
{
    struct mark_change change = {.sets_color = true, .look.color = (uint8_t)color};
    for (int i = first; i < first + count; i++)
        change.tiles[change.count++] = (struct point){i % SIDE, i / SIDE};
    return drawing_apply(drawing, &change, most);
}

TEST(a_change_sets_only_its_parts_and_with_none_removes_the_mark)
{
    static const struct {
        struct mark_change change;
        struct mark_look look;
    } steps[] = {
        {{.sets_color = true, .look = {MARK_RED, 5, "unused"}}, {MARK_RED}},
        {{.sets_text = true, .sets_walls = true, .look = {0, 3, "12"}}, {MARK_RED, 3, "12"}},
        {{.sets_color = true}, {0, 3, "12"}},
        {{.clears = true, .sets_text = true, .look.text = "7"}, {.text = "7"}},
        {{0}, {0}},
    };
    struct drawing drawing = {0};
    for (EACH_ROW(steps)) {
        struct mark_change change = row->change;
        change.tiles[change.count++] = (struct point){2, 1};
        assert_true(drawing_apply(&drawing, &change, DRAWING_MAX_TILES));
        assert_look(&drawing, (struct point){2, 1}, row->look);
        assert_null(drawing_at(&drawing, (struct point){1, 2}));
    }
    drawing_release(&drawing);
}

TEST(tiles_that_no_maze_has_are_ignored)
{
    struct mark_change change = {.sets_color = true,
                                 .look.color = MARK_RED,
                                 .count = 4,
                                 .tiles = {{-1, 1}, {0, -1}, {MAZE_MAX_SIDE, 0}, {0, 1}}};
    struct drawing drawing = {0};
    assert_true(drawing_apply(&drawing, &change, DRAWING_MAX_TILES));
    assert_int_equal(drawing.size, 1);
    assert_null(drawing_at(&drawing, (struct point){MAZE_MAX_SIDE, 0}));
    drawing_release(&drawing);
}

TEST(a_reader_is_told_only_what_has_changed)
{
    struct drawing drawing = {0};
    struct reader reader = {0};
    assert_false(drawing_has_news(&drawing, &reader.cursor));
    paint(&drawing, 0, 600, MARK_RED, DRAWING_MAX_TILES);
    catch_up(&reader, &drawing);

    paint(&drawing, 0, 600, MARK_RED, DRAWING_MAX_TILES);
    assert_false(drawing_has_news(&drawing, &reader.cursor));
    paint(&drawing, 590, 20, MARK_NO_COLOR, DRAWING_MAX_TILES);
    struct marks_event event = read_once(&reader, &drawing);
    assert_false(event.clears);
    assert_int_equal(event.count, 10);
    assert_false(drawing_has_news(&drawing, &reader.cursor));
    drawing_release(&drawing);
}

TEST(a_full_drawing_takes_changes_but_no_new_tile_until_one_is_removed)
{
    struct drawing drawing = {0};
    struct reader reader = {0};
    assert_false(paint(&drawing, 0, 11, MARK_RED, 10));
    assert_null(drawing_at(&drawing, (struct point){10, 0}));
    assert_true(paint(&drawing, 0, 10, MARK_BLUE, 10));
    catch_up(&reader, &drawing);

    assert_true(paint(&drawing, 3, 1, MARK_NO_COLOR, 10));
    assert_true(paint(&drawing, 10, 1, MARK_GREEN, 10));
    assert_int_equal(drawing.size, 10);
    assert_look(&drawing, (struct point){10, 0}, (struct mark_look){MARK_GREEN});
    catch_up(&reader, &drawing);
    drawing_release(&drawing);
}

TEST(readers_at_any_pace_end_with_the_same_picture)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint64_t dice = seed;
        size_t most = seed % 2 ? DRAWING_MAX_TILES : 400;
        struct drawing drawing = {0};
        struct reader readers[READERS] = {0};
        for (int step = 0; step < 200; step++) {
            if (roll(&dice, 30) == 0)
                drawing_apply(&drawing, &(struct mark_change){.clears = true}, most);
            paint(&drawing, roll(&dice, SIDE * SIDE / 2), roll(&dice, SIDE * SIDE / 2),
                  (enum mark_color)roll(&dice, 3), most);
            assert_true(drawing.size <= most);
            for (int i = 0; i < READERS; i++)
                if (roll(&dice, 1 + 4 * i) == 0 && drawing_has_news(&drawing, &readers[i].cursor))
                    read_once(&readers[i], &drawing);
            if (roll(&dice, 10) == 0)
                catch_up(&readers[roll(&dice, READERS)], &drawing);
        }
        catch_up(&(struct reader){0}, &drawing);
        drawing_release(&drawing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_sets_only_its_parts_and_with_none_removes_the_mark),
        cmocka_unit_test(tiles_that_no_maze_has_are_ignored),
        cmocka_unit_test(a_reader_is_told_only_what_has_changed),
        cmocka_unit_test(a_full_drawing_takes_changes_but_no_new_tile_until_one_is_removed),
        cmocka_unit_test(readers_at_any_pace_end_with_the_same_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
