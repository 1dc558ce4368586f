/* People keep seeds, so these sums may never change. test_gen.py builds this with clang too. */
#include "tests/unit/engine/maze/support.h"

/* FNV-1a of what mazed gen prints. */
static uint32_t checksum(const struct maze *maze)
{
    uint32_t sum = 2166136261U;
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at)) {
        sum =
            (sum ^ (uint8_t)(point_equal(at, maze->start) ? 'S' : maze_tile(maze, at))) * 16777619U;
        if (at.x == maze->width - 1)
            sum = (sum ^ '\n') * 16777619U;
    }
    return sum;
}

TEST(each_generator_gives_the_same_maze_for_good)
{
    static const struct {
        const char *spec;
        uint32_t sum;
    } rows[] = {
        {"gen:backtracker,seed=monday", 0x852EE9D2},
        {"gen:backtracker:128x75,treasures=0,loops=30%,seed=monday", 0x67C9670A},
        {"gen:prim,seed=monday", 0xD24C7E4E},
        {"gen:prim:128x75,treasures=0,loops=30%,seed=monday", 0x3B4176D6},
        {"gen:kruskal,seed=monday", 0xD05C27F8},
        {"gen:kruskal:128x75,treasures=0,loops=30%,seed=monday", 0x59064002},
        {"gen:wilson,seed=monday", 0x2B08AF80},
        {"gen:wilson:128x75,treasures=0,loops=30%,seed=monday", 0x73356CDA},
        {"gen:division,seed=monday", 0x6F70C8BC},
        {"gen:division:128x75,treasures=0,loops=30%,seed=monday", 0xE39BD505},
        {"gen:dungeon,seed=monday", 0xB5DE1587},
        {"gen:dungeon:128x75,treasures=0,loops=30%,seed=monday", 0xF3F03FDA},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct maze *maze = must_generate(rows[i].spec, "unused");
        if (checksum(maze) != rows[i].sum)
            fail_msg("%s has changed: its sum is 0x%08X", rows[i].spec, (unsigned)checksum(maze));
        maze_free(maze);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_generator_gives_the_same_maze_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
