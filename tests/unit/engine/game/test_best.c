/* The yardstick of embers, against a search that tries every move on every turn. */
#include "tests/unit/engine/game/picture.h"

#include "base/memory.h"
#include "engine/game/embers/best.h"
#include "engine/game/embers/schedule.h"
#include "engine/game/round.h"
#include "engine/maze/spec.h"

enum {
    MOST_EMBERS = 8,
    UNREACHED = -1,
};

struct game {
    struct maze *maze;
    struct rules rules;
    struct seed seed;
    struct schedule schedule;
    int *most; /* that is still to be had, by turn, tile and set of embers taken */
};

static struct rules usual_rules(void)
{
    return (struct rules){.mode = MODE_EMBERS,
                          .clock = CLOCK_LOCKSTEP,
                          .fog = 2,
                          .turns = 600,
                          .ember_first = 3,
                          .ember_every = 15,
                          .ember_life = 120,
                          .ember_big = 5,
                          .ember_big_odds = 5};
}

static struct maze *generate(const char *text, struct seed seed)
{
    struct maze_spec spec;
    assert_true(maze_spec_parse(text, &spec, &(struct maze_error){0}));
    return must(maze_generate(&spec, seed));
}

static struct seed seed_of(int number)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    return seed_from_text(text);
}

struct moment_in_game {
    int turn;
    struct point at;
    unsigned taken;
};

/* Returns what the move takes. */
static int step(const struct game *game, struct moment_in_game *now, enum direction way)
{
    struct point to = point_step(now->at, way);
    now->at = maze_tile(game->maze, to) == TILE_WALL ? now->at : to;
    now->turn++;
    for (int i = 0; i < game->schedule.count; i++) {
        const struct ember *ember = &game->schedule.embers[i];
        if (!point_equal(ember->at, now->at) || now->taken >> i & 1 || now->turn <= ember->lit ||
            now->turn >= ember->lit + game->rules.ember_life)
            continue;
        now->taken |= 1U << i;
        return ember->size * (game->rules.ember_life - (now->turn - ember->lit));
    }
    return 0;
}

static int *most_after(const struct game *game, struct moment_in_game now)
{
    int tile = (now.turn * game->maze->height + now.at.y) * game->maze->width + now.at.x;
    return &game->most[(size_t)tile << game->schedule.count | now.taken];
}

static int best_move(const struct game *game, struct moment_in_game now, enum direction *best)
{
    int most = UNREACHED;
    for (enum direction way = NORTH; way <= STAY; way++) {
        struct moment_in_game next = now;
        int sum = step(game, &next, way);
        sum += *most_after(game, next);
        *best = sum > most ? way : *best;
        most = int_max(most, sum);
    }
    return most;
}

static void try_everything(struct game *game)
{
    const struct maze *maze = game->maze;
    size_t tiles = (size_t)(game->rules.turns + 1) * (size_t)maze->width * (size_t)maze->height;
    game->most = allocate((tiles << game->schedule.count) * sizeof *game->most);
    enum direction way = STAY;
    for (struct moment_in_game now = {.turn = game->rules.turns - 1}; now.turn >= 0; now.turn--)
        for (now.at = (struct point){0}; now.at.y < maze->height; now.at = maze_next(maze, now.at))
            for (now.taken = 0;
                 maze_tile(maze, now.at) != TILE_WALL && now.taken < 1U << game->schedule.count;
                 now.taken++)
                *most_after(game, now) = best_move(game, now, &way);
}

static int play_the_best_moves(const struct game *game)
{
    struct round *round = must(round_new(game->maze, &game->rules, game->seed));
    assert_true(round_apply(round, &(struct input){.kind = INPUT_JOIN, .name = "ada"}));
    for (struct moment_in_game now = {.at = game->schedule.starts[0]};
         !round_status(round)->is_over;) {
        enum direction way = STAY;
        best_move(game, now, &way);
        step(game, &now, way);
        assert_true(round_apply(round, &(struct input){INPUT_ACT, .action.direction = way}));
        assert_true(round_apply(round, &(struct input){.kind = INPUT_TURN}));
    }
    int sum = round_progress(round, 0)->score;
    round_free(round);
    return sum;
}

