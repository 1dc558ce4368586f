#include "client/grade/grading.h"

#include "client/arena/stop_signals.h"
#include "client/lib/tcp.h"

#include <stdlib.h>

enum {
    USUAL_POINTS = 100
};

int grading_complain(const struct error *error)
{
    fprintf(stderr, "maze grade: %s\n", error->message);
    return EXIT_FAILURE;
}

static bool read_class(struct grading *grading, struct error *error)
{
    if (!submissions_read(&grading->submissions, grading->path, grading->is_for_gradescope,
                          grading->folder.path, error) ||
        !students_match(&grading->students, &grading->submissions, grading->roster, grading->column,
                        error) ||
        (grading->roster &&
         !gradebook_open(&grading->gradebook, grading->roster, grading->assignment, error)))
        return false;
    trials_plan(&grading->trials, &grading->submissions);
    return grading->gradebook || !grading->assignment ||
           fail(error, ERROR_BAD_REQUEST,
                "--assignment is for a --roster that is a Canvas or Moodle gradebook");
}

static void settle_points(struct grading *grading)
{
    struct scale *scale = &grading->scale;
    double worth = grading->gradebook ? gradebook_most_points(grading->gradebook) : 0;
    if (scale->points == 0 && grading->gradebook && worth == 0)
        fprintf(stderr,
                "maze grade: The gradebook does not say what the assignment is worth, so full "
                "marks are %d points. To change that, give --points.\n",
                USUAL_POINTS);
    if (scale->points == 0)
        scale->points = worth > 0 ? worth : USUAL_POINTS;
    if (worth > 0 && scale->points != worth)
        fprintf(stderr,
                "maze grade: The gradebook has the assignment at %g points, but --points is %g. "
                "Make them agree before you import.\n",
                worth, scale->points);
}

static bool open_sandbox(struct grading *grading)
{
    struct error error;
    if (grading->is_unconfined ||
        contest_options_open_sandbox(&grading->options, &grading->sandbox, &error))
        return true;
    grading_complain(&error);
    if (error.code == ERROR_UNAVAILABLE)
        fputs(NO_SANDBOX_ADVICE, stderr);
    return false;
}

static int show_dry_run(struct grading *grading, const struct workshop *workshop)
{
    dry_run_print(&grading->students, stdout);
    fflush(stdout);
    if (open_sandbox(grading))
        trials_find_lacks(&grading->trials, workshop);
    return EXIT_SUCCESS;
}

static enum tasks_end try_all(struct grading *grading, const struct workshop *workshop,
                              struct error *error)
{
    raise_descriptor_limit();
    int stop_signals = stop_signals_catch();
    if (!maze_series_measure(&grading->series, stop_signals))
        return TASKS_STOPPED;
    enum tasks_end end = scale_measure(&grading->scale, &grading->series, stop_signals, error);
    if (end != TASKS_DONE)
        return end;
    /* First, so that a run that is cut short goes on with the same mazes. */
    json_t *conditions = run_file_conditions(grading);
    end = run_file_write(grading, conditions, error)
              ? trials_run(&grading->trials, workshop, &grading->folder, conditions, stop_signals,
                           error)
              : TASKS_FAILED;
    json_decref(conditions);
    return end;
}

static void print_file(const struct grading *grading, const char *name, const char *what)
{
    printf("  %s/%-13s %s\n", grading->folder.path, name, what);
}

static void print_summary(const struct grading *grading)
{
    struct buffer summary = {0};
    grades_summarise(&grading->grades, "\n", &summary);
    puts(buffer_text(&summary));
    buffer_clear(&summary);
    size_t kept = grading->trials.cached;
    if (kept > 0)
        printf("Kept the earlier %s of %zu unchanged %s.\n", kept == 1 ? "result" : "results", kept,
               kept == 1 ? "bot" : "bots");
    size_t remarks = 0;
    for (size_t i = 0; i < grading->students.count; i++)
        remarks += grading->students.items[i].remark != NULL;
    if (remarks > 0)
        printf("Check who handed in what: the report has a note for %zu %s.\n", remarks,
               remarks == 1 ? "student" : "students");
    putchar('\n');
    print_file(grading, GRADES_FILE, "a row for each student");
    print_file(grading, REPORT_FILE, "the whole class, for you alone");
    print_file(grading, FEEDBACK_FOLDER "/", "a page for each student");
    if (grading->is_for_gradescope)
        print_file(grading, GRADESCOPE_FILE, "for Gradescope");
    if (grading->gradebook)
        printf("  %s/%s\n\n%s\n", grading->folder.path, gradebook_file_name(grading->gradebook),
               gradebook_instructions(grading->gradebook));
}

static int publish(struct grading *grading)
{
    struct error error;
    struct grades *grades = &grading->grades;
    grades_make(grades, &grading->students, &grading->trials, &grading->series, &grading->scale);
    if (!outputs_write(grades, grading->gradebook, &grading->folder, &error) ||
        (grading->is_for_gradescope &&
         !out_folder_write_json(&grading->folder, GRADESCOPE_FILE,
                                gradescope_results(grades, grades->items), &error)))
        return grading_complain(&error);
    print_summary(grading);
    size_t waiting = 0;
    for (size_t i = 0; i < grades->count; i++)
        waiting += !grades->items[i].has_points;
    if (waiting == 0)
        return EXIT_SUCCESS;
    fflush(stdout);
    fprintf(stderr,
            "maze grade: %zu %s no points yet, because a language is not installed. "
            "Install what is named above, and run this again.\n",
            waiting, waiting == 1 ? "student has" : "students have");
    return EXIT_FAILURE;
}

int grading_run(struct grading *grading)
{
    struct error error;
    struct workshop workshop = {.command = "maze grade",
                                .series = &grading->series,
                                .sandbox = grading->is_unconfined ? NULL : &grading->sandbox};
    if (!read_class(grading, &error))
        return grading_complain(&error);
    settle_points(grading);
    if (!maze_series_open(&grading->series, &grading->options))
        return EXIT_FAILURE;
    if (grading->is_dry_run)
        return show_dry_run(grading, &workshop);
    if (!open_sandbox(grading))
        return EXIT_FAILURE;
    if (!run_file_check_class(grading, &error) ||
        !out_folder_take(&grading->folder, grading->roster, &error))
        return grading_complain(&error);
    workshop.scratch = grading->folder.scratch;
    sandbox_hide(&grading->sandbox, grading->path);
    sandbox_hide(&grading->sandbox, grading->roster);
    sandbox_hide(&grading->sandbox, grading->folder.path);
    trials_find_lacks(&grading->trials, &workshop);

    enum tasks_end end = try_all(grading, &workshop, &error);
    if (end == TASKS_STOPPED)
        fail(&error, ERROR_UNAVAILABLE,
             "Interrupted, with %zu of %zu done. Run the same command to go on.",
             grading->trials.cached + grading->trials.played, grading->trials.count);
    return end == TASKS_DONE ? publish(grading) : grading_complain(&error);
}

void grading_release(struct grading *grading)
{
    grades_release(&grading->grades);
    trials_release(&grading->trials);
    maze_series_release(&grading->series);
    sandbox_release(&grading->sandbox);
    gradebook_free(grading->gradebook);
    students_release(&grading->students);
    submissions_release(&grading->submissions);
    out_folder_release(&grading->folder);
}
