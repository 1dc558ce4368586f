#include "client/grade/command.h"

#include "base/memory.h"
#include "client/grade/grading.h"

#include <stdlib.h>

static const char about[] =
    "Builds a class's bots, plays them all on the same mazes, and writes grades and\n"
    "feedback. SUBMISSIONS is a folder or an archive, as downloaded from Moodle,\n"
    "Canvas or GitHub Classroom, or with a folder or a file for each student. Builds\n"
    "and bots run in a sandbox.\n"
    "\n"
    "Run again with the same --out, it grades only what changed, on the same mazes.\n";

static const char examples[] =
    "  maze grade submissions.zip --roster class.csv --dry-run\n"
    "  maze grade submissions.zip --roster class.csv --points 20\n"
    "  maze grade clones/ --mazes 100 --zero-at wall --full-at 0.6 --out week-3\n"
    "  maze grade clones/ --mode embers --full-at triangulate\n"
    "  maze grade mice/ --mode laps\n";

static const struct help_group groups[] = {
    {MAIN_FLAGS, .names = "--roster --dry-run --points --mode --out"},
    {"From scores to points", .names = "--zero-at --full-at"},
    {"Class list and gradebook", .names = "--column --assignment --gradescope"},
    {"Mazes", .names = "--maze --mazes --seed --fog --turns"},
    {"Limits", .names = "--max-steps --round-seconds --move-seconds --start-seconds --jobs"},
    {"Sandbox", .names = "--memory --processes --share --no-sandbox"},
    {"Reading a maze file", .names = "--format --start --exit"},
    {0},
};

static bool check_usage(const struct grading *grading, struct error *error)
{
    const struct contest_options *options = &grading->options;
    if (grading->is_unconfined &&
        (options->memory_mib || options->processes || options->shared_count))
        return fail(error, ERROR_BAD_REQUEST,
                    "--memory, --processes and --share do nothing with --no-sandbox");
    if (grading->is_for_gradescope && grading->roster)
        return fail(error, ERROR_BAD_REQUEST,
                    "--gradescope grades one submission, and takes no --roster");
    if (!*grading->folder.path)
        return fail(error, ERROR_BAD_REQUEST, "--out needs the name of a folder");
    return grading->roster || !grading->column ||
           fail(error, ERROR_BAD_REQUEST, "--column is for a --roster");
}

static int read_flags(struct grading *grading, int argc, char **argv)
{
    const struct flag flags[] = {
        {"roster", "FILE", "a class list, or a Canvas or Moodle gradebook",
         .text = &grading->roster},
        {"out", "DIR", "where the results go (grades)", .text = &grading->folder.path},
        {"dry-run", NULL, "only list the submissions, and whose they are",
         .on = &grading->is_dry_run},
        {"points", "N", "points for full marks (the gradebook's, or 100)",
         .text = &grading->scale.points_text},
        {"zero-at", "X", "the score, or built-in bot, that gets no points (random; laps 0)",
         .text = &grading->scale.zero_text},
        {"full-at", "X", "the score, or built-in bot, that gets full marks (the best built-in bot)",
         .text = &grading->scale.full_text},
        {"column", "TITLE", "the roster's column to take names from", .text = &grading->column},
        {"assignment", "TITLE", "the gradebook's column to fill", .text = &grading->assignment},
        {"gradescope", NULL, "grade one submission, and write Gradescope's results.json",
         .on = &grading->is_for_gradescope},
        CONTEST_FLAGS(&grading->options),
        SANDBOX_FLAGS(&grading->options),
        {"no-sandbox", NULL, "let builds and bots do whatever you can",
         .on = &grading->is_unconfined},
        {0},
    };
    struct command_line line = {.name = "maze grade",
                                .synopsis = "SUBMISSIONS [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .groups = groups,
                                .min_operands = 1,
                                .max_operands = 1};
    struct error error;
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    grading->path = line.operands[0];
    if (!check_usage(grading, &error))
        return flags_mistake(&line, "%s", error.message);
    if (!out_folder_look(&grading->folder, &error))
        return grading_complain(&error);
    run_file_inherit(grading);
    if (!contest_options_settle(&grading->options, &error) ||
        !scale_read(&grading->scale, (enum mode_id)grading->options.rules.mode, &error))
        return flags_mistake(&line, "%s", error.message);
    if (grading->is_for_gradescope && grading->options.is_seed_ours && !grading->is_dry_run)
        fputs("maze grade: Without --seed, each submission on Gradescope gets other mazes.\n",
              stderr);
    const char *import = out_folder_find_import(&grading->folder);
    if (import && !grading->roster)
        fprintf(stderr,
                "maze grade: The last run had a gradebook. Give it again with --roster, or there "
                "will be no %s, and names and points may change.\n",
                import);
    return FLAGS_GO_ON;
}

int grade_main(int argc, char **argv)
{
    struct grading grading = {.options.shared = allocate((size_t)argc * sizeof(char *)),
                              .folder.path = "grades"};
    int status = read_flags(&grading, argc, argv);
    if (status == FLAGS_GO_ON)
        status = grading_run(&grading);
    grading_release(&grading);
    free(grading.options.shared);
    return status;
}
