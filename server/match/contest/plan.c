#include "server/match/contest/plan.h"

#include "base/memory.h"
#include "base/secrets.h"
#include "engine/scoring/contest_rules.h"
#include "protocol/rules.h"
#include "server/room/lobby.h"

#include <stdlib.h>
#include <string.h>

/* What the host may set. */
static const char *const open_rules[] = {"round_seconds", "pause_ms", "max_steps", "fog", "seed"};

static bool check_open(json_t *rules, struct error *error)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (rules, name, value) {
        bool is_open = false;
        for (size_t i = 0; i < COUNT_OF(open_rules); i++)
            is_open |= strcmp(name, open_rules[i]) == 0;
        if (!is_open)
            return fail(error, ERROR_BAD_REQUEST,
                        "A contest takes the rules round_seconds, pause_ms, max_steps, fog and "
                        "seed, but not %.40s.",
                        name);
    }
    return true;
}

static bool read_rules(struct contest_plan *plan, json_t *wishes, struct error *error)
{
    struct rules *rules = &plan->rules;
    *rules = contest_rules_default();
    if (!check_open(wishes, error) || !rules_set_object(rules, wishes, error))
        return false;
    if (rules->round_seconds == 0)
        return fail(error, ERROR_BAD_REQUEST,
                    "A contest needs a time limit: round_seconds cannot be 0.");
    if (!*rules->seed)
        secret_token(rules->seed);
    return true;
}

bool contest_plan_read(struct contest_plan *plan, json_t *wishes, struct error *error)
{
    *plan = (struct contest_plan){.room = MAIN_ROOM};
    json_t *rules = NULL;
    json_int_t mazes = CONTEST_USUAL_MAZES;
    int uses_room_mazes = false;
    if (json_unpack(wishes, "{s?s s?s s?b s?I s?o}", "room", &plan->room, "maze", &plan->maze,
                    "room_mazes", &uses_room_mazes, "mazes", &mazes, "rules", &rules) != 0 ||
        mazes < 1 || mazes > CONTEST_MOST_MAZES)
        return fail(error, ERROR_BAD_REQUEST,
                    "The field \"mazes\" must be from 1 to %d, \"room_mazes\" true or false, and "
                    "none null.",
                    CONTEST_MOST_MAZES);
    if (!read_rules(plan, rules, error))
        return false;
    plan->mazes = (int)mazes;
    plan->uses_room_mazes = uses_room_mazes;

    json_t *kept_rules = must(rules ? json_deep_copy(rules) : json_object());
    json_object_set_new(kept_rules, "seed", json_string(plan->rules.seed));
    plan->json =
        must(json_pack("{ss ss* sb si so}", "room", plan->room, "maze", plan->maze, "room_mazes",
                       uses_room_mazes, "mazes", plan->mazes, "rules", kept_rules));
    plan->text = must(json_dumps(plan->json, JSON_COMPACT));
    plan->room = json_string_value(json_object_get(plan->json, "room"));
    plan->maze = json_string_value(json_object_get(plan->json, "maze"));
    return true;
}

void contest_plan_release(struct contest_plan *plan)
{
    json_decref(plan->json);
    free(plan->text);
}
