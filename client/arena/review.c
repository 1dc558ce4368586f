#include "client/arena/review.h"

#include "base/memory.h"
#include "client/runner/shell.h"

#include <stdlib.h>

/* A new array. admin_ask_all will not do, since the offsets of this list count down. */
static json_t *list_rounds(struct admin *admin, struct error *error)
{
    json_t *rounds = must(json_array());
    int offset = 0;
    do {
        json_t *page =
            admin_ask(admin, must(json_pack("{ss si}", "type", "rounds", "offset", offset)), error);
        if (!page) {
            json_decref(rounds);
            return NULL;
        }
        json_array_extend(rounds, json_object_get(page, "rounds"));
        offset = field_int(page, "next");
        json_decref(page);
    } while (offset > 0);
    return rounds;
}

/* paths has a place for each maze. */
static bool keep_all(const struct venue *venue, char **paths, struct error *error)
{
    json_t *rounds = list_rounds(venue->admin, error);
    int mazes = venue->plan->mazes;
    int kept = 0;
    bool is_well = rounds != NULL;
    for (size_t i = 0; is_well && i < json_array_size(rounds); i++) {
        const json_t *round = json_array_get(rounds, i);
        int maze = field_int(round, "round");
        if (maze < 1 || maze > mazes || !field_is_true(round, "replay"))
            continue;
        paths[maze - 1] =
            replay_folder_keep(&venue->replay_folder, maze, field_text(round, "key"), error);
        is_well = paths[maze - 1] != NULL;
        kept++;
    }
    json_decref(rounds);
    return is_well && (kept == mazes ||
                       fail(error, ERROR_UNAVAILABLE,
                            "only %d of %d replays are kept: $TMPDIR is full, or they passed 1 GiB",
                            kept, mazes));
}

static double score_at(const json_t *scores, size_t maze)
{
    return json_number_value(json_array_get(scores, maze));
}

/* The first of equals, as in the report. */
static size_t worst_maze(const json_t *scores)
{
    size_t worst = 0;
    for (size_t i = 1; i < json_array_size(scores); i++)
        if (score_at(scores, i) < score_at(scores, worst))
            worst = i;
    return worst;
}

static void add_words(struct buffer *out, const char *plain, const char *quoted)
{
    buffer_add_text(out, plain);
    shell_quote(out, quoted);
}

static void print_commands(const struct entry *entry, const char *path)
{
    struct buffer lines = {0};
    add_words(&lines, "  maze replay ", path);
    add_words(&lines, " --follow ", entry->name.text);
    add_words(&lines, "\n  maze run --replay ", path);
    add_words(&lines, " --name ", entry->name.text);
    buffer_add_text(&lines, entry->dialect == dialect_find("mms") ? " --api mms --" : " --");
    for (char *const *word = entry->command.we_wordv; *word; word++)
        add_words(&lines, " ", *word);
    fprintf(stderr, "%s\n", buffer_text(&lines));
    buffer_clear(&lines);
}

bool review_offer(const struct venue *venue, const struct lineup *lineup, const json_t *rows,
                  struct error *error)
{
    size_t mazes = (size_t)venue->plan->mazes;
    char **paths = allocate(mazes * sizeof *paths);
    bool are_kept = keep_all(venue, paths, error);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const struct entry *entry = lineup_find(lineup, field_text(row, "name"));
        const json_t *scores = json_object_get(row, "scores");
        size_t worst = worst_maze(scores);
        if (!entry || entry->strategy || worst >= mazes || !paths[worst])
            continue;
        fprintf(stderr, "%s did worst in maze %zu, with %.4f. To watch it, or to run it again:\n",
                entry->name.text, worst + 1, score_at(scores, worst));
        print_commands(entry, paths[worst]);
    }
    for (size_t i = 0; i < mazes; i++)
        free(paths[i]);
    free(paths);
    return are_kept;
}
