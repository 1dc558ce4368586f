/* One who stands still is sent no views, so all that can be is also read from the battle log. */
#include "client/tui/battle.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_WORKING_LINES = 6 /* of a riddle's solution */
};

/* NULL for an orc, whose name no player can have. */
static struct player_entry *fellow_in(struct room_scene *scene, const json_t *fight,
                                      const char *field)
{
    const char *name = field_text(fight, field);
    return player_list_find(&scene->players, name) ? player_list_enter(&scene->players, name)
                                                   : NULL;
}

static enum ink_id take_arrival(struct room_scene *scene, const json_t *fight)
{
    struct foe *foe = &scene->foe;
    COPY_TEXT(foe->name, fight, "by");
    COPY_TEXT(foe->weapon, fight, "weapon");
    COPY_TEXT(foe->side, fight, "side");
    foe->life = foe->most_life = field_int(fight, "life");
    return INK_ACCENT;
}

static enum ink_id take_blow(struct room_scene *scene, const json_t *fight)
{
    struct player_entry *striker = fellow_in(scene, fight, "by");
    struct player_entry *victim = fellow_in(scene, fight, "target");
    if (striker) {
        COPY_TEXT(striker->weapon, fight, "weapon");
        scene->foe.life = field_int(fight, "life");
    }
    if (victim)
        victim->life = field_int(fight, "life");
    if (victim && victim == room_scene_hero(scene))
        return INK_BAD;
    return striker && striker == room_scene_hero(scene) ? INK_STRONG : INK_TEXT;
}

static enum ink_id take_healing(struct room_scene *scene, const json_t *fight)
{
    for (size_t i = 0; i < scene->players.count; i++) {
        struct player_entry *each = scene->players.rows[i];
        if (each->life > 0)
            each->life = int_min(each->life + field_int(fight, "amount"), FELLOW_MOST_LIFE);
    }
    return INK_GOOD;
}

static enum ink_id take_death(struct room_scene *scene, const json_t *fight)
{
    struct player_entry *slayer = fellow_in(scene, fight, "by");
    if (slayer)
        slayer->score++;
    return slayer ? INK_GOLD : INK_ALARM;
}

static enum ink_id take_loot(struct room_scene *scene, const json_t *fight)
{
    struct player_entry *finder = fellow_in(scene, fight, "by");
    const char *compared = field_text(fight, "compared");
    if (finder && (!*compared || strcmp(compared, "stronger") == 0))
        COPY_TEXT(finder->weapon, fight, "weapon");
    return INK_GOLD;
}

static void take_fight(struct room_scene *scene, const json_t *fight)
{
    static const struct {
        const char *what;
        enum ink_id (*take)(struct room_scene *scene, const json_t *fight);
    } takers[] = {{"appear", take_arrival},
                  {"blow", take_blow},
                  {"heal", take_healing},
                  {"death", take_death},
                  {"loot", take_loot}};
    enum ink_id ink = INK_STRONG;
    for (size_t i = 0; i < COUNT_OF(takers); i++)
        if (strcmp(takers[i].what, field_text(fight, "what")) == 0)
            ink = takers[i].take(scene, fight);
    chat_log_note(&scene->chat_log, ink, "%s", field_text(fight, "text"));
}

static void take_solution(struct room_scene *scene, const json_t *solution)
{
    const char *summary = field_text(solution, "summary");
    const json_t *working = json_object_get(solution, "working");
    scene->solution = (struct chat_log){0};
    if (field_is_true(solution, "right")) {
        chat_log_note(&scene->chat_log, INK_GOOD, "Right: %s.", summary);
        return;
    }
    chat_log_note(&scene->solution, INK_BAD, "Wrong. The solution: %s.", summary);
    for (size_t i = 0; i < json_array_size(working) && i < MOST_WORKING_LINES; i++) {
        const char *line = json_string_value(json_array_get(working, i));
        chat_log_note(&scene->solution, INK_FAINT, "%s", line ? line : "");
    }
}

static void take_view(struct room_scene *scene)
{
    struct player_entry *self = player_list_enter(&scene->players, scene->self);
    self->life = scene->map.life;
    memcpy(self->weapon, scene->map.weapon, sizeof self->weapon);
    if (!known_map_has_riddle(&scene->map))
        scene->solution = (struct chat_log){0};
}

/* Its arrival may have been missed, by coming late or by seeking in a replay. */
static void take_sighting(struct room_scene *scene)
{
    const struct known_rival *orc = &scene->map.orc;
    if (orc->life == 0)
        return;
    if (strcmp(orc->name, scene->foe.name) != 0)
        scene->foe = (struct foe){.most_life = orc->life};
    memcpy(scene->foe.name, orc->name, NAME_SIZE);
    scene->foe.life = orc->life;
}

void battle_update(struct room_scene *scene, const struct message *message)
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

int battle_orcs_left(const struct room_scene *scene)
{
    int64_t left = scene->map.orcs;
    for (size_t i = 0; i < scene->players.count && left > 0; i++)
        left -= int_max(scene->players.rows[i]->score, 0);
    return int_min(left > 0 ? (int)left : 0, scene->map.orcs_left);
}
