#include "server/match/playlist.h"

#include "engine/game/round.h"
#include "engine/maze/par.h"
#include "protocol/rules.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    /* Up to here a maze is made in about a millisecond, which is not worth waiting for a job. */
    SMALL_MAZE_TILES = 128 * 128,
    /* Up to here it is made too quickly to be kept waiting behind a huge maze's par. */
    MEDIUM_MAZE_TILES = 512 * 512,
};

/* Shared by the playlist, the round and a job, any of which may be the last to let go. */
struct shared_stage {
    struct stage stage;
    int references;
    struct playlist *playlist; /* NULL once that is gone */
    struct link link;
    bool has_job;             /* which holds one of the references */
    atomic_bool is_abandoned; /* only the job is left, and it may as well stop */

    /* The job has these to itself. */
    struct job job;
    struct maze_spec spec;
    struct maze *made;
    struct par measured;
};

struct playlist {
    struct maze_spec spec;
    struct shared_stage **fixed; /* played in turn; none if every round gets a fresh maze */
    size_t fixed_count, turn;
    struct shared_stage *next;
    struct list stages; /* all that point back here */

    struct jobs *jobs;
    void (*on_progress)(void *context);
    void *context;
};

static struct shared_stage *stage_new(struct playlist *playlist, struct maze *maze)
{
    struct shared_stage *shared = allocate(sizeof *shared);
    shared->stage = (struct stage){.maze = maze};
    shared->references = 1;
    shared->playlist = playlist;
    list_append(&playlist->stages, &shared->link);
    return shared;
}

struct stage *stage_hold(struct stage *stage)
{
    ((struct shared_stage *)stage)->references++;
    return stage;
}

void stage_release(struct stage *stage)
{
    struct shared_stage *shared = (struct shared_stage *)stage;
    if (!shared)
        return;
    if (--shared->references > 0) {
        shared->is_abandoned = shared->has_job && shared->references == 1;
        return;
    }
    if (shared->playlist)
        list_remove(&shared->playlist->stages, &shared->link);
    maze_free(stage->maze);
    free(shared);
}

static void start_job(struct shared_stage *shared, bool is_quick, struct job job)
{
    shared->job = job;
    shared->has_job = true;
    shared->references++;
    jobs_submit(shared->playlist->jobs, is_quick ? QUEUE_COMPUTE : QUEUE_BULK, &shared->job);
}

static void report_and_release(struct shared_stage *shared)
{
    if (shared->playlist && !shared->is_abandoned)
        shared->playlist->on_progress(shared->playlist->context);
    stage_release(&shared->stage);
}

static bool is_abandoned(void *context)
{
    const struct shared_stage *shared = context;
    return shared->is_abandoned;
}

static void measure(struct job *job)
{
    struct shared_stage *shared = CONTAINER_OF(job, struct shared_stage, job);
    struct brake brake = {is_abandoned, shared};
    if (!maze_par_unless(shared->stage.maze, &brake, &shared->measured) && !shared->is_abandoned)
        out_of_memory();
}

static void on_measured(struct job *job)
{
    struct shared_stage *shared = CONTAINER_OF(job, struct shared_stage, job);
    shared->has_job = false;
    shared->stage.is_measured = true;
    shared->stage.par = shared->measured.steps;
    shared->stage.par_exact = shared->measured.is_exact;
    report_and_release(shared);
}

static void measure_once(struct shared_stage *shared)
{
    if (!shared->stage.is_measured && !shared->has_job)
        start_job(shared, maze_par_is_quick(shared->stage.maze),
                  (struct job){.run = measure, .done = on_measured});
}

static void make_maze(struct job *job)
{
    struct shared_stage *shared = CONTAINER_OF(job, struct shared_stage, job);
    if (!shared->is_abandoned)
        shared->made = must(maze_generate(&shared->spec, shared->spec.seed));
}

static void on_made(struct job *job)
{
    struct shared_stage *shared = CONTAINER_OF(job, struct shared_stage, job);
    shared->has_job = false;
    shared->stage.maze = shared->made;
    if (shared->playlist && !shared->is_abandoned)
        measure_once(shared);
    report_and_release(shared);
}

static struct shared_stage *stage_from_spec(struct playlist *playlist, struct seed seed)
{
    const struct maze_spec *spec = &playlist->spec;
    if (spec->width * spec->height <= SMALL_MAZE_TILES)
        return stage_new(playlist, must(maze_generate(spec, seed)));

