/* One who stands still is sent no views, so all that can be is also read from the battle log. */
#include "client/tui/battle.h"

#include <stdio.h>
#include <string.h>

/* NULL for an orc, whose name no player can have. */
static struct figure *fellow_in(struct scene *scene, const json_t *fight, const char *field)
{
    const char *name = field_text(fight, field);
    return roster_find(&scene->roster, name) ? roster_enter(&scene->roster, name) : NULL;
}

static enum ink_id take_arrival(struct scene *scene, const json_t *fight)
{
    struct foe *foe = &scene->foe;
    COPY_TEXT(foe->name, fight, "by");
    COPY_TEXT(foe->weapon, fight, "weapon");
    COPY_TEXT(foe->side, fight, "side");
    foe->life = foe->most_life = field_int(fight, "life");
    return INK_ACCENT;
}

static enum ink_id take_blow(struct scene *scene, const json_t *fight)
{
    struct figure *striker = fellow_in(scene, fight, "by");
    struct figure *victim = fellow_in(scene, fight, "target");
    if (striker) {
        COPY_TEXT(striker->weapon, fight, "weapon");
        scene->foe.life = field_int(fight, "life");
    }
    if (victim)
        victim->life = field_int(fight, "life");
    if (victim && victim == scene_hero(scene))
        return INK_BAD;
    return striker && striker == scene_hero(scene) ? INK_STRONG : INK_TEXT;
}

static enum ink_id take_healing(struct scene *scene, const json_t *fight)
{
    for (size_t i = 0; i < scene->roster.count; i++) {
        struct figure *each = scene->roster.rows[i];
        if (each->life > 0)
            each->life = int_min(each->life + field_int(fight, "amount"), FELLOW_MOST_LIFE);
    }
    return INK_GOOD;
}

static enum ink_id take_death(struct scene *scene, const json_t *fight)
{
    struct figure *slayer = fellow_in(scene, fight, "by");
    if (slayer)
        slayer->score++;
    return slayer ? INK_GOLD : INK_ALARM;
}

static enum ink_id take_loot(struct scene *scene, const json_t *fight)
{
    struct figure *finder = fellow_in(scene, fight, "by");
    const char *compared = field_text(fight, "compared");
    if (finder && (!*compared || strcmp(compared, "stronger") == 0))
        COPY_TEXT(finder->weapon, fight, "weapon");
    return INK_GOLD;
}

static void take_fight(struct scene *scene, const json_t *fight)
{
    static const struct {
        const char *what;
        enum ink_id (*take)(struct scene *scene, const json_t *fight);
    } takers[] = {{"appear", take_arrival},
                  {"blow", take_blow},
                  {"heal", take_healing},
                  {"death", take_death},
                  {"loot", take_loot}};
    enum ink_id ink = INK_STRONG;
    for (size_t i = 0; i < COUNT_OF(takers); i++)
        if (strcmp(takers[i].what, field_text(fight, "what")) == 0)
            ink = takers[i].take(scene, fight);
    journal_note(&scene->journal, ink, "%s", field_text(fight, "text"));
}

static void take_solution(struct scene *scene, const json_t *solution)
{
    const char *summary = field_text(solution, "summary");
    const json_t *working = json_object_get(solution, "working");
    scene->solution = (struct journal){0};
    if (field_is_true(solution, "right")) {
        journal_note(&scene->journal, INK_GOOD, "Right: %s.", summary);
        return;
    }
    journal_note(&scene->solution, INK_BAD, "Wrong. The solution: %s.", summary);
    for (size_t i = 0; i < json_array_size(working) && i + 2 < JOURNAL_LINES; i++) {
        const char *line = json_string_value(json_array_get(working, i));
        journal_note(&scene->solution, INK_FAINT, "%s", line ? line : "");
    }
}

static void take_view(struct scene *scene)
{
    struct figure *self = roster_enter(&scene->roster, scene->self);
    self->life = scene->chart.life;
    memcpy(self->weapon, scene->chart.weapon, sizeof self->weapon);
    if (!chart_has_riddle(&scene->chart))
        scene->solution = (struct journal){0};
}

/* Its arrival may have been missed, by coming late or by seeking in a replay. */
static void take_sighting(struct scene *scene)
{
    const struct chart_rival *orc = &scene->chart.orc;
    if (orc->life == 0)
        return;
    if (strcmp(orc->name, scene->foe.name) != 0)
        scene->foe = (struct foe){.most_life = orc->life};
    memcpy(scene->foe.name, orc->name, NAME_SIZE);
    scene->foe.life = orc->life;
}

void battle_update(struct scene *scene, const struct message *message)
{
    if (message->type == EVENT_FIGHT)
        take_fight(scene, message->json);
    else if (message->type == EVENT_SOLUTION)
        take_solution(scene, message->json);
    else if (message->type == EVENT_VIEW)
        take_view(scene);
    else if (message->type == EVENT_OTHERS || message->type == EVENT_FRAME)
        take_sighting(scene);
    else if (message->type == EVENT_ROUND)
        scene->foe = (struct foe){0};
}

int battle_orcs_left(const struct scene *scene)
{
    int64_t left = scene->chart.orcs;
    for (size_t i = 0; i < scene->roster.count && left > 0; i++)
        left -= int_max(scene->roster.rows[i]->score, 0);
    return int_min(left > 0 ? (int)left : 0, scene->chart.orcs_left);
}
