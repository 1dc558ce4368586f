#include "client/tui/room_scene.h"

#include "client/tui/battle.h"
#include "client/tui/ember_news.h"
#include "protocol/lap_words.h"
#include "protocol/rules.h"
#include "protocol/verdict.h"

#include <stdio.h>
#include <string.h>

static void forget_room(struct room_scene *scene)
{
    known_map_forget(&scene->map);
    undoing_release(&scene->undoing);
    player_list_clear(&scene->players);
    take_log_clear(&scene->takes);
    drawing_release(&scene->marks);
    json_decref(scene->result);
    scene->result = NULL;
    scene->tracker = (struct ember_tracker){0};
    scene->round_key[0] = '\0';
    scene->is_over = scene->is_paired = false;
}

void room_scene_release(struct room_scene *scene)
{
    forget_room(scene);
}

static void take_place(struct room_scene *scene, const struct message *message)
{
    const json_t *json = message->json;
    if (strcmp(scene->room, field_text(json, "room")) != 0)
        forget_room(scene);
    if (strcmp(scene->followed, field_text(json, "follow")) != 0)
        scene->tracker = (struct ember_tracker){0};
    COPY_TEXT(scene->room, json, "room");
    COPY_TEXT(scene->self, json, "name");
    COPY_TEXT(scene->followed, json, "follow");
    snprintf(scene->waiting, sizeof scene->waiting, "Waiting for the next round");
    /* A replay may have gone back to before its result, and before some had joined. */
    scene->is_replay = *field_text(json, "key");
    if (scene->is_replay) {
        player_list_clear(&scene->players);
        scene->is_over = false;
    }

    /* One by one, so that a rule of a later version does not hide the rest. */
    scene->rules = rules_default();
    const json_t *rules = json_object_get(json, "rules");
    for (size_t i = 0; rule_at(i); i++) {
        const json_t *value = json_object_get(rules, rule_at(i)->name);
        if (value)
            rules_set_json(&scene->rules, rule_at(i)->name, value, &(struct error){0});
    }
}

static void take_waiting(struct room_scene *scene, const struct message *message)
{
    const char *why = field_text(message->json, "why");
    scene->is_paired |= strcmp(why, "opponent") == 0;
    if (strcmp(why, "opponent") == 0)
        snprintf(scene->waiting, sizeof scene->waiting, "Waiting for an opponent");
    else if (strcmp(why, "players") == 0)
        snprintf(scene->waiting, sizeof scene->waiting, "Waiting for players: %d of %d",
                 field_int(message->json, "players"), field_int(message->json, "needed"));
    else
        snprintf(scene->waiting, sizeof scene->waiting, "Waiting for the next %s",
                 strcmp(why, "maze") == 0 ? "maze" : "round");
}

static void announce_round(struct room_scene *scene)
{
    const struct known_map *map = &scene->map;
    char treasures[32] = "the treasure";
    if (map->treasures != 1)
        snprintf(treasures, sizeof treasures, "the %d treasures", map->treasures);

    const char *measure = scene->rules.clock == CLOCK_TICK ? "turns" : "steps";
    char goal[128] = "go!";
    if (map->mode == MODE_HUNT)
        snprintf(goal, sizeof goal, "find %s ◆ before anyone else does.", treasures);
    else if (map->mode == MODE_EMBERS)
        snprintf(goal, sizeof goal, "find the embers ◆ by their distance, before they fade.");
    else if (map->mode == MODE_QUEST)
        snprintf(goal, sizeof goal,
                 "beat %d orc%s together. You strike by standing next to one. Chests " CHEST_SIGN
                 " hold weapons.",
                 map->orcs, map->orcs == 1 ? "" : "s");
    else if (map->mode == MODE_LAPS)
        snprintf(goal, sizeof goal,
                 "run from the start " START_SIGN
                 " to the exit [], and repeat. Lowest score wins.");
    else if (map->mode == MODE_RACE && map->treasures == 0)
        snprintf(goal, sizeof goal, "reach an exit [] in the fewest %s.", measure);
    else if (map->mode == MODE_RACE)
        snprintf(goal, sizeof goal, "collect %s ◆%s in the fewest %s.", treasures,
                 map->exits > 0 ? " and reach an exit []" : "", measure);
    chat_log_note(&scene->chat_log, INK_ACCENT, "Round %d: %s", map->round, goal);
}

static void take_round(struct room_scene *scene, const struct message *message)
{
    (void)message;
    scene->waiting[0] = '\0';
    /* A watcher is told these afresh. A player's own marks are told to nobody but its followers. */
    if (room_scene_is_watched(scene)) {
        take_log_clear(&scene->takes);
        drawing_release(&scene->marks);
    }
    if (strcmp(scene->round_key, scene->map.key) == 0)
        return;
    drawing_release(&scene->marks);
    scene->tracker = (struct ember_tracker){0};
    memcpy(scene->round_key, scene->map.key, sizeof scene->round_key);
    scene->is_over = false;
    player_list_clear(&scene->players);
    announce_round(scene);
}

static void take_standings(struct room_scene *scene, const struct message *message)
{
    /* Between rounds the server's list is blank, and the result says more. */
    if (scene->is_over)
        return;
    player_list_update(&scene->players, message, scene->map.mode);
    /* Who stands still is not told of what is taken out of sight. */
    if (message->type == EVENT_WHO && json_object_get(message->json, "left"))
        scene->map.left = field_int(message->json, "left");
}