    struct shared_stage *shared = stage_new(playlist, NULL);
    shared->spec = *spec;
    shared->spec.seed = spec->seeded ? spec->seed : seed;
    start_job(shared, spec->width * spec->height <= MEDIUM_MAZE_TILES,
              (struct job){.run = make_maze, .done = on_made});
    return shared;
}

static struct playlist *playlist_new(size_t fixed_count)
{
    struct playlist *playlist = allocate(sizeof *playlist);
    playlist->fixed = allocate(fixed_count * sizeof(struct shared_stage *));
    playlist->fixed_count = fixed_count;
    return playlist;
}

struct playlist *playlist_of_mazes(struct maze **mazes, size_t count)
{
    struct playlist *playlist = playlist_new(count);
    for (size_t i = 0; i < count; i++)
        playlist->fixed[i] = stage_new(playlist, mazes[i]);
    return playlist;
}

struct playlist *playlist_of_spec(const struct maze_spec *spec)
{
    /* A spec with a seed has only one maze in it. */
    struct playlist *playlist = playlist_new(spec->seeded ? 1 : 0);
    playlist->spec = *spec;
    return playlist;
}

void playlist_free(struct playlist *playlist)
{
    if (!playlist)
        return;
    LIST_EACH (struct shared_stage, shared, &playlist->stages, link)
        shared->playlist = NULL;
    for (size_t i = 0; i < playlist->fixed_count; i++)
        stage_release((struct stage *)playlist->fixed[i]);
    stage_release((struct stage *)playlist->next);
    free(playlist->fixed);
    free(playlist);
}

bool playlist_starts_with_treasures(const struct playlist *playlist)
{
    return playlist->spec.generator ? playlist->spec.treasures != 0
                                    : playlist->fixed[0]->stage.maze->treasures > 0;
}

static bool always_has_treasures(const struct playlist *playlist)
{
    for (size_t i = 1; i < playlist->fixed_count; i++)
        if (playlist->fixed[i]->stage.maze->treasures == 0)
            return false;
    return playlist_starts_with_treasures(playlist);
}

static int longest_side(const struct playlist *playlist)
{
    int side = int_max(playlist->spec.width, playlist->spec.height);
    for (size_t i = 0; i < playlist->fixed_count && !playlist->spec.generator; i++)
        side = int_max(side, int_max(playlist->fixed[i]->stage.maze->width,
                                     playlist->fixed[i]->stage.maze->height));
    return side;
}

bool playlist_suits(const struct playlist *playlist, const struct rules *rules, struct error *error)
{
    enum mode_id mode = (enum mode_id)rules->mode;
    int most = mode_most_side(mode);
    if (longest_side(playlist) > most)
        return fail(error, ERROR_BAD_REQUEST, "A %s takes a maze of at most %dx%d.",
                    mode_name(mode), most, most);
    return !RULE_IS_GIVEN(rules, mode) || !mode_needs_treasures(mode) ||
           always_has_treasures(playlist) ||
           fail(error, ERROR_BAD_REQUEST,
                "A %s needs treasures, and this maze has none. Play it as a race.",
                mode_name(mode));
}

void playlist_start(struct playlist *playlist, struct jobs *jobs,
                    void (*on_progress)(void *context), void *context)
{
    playlist->jobs = jobs;
    playlist->on_progress = on_progress;
    playlist->context = context;
}

static struct shared_stage *next_stage(struct playlist *playlist, struct seed seed)
{
    if (playlist->fixed_count == 0)
        return stage_from_spec(playlist, seed);
    struct shared_stage **fixed = &playlist->fixed[playlist->turn++ % playlist->fixed_count];
    if (!*fixed)
        *fixed = stage_from_spec(playlist, seed);
    (*fixed)->references++;
    return *fixed;
}

void playlist_prepare(struct playlist *playlist, struct seed seed)
{
    playlist->next = next_stage(playlist, seed);
    measure_once(playlist->next);
}

bool playlist_is_ready(const struct playlist *playlist)
{
    return playlist->next && playlist->next->stage.maze;
}

struct stage *playlist_take(struct playlist *playlist)
{
    struct stage *stage = &playlist->next->stage;
    playlist->next = NULL;
    return stage;
}
