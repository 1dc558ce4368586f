#include "engine/game/round.h"

#include "engine/game/state.h"
#include "engine/game/torch.h"
#include "engine/maze/spec.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static const struct mode *const modes[MODE_COUNT] = {
    [MODE_HUNT] = &mode_hunt,     [MODE_RACE] = &mode_race, [MODE_QUEST] = &mode_quest,
    [MODE_EMBERS] = &mode_embers, [MODE_LAPS] = &mode_laps,
};

bool mode_needs_treasures(enum mode_id mode)
{
    return modes[mode]->needs_treasures;
}

bool mode_needs_exit(enum mode_id mode)
{
    return modes[mode]->needs_exit;
}

int mode_most_side(enum mode_id mode)
{
    return modes[mode]->most_side ? modes[mode]->most_side : MAZE_MAX_SIDE;
}

const char *mode_usual_maze(enum mode_id mode)
{
    return modes[mode]->usual_maze ? modes[mode]->usual_maze : SPEC_DEFAULT;
}

bool mode_has_own_starts(enum mode_id mode)
{
    return modes[mode]->start_of != NULL;
}

bool mode_has_role(enum mode_id mode, enum player_role role)
{
    return role == ROLE_USUAL || modes[mode]->has_wizard;
}

struct round *round_new(const struct maze *maze, const struct rules *rules, struct seed seed)
{
    assert(rules->version <= RULES_VERSION);
    struct round *round = malloc(sizeof *round);
    if (round)
        *round = (struct round){.maze = maze,
                                .mode = modes[rules->mode],
                                .rules = *rules,
                                .seed = seed,
                                .status.treasures_left = maze->treasures,
                                .last_actor = &round->actors};
    if (round && round->mode->start && !round->mode->start(round)) {
        round_free(round);
        return NULL;
    }
    return round;
}

static void forget_news(struct round *round)
{
    while (round->news_count > 0)
        free(round->news[--round->news_count].text);
}

void round_free(struct round *round)
{
    if (!round)
        return;
    if (round->mode->release)
        round->mode->release(round);
    forget_news(round);
    for (int i = 0; i < round->status.players; i++) {
        fog_release(&round->players[i]->fog);
        free(round->players[i]);
    }
    free(round->players);
    free(round->news);
    fog_release(&round->explored);
    crowd_release(&round->crowd);
    free(round);
}

void *round_make_room(struct round *round, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    void *grown = realloc(items, (2 * count + 4) * size);
    if (grown)
        *capacity = 2 * count + 4;
    round->out_of_memory |= !grown;
    return grown;
}

void round_announce(struct round *round, struct news news)
{
    struct news *list =
        round_make_room(round, round->news, round->news_count, &round->news_capacity, sizeof news);
    if (list) {
        round->news = list;
        list[round->news_count++] = news;
    } else {
        free(news.text);
    }
}

void round_change_tile(struct round *round, struct point at)
{
    round->explored.stamp = round->status.inputs;
    round->out_of_memory |= !fog_see(&round->explored, at, 1);
}

static void step_onto_board(struct round *round, struct player *player)
{
    round->playing++;
    if (round->rules.rivals == RIVALS_SHOWN)
        crowd_add(&round->crowd, &player->link, player->progress.at);
}

static void step_off_board(struct round *round, struct player *player)
{
    round->playing--;
    if (round->rules.rivals == RIVALS_SHOWN)
        crowd_remove(&round->crowd, &player->link, player->progress.at);
}

void round_carry_player(struct round *round, struct player *player, struct point to)
{
    step_off_board(round, player);
    player->progress.at = to;
    step_onto_board(round, player);
}

void round_finish_player(struct round *round, struct player *player, enum finish_reason why)
{
    if (player_is_playing(player))
        step_off_board(round, player);
    player->progress.finish = why;
    player->progress.changed_at = round->status.inputs;
    player->last_turn = round->status.turn;
    round->status.finished++;
    round->status.winners += why == FINISH_DONE;
}

void round_end(struct round *round)
{
    for (int i = 0; i < round->status.players; i++)
        if (round->players[i]->progress.finish == FINISH_NOT_YET)
            round_finish_player(round, round->players[i], FINISH_ENDED);
    round->status.is_over = true;
}

/* Records in fog that somebody stood at a tile and looked around. */
static void explore(struct round *round, struct fog *fog, struct point at)
{
    fog->stamp = round->status.inputs;
    struct light light;
    torch_shine(round->maze, at, round_torch_radius(round), &light);
    round->out_of_memory |= !fog_explore(fog, &light);
}

static void add_player(struct round *round, const char *name, enum player_role role)
{
    size_t count = (size_t)round->status.players;
    struct player **players = round_make_room(round, round->players, count, &round->player_capacity,
                                              sizeof(struct player *));
    round->players = players ? players : round->players;
    struct player *player = calloc(1, sizeof *player);
    if (!players || !player || !crowd_reserve(&round->crowd, round->status.players + 1)) {
        free(player);
        round->out_of_memory = true;
        return;
    }

    snprintf(player->name, sizeof player->name, "%s", name);
    struct point start = round->mode->start_of ? round->mode->start_of(round, round->status.players)
                                               : round->maze->start;
    player->progress =
        (struct progress){.name = player->name, .at = start, .changed_at = round->status.inputs};
    player->first_turn = round->status.turn;
    player->id = round->status.players++;
    players[player->id] = player;
    step_onto_board(round, player);
    explore(round, &player->fog, player->progress.at);
    explore(round, &round->explored, player->progress.at);
    round->out_of_memory |= round->mode->join && !round->mode->join(round, player, role);
}

