/* Hobbit: keeps with the fellowship, fights beside it, and opens the chests that lie near.
 *
 * All hobbits put the players in the same order, and each follows only one who comes before it. So
 * none can chase another in a circle, and the first stands firm or goes for a chest. They gather on
 * one tile, since in a passage the orc is next to only one. */
#include "engine/strategies/agent.h"
#include "engine/strategies/riddle_solver.h"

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
    struct known_rival leader; /* as last seen; without a name while it leads itself */
    int64_t resting_since;
    char answer[ANSWER_SIZE];
    struct stop stops[SEARCH_TILES];
};

/* Lists the known tiles within so many steps, nearest first, and returns how many there are. */
static int survey(struct agent *agent, struct point from, int most_steps)
{
    struct stop *stops = ((struct hobbit *)agent->memory)->stops;
    int count = 0;
    stops[count++] = (struct stop){.at = from, .steps = 0, .first = STAY};
    *agent_mark(agent, from) = true;
    for (int head = 0; head < count && stops[head].steps < most_steps; head++) {
        for (enum direction way = NORTH; way < STAY; way++) {
            struct point next = point_step(stops[head].at, way);
            if (!tile_is_open(known_map_tile(agent->map, next)) || *agent_mark(agent, next))
                continue;
            *agent_mark(agent, next) = true;
            stops[count++] = (struct stop){.at = next,
                                           .steps = stops[head].steps + 1,
                                           .first = head == 0 ? way : stops[head].first};
        }
    }
    for (int i = 0; i < count; i++)
        *agent_mark(agent, stops[i].at) = false;
    return count;
}

static enum direction way_to(struct agent *agent, struct point goal)
{
    const struct hobbit *self = agent->memory;
    for (int i = 0, count = survey(agent, agent->at, CHASE_STEPS); i < count; i++)
        if (point_equal(self->stops[i].at, goal))
            return self->stops[i].first;
    return STAY;
}

/* The appointed leader, then whoever is not named as these bots are, then the bots. */
static int precedence(const struct agent *agent, const char *name)
{
    if (*agent->leader)
        return strcmp(name, agent->leader) != 0;
    return strncmp(name, strategy_hobbit.name, strlen(strategy_hobbit.name)) == 0;
}

static bool comes_before(const struct agent *agent, const char *a, const char *b)
{
    int difference = precedence(agent, a) - precedence(agent, b);
    return (difference != 0 ? difference : strcmp(a, b)) < 0;
}

/* A leader who is out of sight is given up only on the tile where it was last seen. */
static void find_leader(struct agent *agent)
{
    struct hobbit *self = agent->memory;
    const struct known_map *map = agent->map;
    struct known_rival before = self->leader;
    if (point_equal(agent->at, before.at))
        self->leader.name[0] = '\0';
    for (const struct known_rival *each = map->rivals; each < map->rivals + map->rival_count;
         each++)
        if (each->life > 0 && known_map_contains(map, each->at) &&
            !comes_before(agent, *self->leader.name ? self->leader.name : map->self, each->name))
            self->leader = *each;
    if (!point_equal(self->leader.at, before.at))
        self->resting_since = map->turn;
}

static bool is_beside(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y) <= 1;
}

static bool is_anybody_fighting(const struct known_map *map)
{
    for (int i = 0; i < map->rival_count; i++)
        if (map->rivals[i].life > 0 && is_beside(map->rivals[i].at, map->orc.at))
            return true;
    return false;
}

/* It is measured from the leader, so that one chest after another cannot lure a hobbit away. */
static bool find_chest(struct agent *agent, struct point *chest)
{
    const struct hobbit *self = agent->memory;
    const struct known_map *map = agent->map;
    bool is_led = *self->leader.name;
    bool is_led_by_person = is_led && precedence(agent, self->leader.name) == 0;
    int patience = is_led_by_person ? TURNS_FOR_A_PERSON : TURNS_TO_SETTLE;
    if ((!map->has_only_fists && map->spell_count == 0) ||
        (is_led && map->turn - self->resting_since < patience))
        return false;
    int count = survey(agent, is_led ? self->leader.at : agent->at, ERRAND_STEPS);
    for (int i = is_led; i < count; i++) {
        *chest = self->stops[i].at;
        if (known_map_tile(map, *chest) == TILE_CHEST)
            return true;
    }
    return false;
}

static bool is_anybody_hurt(const struct known_map *map)
{
    for (int i = 0; i < map->rival_count; i++)
        if (map->rivals[i].life > 0 && map->rivals[i].life <= LIFE_TO_HEAL_AT)
            return true;
    return map->life <= LIFE_TO_HEAL_AT;
}

/* The strongest that is ready and of use, or NULL. */
static const char *choose_spell(const struct known_map *map)
{
    const struct known_spell *best = NULL;
    for (const struct known_spell *spell = map->spells; spell < map->spells + map->spell_count;
         spell++) {
        bool is_useful = spell->heals ? is_anybody_hurt(map) : map->orc.life > 0;
        if (is_useful && spell->wait == 0 && (!best || spell->power > best->power))
            best = spell;
    }
    return best ? best->name : NULL;
}

static struct action act(struct agent *agent)
{
    struct hobbit *self = agent->memory;
    const struct known_map *map = agent->map;
    const char *spell = choose_spell(map);
    bool sees_orc = map->orc.life > 0;
    struct point goal;
    find_leader(agent);
    if (spell)
        return (struct action){.direction = STAY, .kind = ACTION_CAST, .word = spell};
    if (sees_orc && is_beside(agent->at, map->orc.at))
        goal = agent->at;
    else if (sees_orc && is_anybody_fighting(map))
        goal = map->orc.at;
    else if (sees_orc || !find_chest(agent, &goal))
        goal = *self->leader.name ? self->leader.at : agent->at;
    else if (point_equal(goal, agent->at) && solve_riddle(&map->riddle, self->answer))
        return (struct action){.direction = STAY, .kind = ACTION_ANSWER, .word = self->answer};
    return (struct action){.direction = way_to(agent, goal)};
}

const struct strategy strategy_hobbit = {
    .name = "hobbit",
    .help = "in a quest, keeps with the others and solves riddles; else a collector",
    .memory_size = sizeof(struct hobbit),
    .own_mode = MODE_QUEST,
    .stand_in = &strategy_collector,
    .act = act,
};
