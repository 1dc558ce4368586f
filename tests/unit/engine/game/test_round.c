/* Scoring, ranking, and what a player may know. */
#include "tests/unit/engine/game/picture.h"

#include "engine/game/sight.h"

static void apply(struct round *round, struct input input)
{
    assert_true(round_accepts(round, &input));
    assert_true(round_apply(round, &input));
}

/* A script is words. Each starts with a player's letter, followed by moves, + to join, - to leave
 * or ^ to return. Anywhere, a slash ends the turn and ! the round. */
static struct round *play(const struct maze *maze, struct rules rules, const char *script)
{
    static const char marks[] = "+-^/!";
    static const enum input_kind kinds[] = {INPUT_JOIN, INPUT_LEAVE, INPUT_RETURN, INPUT_TURN,
                                            INPUT_END};
    struct round *round = round_new(maze, &rules, (struct seed){0});
    player_id ids[26] = {0};
    char name[2] = "A";
    for (; *script; script++) {
        const char *mark = strchr(marks, *script);
        if (*script == '+')
            ids[*name - 'A'] = round_status(round)->players;
        if (*script >= 'A' && *script <= 'Z')
            *name = *script;
        else if (mark)
            apply(round, (struct input){kinds[mark - marks], ids[*name - 'A'], .name = name});
        else if (*script != ' ')
            apply(round, (struct input){INPUT_ACT, ids[*name - 'A'], action_of(*script)});
    }
    return round;
}

/* Rank, name, treasures/steps, and why it finished; a star marks one that reached the goal. */
static void describe_ranking(const struct round *round, char *text)
{
    static const char *const reasons[] = {"playing", "done", "steps", "ended"};
    struct ranked rows[26];
    round_rank(round, rows);
    for (int i = 0; i < round_status(round)->players; i++) {
        const struct standing *row = &rows[i].standing;
        text +=
            sprintf(text, "%s%d%s %d/%d %s%s", i > 0 ? ", " : "", row->rank, row->name, row->score,
                    (int)row->steps, reasons[round_progress(round, rows[i].player)->finish],
                    row->finished ? "*" : "");
    }
}

TEST(rounds_are_scored_and_ranked_by_their_mode)
{
    static const struct {
        const char *about, *maze;
        struct rules rules;
        const char *script, *ranking;
    } rows[] = {
        {"a treasure goes to the first on it",
         "@TT",
         {MODE_HUNT},
         "A+ B+ Ae Be",
         "1A 1/1 playing, 2B 0/1 playing"},
        {"the last ends a hunt, and equals share a rank",
         "@TT",
         {MODE_HUNT},
         "A+ B+ Bne Aee",
         "1A 1/2 done*, 1B 1/2 ended*"},
        {"a bump is a step and a stay is not",
         "T@T",
         {MODE_HUNT},
         "A+ B+ Anw B..e",
         "1B 1/1 done*, 2A 1/2 ended*"},
        {"those with none share last place",
         "@T",
         {MODE_HUNT},
         "C+ B+ A+ Bnnn Ce",
         "1C 1/1 done*, 2A 0/0 ended*, 2B 0/3 ended*"},
        {"exits play no part in a hunt", "@ET", {MODE_HUNT}, "A+e", "1A 0/1 playing"},
        {"all who arrive in one turn score",
         "@TT",
         {MODE_HUNT, CLOCK_TICK},
         "A+ B+ C+ Be Ae / Ce Ae Be /",
         "1A 2/2 done*, 1B 2/2 done*, 3C 0/1 ended*"},
        {"leaving gains and loses nothing",
         "@TTT",
         {MODE_HUNT},
         "A+ B+ C+ Ae- Bee- A^ee",
         "1A 2/3 done*, 2B 1/2 ended, 3C 0/0 ended*"},
        {"a round ends when all have left", "@T", {MODE_HUNT}, "A+-", "1A 0/0 ended"},
        {"stays count towards max_steps",
         "@ T",
         {MODE_RACE, .max_steps = 2},
         "A+ B+ A.e Bee",
         "1B 1/2 done*, 2A 0/1 steps"},
        {"a racer scores each treasure once",
         "@TT",
         {MODE_RACE},
         "A+ B+ Aewe Bee",
         "1B 2/2 done*, 2A 1/3 playing"},
        {"the exit counts only with every treasure",
         "@ET",
         {MODE_RACE},
         "A+ B+ C+ Aeew Bee Ce",
         "1A 1/3 done*, 2B 1/2 playing, 3C 0/1 playing"},
        {"a later finisher with fewer steps wins",
         "@E",
         {MODE_RACE},
         "A+ B+ Ane Be",
         "1B 0/1 done*, 2A 0/2 done*"},
        {"the unfinished go by treasures alone",
         "@TT",
         {MODE_RACE},
         "A+ B+ C+ Bnne Ce !",
         "1B 1/3 ended, 1C 1/1 ended, 3A 0/0 ended"},
        {"tick ranks by turns",
         "@E",
         {MODE_RACE, CLOCK_TICK},
         "A+ B+ Bn/e/ Ae/",
         "1B 0/2 done*, 2A 0/1 done*"},
        {"lockstep ranks by steps",
         "@E",
         {MODE_RACE, CLOCK_LOCKSTEP},
         "A+ B+ Bn/e/ Ae/",
         "1A 0/1 done*, 2B 0/2 done*"},
        {"turns count from a player's entry",
         "@E",
         {MODE_RACE, CLOCK_TICK},
         "A+// B+e/ Ae/",
         "1B 0/1 done*, 2A 0/1 done*"},
    };
    for (EACH_ROW(rows)) {
        struct maze *maze = maze_of(row->maze);
        struct round *round = play(maze, row->rules, row->script);
        char ranking[200] = "";
        describe_ranking(round, ranking);
        if (strcmp(ranking, row->ranking) != 0)
            fail_msg("%s: got %s", row->about, ranking);
        assert_int_equal(round_status(round)->is_over, !strstr(ranking, "playing"));
        round_free(round);
        maze_free(maze);
    }
}

