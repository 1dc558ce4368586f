/* The order of the seeds: the bots as they were given, and then the submissions by their scores
 * alone. Each is built here, once, and its archive is kept in memory for the matches. */
#include "client/cup/cup.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    KEPT_GIB = 4
};

struct seeding {
    struct cup *cup;
    struct contest_options options; /* the cup's, for one who plays alone */
    struct maze_series series;      /* shares the arena's mazes */
    struct workshop workshop;
    int done;
    int64_t kept_bytes;
};

static struct entry *entry_of(const struct cup *cup, size_t task)
{
    const struct lineup *lineup = &cup->arena->lineup;
    return &lineup->entries[(size_t)lineup->count - cup->trials.count + task];
}

static void run(void *context, size_t task, FILE *reports)
{
    const struct seeding *seeding = context;
    if (!seeding->cup->trials.items[task].lack)
        workshop_try(&seeding->workshop, &seeding->cup->pieces[task], reports);
}

static bool on_report(void *context, size_t task, json_t *report, struct error *error)
{
    struct cup *cup = ((struct seeding *)context)->cup;
    return trial_hear(&cup->trials.items[task], report, error);
}

static void explain(struct cup *cup, size_t task, bool is_in)
{
    const struct trial *trial = &cup->trials.items[task];
    struct entry *entry = entry_of(cup, task);
    struct buffer why = {0};
    if (trial->lack)
        buffer_printf(&why, "This machine lacks %s. ", trial->lack->program);
    else if (!is_in && !trial->build_fault)
        buffer_add_text(&why, "The process that built or played it was killed. ");
    else
        trial_explain(trial, &why);
    why.length -= why.length > 0; /* the last blank */
    if (!is_in)
        cup_leave_out(cup, entry->name.text, "not built", buffer_text(&why));
    else if (why.length > 0)
        arena_remark(cup->arena, entry, buffer_text(&why), NULL);
    buffer_clear(&why);
}

static void admit(const struct seeding *seeding, size_t task)
{
    struct cup *cup = seeding->cup;
    const struct trial *trial = &cup->trials.items[task];
    struct cup_player *player = &cup->players[cup->player_count++];
    *player = (struct cup_player){.entry = entry_of(cup, task), .piece = cup->pieces[task]};
    for (int i = 0; i < trial->card.played; i++) {
        /* One that has hung all along is not waited for again in its match. */
        entry_count_leg(player->entry, &trial->card.attempts[i]);
        player->score += trial_score(trial, &seeding->series, i);
    }
    player->score = score_as_shown(player->score / trial->card.played);
}

static bool on_end(void *context, size_t task, bool is_whole, struct error *error)
{
    struct seeding *seeding = context;
    struct cup *cup = seeding->cup;
    struct trial *trial = &cup->trials.items[task];
    int products = cup->pieces[task].products;
    bool is_in = is_whole && trial->card.played > 0;
    explain(cup, task, is_in);
    if (is_in)
        admit(seeding, task);
    if (is_in || ftruncate(products, 0) != 0)
        seeding->kept_bytes += lseek(products, 0, SEEK_END);
    trial_release(trial);
    progress_bar_draw(&cup->arena->progress, ++seeding->done, (int)cup->trials.count,
                      "submissions");
    return seeding->kept_bytes >> 30 < KEPT_GIB ||
           fail(error, ERROR_UNAVAILABLE, "a cup can keep at most %d GiB of built submissions",
                KEPT_GIB);
}

static bool make_pieces(struct cup *cup, struct error *error)
{
    cup->pieces = allocate(cup->trials.count * sizeof *cup->pieces);
    for (size_t i = 0; i < cup->trials.count; i++) {
        int products = memfd_create("products", MFD_CLOEXEC);
        if (products < 0)
            return fail(error, ERROR_UNAVAILABLE, "cannot keep %zu submissions: %s",
                        cup->trials.count, strerror(errno));
        cup->pieces[i] = (struct workpiece){
            .submission = cup->trials.items[i].submission, .products = products, .number = (int)i};
    }
    return true;
}

static enum tasks_end try_all(struct cup *cup, int stop_signals, struct error *error)
{
    struct arena *arena = cup->arena;
    struct seeding seeding = {
        .cup = cup, .options = arena->options, .series = arena->series, .workshop = cup->workshop};
    seeding.options.is_duel = seeding.options.is_cup = false;
    seeding.series.options = &seeding.options;
    seeding.workshop.series = &seeding.series;
    if (!contest_options_settle(&seeding.options, error) || !make_pieces(cup, error))
        return TASKS_FAILED;
    trials_find_lacks(&cup->trials, &cup->workshop);
    if (!maze_series_measure(&seeding.series, stop_signals))
        return TASKS_STOPPED;
    progress_bar_draw(&arena->progress, 0, (int)cup->trials.count, "submissions");
    struct tasks tasks = {.count = cup->trials.count,
                          .context = &seeding,
                          .run = run,
                          .on_report = on_report,
                          .on_end = on_end};
    return arena_run_tasks(arena, tasks, stop_signals, error);
}

static int compare_players(const void *first, const void *second)
{
    const struct cup_player *a = first;
    const struct cup_player *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return strcmp(a->entry->name.key, b->entry->name.key);
}

enum tasks_end cup_seed(struct cup *cup, int stop_signals, struct error *error)
{
    const struct lineup *lineup = &cup->arena->lineup;
    int bots = lineup->count - (int)cup->trials.count;
    cup->players = allocate((size_t)lineup->count * sizeof *cup->players);
    for (int i = 0; i < bots; i++)
        cup->players[cup->player_count++].entry = &lineup->entries[i];
    enum tasks_end end = cup->trials.count > 0 ? try_all(cup, stop_signals, error) : TASKS_DONE;
    qsort(cup->players + bots, (size_t)(cup->player_count - bots), sizeof *cup->players,
          compare_players);
    return end;
}
