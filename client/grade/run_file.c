/* run.json: what is needed to repeat a run. */
#include "client/grade/grading.h"

#include "base/memory.h"
#include "protocol/message.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void inherit_text(const char **text, const json_t *scale, const char *field)
{
    if (!*text)
        *text = json_string_value(json_object_get(scale, field));
}

void run_file_inherit(struct grading *grading)
{
    const json_t *last = grading->folder.last_run;
    const json_t *scale = json_object_get(last, "scale");
    contest_options_inherit(&grading->options, json_object_get(last, "settings"));
    inherit_text(&grading->scale.points_text, scale, "points");
    inherit_text(&grading->scale.zero_text, scale, "zero_at");
    inherit_text(&grading->scale.full_text, scale, "full_at");
}

/* A new roster may rename a student, and a new version may have another label. */
static bool is_still_here(const struct students *students, const char *name, const json_t *earlier)
{
    for (const struct student *student = students->items;
         student < students->items + students->count; student++)
        if (student->submission &&
            (strcmp(student->name.text, name) == 0 ||
             strcmp(student->submission->label, field_text(earlier, "from")) == 0))
            return true;
    return false;
}

bool run_file_check_class(const struct grading *grading, struct error *error)
{
    int before = 0;
    int gone = 0;
    const char *example = NULL;
    const char *name = NULL;
    json_t *earlier = NULL;
    json_object_foreach (json_object_get(grading->folder.last_run, "students"), name, earlier) {
        before += json_is_object(earlier);
        if (json_is_object(earlier) && !is_still_here(&grading->students, name, earlier) &&
            gone++ == 0)
            example = name;
    }
    if (gone == 0 || grading->is_for_gradescope)
        return true;
    bool is_other_class = gone > 1 && 2 * gone > before;
    fail(error, ERROR_BAD_REQUEST,
         "%d of the %d submissions that %s has graded %s not in this download, such as that of "
         "%s.%s",
         gone, before, grading->folder.path, gone == 1 ? "is" : "are", example,
         is_other_class ? " To keep their grades, download everything, or give another --out."
                        : "");
    if (!is_other_class)
        grading_complain(error);
    return !is_other_class;
}

json_t *run_file_conditions(const struct grading *grading)
{
    json_t *shared = must(json_array());
    for (size_t i = 0; i < grading->sandbox.shared.count; i++)
        json_array_append_new(shared, json_string(grading->sandbox.shared.words[i]));
    return must(json_pack("{ss so so sb so}", "version", MAZED_VERSION, "settings",
                          contest_options_to_json(&grading->options), "mazes_digest",
                          maze_series_digest(&grading->series, grading->series.count), "sandbox",
                          !grading->is_unconfined, "share", shared));
}

/* NULL if there is none, or JSON cannot hold it. */
static json_t *whole_path(const char *path)
{
    char whole[PATH_MAX];
    return path && realpath(path, whole) ? json_string(whole) : NULL;
}

static json_t *students_to_json(const struct students *students)
{
    json_t *json = must(json_object());
    for (const struct student *student = students->items;
         student < students->items + students->count; student++) {
        const struct submission *submission = student->submission;
        json_object_set_new(
            json, student->name.text,
            !submission ? json_null()
                        : json_pack("{ss ss* ss* ss*}", "from", submission->label, "digest",
                                    submission->problem ? NULL : submission->digest, "build",
                                    submission->recipe.build, "run", submission->recipe.run));
    }
    return json;
}

static void remove_stale_feedback(const struct out_folder *folder, const json_t *students)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(folder->last_run, "students"), name, value) {
        char file[FEEDBACK_NAME_SIZE];
        feedback_file_name(name, file);
        if (!json_object_get(students, name) && !strchr(name, '/'))
            out_folder_remove(folder, file);
    }
}

bool run_file_write(const struct grading *grading, json_t *conditions, struct error *error)
{
    const struct scale *scale = &grading->scale;
    json_t *students = students_to_json(&grading->students);
    const json_t *last_mazes = json_object_get(grading->folder.last_run, "mazes_digest");
    if (last_mazes && !json_equal(last_mazes, json_object_get(conditions, "mazes_digest")))
        fputs("maze grade: These are not the mazes of the last run, so every grade may change.\n",
              stderr);
    remove_stale_feedback(&grading->folder, students);
    json_t *run = must(json_copy(conditions));
    json_object_update_new(
        run, json_pack("{s{ss* ss* ss*} so* so* so* so* so}", "scale", "points", scale->points_text,
                       "zero_at", scale->zero_text, "full_at", scale->full_text, "submissions",
                       whole_path(grading->path), "roster", whole_path(grading->roster), "column",
                       json_string(grading->column), "assignment", json_string(grading->assignment),
                       "students", students));
    return out_folder_write_json(&grading->folder, RUN_FILE, run, error);
}