static void take_progress(struct room_scene *scene, const struct message *message)
{
    struct player_entry *self = player_list_enter(&scene->players, scene->self);
    /* A ranked row stays as it was told, or its score would contradict its rank. */
    if (self->rank == 0) {
        self->score = scene->map.score;
        self->steps = scene->map.steps;
        self->laps = scene->map.laps;
    }
    const char *why = field_text(message->json, "why");
    if (message->type == EVENT_FINISH && strcmp(why, "dead") == 0)
        snprintf(scene->waiting, sizeof scene->waiting, "You have fallen. The others fight on");
    else if (message->type == EVENT_FINISH)
        snprintf(scene->waiting, sizeof scene->waiting, "%s Waiting for the others",
                 strcmp(why, "done") == 0    ? "Finished!"
                 : strcmp(why, "steps") == 0 ? "Out of steps."
                                             : "Your round has ended.");
}

static void take_others(struct room_scene *scene, const struct message *message)
{
    (void)message;
    for (int i = 0; i < scene->map.rival_count; i++)
        player_list_enter(&scene->players, scene->map.rivals[i].name)->life =
            scene->map.rivals[i].life;
}

static void take_taken(struct room_scene *scene, const struct message *message)
{
    const char *by = field_text(message->json, "by");
    /* The battle log tells of chests, and the next view of embers. */
    if (scene->map.mode == MODE_QUEST || scene->map.mode == MODE_EMBERS)
        return;
    chat_log_note(&scene->chat_log, INK_FAINT, "%s took a treasure that you had seen.",
                  *by ? by : "Someone");
    scene->chat_log.lines[0].is_passing = true;
}

static void take_result(struct room_scene *scene, const struct message *message)
{
    json_decref(scene->result);
    scene->result = json_incref((json_t *)message->json);
    take_standings(scene, message);
    scene->is_over = true;
    if (scene->is_replay)
        return;
    snprintf(scene->waiting, sizeof scene->waiting, "Waiting for the next round");

    char headline[HEADLINE_SIZE];
    int round = field_int(scene->result, "round");
    if (json_object_get(scene->result, "winners"))
        chat_log_note(&scene->chat_log, INK_GOOD, "Round %d is over. %s.", round,
                      verdict_headline_of_json(scene->result, headline));
    else
        chat_log_note(&scene->chat_log, INK_GOOD, "Round %d is over.", round);
}

static void take_chat(struct room_scene *scene, const struct message *message)
{
    const struct player_entry *speaker =
        player_list_enter(&scene->players, field_text(message->json, "name"));
    bool is_self = strcmp(speaker->name, scene->self) == 0;
    chat_log_say(&scene->chat_log, speaker->name,
                 is_self ? theme_ink(INK_STRONG) : theme_player(speaker->colour),
                 field_text(message->json, "text"));
}

static void take_notice(struct room_scene *scene, const struct message *message)
{
    chat_log_note(&scene->chat_log, INK_GOLD, "Notice: %s", field_text(message->json, "text"));
}

static void take_marks(struct room_scene *scene, const struct message *message)
{
    const json_t *tiles = json_object_get(message->json, "tiles");
    if (field_is_true(message->json, "clear"))
        drawing_release(&scene->marks);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        struct mark_change change;
        if (!mark_change_read(json_array_get(tiles, i), &change, &(struct error){0}))
            continue;
        /* A tile comes with all that is on it. */
        change.sets_color = change.sets_text = change.sets_walls = true;
        drawing_apply(&scene->marks, &change, DRAWING_MAX_TILES);
    }
}

static void (*const takers[EVENT_COUNT + 1])(struct room_scene *, const struct message *) = {
    [EVENT_WELCOME] = take_place,   [EVENT_WATCHING] = take_place, [EVENT_WAITING] = take_waiting,
    [EVENT_ROUND] = take_round,     [EVENT_VIEW] = take_progress,  [EVENT_FINISH] = take_progress,
    [EVENT_OTHERS] = take_others,   [EVENT_TAKEN] = take_taken,    [EVENT_WHO] = take_standings,
    [EVENT_FRAME] = take_standings, [EVENT_RESULT] = take_result,  [EVENT_CHAT] = take_chat,
    [EVENT_NOTICE] = take_notice,   [EVENT_MARKS] = take_marks,
};

static void tell_run(struct room_scene *scene)
{
    const struct lap_sheet *sheet = &scene->map.laps;
    chat_log_note(&scene->chat_log, sheet->best_number == sheet->runs ? INK_GOLD : INK_TEXT, "%s",
                  lap_news(sheet, (char[LAP_NEWS_SIZE]){0}));
    scene->chat_log.lines[0].is_passing = true;
}

void room_scene_update(struct room_scene *scene, const struct message *message)
{
    int score_before = scene->map.score;
    int runs_before = scene->map.laps.runs;
    undoing_update(&scene->undoing, &scene->map, message);
    countdown_update(&scene->countdown, message);
    if (takers[message->type])
        takers[message->type](scene, message);
    if (scene->map.mode == MODE_QUEST)
        battle_update(scene, message);
    else if (scene->map.mode == MODE_EMBERS)
        ember_news_update(scene, message, score_before);
    else if (scene->map.laps.runs > runs_before)
        tell_run(scene);
}

const struct player_entry *room_scene_hero(const struct room_scene *scene)
{
    return player_list_find(&scene->players,
                            room_scene_is_watched(scene) ? scene->followed : scene->self);
}

bool room_scene_focus(const struct room_scene *scene, struct point *at)
{
    *at = scene->map.at;
    if (!room_scene_is_watched(scene))
        return scene->map.is_placed;
    const struct player_entry *hero = room_scene_hero(scene);
    for (size_t i = 0; i < scene->players.count; i++) {
        const struct player_entry *each = scene->players.rows[i];
        if (each->is_located && (hero ? each == hero : !each->is_away)) {
            *at = each->at;
            return true;
        }
    }
    return false;
}
