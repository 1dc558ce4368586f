/* The matches, stage by stage. All of a stage play two legs on one maze, and those that are tied
 * go on to the next maze together. So nothing depends on which of them ends first. */
#include "client/cup/cup.h"

#include "base/memory.h"
#include "base/secrets.h"

#include <stdlib.h>

_Static_assert((int)SET_LEGS == (int)DUEL_LEGS, "a set of legs is played as a duel");

/* Two legs for each match of a stage that is undecided. */
struct pass {
    struct cup *cup;
    int maze;
    struct bracket_match **matches; /* by task */
};

static const struct cup_player *player_at(const struct cup *cup, const struct bracket_match *match,
                                          int side)
{
    return &cup->players[match->sides[side]];
}

static void find_sides(const struct pass *pass, size_t task, struct entry *sides[DUEL_SIDES])
{
    for (int side = 0; side < DUEL_SIDES; side++)
        sides[side] = player_at(pass->cup, pass->matches[task], side)->entry;
}

static void run(void *context, size_t task, FILE *reports)
{
    const struct pass *pass = context;
    const struct cup *cup = pass->cup;
    const struct bracket_match *match = pass->matches[task];
    struct duel_plan plan = {.maze = pass->maze,
                             .most_mark_bytes = arena_most_mark_bytes(
                                 cup->arena, (int64_t)cup->bracket.stages * MOST_LEGS),
                             .reports = reports};
    struct workshop_program *programs[DUEL_SIDES] = {0};
    struct entrant entrants[DUEL_SIDES];
    struct entry *sides[DUEL_SIDES];
    find_sides(pass, task, sides);
    for (int leg = 0; leg < DUEL_LEGS; leg++)
        plan.keys[leg] = match->legs[match->leg_count + leg].key;
    for (int side = 0; side < DUEL_SIDES; side++) {
        const struct workpiece *piece = &player_at(cup, match, side)->piece;
        if (!piece->submission)
            continue;
        programs[side] = workshop_open(&cup->workshop, piece);
        entrants[side] = (struct entrant){.name = sides[side]->name.text,
                                          .program = *workshop_entry(programs[side])};
        plan.sides[side] = &entrants[side];
    }
    arena_play_duel(cup->arena, sides, plan);
    for (int side = 0; side < DUEL_SIDES; side++)
        workshop_close(programs[side]);
}

char *cup_leg_path(const struct cup *cup, const struct bracket_match *match, int leg)
{
    struct buffer label = {0};
    buffer_printf(&label, "%d-%s-v-%s-%s", leg + 1,
                  player_at(cup, match, duel_side_at(leg, 0))->entry->name.text,
                  player_at(cup, match, duel_side_at(leg, 1))->entry->name.text,
                  match->legs[leg].key);
    char *path =
        replay_folder_path(&cup->arena->replay_folder, bracket_match_number(&cup->bracket, match),
                           buffer_text(&label));
    buffer_clear(&label);
    return path;
}

/* attempts are by start. */
static bool count_leg(const struct pass *pass, struct bracket_match *match,
                      const struct attempt *attempts, struct error *error)
{
    struct cup *cup = pass->cup;
    struct arena *arena = cup->arena;
    int index = match->leg_count;
    struct leg leg = match->legs[index];
    struct joint_player players[DUEL_SIDES];
    for (int start = 0; start < DUEL_SIDES; start++) {
        int side = duel_side_at(index, start);
        struct entry *entry = player_at(cup, match, side)->entry;
        leg.scores[side] = entry_count_leg(entry, &attempts[start]);
        arena_remark_on_fault(arena, entry, "match", (int)(match - cup->bracket.matches),
                              &attempts[start]);
        players[start] =
            (struct joint_player){.name = entry->name.text, .attempt = &attempts[start]};
    }
    bracket_add_leg(&cup->bracket, match, &leg);
    cup->played += match->decision != UNDECIDED;
    maze_series_set_key(&arena->series, pass->maze, leg.key);
    return !arena->replays ||
           arena_write_replay(arena, pass->maze, players, cup_leg_path(cup, match, index), error);
}

static void show_progress(struct cup *cup)
{
    progress_bar_draw(&cup->arena->progress, cup->played, cup->player_count - 1, "matches");
}

static bool on_report(void *context, size_t task, json_t *report, struct error *error)
{
    const struct pass *pass = context;
    struct entry *sides[DUEL_SIDES];
    struct scorecard card = {0};
    find_sides(pass, task, sides);
    arena_hear_duel(pass->cup->arena, sides, report, &card);
    bool goes_on = true;
    for (int i = 0; i < card.played && goes_on; i += DUEL_SIDES)
        goes_on = count_leg(pass, pass->matches[task], card.attempts + i, error);
    scorecard_release(&card);
    show_progress(pass->cup);
    return goes_on;
}

static bool on_end(void *context, size_t task, bool is_whole, struct error *error)
{
    struct entry *sides[DUEL_SIDES];
    find_sides(context, task, sides);
    return is_whole || arena_duel_was_killed(sides, error);
}

/* Returns how many matches the pass has. The keys of their next legs are chosen here, since both
 * the worker and the replays need them. */
static size_t plan_pass(struct pass *pass)
{
    const struct bracket *bracket = &pass->cup->bracket;
    struct bracket_match *first = bracket_next(bracket);
    size_t count = 0;
    for (struct bracket_match *match = first;
         match < bracket->matches + bracket->match_count && match->stage == first->stage; match++) {
        if (match->decision != UNDECIDED)
            continue;
        for (int leg = 0; leg < SET_LEGS; leg++)
            secret_round_key(match->legs[match->leg_count + leg].key);
        pass->matches[count++] = match;
    }
    return count;
}

enum tasks_end cup_play(struct cup *cup, int stop_signals, struct error *error)
{
    struct arena *arena = cup->arena;
    /* No match is on a maze that the submissions were seeded on. */
    struct pass pass = {.cup = cup, .maze = cup->trials.count > 0 ? arena->series.count : 0};
    maze_series_resize(&arena->series, pass.maze + cup->bracket.stages * MOST_LEGS / SET_LEGS);
    if (!maze_series_measure(&arena->series, stop_signals))
        return TASKS_STOPPED;
    pass.matches = allocate((size_t)cup->bracket.match_count * sizeof(struct bracket_match *));
    struct tasks tasks = {.jobs = arena->options.jobs,
                          .stop_signals = stop_signals,
                          .context = &pass,
                          .run = run,
                          .on_report = on_report,
                          .on_end = on_end};
    enum tasks_end end = TASKS_DONE;
    show_progress(cup);
    for (; end == TASKS_DONE && bracket_next(&cup->bracket); pass.maze++) {
        tasks.count = plan_pass(&pass);
        end = workers_run(&tasks, error);
    }
    progress_bar_erase(&arena->progress);
    free(pass.matches);
    return end;
}
