/* Which of a class's submissions are entered, and under what names. */
#include "client/cup/cup.h"

#include "base/memory.h"

#include <string.h>

void cup_leave_out(struct cup *cup, const char *name, const char *reason, const char *details)
{
    /* In the order of their names, whichever build fails first. */
    size_t place = json_array_size(cup->left_out);
    while (place > 0 &&
           strcmp(field_text(json_array_get(cup->left_out, place - 1), "name"), name) > 0)
        place--;
    json_array_insert_new(cup->left_out, place,
                          json_pack("{ss ss}", "name", name, "reason", reason));
    progress_bar_erase(&cup->arena->progress);
    fprintf(stderr, "maze arena: %s is left out: %s.%s%s\n", name, reason, *details ? " " : "",
            details);
}

/* A group's submission is entered once, under its first member. */
static const struct student *first_with(const struct students *students,
                                        const struct submission *submission)
{
    const struct student *student = students->items;
    while (student->submission != submission)
        student++;
    return student;
}

static bool enter(struct cup *cup, const struct student *student, struct error *error)
{
    const struct submission *submission = student->submission;
    const struct student *first = first_with(&cup->students, submission);
    const char *name = student->name.text;
    if (student->remark)
        fprintf(stderr, "maze arena: %s: %s\n", name, student->remark);
    if (!submission) {
        cup_leave_out(cup, name, "no submission", "");
    } else if (submission->problem) {
        cup_leave_out(cup, name, "not understood", submission->problem);
    } else if (first != student) {
        fprintf(stderr, "maze arena: %s is in a group, which plays as %s.\n", name,
                first->name.text);
    } else if (lineup_find(&cup->arena->lineup, name)) {
        return fail(error, ERROR_NAME_TAKEN, "%s is the name of a --bot and of a submission", name);
    } else {
        lineup_add(&cup->arena->lineup, &student->name);
        cup->trials.items[cup->trials.count++].submission = submission;
    }
    return true;
}

bool cup_read_class(struct cup *cup, struct error *error)
{
    const struct arena *arena = cup->arena;
    const struct cup_options *options = &arena->cup;
    /* What an earlier cup has left among the submissions is none of them. */
    const char *ours = cup->own_page || cup->own_replays ? options->out : arena->replays;
    if (!submissions_read(&cup->submissions, options->submissions, false, ours, error) ||
        !students_match(&cup->students, &cup->submissions, options->roster, options->column, error))
        return false;
    cup->trials.items = allocate(cup->submissions.count * sizeof *cup->trials.items);
    for (size_t i = 0; i < cup->students.count; i++)
        if (!enter(cup, &cup->students.items[i], error))
            return false;
    return true;
}
