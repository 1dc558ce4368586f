#include "client/grade/outputs.h"

#include <stdlib.h>
#include <string.h>

static void print_lines(const char *title, const char *text, FILE *out)
{
    if (!text)
        return;
    char *lines = printable_lines(text, 1, false);
    fprintf(out, "  %-7s%s", title, lines);
    free(lines);
}

static void print_student(const struct student *student, FILE *out)
{
    const struct submission *submission = student->submission;
    fputs(student->name.text, out);
    if (student->real_name && strcmp(student->real_name, student->name.text) != 0)
        fprintf(out, " (%s)", student->real_name);
    fprintf(out, ": %s\n",
            !submission           ? "missing"
            : submission->problem ? "not understood"
                                  : submission->recipe.language);
    if (submission) {
        fprintf(out, "  %-7s%s%s\n", "from", submission->label,
                submission->is_late ? " (late)" : "");
        print_lines("why", submission->problem, out);
        print_lines("build", submission->recipe.build, out);
        print_lines("run", submission->recipe.run, out);
        print_lines("note", submission->recipe.note, out);
    }
    print_lines("note", student->remark, out);
}

void dry_run_print(const struct students *students, FILE *out)
{
    size_t missing = 0;
    size_t not_understood = 0;
    for (const struct student *student = students->items;
         student < students->items + students->count; student++) {
        print_student(student, out);
        missing += !student->submission;
        not_understood += student->submission && student->submission->problem;
    }
    fprintf(out, "\n%zu to grade, %zu missing, %zu not understood. Nothing was run or written.\n",
            students->count - missing - not_understood, missing, not_understood);
}
