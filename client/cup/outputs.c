/* The bracket as text or JSON, and where the page and the replays go. */
#include "client/cup/cup.h"

#include "base/folders.h"
#include "base/memory.h"
#include "client/admin/columns.h"
#include "client/admin/standings.h"
#include "client/runner/shell.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool cup_choose_outputs(struct cup *cup, struct error *error)
{
    struct arena *arena = cup->arena;
    const char **page = &arena->paths[ARENA_REPORT];
    if (!arena->cup.out && (*page || arena->replays))
        return true;
    const char *out = arena->cup.out = arena->cup.out ? arena->cup.out : "cup";
    if (!arena->replays)
        arena->replays = cup->own_replays = path_join(out, "replays");
    if (*page)
        return true;
    *page = cup->own_page = path_join(out, "bracket.html");
    struct stat status;
    return lstat(*page, &status) != 0 || (S_ISREG(status.st_mode) && cup_page_is_ours(*page)) ||
           fail(error, ERROR_BAD_REQUEST,
                "%s is not from a cup, and would be written over. Give another --out.", *page);
}

bool cup_check_outputs(struct cup *cup, struct error *error)
{
    if (cup->own_page && !shell_make_folders(cup->own_page))
        return fail(error, ERROR_UNAVAILABLE, "cannot write to %s: %s", cup->arena->cup.out,
                    strerror(errno));
    return arena_check_outputs(cup->arena, error);
}

static json_t *seeding_to_json(const struct cup *cup)
{
    json_t *rows = json_array();
    for (int i = 0; i < cup->player_count; i++) {
        const struct cup_player *player = &cup->players[i];
        json_array_append_new(
            rows, json_pack("{si ss so*}", "seed", i + 1, "name", player->entry->name.text, "score",
                            player->piece.submission ? json_real(player->score) : NULL));
    }
    return rows;
}

static void print_json(const struct cup *cup)
{
    const struct bracket *bracket = &cup->bracket;
    const struct name *winner = bracket_winner(bracket);
    json_t *matches = json_array();
    for (int i = 0; i < bracket->match_count; i++)
        json_array_append_new(matches, bracket_match_to_json(bracket, &bracket->matches[i]));
    json_t *json =
        must(json_pack("{ss ss si si ss* so si so sO so}", "type", "cup", "state",
                       winner ? "finished" : "stopped", "entrants", bracket->player_count, "stages",
                       bracket->stages, "winner", winner ? winner->text : NULL, "matches", matches,
                       "total", bracket->match_count, "seeding", seeding_to_json(cup), "left_out",
                       cup->left_out, "settings", contest_options_to_json(&cup->arena->options)));
    standings_print_json(json);
    json_decref(json);
}

static json_t *name_and_seed(const struct bracket *bracket, int seed)
{
    return json_sprintf("%s (%d)", bracket->players[seed].text, seed + 1);
}

static json_t *match_to_row(const struct bracket *bracket, const struct bracket_match *match)
{
    bool is_bye = match->decision == DECIDED_BY_BYE;
    struct buffer stage = {0};
    struct buffer score = {0};
    cup_add_stage(bracket, match->stage, &stage);
    if (is_bye)
        buffer_add_text(&score, "bye");
    else
        cup_add_score(match, &score);
    json_t *row = json_pack("{si ss so so* ss}", "match", bracket_match_number(bracket, match),
                            "stage", buffer_text(&stage), "winner",
                            name_and_seed(bracket, match->sides[match->winner]), "loser",
                            is_bye ? NULL : name_and_seed(bracket, match->sides[!match->winner]),
                            "score", buffer_text(&score));
    buffer_clear(&stage);
    buffer_clear(&score);
    return row;
}

static void print_text(const struct cup *cup)
{
    static const struct column columns[] = {
        {"Match", "match"},   {"Stage", "stage"}, {"Winner (seed)", "winner"},
        {"Against", "loser"}, {"Score", "score"}, {0},
    };
    const struct bracket *bracket = &cup->bracket;
    json_t *rows = json_array();
    for (int i = 0; i < bracket->match_count; i++)
        if (bracket->matches[i].decision != UNDECIDED)
            json_array_append_new(rows, match_to_row(bracket, &bracket->matches[i]));
    columns_print(columns, rows);
    json_decref(rows);
    struct buffer seeding = {0};
    cup_add_seeding(cup, &seeding);
    printf("\n%s\n", buffer_text(&seeding));
    buffer_clear(&seeding);
    if (bracket_winner(bracket))
        printf("The winner is %s.\n", bracket_winner(bracket)->text);
}

static bool write_page(const struct cup *cup, const char *path, struct error *error)
{
    struct atomic_file file;
    if (!atomic_file_begin(&file, path, FILE_ORDINARY, error))
        return false;
    cup_write_page(cup, file.out);
    return atomic_file_commit(&file, error);
}

static void offer_replays(const struct cup *cup)
{
    const struct bracket *bracket = &cup->bracket;
    fprintf(stderr, "The replays are in %s\n", cup->arena->replay_folder.folder);
    if (!bracket_winner(bracket))
        return;
    char *path = cup_leg_path(cup, &bracket->matches[bracket->match_count - 1], 0);
    struct buffer quoted = {0};
    shell_quote(&quoted, path);
    fprintf(stderr, "To watch the first leg of the final: maze replay %s\n", buffer_text(&quoted));
    buffer_clear(&quoted);
    free(path);
}

bool cup_publish(const struct cup *cup)
{
    const struct arena *arena = cup->arena;
    const char *page = arena->paths[ARENA_REPORT];
    struct error error;
    if (arena->json)
        print_json(cup);
    else if (arena_files_on_output(arena) == 0)
        print_text(cup);
    bool is_printed = arena_flush_table(&error);
    if (!is_printed)
        arena_complain(&error);
    bool is_written = !page || write_page(cup, page, &error);
    if (!is_written)
        arena_complain(&error);
    else if (page && arena_files_on_output(arena) == 0)
        fprintf(stderr, "The bracket is in %s\n", page);
    if (arena->replays)
        offer_replays(cup);
    arena_tell_seed(arena);
    return is_printed && is_written;
}
