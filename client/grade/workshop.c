#include "client/grade/workshop.h"

#include "base/memory.h"
#include "client/arena/play.h"
#include "client/arena/scorecard.h"
#include "client/arena/workers.h"
#include "client/runner/shell.h"
#include "client/runner/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* For sh -c, with the folder as $0 and a recipe's command as $1. */
#define UNPACK "mkdir -p \"$0\" && cd \"$0\" && tar -xmf - --no-same-owner <&3 && exec 3<&- && "
#define BUILD_SCRIPT UNPACK "sh -c \"$1\" >&2 && tar -cf - ."
#define RUN_SCRIPT UNPACK "exec sh -c \"$1\""

enum {
    BUILD_SECONDS = 120,
    PRODUCTS_MIB = 128,
    PAGES_MIB = 16, /* that small files waste, at most */
    KEPT_OUTPUT_BYTES = 16 * 1024,
    KEPT_OUTPUT_LINES = 60,
    EARLY_OVERRUNS = 5, /* so that a bot that always hangs does not hold up the class */
};

static const struct sandbox_limits build_limits = {
    .threads = 256, .memory_mib = 2048, .disk_mib = 512, .output_mib = 16};

/* A script that is ready to start. */
struct job {
    struct confinement confinement;
    struct word_list words;
    char files_path[sizeof "/proc/self/fd/2147483647"];
    struct launch launch;
};

struct workshop_program {
    struct job job;
    struct program_entry entry;
    char folder[PATH_MAX];
};

struct build {
    struct keeper keeper;
    struct supervisor supervisor;
    int products, output_pipe;
    int64_t output_bytes;
    struct buffer output; /* the start of it */
    struct error fault;   /* reads on from "The build" */
};

/* job has its confinement, whose sandbox may be NULL. */
static void prepare(struct job *job, const char *folder, const char *script, const char *command,
                    int files)
{
    const char *const plain[] = {"sh", "-c", script, folder, command, NULL};
    bool is_confined = job->confinement.sandbox != NULL;
    if (is_confined)
        sandbox_wrap(&job->confinement, (char *const *)plain, &job->words);
    else
        word_list_add_all(&job->words, plain);
    static char *const no_environment[] = {NULL};
    snprintf(job->files_path, sizeof job->files_path, "/proc/self/fd/%d", files);
    job->launch = (struct launch){.command = job->words.words,
                                  .environment = is_confined ? no_environment : NULL,
                                  .extra_input = job->files_path,
                                  .is_wrapped = true};
}

/* False once there is no more. */
static bool read_output(struct build *build)
{
    char bytes[KEPT_OUTPUT_BYTES];
    ssize_t count = read(build->output_pipe, bytes, sizeof bytes);
    build->output_bytes += count > 0 ? count : 0;
    for (ssize_t i = 0; i < count && build->output.length < KEPT_OUTPUT_BYTES; i++)
        buffer_add_byte(&build->output, bytes[i] ? bytes[i] : '?');
    return count > 0;
}

static int mib_in(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? (int)(status.st_size >> 20) : 0;
}

/* False if it goes past a limit. */
static bool watch(struct build *build)
{
    struct pollfd waits[] = {{.fd = build->keeper.channel, .events = POLLIN},
                             {.fd = build->output_pipe, .events = POLLIN}};
    for (;;) {
        poll(waits, COUNT_OF(waits), SUPERVISOR_INTERVAL / MILLISECOND);
        if (waits[1].revents && !read_output(build))
            waits[1].fd = -1;
        if (mib_in(build->products) >= PRODUCTS_MIB)
            return fail(&build->fault, ERROR_FORBIDDEN, "left more than %d MiB in its folder",
                        PRODUCTS_MIB);
        if (waits[0].revents && !waits[1].revents)
            return true;
        if (monotonic_time() - build->supervisor.looked_at < SUPERVISOR_INTERVAL)
            continue;
        if (!supervisor_look(&build->supervisor, build->keeper.process, build->output_bytes,
                             &build->fault))
            return false;
        if (build->supervisor.thought > BUILD_SECONDS * SECOND)
            return fail(&build->fault, ERROR_FORBIDDEN, "took more than %d s", BUILD_SECONDS);
    }
}

static void report_failure(FILE *reports, int cause)
{
    worker_report(reports, json_pack("{so}", "failure",
                                     json_sprintf("cannot start its build: %s", strerror(cause))));
}

