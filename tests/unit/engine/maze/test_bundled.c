#include "tests/unit/engine/maze/support.h"

#include <stdio.h>

#include "engine/maze/bundled.h"
#include "engine/maze/read.h"

TEST(each_bundled_maze_is_its_file_and_has_no_sealed_tile)
{
    for (size_t i = 0; bundled_maze_at(i); i++) {
        const struct bundled_maze *bundled = bundled_maze_at(i);
        struct maze_error error;
        struct maze *maze = bundled_maze_load(bundled, &error);
        assert_non_null(maze);
        assert_playable(maze);
        assert_int_equal(count_reachable(maze), count_open(maze));

        char path[64];
        snprintf(path, sizeof path, "mazes/%s", bundled->file);
        FILE *file = fopen(path, "rb");
        assert_non_null(file);
        struct maze *saved = maze_read_file(file, &(struct maze_options){0}, &error);
        fclose(file);
        assert_same_maze(maze, saved);
        maze_free(saved);
        maze_free(maze);
    }
}

TEST(a_bundled_maze_is_found_by_its_whole_name)
{
    assert_ptr_equal(bundled_maze_find("lesson"), bundled_maze_at(0));
    assert_null(bundled_maze_find("less"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bundled_maze_is_its_file_and_has_no_sealed_tile),
        cmocka_unit_test(a_bundled_maze_is_found_by_its_whole_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
