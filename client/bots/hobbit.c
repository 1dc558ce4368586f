/* Hobbit: keeps with the fellowship, fights beside it, and opens the chests that lie near.
 *
 * All hobbits put the players in the same order, and each follows only one who comes before it. So
 * none can chase another in a circle, and the first stands firm or goes for a chest. They gather on
 * one tile, since in a passage the orc is next to only one. */
#include "client/bots/pilot.h"
#include "client/bots/riddles.h"

#include <stdlib.h>
#include <string.h>

enum {
    ERRAND_STEPS = 6, /* from the leader to a chest that is worth the risk */
    CHASE_STEPS = 40,
    SEARCH_TILES = 2 * CHASE_STEPS * (CHASE_STEPS + 1) + 1,
    TURNS_TO_SETTLE = 2,     /* before a leader counts as resting */
    TURNS_FOR_A_PERSON = 20, /* who gets the first go at a chest */
    LIFE_TO_HEAL_AT = 70,
};

struct stop {
    struct point at;
    int steps;
    enum direction first;
};

struct hobbit {
    struct chart_rival leader; /* as last seen; without a name while it leads itself */
    int64_t resting_since;
    char answer[ANSWER_SIZE];
    struct stop stops[SEARCH_TILES];
};

/* Lists the known tiles within so many steps, nearest first, and returns how many there are. */
static int survey(struct pilot *pilot, struct point from, int most_steps)
{
    struct stop *stops = ((struct hobbit *)pilot->memory)->stops;
    int count = 0;
    stops[count++] = (struct stop){from, 0, STAY};
    *pilot_mark(pilot, from) = true;
    for (int head = 0; head < count && stops[head].steps < most_steps; head++) {
        for (enum direction way = NORTH; way < STAY; way++) {
            struct point next = point_step(stops[head].at, way);
            if (!tile_is_open(chart_tile(pilot->chart, next)) || *pilot_mark(pilot, next))
                continue;
            *pilot_mark(pilot, next) = true;
            stops[count++] =
                (struct stop){next, stops[head].steps + 1, head == 0 ? way : stops[head].first};
        }
    }
    for (int i = 0; i < count; i++)
        *pilot_mark(pilot, stops[i].at) = false;
    return count;
}

static enum direction way_to(struct pilot *pilot, struct point goal)
{
    const struct hobbit *self = pilot->memory;
    for (int i = 0, count = survey(pilot, pilot->at, CHASE_STEPS); i < count; i++)
        if (point_equal(self->stops[i].at, goal))
            return self->stops[i].first;
    return STAY;
}

/* The appointed leader, then whoever is not named as these bots are, then the bots. */
static int precedence(const struct pilot *pilot, const char *name)
{
    if (*pilot->leader)
        return strcmp(name, pilot->leader) != 0;
    return strncmp(name, strategy_hobbit.name, strlen(strategy_hobbit.name)) == 0;
}

static bool comes_before(const struct pilot *pilot, const char *a, const char *b)
{
    int difference = precedence(pilot, a) - precedence(pilot, b);
    return (difference != 0 ? difference : strcmp(a, b)) < 0;
}

/* A leader who is out of sight is given up only on the tile where it was last seen. */
static void find_leader(struct pilot *pilot)
{
    struct hobbit *self = pilot->memory;
    const struct chart *chart = pilot->chart;
    struct chart_rival before = self->leader;
    if (point_equal(pilot->at, before.at))
        self->leader.name[0] = '\0';
    for (const struct chart_rival *each = chart->rivals; each < chart->rivals + chart->rival_count;
         each++)
        if (each->life > 0 && chart_contains(chart, each->at) &&
            !comes_before(pilot, *self->leader.name ? self->leader.name : chart->self, each->name))
            self->leader = *each;
    if (!point_equal(self->leader.at, before.at))
        self->resting_since = chart->turn;
}

static bool is_beside(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y) <= 1;
}

static bool is_anybody_fighting(const struct chart *chart)
{
    for (int i = 0; i < chart->rival_count; i++)
        if (chart->rivals[i].life > 0 && is_beside(chart->rivals[i].at, chart->orc.at))
            return true;
    return false;
}

/* It is measured from the leader, so that one chest after another cannot lure a hobbit away. */
static bool find_chest(struct pilot *pilot, struct point *chest)
{
    const struct hobbit *self = pilot->memory;
    const struct chart *chart = pilot->chart;
    bool is_led = *self->leader.name;
    bool is_led_by_person = is_led && precedence(pilot, self->leader.name) == 0;
    int patience = is_led_by_person ? TURNS_FOR_A_PERSON : TURNS_TO_SETTLE;
    if ((!chart->has_only_fists && chart->spell_count == 0) ||
        (is_led && chart->turn - self->resting_since < patience))
        return false;
    int count = survey(pilot, is_led ? self->leader.at : pilot->at, ERRAND_STEPS);
    for (int i = is_led; i < count; i++) {
        *chest = self->stops[i].at;
        if (chart_tile(chart, *chest) == TILE_CHEST)
            return true;
    }
    return false;
}

static bool is_anybody_hurt(const struct chart *chart)
{
    for (int i = 0; i < chart->rival_count; i++)
        if (chart->rivals[i].life > 0 && chart->rivals[i].life <= LIFE_TO_HEAL_AT)
            return true;
    return chart->life <= LIFE_TO_HEAL_AT;
}

/* The strongest that is ready and of use, or NULL. */
static const char *choose_spell(const struct chart *chart)
{
    const struct chart_spell *best = NULL;
    for (const struct chart_spell *spell = chart->spells;
         spell < chart->spells + chart->spell_count; spell++) {
        bool is_useful = spell->heals ? is_anybody_hurt(chart) : chart->orc.life > 0;
        if (is_useful && spell->wait == 0 && (!best || spell->power > best->power))
            best = spell;
    }
    return best ? best->name : NULL;
}

static struct action act(struct pilot *pilot)
{
    struct hobbit *self = pilot->memory;
    const struct chart *chart = pilot->chart;
    const char *spell = choose_spell(chart);
    bool sees_orc = chart->orc.life > 0;
    struct point goal;
    find_leader(pilot);
    if (spell)
        return (struct action){STAY, ACTION_CAST, spell};
    if (sees_orc && is_beside(pilot->at, chart->orc.at))
        goal = pilot->at;
    else if (sees_orc && is_anybody_fighting(chart))
        goal = chart->orc.at;
    else if (sees_orc || !find_chest(pilot, &goal))
        goal = *self->leader.name ? self->leader.at : pilot->at;
    else if (point_equal(goal, pilot->at) && riddle_solve(&chart->riddle, self->answer))
        return (struct action){STAY, ACTION_ANSWER, self->answer};
    return (struct action){way_to(pilot, goal)};
}

const struct strategy strategy_hobbit = {
    .name = "hobbit",
    .help = "in a quest, keeps with the others and solves riddles; else a collector",
    .memory_size = sizeof(struct hobbit),
    .outside_quests = &strategy_collector,
    .act = act,
};
