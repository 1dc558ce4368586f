#include "client/tui/ember_news.h"

/* Else a target that vanishes would look like a fault. */
static void explain_loss(struct room_scene *scene)
{
    const struct ember_view *target = ember_tracker_target(&scene->tracker);
    if (!target || ember_list_find(&scene->map.embers, target->id))
        return;
    bool is_burnt_out = scene->map.turn - scene->tracker.turn >= target->worth / target->size;
    chat_log_note(&scene->chat_log, INK_FAINT,
                  is_burnt_out ? "That ember has burnt out." : "A rival got to that ember first.");
    scene->chat_log.lines[0].is_passing = true;
}

static void tell_player(struct room_scene *scene, int gain)
{
    if (gain > 0) {
        chat_log_note(&scene->chat_log, INK_GOLD, "You took an ember: +%d", gain);
        scene->chat_log.lines[0].is_passing = true;
    } else {
        explain_loss(scene);
    }
}

void ember_news_update(struct room_scene *scene, const struct message *message, int score_before)
{
    struct point at;
    room_scene_focus(scene, &at);
    if (message->type == EVENT_VIEW && scene->tracker.embers.count > 0)
        tell_player(scene, scene->map.score - score_before);
    if (message->type == EVENT_FRAME)
        take_log_update(&scene->takes, message->json);
    /* A frame's last part is the first in which all players are sure to have moved. */
    if (message->type == EVENT_VIEW ||
        (message->type == EVENT_FRAME && !field_is_true(message->json, "more")))
        ember_tracker_update(&scene->tracker, &scene->map, at);
}