TEST(a_map_shows_only_what_its_player_has_seen)
{
    static const struct {
        struct rules rules;
        player_id player;
        const char *tiles;
    } rows[] = {
        {{MODE_HUNT, .fog = 1}, 0, ". ?????"}, {{MODE_RACE, .fog = 1}, 0, ".T?????"},
        {{MODE_RACE, .fog = 1}, 1, "...T???"}, {{MODE_RACE, .fog = 1}, NO_PLAYER, ".T.T???"},
        {{MODE_RACE, .fog = 8}, 0, ".T T#??"}, {{MODE_HUNT, .fog = FOG_NONE}, 0, ".  T# E"},
    };
    struct maze *maze = maze_of("@T T# E");
    for (EACH_ROW(rows)) {
        struct round *round = play(maze, row->rules, "A+ B+ee");
        struct sight sight = {round, row->player};
        char tiles[8] = "";
        sight_read(sight, (struct rect){0, 0, 7, 1}, tiles);
        assert_string_equal(tiles, row->tiles);
        assert_int_equal(sight_bounds(sight, (struct rect){-9, -9, 99, 99}).width,
                         strcspn(tiles, "?"));
        round_free(round);
    }
    maze_free(maze);
}

TEST(others_are_the_nearest_eight_rivals_in_the_light)
{
    static const struct {
        struct rules rules;
        const char *script, *names;
        int more;
    } rows[] = {
        {{.fog = 1}, "A+ B+ee C+e D+", "DC"},
        {{.fog = 2}, "A+ B+ee C+e D+", "DCB"},
        {{.fog = 8}, "A+ B+eess", ""},
        {{.fog = 1}, "A+ B+e C+ D+ E+ F+ G+ H+ I+ J+ K+", "CDEFGHIJ", 2},
        {{.fog = 1, .max_steps = 1}, "A+ B+- C+-^ D+.", "C"},
        {{.fog = 1, .rivals = RIVALS_HIDDEN}, "A+ B+", ""},
    };
    struct maze *maze = maze_of("@  |## |T  ");
    for (EACH_ROW(rows)) {
        struct round *round = play(maze, row->rules, row->script);
        struct others others;
        sight_others(round, 0, &others);
        char names[OTHERS_MAX + 1] = "";
        for (int i = 0; i < others.count; i++)
            names[i] = others.nearest[i].name[0];
        assert_string_equal(names, row->names);
        assert_int_equal(others.more, row->more);
        round_free(round);
    }
    maze_free(maze);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_are_scored_and_ranked_by_their_mode),
        cmocka_unit_test(a_map_shows_only_what_its_player_has_seen),
        cmocka_unit_test(others_are_the_nearest_eight_rivals_in_the_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
