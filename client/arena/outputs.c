/* The table of an arena, and the files that go with it. */
#include "client/arena/arena.h"

#include "base/memory.h"
#include "client/admin/standings.h"
#include "client/arena/baseline.h"
#include "client/runner/shell.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

int arena_complain(const struct error *error)
{
    fprintf(stderr, "maze arena: %s\n", error->message);
    return EXIT_FAILURE;
}

int arena_files_on_output(const struct arena *arena)
{
    int count = 0;
    for (int i = 0; i < ARENA_FILES; i++)
        count += arena->paths[i] && strcmp(arena->paths[i], "-") == 0;
    return count;
}

bool arena_check_outputs(struct arena *arena, struct error *error)
{
    for (int i = 0; i < ARENA_FILES; i++)
        if (arena->paths[i] && !atomic_file_check(arena->paths[i], error))
            return false;
    return !arena->replays || replay_folder_take(&arena->replay_folder, arena->replays, error);
}

/* Beside programs, built-in bots are only yardsticks. */
static bool is_judged(const struct lineup *lineup, const struct entry *entry)
{
    return !entry->strategy || lineup_programs(lineup) == 0;
}

/* As far as any bot that is judged has come. NULL if that is nowhere. */
static struct table *make_table(const struct arena *arena, bool is_whole)
{
    const struct lineup *lineup = &arena->lineup;
    int played = 0;
    for (int i = 0; i < lineup->count; i++)
        if (is_judged(lineup, &lineup->entries[i]))
            played = int_max(played, lineup->entries[i].card.played);
    if (played == 0)
        return NULL;
    struct table *table = maze_series_table(&arena->series, played, (size_t)lineup->count);
    table->state = is_whole ? table->state : "stopped";
    for (const struct entry *entry = lineup->entries; entry < lineup->entries + lineup->count;
         entry++) {
        if (entry->card.played > 0)
            scorecard_add_row(&entry->card, &entry->name, table);
        if (entry->card.played == 0)
            fprintf(stderr, "maze arena: %s played no maze, and is left out.\n", entry->name.text);
        else if (entry->card.played < played)
            fprintf(stderr, "maze arena: %s is scored on its first %d only.\n", entry->name.text,
                    entry->card.played);
    }
    table_rank(table);
    return table;
}

bool arena_flush_table(struct error *error)
{
    return fflush(stdout) == 0 ||
           fail(error, ERROR_UNAVAILABLE, "cannot write the table: %s", strerror(errno));
}

static bool print_duels(const struct arena *arena, bool is_whole, struct error *error)
{
    if (arena->json) {
        json_t *json = json_pack("{ss ss si}", "mode", mode_name(MODE_EMBERS), "state",
                                 is_whole ? "finished" : "stopped", "mazes", arena->series.count);
        json_object_update_new(json, pairings_to_json(&arena->pairings, &arena->lineup));
        json_object_set_new(json, "settings", contest_options_to_json(&arena->options));
        standings_print_json(json);
        json_decref(json);
    } else if (arena_files_on_output(arena) == 0) {
        pairings_print(&arena->pairings, &arena->lineup);
    }
    return arena_flush_table(error);
}

static bool print_table(const struct arena *arena, const struct table *table, struct error *error)
{
    json_t *json = table_to_json(table, true);
    json_t *comparison =
        arena->baseline ? baseline_compare(arena->baseline, table, &arena->lineup) : NULL;
    bool has_output = arena_files_on_output(arena) == 0;
    if (arena->json) {
        json_object_update_new(
            json, json_pack("{so so sO*}", "settings", contest_options_to_json(&arena->options),
                            "mazes_digest", maze_series_digest(&arena->series, table->played),
                            "baseline", comparison));
        standings_print_json(json);
    } else if (has_output) {
        standings_print(json);
    }
    baseline_print(comparison, has_output && !arena->json ? stdout : stderr);
    json_decref(comparison);
    json_decref(json);
    return arena_flush_table(error);
}

static void write_all_who_played(const struct arena *arena, int index, FILE *file)
{
    const struct lineup *lineup = &arena->lineup;
    struct joint_player *players = allocate((size_t)lineup->count * sizeof *players);
    int count = 0;
    for (const struct entry *entry = lineup->entries; entry < lineup->entries + lineup->count;
         entry++)
        if (entry->card.played > index)
            players[count++] = (struct joint_player){.name = entry->name.text,
                                                     .attempt = &entry->card.attempts[index]};
    joint_replay_write(&arena->series, index, players, count, file);
    free(players);
}

static FILE *open_replay(void *context, const char *key)
{
    const struct arena *arena = context;
    int index = 0;
    while (strcmp(arena->series.mazes[index].key, key) != 0)
        index++;
    FILE *file = fdopen(memfd_create("replay", MFD_CLOEXEC), "w+");
    if (file) {
        write_all_who_played(arena, index, file);
        rewind(file);
    }
    return file;
}