static struct game small_game(int number)
{
    static const char *const specs[] = {"gen:backtracker:7x7,loops=100%", "gen:prim:9x5",
                                        "gen:wilson:5x5", "gen:kruskal:9x7,loops=50%"};
    uint64_t dice = (uint64_t)number;
    struct game game = {.rules = usual_rules(), .seed = seed_of(number)};
    game.maze = generate(PICK(&dice, specs), game.seed);
    do {
        game.rules.turns = 1 + roll(&dice, 36);
        game.rules.ember_first = roll(&dice, 5);
        game.rules.ember_every = 1 + roll(&dice, 9);
    } while (embers_in_all(&game.rules) > MOST_EMBERS);
    game.rules.ember_life = 2 + roll(&dice, 30);
    game.rules.ember_big_odds = 3;
    assert_true(schedule_draw(&game.schedule, game.maze, &game.rules, game.seed));
    return game;
}

TEST(best_is_what_trying_every_move_finds_and_the_engine_pays)
{
    int with_choices = 0;
    for (int number = 0; number < 400; number++) {
        struct game game = small_game(number);
        try_everything(&game);
        int most = 0;
        for (int players = 1; players <= 3; players++) {
            struct moment_in_game start = {.at = game.schedule.starts[players - 1]};
            most = int_max(most, *most_after(&game, start));
            struct best best;
            assert_true(embers_best(game.maze, &game.rules, game.seed, players, &best));
            assert_true(best.is_exact);
            assert_int_equal(best.sum, most);
            if (players == 1)
                assert_int_equal(play_the_best_moves(&game), most);
        }
        with_choices += game.schedule.count >= 4 && most > 0;
        free(game.most);
        free(game.schedule.embers);
        maze_free(game.maze);
    }
    assert_in_range(with_choices, 200, 400);
}

TEST(the_usual_game_has_42_embers_and_an_exact_best)
{
    struct rules rules = usual_rules();
    for (int number = 0; number < 20; number++) {
        struct maze *maze = generate(mode_usual_maze(MODE_EMBERS), seed_of(number));
        struct schedule schedule;
        struct best best;
        assert_true(schedule_draw(&schedule, maze, &rules, seed_of(number)));
        assert_true(embers_best(maze, &rules, seed_of(number), EMBER_STARTS, &best));
        assert_int_equal(schedule.count, 42);
        assert_true(best.is_exact);
        free(schedule.embers);
        maze_free(maze);
    }
}

TEST(a_search_that_would_be_long_gives_a_bound_and_says_so)
{
    static const struct {
        const char *spec;
        int first, every, life;
    } rows[] = {
        {"gen:backtracker:21x21,loops=100%", 32, 1000, 500}, /* too many orders */
        {"gen:backtracker:2001x2001", 3, 15, 120},           /* too much to measure */
    };
    for (EACH_ROW(rows)) {
        struct rules rules = usual_rules();
        rules.ember_first = row->first;
        rules.ember_every = row->every;
        rules.ember_life = row->life;
        rules.ember_big = 1;
        struct maze *maze = generate(row->spec, seed_of(1));
        struct best best;
        assert_true(embers_best(maze, &rules, seed_of(1), 1, &best));
        assert_false(best.is_exact);
        assert_in_range(best.sum, 0, embers_in_all(&rules) * (row->life - 1));
        maze_free(maze);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_is_what_trying_every_move_finds_and_the_engine_pays),
        cmocka_unit_test(the_usual_game_has_42_embers_and_an_exact_best),
        cmocka_unit_test(a_search_that_would_be_long_gives_a_bound_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
