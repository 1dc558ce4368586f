#include "tests/unit/engine/game/picture.h"

#include "base/random.h"
#include "engine/maze/par.h"
#include "engine/maze/par/tour.h"
#include "engine/maze/par/walks.h"
#include "engine/maze/paths.h"
#include "engine/maze/spec.h"

static int index_of(const struct maze *maze, struct point at)
{
    return at.y * maze->width + at.x;
}

static struct maze *generated(const char *text, int seed)
{
    struct maze_spec spec;
    struct maze_error error;
    assert_true(maze_spec_parse(text, &spec, &error));
    return maze_generate(&spec, (struct seed){{(uint8_t)seed}});
}

/* On floor that can be reached, if a few tries find any. */
static void scatter(struct maze *maze, char tile, int count, struct random *random)
{
    struct flood *flood = flood_new(maze, maze->start);
    flood_finish(flood);
    for (int tries = 20 * count; count > 0 && tries > 0; tries--) {
        int index = (int)random_below(random, (uint32_t)(maze->width * maze->height));
        struct point at = {index % maze->width, index / maze->width};
        if (maze_tile(maze, at) == TILE_FLOOR && flood_reached(flood, at) &&
            !point_equal(at, maze->start)) {
            maze_set_tile(maze, at, tile);
            count--;
        }
    }
    flood_free(flood);
    maze->treasures = maze_count(maze, TILE_TREASURE);
    maze->exits = maze_count(maze, TILE_EXIT);
}

/* A field with a wall on about one tile in four, and up to two exits. */
static struct maze *rubble(int side, int treasures, int seed)
{
    struct random random;
    random_init(&random, (struct seed){{(uint8_t)seed}}, 0);
    struct maze *maze = open_maze(side, side);
    scatter(maze, TILE_WALL, side * side / 4, &random);
    scatter(maze, TILE_TREASURE, treasures, &random);
    scatter(maze, TILE_EXIT, seed % 3, &random);
    return maze;
}

/* The maze's par, once its route has been seen to finish a race. */
static struct par replayed_par(const struct maze *maze)
{
    struct route route;
    assert_true(maze_par_route(maze, &route));
    bool *visited = calloc((size_t)maze->width * (size_t)maze->height, sizeof *visited);
    struct point at = maze->start;
    int taken = 0;
    for (int64_t i = 0; i < route.par.steps; i++) {
        assert_in_range(route.directions[i], NORTH, WEST);
        at = point_step(at, route.directions[i]);
        assert_int_not_equal(maze_tile(maze, at), TILE_WALL);
        taken += maze_tile(maze, at) == TILE_TREASURE && !visited[index_of(maze, at)];
        visited[index_of(maze, at)] = true;
    }
    assert_int_equal(taken, maze->treasures);
    assert_true(maze->exits == 0 || maze_tile(maze, at) == TILE_EXIT);
    assert_int_equal(route.par.is_exact, maze->treasures <= 15);
    struct par par = route.par;
    route_release(&route);
    free(visited);
    return par;
}

/* Tries every move from every state of the race: a tile, and the set of treasures taken. */
static int brute_force(const struct maze *maze)
{
    struct state {
        struct point at;
        int taken, steps;
    };
    int tiles = maze->width * maze->height;
    int *bits = calloc((size_t)tiles, sizeof *bits);
    for (int i = 0, found = 0; i < tiles; i++)
        bits[i] = maze->tiles[i] == TILE_TREASURE ? 1 << found++ : 0;
    bool *seen = calloc((size_t)tiles << maze->treasures, sizeof *seen);
    struct state *queue = calloc(((size_t)tiles << maze->treasures) + 1, sizeof *queue);
    struct state *now = queue;
    struct state *last = queue;
    for (now->at = maze->start; now->taken != (1 << maze->treasures) - 1 ||
                                (maze->exits && maze_tile(maze, now->at) != TILE_EXIT);
         now++) {
        for (enum direction direction = NORTH; direction <= WEST; direction++) {
            struct point at = point_step(now->at, direction);
            if (maze_tile(maze, at) == TILE_WALL)
                continue;
            int taken = now->taken | bits[index_of(maze, at)];
            if (!seen[taken * tiles + index_of(maze, at)])
                *++last = (struct state){at, taken, now->steps + 1};
            seen[taken * tiles + index_of(maze, at)] = true;
        }
    }
    int steps = now->steps;
    free(bits);
    free(seen);
    free(queue);
    return steps;
}

/* Uses up the maze's treasures. */
static int64_t walk_greedily(struct maze *maze)
{
    int64_t steps = 0;
    struct point at = maze->start;
    for (int left = maze->treasures; left > (maze->exits ? -1 : 0); left--) {
        struct flood *flood = flood_new(maze, at);
        while (flood_next(flood, &at) && maze_tile(maze, at) != (left ? TILE_TREASURE : TILE_EXIT))
            continue;
        steps += flood_steps(flood);
        flood_free(flood);
        maze_set_tile(maze, at, TILE_FLOOR);
    }
    return steps;
}

