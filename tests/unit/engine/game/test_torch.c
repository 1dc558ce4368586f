#include "tests/unit/engine/game/picture.h"

#include "engine/game/torch.h"

enum {
    SIDE = 20
};

static bool shines_on(const struct light *light, struct point at)
{
    int x = at.x - light->corner.x;
    int y = at.y - light->corner.y;
    return x >= 0 && y >= 0 && x < light->side && y < light->side && light->rows[y] >> x & 1;
}

TEST(an_open_room_is_lit_to_the_radius_and_never_past_its_edge)
{
    struct maze *maze = open_maze(SIDE, SIDE);
    for (int radius = 1; radius <= FOG_MAX; radius++) {
        for (struct point from = {0}; from.y < SIDE; from = maze_next(maze, from)) {
            struct light light;
            torch_shine(maze, from, radius, &light);
            for (struct point at = {.y = from.y - radius}; at.y <= from.y + radius; at.y++)
                for (at.x = from.x - radius; at.x <= from.x + radius; at.x++)
                    assert_int_equal(shines_on(&light, at), maze_contains(maze, at));
        }
    }
    maze_free(maze);
}

TEST(two_players_both_see_each_other_or_neither_does)
{
    uint64_t dice = 1;
    for (int trial = 0; trial < 3 * FOG_MAX; trial++) {
        struct maze *maze = open_maze(SIDE, SIDE);
        struct light lights[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++)
            maze->tiles[i] = roll(&dice, 8) <= trial % 3 ? TILE_WALL : TILE_FLOOR;
        for (int a = 0; a < SIDE * SIDE; a++) {
            if (maze->tiles[a] == TILE_WALL)
                continue;
            struct point from = {a % SIDE, a / SIDE};
            torch_shine(maze, from, 1 + trial / 3, &lights[a]);
            for (int b = 0; b < a; b++)
                if (maze->tiles[b] != TILE_WALL)
                    assert_int_equal(shines_on(&lights[a], (struct point){b % SIDE, b / SIDE}),
                                     shines_on(&lights[b], from));
        }
        maze_free(maze);
    }
}

TEST(walls_are_lit_and_hide_what_is_behind_them)
{
    static const struct {
        const char *maze, *lit;
    } rows[] = {
        {"@ #  ", "@ #??"},
        {"     | ### | #@# | ### |     ", "?????|?###?|?#@#?|?###?|?????"},
        {"######|@     |#### #|#### #", "######|@     |####?#|??????"},
        {"@# |# #|   ", "@#?|# #|?  "},
    };
    for (EACH_ROW(rows)) {
        struct maze *maze = maze_of(row->maze);
        for (int radius = 1; radius <= FOG_MAX; radius++) {
            struct light light;
            torch_shine(maze, maze->start, radius, &light);
            for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at)) {
                bool is_near =
                    int_max(abs(at.x - maze->start.x), abs(at.y - maze->start.y)) <= radius;
                bool is_lit = is_near && row->lit[at.y * (maze->width + 1) + at.x] != TILE_UNSEEN;
                if (shines_on(&light, at) != is_lit)
                    fail_msg("%s at radius %d: wrong at %d,%d", row->maze, radius, at.x, at.y);
            }
        }
        maze_free(maze);
    }
}

/* Those two take short cuts, and the larger one does not. */
TEST(radius_1_and_2_light_the_middle_of_what_radius_3_does)
{
    uint64_t dice = 2;
    struct maze *maze = open_maze(6, 6);
    for (int trial = 0; trial < 20000; trial++) {
        for (int i = 0; i < 36; i++)
            maze->tiles[i] = roll(&dice, 2) ? TILE_WALL : TILE_FLOOR;
        struct point from = {roll(&dice, 6), roll(&dice, 6)};
        int radius = 1 + trial % 2;
        struct light small;
        struct light large;
        torch_shine(maze, from, radius, &small);
        torch_shine(maze, from, 3, &large);
        for (int y = 0; y < small.side; y++)
            assert_int_equal(small.rows[y],
                             large.rows[y + 3 - radius] >> (3 - radius) & ((1U << small.side) - 1));
    }
    maze_free(maze);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_room_is_lit_to_the_radius_and_never_past_its_edge),
        cmocka_unit_test(two_players_both_see_each_other_or_neither_does),
        cmocka_unit_test(walls_are_lit_and_hide_what_is_behind_them),
        cmocka_unit_test(radius_1_and_2_light_the_middle_of_what_radius_3_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