static void set_presence(struct round *round, struct player *player, bool has_left)
{
    if (player_is_playing(player))
        step_off_board(round, player);
    player->progress.has_left = has_left;
    player->progress.changed_at = round->status.inputs;
    if (player_is_playing(player))
        step_onto_board(round, player);
}

static void walk(struct round *round, struct player *player)
{
    struct point to = point_step(player->progress.at, player->direction);
    player->moves++;
    player->progress.changed_at = round->status.inputs;
    player->progress.steps += player->direction != STAY;
    player->bumped = maze_tile(round->maze, to) == TILE_WALL;
    player->bumps += player->bumped;
    player->is_new_here = player->is_pioneer = player->is_first = false;
    if (player->bumped || player->direction == STAY)
        return;

    round_carry_player(round, player, to);
    if (fog_has_visited(&player->fog, to)) {
        player->revisits++;
        return;
    }
    player->is_new_here = true;
    player->is_pioneer = !fog_has_visited(&round->explored, to);
    explore(round, &player->fog, to);
}

/* Everybody walks before anything is marked or scored, so their order decides nothing. */
static void play_turn(struct round *round)
{
    for (struct player *actor = round->actors; actor; actor = actor->next_actor)
        walk(round, actor);
    for (struct player *actor = round->actors; actor; actor = actor->next_actor) {
        actor->is_first =
            actor->is_pioneer && !fog_has_visited(&round->explored, actor->progress.at);
        if (actor->is_first)
            explore(round, &round->explored, actor->progress.at);
    }
    round->mode->settle(round);

    for (struct player *actor = round->actors; actor; actor = actor->next_actor) {
        actor->is_acting = false;
        if (player_is_playing(actor) && actor->moves == round->rules.max_steps)
            round_finish_player(round, actor, FINISH_STEPS);
    }
    round->actors = NULL;
    round->last_actor = &round->actors;
}

static void add_actor(struct round *round, struct player *player, const struct action *action)
{
    if (action->kind != ACTION_MOVE || round->mode->has_runs)
        round->mode->take_action(round, player, action);
    player->direction = action->direction;
    player->is_acting = true;
    player->next_actor = NULL;
    *round->last_actor = player;
    round->last_actor = &player->next_actor;
}

const char *round_refusal(const struct round *round, player_id player, const struct action *action)
{
    if (action->kind == ACTION_MOVE)
        return NULL;
    if (action->kind == ACTION_RESET || action->kind == ACTION_STOP)
        return round->mode->has_runs ? NULL : "Only a game of laps has reset and stop.";
    return round->mode->refuse ? round->mode->refuse(round, round->players[player], action)
                               : "Only a quest has spells and riddles.";
}

bool round_accepts(const struct round *round, const struct input *input)
{
    bool is_known = input->player >= 0 && input->player < round->status.players;
    const struct player *player = is_known ? round->players[input->player] : NULL;
    if (round->status.is_over)
        return false;
    switch (input->kind) {
    case INPUT_LEAVE:
        return player && !player->progress.has_left && !player->is_acting;
    case INPUT_RETURN:
        return player && player->progress.has_left;
    case INPUT_ACT:
        return player && player_is_playing(player) && !player->is_acting &&
               !round_refusal(round, input->player, &input->action);
    case INPUT_TURN:
        return round->rules.clock != CLOCK_FREE;
    default:
        return true;
    }
}

bool round_apply(struct round *round, const struct input *input)
{
    assert(round_accepts(round, input));
    forget_news(round);
    round->status.inputs++;
    switch (input->kind) {
    case INPUT_JOIN:
        add_player(round, input->name, input->role);
        break;
    case INPUT_LEAVE:
    case INPUT_RETURN:
        set_presence(round, round->players[input->player], input->kind == INPUT_LEAVE);
        break;
    case INPUT_ACT:
        add_actor(round, round->players[input->player], &input->action);
        if (round->rules.clock == CLOCK_FREE)
            play_turn(round);
        break;
    case INPUT_TURN:
        round->status.turn++;
        play_turn(round);
        break;
    case INPUT_END:
        round_end(round);
        break;
    }
    if (round->playing == 0 && !round->status.is_over)
        round_end(round);
    return !round->out_of_memory;
}

const struct news *round_news(const struct round *round, size_t *count)
{
    *count = round->news_count;
    return round->news;
}

const struct round_status *round_status(const struct round *round)
{
    return &round->status;
}

const struct rules *round_rules(const struct round *round)
{
    return &round->rules;
}

const struct maze *round_maze(const struct round *round)
{
    return round->maze;
}

const struct progress *round_progress(const struct round *round, player_id player)
{
    return &round->players[player]->progress;
}