static bool write_file(struct arena *arena, enum arena_file which, const struct table *table,
                       struct error *error)
{
    struct atomic_file file;
    if (!atomic_file_begin(&file, arena->paths[which], FILE_ORDINARY, error))
        return false;
    if (arena->options.is_duel)
        pairings_write_csv(&arena->pairings, &arena->lineup, file.out);
    else if (which == ARENA_CSV)
        table_write_csv(table, file.out);
    else
        table_write_report(table, (struct replay_opener){.open = open_replay, .context = arena},
                           file.out);
    return atomic_file_commit(&file, error);
}

static char *replay_path(const struct arena *arena, int index)
{
    return replay_folder_path(&arena->replay_folder, index + 1, arena->series.mazes[index].key);
}

bool arena_write_replay(const struct arena *arena, int index, const struct joint_player *pair,
                        char *path, struct error *error)
{
    FILE *file = fopen(path, "wxe");
    if (file && pair)
        joint_replay_write(&arena->series, index, pair, 2, file);
    else if (file)
        write_all_who_played(arena, index, file);
    bool is_written = (file && shell_keep_if_whole(file, path, !ferror(file))) ||
                      fail(error, ERROR_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
    free(path);
    return is_written;
}

bool arena_keep_leg(const struct arena *arena, int index, const struct joint_player players[2],
                    struct error *error)
{
    char label[2 * NAME_SIZE + REPLAY_KEY_SIZE + sizeof "-v-"];
    snprintf(label, sizeof label, "%s-v-%s-%s", players[0].name, players[1].name,
             arena->series.mazes[index].key);
    return arena_write_replay(arena, index, players,
                              replay_folder_path(&arena->replay_folder, index + 1, label), error);
}

static void add_words(struct buffer *out, const char *plain, const char *quoted)
{
    buffer_add_text(out, plain);
    shell_quote(out, quoted);
}

static void offer_worst_maze(const struct arena *arena, const struct table *table,
                             const struct table_row *row)
{
    const struct entry *entry = lineup_find(&arena->lineup, row->name.text);
    if (entry->strategy)
        return;
    int worst = table_worst_maze(table, row);
    char *path = replay_path(arena, worst);
    struct buffer lines = {0};
    add_words(&lines, "  maze replay ", path);
    add_words(&lines, " --follow ", entry->name.text);
    add_words(&lines, "\n  maze run --replay ", path);
    add_words(&lines, " --name ", entry->name.text);
    buffer_add_text(&lines, entry->dialect == dialect_find("mms") ? " --api mms --" : " --");
    for (char *const *word = entry->command.we_wordv; *word; word++)
        add_words(&lines, " ", *word);
    fprintf(stderr, "%s did worst in maze %d, with %.4f. To watch it, or to run it again:\n%s\n",
            entry->name.text, worst + 1, score_as_shown(row->scores[worst]), buffer_text(&lines));
    buffer_clear(&lines);
    free(path);
}

static bool write_replays(const struct arena *arena, const struct table *table, struct error *error)
{
    for (int i = 0; i < table->played; i++)
        if (!arena_write_replay(arena, i, NULL, replay_path(arena, i), error))
            return false;
    for (int i = 0; i < table->row_count; i++)
        offer_worst_maze(arena, table, &table->rows[i]);
    return true;
}

static bool reaches_min_score(const struct arena *arena, const struct table *table)
{
    bool is_reached = true;
    for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++) {
        double score = score_as_shown(row->estimate.mean);
        if (score >= arena->min_score ||
            !is_judged(&arena->lineup, lineup_find(&arena->lineup, row->name.text)))
            continue;
        fprintf(stderr, "maze arena: %s scored %.4f, which is below %g.\n", row->name.text, score,
                arena->min_score);
        is_reached = false;
    }
    return is_reached;
}

void arena_tell_seed(const struct arena *arena)
{
    if (arena->options.is_seed_ours)
        fprintf(stderr, "To play these mazes again, add --seed %s\n", arena->options.seed);
}

int arena_publish(struct arena *arena, bool is_whole)
{
    struct table *table = arena->options.is_duel ? NULL : make_table(arena, is_whole);
    bool has_results = arena->options.is_duel ? arena->attempts > 0 : table != NULL;
    if (!is_whole)
        fputs(has_results
                  ? "maze arena: Interrupted. The table has the mazes that were played.\n"
                  : "maze arena: Interrupted before any maze was played, so there is no table.\n",
              stderr);
    if (!has_results)
        return EXIT_FAILURE;
    struct error error;
    int status = is_whole ? EXIT_SUCCESS : EXIT_FAILURE;
    if (!(table ? print_table(arena, table, &error) : print_duels(arena, is_whole, &error)))
        status = arena_complain(&error);
    for (enum arena_file which = 0; which < ARENA_FILES; which++)
        if (arena->paths[which] && !write_file(arena, which, table, &error))
            status = arena_complain(&error);
    if (table && arena->replays && !write_replays(arena, table, &error))
        status = arena_complain(&error);
    arena_tell_seed(arena);
    if (table && !reaches_min_score(arena, table))
        status = EXIT_FAILURE;
    table_free(table);
    return status;
}
