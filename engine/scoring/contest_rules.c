#include "engine/scoring/contest_rules.h"

#include "protocol/rules.h"

enum {
    STEPS_PER_TILE = 4
};

struct rules contest_rules_default(void)
{
    static const char *const settings[][2] = {
        {"mode", "race"},          {"clock", "free"},        {"rate", "0"},
        {"grace_seconds", "0"},    {"guests", "false"},      {"late_join", "false"},
        {"chat", "false"},         {"rivals", "hidden"},     {"spectate", "none"},
        {"max_players", "100000"}, {"round_seconds", "120"}, {"pause_ms", "1000"},
    };
    struct rules rules = rules_default();
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        rules_set_text(&rules, rule_find(settings[i][0]), settings[i][1], &(struct error){0});
    return rules;
}

void contest_rules_fit(struct rules *rules, const struct maze *maze)
{
    if (!RULE_IS_GIVEN(rules, max_steps))
        rules->max_steps =
            STEPS_PER_TILE * (maze->width * maze->height - maze_count(maze, TILE_WALL));
}
