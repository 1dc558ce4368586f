#include "client/grade/trial.h"

#include "base/memory.h"
#include "protocol/message.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_BYTES = 160
};

static void keep_first(char **kept, const json_t *report, const char *field)
{
    if (!*kept && *field_text(report, field))
        *kept = must(strdup(field_text(report, field)));
}

void trial_take(struct trial *trial, const json_t *report)
{
    if (scorecard_take(&trial->card, report))
        return;
    keep_first(&trial->build_output, report, "build_output");
    keep_first(&trial->build_fault, report, "build_fault");
    keep_first(&trial->notice, report, "notice");
    trial->is_build_overrun |= field_is_true(report, "build_overrun");
    if (json_object_get(report, "moves_digest"))
        snprintf(trial->moves_digest, sizeof trial->moves_digest, "%s",
                 field_text(report, "moves_digest"));
}

bool trial_hear(struct trial *trial, const json_t *report, struct error *error)
{
    trial_take(trial, report);
    return !*field_text(report, "failure") ||
           fail(error, ERROR_UNAVAILABLE, "%s: %s", trial->submission->label,
                field_text(report, "failure"));
}

json_t *trial_to_reports(const struct trial *trial)
{
    json_t *reports =
        must(json_pack("[{ss* ss* sb ss* ss}]", "build_output", trial->build_output, "build_fault",
                       trial->build_fault, "build_overrun", trial->is_build_overrun, "notice",
                       trial->notice, "moves_digest", trial->moves_digest));
    for (int i = 0; i < trial->card.played; i++)
        json_array_append_new(reports, attempt_to_report(&trial->card.attempts[i]));
    return reports;
}

void trial_release(struct trial *trial)
{
    free(trial->build_output);
    free(trial->build_fault);
    free(trial->notice);
    scorecard_release(&trial->card);
    *trial = (struct trial){.submission = trial->submission};
}

double trial_score(const struct trial *trial, const struct maze_series *series, int maze)
{
    return attempt_score(&trial->card.attempts[maze], series->mazes[maze].yardstick);
}

static bool is_among(int maze, const int *mazes, int count)
{
    for (int i = 0; i < count; i++)
        if (mazes[i] == maze)
            return true;
    return false;
}

int trial_worst_mazes(const struct trial *trial, const struct maze_series *series,
                      int mazes[WORST_MAZES])
{
    for (int count = 0; count < WORST_MAZES; count++) {
        double least = 1;
        for (int i = 0; i < trial->card.played; i++) {
            if (trial->card.attempts[i].steps == 0 || is_among(i, mazes, count) ||
                trial_score(trial, series, i) >= least)
                continue;
            least = trial_score(trial, series, i);
            mazes[count] = i;
        }
        if (least == 1)
            return count;
    }
    return WORST_MAZES;
}

static void digest_moves(struct trial *trial)
{
    struct buffer all = {0};
    for (int i = 0; i < trial->card.played; i++)
        buffer_printf(&all, "%s ",
                      trial->card.attempts[i].moves ? trial->card.attempts[i].moves : "");
    if (all.length > (size_t)trial->card.played)
        secret_hash(buffer_text(&all), trial->moves_digest);
    buffer_clear(&all);
}

static void forget(char **text)
{
    free(*text);
    *text = NULL;
}

void trial_close(struct trial *trial, const struct maze_series *series)
{
    digest_moves(trial);
    int worst[WORST_MAZES] = {0};
    int count = trial_worst_mazes(trial, series, worst);
    for (int i = 0, faults = 0; i < trial->card.played; i++) {
        struct attempt *attempt = &trial->card.attempts[i];
        if (!is_among(i, worst, count))
            forget(&attempt->moves);
        if (attempt->errors && ++faults > SHOWN_FAULTS)
            forget(&attempt->errors);
    }
    trial->is_done = true;
}

bool trial_may_be_machines_fault(const struct trial *trial)
{
    if (trial->build_fault)
        return !trial->is_build_overrun;
    for (int i = 0; i < trial->card.played; i++)
        if (!trial->card.attempts[i].fault || trial->card.attempts[i].is_overrun)
            return false;
    return true;
}

/* The first line that speaks of an error, or else the last. */
static void quote_output(const char *output, struct buffer *reason)
{
    if (!output || !*output)
        return;
    const char *line = strcasestr(output, "error:");
    line = line ? line : strcasestr(output, "error");
    for (line = line ? line : output + strlen(output) - 1; line > output && line[-1] != '\n';)
        line--;
    line += strspn(line, " ");
    struct error quote; /* which cuts no character in two */
    fail(&quote, ERROR_BAD_REQUEST, "%.*s", int_min((int)strcspn(line, "\n"), QUOTED_BYTES), line);
    buffer_printf(reason, "It said: \"%s%s\" ", quote.message,
                  strcspn(line, "\n") > QUOTED_BYTES ? "..." : "");
}

static void explain_faults(const struct trial *trial, struct buffer *reason)
{
    const struct scorecard *card = &trial->card;
    int first = 0;
    int faults = 0;
    for (int i = card->played - 1; i >= 0; i--) {
        faults += card->attempts[i].fault != NULL;
        first = card->attempts[i].fault ? i : first;
    }
    if (faults == 0)
        return;
    const struct attempt *attempt = &card->attempts[first];
    if (faults == 1)
        buffer_printf(reason, "It lost maze %d. ", first + 1);
    else
        buffer_printf(reason, "It lost %d of %d mazes, the first being maze %d. ", faults,
                      card->played, first + 1);
    buffer_printf(reason, "%s ", attempt->fault);
    /* After a hang, its last words are seldom to the point. */
    if (attempt->is_overrun && trial->notice)
        buffer_printf(reason, "%s ", trial->notice);
    else if (!attempt->is_overrun)
        quote_output(attempt->errors, reason);
}

void trial_explain(const struct trial *trial, struct buffer *reason)
{
    if (trial->lack)
        buffer_printf(reason, "Not yet graded: the grading machine lacks %s. ",
                      trial->lack->program);
    if (trial->build_fault) {
        buffer_printf(reason, "%s ", trial->build_fault);
        quote_output(trial->build_output, reason);
    }
    explain_faults(trial, reason);
    if (scorecard_out_of_steps(&trial->card) > 0)
        buffer_printf(reason, "It ran out of steps in %d of %d mazes. ",
                      scorecard_out_of_steps(&trial->card), trial->card.played);
}