TEST(par_takes_every_treasure_and_then_the_best_exit)
{
    static const struct {
        const char *picture;
        int steps;
    } rows[] = {
        {"@", 0},        {"@ E", 2},    {"T @    T", 9},    {"@E T", 5},
        {"E@   T E", 6}, {"ET @ T", 7}, {"@ T|   |T E", 8}, {"@T#T|  #E", 1},
    };
    for (EACH_ROW(rows)) {
        struct maze *maze = maze_of(row->picture);
        struct par par;
        assert_true(maze_par(maze, &par));
        assert_int_equal(par.steps, row->steps);
        assert_true(par.is_exact);
        maze_free(maze);
    }
}

TEST(an_exact_par_is_what_brute_force_finds)
{
    for (int seed = 0; seed < 250; seed++) {
        struct maze *maze = seed < 2 ? rubble(6, 15, seed) : rubble(3 + seed % 7, seed % 8, seed);
        assert_int_equal(replayed_par(maze).steps, brute_force(maze));
        maze_free(maze);
    }
}

TEST(a_maze_without_loops_gets_the_best_route_whatever_its_treasures)
{
    for (int seed = 0; seed < 60; seed++) {
        struct maze *maze = generated(seed ? "gen:11x9,treasures=6" : "gen:7x7,treasures=16", seed);
        struct random random;
        random_init(&random, (struct seed){{(uint8_t)seed}}, 0);
        scatter(maze, TILE_EXIT, seed % 4, &random);
        assert_int_equal(replayed_par(maze).steps, brute_force(maze));
        maze_free(maze);
    }
}

static int length_of(const struct tour *tour)
{
    int steps = 0;
    for (int i = 0; i < tour->stops->end; i++)
        steps += stops_distance(tour->stops, tour->order[i], tour->order[i + 1], FAR, FAR);
    return steps;
}

TEST(the_method_for_many_treasures_finds_the_exact_par_of_a_few)
{
    for (int seed = 0; seed < 12; seed++) {
        struct maze *maze = seed % 2 ? rubble(20, 12 + seed / 3, seed)
                                     : generated("gen:31x19,loops=30%,treasures=14", seed);
        struct search search;
        struct route route;
        struct stops stops;
        struct tour tour;
        assert_true(search_init(&search, maze, NULL));
        assert_true(walk_tree(&search, &route));
        assert_true(stops_init(&stops, &search));
        assert_true(tour_init(&tour, &stops));
        tour_follow(&tour, &route);
        assert_true(tour_improve(&tour));
        assert_int_equal(length_of(&tour), replayed_par(maze).steps);
        tour_release(&tour);
        stops_release(&stops);
        route_release(&route);
        search_release(&search);
        maze_free(maze);
    }
}

TEST(a_bound_is_a_real_route_and_well_under_the_nearest_treasure_walk)
{
    /* The last two have too many treasures for a table of distances. */
    struct maze *mazes[] = {
        generated("gen:41x41,loops=30%", 1),
        rubble(30, 60, 1),
        generated("gen:101x101,loops=50%,treasures=2100", 2),
        rubble(90, 2100, 2),
    };
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        int64_t steps = replayed_par(mazes[i]).steps;
        assert_in_range(steps, mazes[i]->treasures, walk_greedily(mazes[i]) * 95 / 100);
        maze_free(mazes[i]);
    }
}

TEST(a_field_full_of_treasures_is_swept_with_hardly_a_step_to_spare)
{
    struct maze *maze = open_maze(100, 100);
    memset(maze->tiles, TILE_TREASURE, (size_t)100 * 100);
    maze_set_tile(maze, maze->start, TILE_FLOOR);
    maze->treasures = 9999;
    assert_in_range(replayed_par(maze).steps, 9999, 10100);
    maze_free(maze);
}

static bool has_run_out(void *questions_left)
{
    return --*(int *)questions_left < 0;
}

TEST(a_par_that_is_stopped_at_any_point_gives_no_answer)
{
    struct maze *maze = generated("gen:loops=30%,treasures=20", 0);
    bool is_answered = false;
    for (int questions = 0; !is_answered; questions += 1 + questions / 2) {
        struct par par;
        int left = questions;
        is_answered = maze_par_unless(maze, &(struct brake){has_run_out, &left}, &par);
        assert_int_equal(is_answered, left >= 0);
        assert_in_range(left + 10, 0, questions + 10); /* it has not gone on for long */
    }
    maze_free(maze);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(par_takes_every_treasure_and_then_the_best_exit),
        cmocka_unit_test(an_exact_par_is_what_brute_force_finds),
        cmocka_unit_test(a_maze_without_loops_gets_the_best_route_whatever_its_treasures),
        cmocka_unit_test(the_method_for_many_treasures_finds_the_exact_par_of_a_few),
        cmocka_unit_test(a_bound_is_a_real_route_and_well_under_the_nearest_treasure_walk),
        cmocka_unit_test(a_field_full_of_treasures_is_swept_with_hardly_a_step_to_spare),
        cmocka_unit_test(a_par_that_is_stopped_at_any_point_gives_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
