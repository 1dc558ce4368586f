#include "protocol/fight.h"

#include "protocol/direction.h"

#include <stdio.h>
#include <string.h>

#define SAY(...) snprintf(sentence, FIGHT_SENTENCE_SIZE, __VA_ARGS__)

static void describe_loot(const struct fight *fight, char *sentence)
{
    static const char *const verdicts[][2] = {
        {"stronger", "It is stronger, and replaces the old one."},
        {"weaker", "It is weaker, and is left behind."},
        {"equal", "It is just as strong, and is left behind."},
        {"same", "It is the very same wand."},
    };
    SAY("%s opens a chest and finds %s.", fight->by, fight->weapon);
    for (size_t i = 0; fight->compared && i < COUNT_OF(verdicts); i++)
        if (strcmp(fight->compared, verdicts[i][0]) == 0)
            SAY("%s opens a chest and finds %s. %s", fight->by, fight->weapon, verdicts[i][1]);
}

void fight_describe(const struct fight *fight, char sentence[FIGHT_SENTENCE_SIZE])
{
    switch (fight->what) {
    case FIGHT_APPEAR:
        SAY("%s [%s] comes from the %s, with %d life.", fight->by, fight->weapon,
            direction_name(fight->side), fight->life);
        break;
    case FIGHT_BLOW:
        SAY("%s [%s] hits %s%s%s for %d, leaving %d.", fight->by, fight->weapon, fight->target,
            fight->spell ? " with " : "", fight->spell ? fight->spell : "", fight->amount,
            fight->life);
        break;
    case FIGHT_FIZZLE:
        SAY("%s's %s finds no orc in the torchlight.", fight->by, fight->spell);
        break;
    case FIGHT_HEAL:
        SAY("%s heals everyone by %d.", fight->by ? fight->by : "The aura", fight->amount);
        break;
    case FIGHT_DEATH:
        SAY("%s is slain by %s!", fight->target, fight->by);
        break;
    case FIGHT_LOOT:
        describe_loot(fight, sentence);
        break;
    case FIGHT_VICTORY:
        SAY("The last orc is dead. The fellowship has won!");
        break;
    case FIGHT_DEFEAT:
        SAY("The fellowship has fallen.");
        break;
    }
}

static json_t *orc_to_json(int number)
{
    return number > 0 ? json_integer(number) : NULL;
}

json_t *fight_to_json(const struct fight *fight)
{
    static const char *const names[] = {
        [FIGHT_APPEAR] = "appear",   [FIGHT_BLOW] = "blow",    [FIGHT_FIZZLE] = "fizzle",
        [FIGHT_HEAL] = "heal",       [FIGHT_DEATH] = "death",  [FIGHT_LOOT] = "loot",
        [FIGHT_VICTORY] = "victory", [FIGHT_DEFEAT] = "defeat"};
    char sentence[FIGHT_SENTENCE_SIZE];
    fight_describe(fight, sentence);
    bool is_blow = fight->what == FIGHT_BLOW;
    bool is_arrival = fight->what == FIGHT_APPEAR;
    return json_pack("{ss ss* so* ss* so* ss* ss* so* so* ss* ss* ss}", "what", names[fight->what],
                     "by", fight->by, "by_orc", orc_to_json(fight->by_orc), "target", fight->target,
                     "target_orc", orc_to_json(fight->target_orc), "weapon", fight->weapon, "spell",
                     fight->spell, "amount",
                     is_blow || fight->what == FIGHT_HEAL ? json_integer(fight->amount) : NULL,
                     "life", is_blow || is_arrival ? json_integer(fight->life) : NULL, "side",
                     is_arrival ? direction_name(fight->side) : NULL, "compared", fight->compared,
                     "text", sentence);
}
