#include "client/grade/trials.h"

#include "base/memory.h"
#include "client/arena/progress_bar.h"
#include "protocol/message.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    CACHE_NAME_SIZE = sizeof CACHE_FOLDER "/.json" + HASH_SIZE
};

struct sitting {
    struct trials *trials;
    const struct workshop *workshop;
    const struct out_folder *folder;
    char *conditions;
    struct trial **due; /* by task */
    size_t due_count;
    struct progress_bar progress;
};

static int compare_digests(const void *first, const void *second)
{
    const struct trial *a = first;
    const struct trial *b = second;
    return strcmp(a->submission->digest, b->submission->digest);
}

void trials_plan(struct trials *trials, const struct submissions *submissions)
{
    struct trial *items = allocate(submissions->count * sizeof *items);
    size_t understood = 0;
    for (size_t i = 0; i < submissions->count; i++)
        if (!submissions->items[i].problem)
            items[understood++].submission = &submissions->items[i];
    qsort(items, understood, sizeof *items, compare_digests);
    *trials = (struct trials){.items = items};
    for (size_t i = 0; i < understood; i++)
        if (i == 0 || compare_digests(&items[i], &items[trials->count - 1]) != 0)
            items[trials->count++] = items[i];
}

const struct trial *trials_find(const struct trials *trials, const struct submission *submission)
{
    if (!submission || submission->problem)
        return NULL;
    return bsearch(&(struct trial){.submission = submission}, trials->items, trials->count,
                   sizeof *trials->items, compare_digests);
}

void trials_find_lacks(struct trials *trials, const struct workshop *workshop)
{
    for (struct trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        const struct recipe *recipe = &trial->submission->recipe;
        const struct trial *first = trials->items;
        while (first->submission->recipe.needs != recipe->needs)
            first++;
        trial->lack = first == trial ? workshop_lack(workshop, recipe) : first->lack;
        if (trial->lack && first == trial)
            fprintf(
                stderr, "%s: %s submissions need %s. Install it, as with: sudo apt install %s%s\n",
                workshop->command, recipe->language, trial->lack->program, trial->lack->package,
                workshop->sandbox ? "\nIf it is installed outside /usr, name the folder above its "
                                    "bin with --share."
                                  : "");
    }
}

void trials_release(struct trials *trials)
{
    for (size_t i = 0; i < trials->count; i++)
        trial_release(&trials->items[i]);
    free(trials->items);
}

static void name_in_cache(const struct sitting *sitting, const struct trial *trial,
                          char name[CACHE_NAME_SIZE])
{
    struct buffer all = {0};
    char hash[HASH_SIZE];
    buffer_printf(&all, "%s %s", trial->submission->digest, sitting->conditions);
    secret_hash(buffer_text(&all), hash);
    buffer_clear(&all);
    snprintf(name, CACHE_NAME_SIZE, CACHE_FOLDER "/%s.json", hash);
}

static bool load(const struct sitting *sitting, struct trial *trial)
{
    char name[CACHE_NAME_SIZE];
    name_in_cache(sitting, trial, name);
    json_t *reports = out_folder_read_json(sitting->folder, name);
    struct trial kept = {.submission = trial->submission, .is_done = true};
    for (size_t i = 0; i < json_array_size(reports); i++)
        trial_take(&kept, json_array_get(reports, i));
    json_decref(reports);
    if (kept.card.played == (kept.build_fault ? 0 : sitting->workshop->series->count))
        *trial = kept;
    else
        trial_release(&kept);
    return trial->is_done;
}

static void run(void *context, size_t task, FILE *reports)
{
    const struct sitting *sitting = context;
    struct workpiece piece = {.submission = sitting->due[task]->submission,
                              .products = memfd_create("products", MFD_CLOEXEC),
                              .number = (int)task};
    workshop_try(sitting->workshop, &piece, reports);
    close(piece.products);
}

static bool on_report(void *context, size_t task, json_t *report, struct error *error)
{
    return trial_hear(((struct sitting *)context)->due[task], report, error);
}

static void forfeit_the_rest(struct trial *trial, int mazes)
{
    json_t *report =
        attempt_to_report(&(struct attempt){.fault = "The process that played it was killed."});
    while (!trial->build_fault && trial->card.played < mazes)
        trial_take(trial, report);
    json_decref(report);
}

static bool on_end(void *context, size_t task, bool is_whole, struct error *error)
{
    struct sitting *sitting = context;
    struct trial *trial = sitting->due[task];
    forfeit_the_rest(trial, sitting->workshop->series->count);
    trial_close(trial, sitting->workshop->series);
    progress_bar_draw(&sitting->progress, (int)++sitting->trials->played, (int)sitting->due_count,
                      "submissions");
    char name[CACHE_NAME_SIZE];
    name_in_cache(sitting, trial, name);
    return !is_whole || trial_may_be_machines_fault(trial) ||
           out_folder_write_json(sitting->folder, name, trial_to_reports(trial), error);
}

enum tasks_end trials_run(struct trials *trials, const struct workshop *workshop,
                          const struct out_folder *folder, const json_t *conditions,
                          int stop_signals, struct error *error)
{
    struct sitting sitting = {.trials = trials,
                              .workshop = workshop,
                              .folder = folder,
                              .conditions = must(json_dumps(conditions, JSON_SORT_KEYS)),
                              .due = allocate(trials->count * sizeof(struct trial *))};
    for (struct trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        if (load(&sitting, trial))
            trials->cached++;
        else if (!trial->lack)
            sitting.due[sitting.due_count++] = trial;
    }
    if (sitting.due_count > 0)
        progress_bar_draw(&sitting.progress, 0, (int)sitting.due_count, "submissions");
    struct tasks tasks = {.count = sitting.due_count,
                          .jobs = workshop->series->options->jobs,
                          .stop_signals = stop_signals,
                          .context = &sitting,
                          .run = run,
                          .on_report = on_report,
                          .on_end = on_end};
    enum tasks_end end = workers_run(&tasks, error);
    progress_bar_erase(&sitting.progress);
    free(sitting.due);
    free(sitting.conditions);
    return end;
}
