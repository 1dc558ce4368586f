#include "client/grade/outputs.h"

#include "base/memory.h"
#include "engine/scoring/html.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAR_WIDTH = 120
};

static void write_link(const struct student *student, FILE *out)
{
    char path[FEEDBACK_NAME_SIZE];
    feedback_file_name(student->name.text, path);
    fputs("<a href=\"", out);
    for (const unsigned char *byte = (unsigned char *)path; *byte; byte++)
        fprintf(out, isalnum(*byte) || strchr("/.-_", *byte) ? "%c" : "%%%02X", *byte);
    fputs("\">", out);
    html_put_text(student->real_name ? student->real_name : student->name.text, out);
    fputs("</a>", out);
}

static void write_score(const struct estimate *estimate, FILE *out)
{
    fprintf(out,
            "<td>%.4f<td><svg role=\"img\" width=\"%d\" height=\"10\" "
            "style=\"max-width:none\"><title>%.4f to %.4f</title>"
            "<path d=\"M0 5H%d\" stroke=\"#ddd\"/><path d=\"M%.1f 5H%.1f\" stroke=\"#0072b2\" "
            "stroke-width=\"3\"/>"
            "<circle cx=\"%.1f\" cy=\"5\" r=\"3\"/></svg>",
            estimate->mean, BAR_WIDTH, estimate->low, estimate->high, BAR_WIDTH,
            BAR_WIDTH * estimate->low, BAR_WIDTH * estimate->high, BAR_WIDTH * estimate->mean);
}

static void write_row(const struct grade *grade, bool is_laps, FILE *out)
{
    fputs("<tr><td class=\"text\">", out);
    write_link(grade->student, out);
    fputs("<td class=\"text\">", out);
    html_put_text(grade->student->name.text, out);
    fprintf(out, "<td class=\"text\">%s<td>",
            grade->trial ? grade->trial->submission->recipe.language : "");
    if (grade->has_points)
        fprintf(out, "%.2f", grade->points);
    if (grade->status == GRADE_GRADED)
        write_score(&grade->estimate, out);
    else
        fprintf(out, "<td colspan=\"2\" class=\"text\"><b>%s</b>",
                grade_status_words(grade->status));
    if (is_laps)
        fputs("<td>", out);
    if (is_laps && grade->status == GRADE_GRADED)
        fprintf(out, "%.2f", scorecard_lap_score(&grade->trial->card));
    struct buffer reason = {0};
    grade_explain_to_teacher(grade, &reason);
    fputs("<td class=\"text remark\">", out);
    html_put_text(buffer_text(&reason), out);
    putc('\n', out);
    buffer_clear(&reason);
}

/* By moves, then by files, and then in the roster's order. */
static int compare_play(const void *first, const void *second)
{
    const struct grade *a = *(const struct grade *const *)first;
    const struct grade *b = *(const struct grade *const *)second;
    int order = strcmp(a->trial->moves_digest, b->trial->moves_digest);
    return order ? order : a->trial != b->trial ? (a->trial < b->trial ? -1 : 1) : a < b ? -1 : 1;
}

/* The members of a group handed in one submission, so they are not alike among themselves. */
static bool has_two_submissions(const struct grade *const *alike, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (alike[i]->student->submission != alike[0]->student->submission)
            return true;
    return false;
}

static void write_alike(const struct grade *const *alike, size_t count, FILE *out)
{
    fputs("<li>", out);
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? "" : alike[i]->trial == alike[i - 1]->trial ? " = " : ", ", out);
        write_link(alike[i]->student, out);
    }
    putc('\n', out);
}

static void write_all_alike(const struct grades *grades, FILE *out)
{
    const struct grade **movers = allocate(grades->count * sizeof(struct grade *));
    size_t count = 0;
    for (size_t i = 0; i < grades->count; i++)
        if (grades->items[i].trial && *grades->items[i].trial->moves_digest)
            movers[count++] = &grades->items[i];
    qsort(movers, count, sizeof(struct grade *), compare_play);

    bool has_any = false;
    fputs("<h2>Move for move alike</h2>\n", out);
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (next < count &&
               strcmp(movers[next]->trial->moves_digest, movers[first]->trial->moves_digest) == 0)
            next++;
        if (!has_two_submissions(movers + first, next - first))
            continue;
        if (!has_any)
            fputs("<p>The bots on each line made the same moves in every maze. An = between two "
                  "names "
                  "means identical files. The same moves do not prove copying: unchanged starters "
                  "play alike, and so can two honest versions of a simple method.\n<ul "
                  "id=\"alike\">\n",
                  out);
        has_any = true;
        write_alike(movers + first, next - first, out);
    }
    fputs(has_any ? "</ul>\n" : "<p>No two submissions made the same moves in every maze.\n", out);
    free(movers);
}

void report_write(const struct grades *grades, FILE *out)
{
    struct buffer summary = {0};
    grades_summarise(grades, " ", &summary);
    html_begin("Grades", out);
    fprintf(out, "<p>%s. %s\n", grades->date, buffer_text(&summary));
    buffer_clear(&summary);
    write_all_alike(grades, out);
    fputs("<h2>The class</h2>\n<p>A name leads to that student's feedback. The bar is the score's "
          "95% interval, on a line from 0 to 1.\n",
          out);
    bool is_laps = grades_are_of_laps(grades);
    if (is_laps)
        fprintf(out, LAP_MEANS_SENTENCE "\n", maze_series_least_lap_score(grades->series));
    fprintf(out,
            "<table><tr><th class=\"text\">Student<th class=\"text\">Name<th "
            "class=\"text\">Language<th>Points<th>Score<th>%s<th class=\"text\">Reason\n",
            is_laps ? "<th>Lap score" : "");
    for (size_t i = 0; i < grades->count; i++)
        write_row(&grades->items[i], is_laps, out);
    fputs("</table>\n</html>\n", out);
}