static bool finish_build(struct build *build, FILE *reports)
{
    char end[80] = "";
    bool is_overrun = !watch(build);
    bool has_worked = !is_overrun && keeper_read_end(&build->keeper, end, sizeof end);
    char *output = printable_lines(buffer_text(&build->output), KEPT_OUTPUT_LINES, false);
    json_t *fault = has_worked
                        ? NULL
                        : json_sprintf(is_overrun ? "The build %s." : "The build failed: %s.",
                                       is_overrun ? build->fault.message : end);
    worker_report(reports, json_pack("{ss so* sb}", "build_output", output, "build_fault", fault,
                                     "build_overrun", is_overrun));
    free(output);
    return has_worked;
}

/* Writes the folder as the build has left it to products. */
static bool run_build(const struct job *job, int products, FILE *reports)
{
    int ends[2] = {-1, -1};
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    struct build build = {.products = products,
                          .supervisor.confinement =
                              job->confinement.sandbox ? &job->confinement : NULL};
    int cause =
        pipe2(ends, O_CLOEXEC) != 0
            ? errno
            : keeper_start(&build.keeper, &job->launch, (const int[]){nothing, products, ends[1]});
    close(nothing);
    close(ends[1]);
    build.output_pipe = ends[0];
    if (cause != 0)
        report_failure(reports, cause);
    bool has_worked = cause == 0 && finish_build(&build, reports);
    keeper_stop(&build.keeper);
    close(ends[0]);
    buffer_clear(&build.output);
    return has_worked;
}

static void name_folder(const struct workshop *workshop, const struct workpiece *piece,
                        char folder[PATH_MAX])
{
    if (workshop->sandbox)
        snprintf(folder, PATH_MAX, SANDBOX_HOME "/submission");
    else
        snprintf(folder, PATH_MAX, "%s/%d", workshop->scratch, piece->number);
}

struct workshop_program *workshop_open(const struct workshop *workshop,
                                       const struct workpiece *piece)
{
    const struct recipe *recipe = &piece->submission->recipe;
    int mib = mib_in(piece->products);
    struct workshop_program *program = allocate(sizeof *program);
    struct job *job = &program->job;
    job->confinement =
        (struct confinement){.sandbox = workshop->sandbox,
                             .limits = contest_options_limits(workshop->series->options),
                             .own_files_mib = mib + int_min(mib, PAGES_MIB)};
    name_folder(workshop, piece, program->folder);
    prepare(job, program->folder, RUN_SCRIPT, recipe->run, piece->products);
    program->entry =
        (struct program_entry){.launch = job->launch,
                               .dialect = dialect_find(recipe->speaks_mms ? "mms" : "json"),
                               .confinement = workshop->sandbox ? &job->confinement : NULL};
    return program;
}

const struct program_entry *workshop_entry(const struct workshop_program *program)
{
    return &program->entry;
}

void workshop_close(struct workshop_program *program)
{
    if (!program)
        return;
    if (!program->job.confinement.sandbox)
        shell_remove_tree(program->folder);
    word_list_release(&program->job.words);
    free(program);
}

static bool write_files(const struct submission *submission, int file, FILE *reports)
{
    const struct buffer *files = &submission->files;
    bool is_written = write(file, files->bytes, files->length) == (ssize_t)files->length;
    if (!is_written)
        report_failure(reports, errno);
    return is_written;
}

static bool make_products(const struct workshop *workshop, const struct workpiece *piece,
                          FILE *reports)
{
    const struct submission *submission = piece->submission;
    if (!submission->recipe.build)
        return write_files(submission, piece->products, reports);
    char folder[PATH_MAX];
    name_folder(workshop, piece, folder);
    int sources = memfd_create("sources", MFD_CLOEXEC);
    struct job job = {.confinement = {.sandbox = workshop->sandbox, .limits = build_limits}};
    prepare(&job, folder, BUILD_SCRIPT, submission->recipe.build, sources);
    bool is_built =
        write_files(submission, sources, reports) && run_build(&job, piece->products, reports);
    if (!is_built && !workshop->sandbox)
        shell_remove_tree(folder);
    word_list_release(&job.words);
    close(sources);
    return is_built;
}

void workshop_try(const struct workshop *workshop, const struct workpiece *piece, FILE *reports)
{
    if (!make_products(workshop, piece, reports))
        return;
    struct workshop_program *program = workshop_open(workshop, piece);
    /* All play under one name, so that the same files always play the same. */
    play_program(&(struct play_plan){.series = workshop->series,
                                     .name = "me",
                                     .keeps_moves = true,
                                     .most_early_overruns = EARLY_OVERRUNS,
                                     .reports = reports},
                 &program->entry);
    workshop_close(program);
}

const struct recipe_need *workshop_lack(const struct workshop *workshop,
                                        const struct recipe *recipe)
{
    for (const struct recipe_need *need = recipe->needs; need && need->program; need++)
        if (!(workshop->sandbox ? sandbox_has_program(workshop->sandbox, need->program)
                                : child_find_program(need->program, &(struct error){0})))
            return need;
    return NULL;
}
