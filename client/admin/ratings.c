/* maze ratings: a ladder's table, or one player's record. */
#include "base/memory.h"
#include "client/admin/call.h"
#include "client/admin/columns.h"
#include "client/admin/command.h"
#include "client/admin/ratings_query.h"
#include "client/lib/identity.h"
#include "engine/scoring/rating.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MATCHES_SHOWN = 10
};

static const char about[] =
    "Prints a ladder's table. With NAME, prints that player's record against each\n"
    "rival, and its latest matches with their keys for maze replay.\n";

static const char examples[] = "  maze ratings --server maze.example.org\n"
                               "  maze ratings ada\n"
                               "  maze ratings --room sprint --season 1 --json\n";

static void print_season(const json_t *reply)
{
    const char *ended = field_text(reply, "ended");
    line_print("Room %s, season %d, %s %.10s%s%.10s", field_text(reply, "room"),
               field_int(reply, "season"), *ended ? "from" : "since", field_text(reply, "began"),
               *ended ? " to " : "", ended);
}

static void write_record(const json_t *row, struct buffer *cell)
{
    buffer_printf(cell, "%d-%d-%d", field_int(row, "wins"), field_int(row, "draws"),
                  field_int(row, "losses"));
}

static void write_landmark(const json_t *row, struct buffer *cell)
{
    buffer_add_text(cell, field_is_true(row, "landmark") ? "landmark" : "");
}

static void print_rows(const json_t *rows)
{
    static const struct column columns[] = {
        {"Rank", "rank"},
        {"Name", "name"},
        {"Rating", "rating"},
        {"Mu", "mu"},
        {"Sigma", "sigma"},
        {"Matches", "matches"},
        {"W-D-L", .write = write_record},
        {"Note", .write = write_landmark},
        {0},
    };
    putchar('\n');
    columns_print(columns, rows);
}

static void print_table(const json_t *table)
{
    const json_t *rows = json_object_get(table, "ratings");
    print_season(table);
    if (json_array_size(rows) == 0) {
        puts("Nobody has played a match.");
        return;
    }
    print_rows(rows);
    puts("\nA rating is mu - 3 sigma. W-D-L is wins, draws and losses.");
}

static double rating_in(const json_t *side, const char *mu, const char *sigma)
{
    return rating_shown(
        (struct rating){.mu = field_real(side, mu), .sigma = field_real(side, sigma)});
}

static void add_keys(const json_t *keys, struct buffer *text)
{
    for (size_t i = 0; i < json_array_size(keys); i++)
        if (json_is_string(json_array_get(keys, i)))
            buffer_printf(text, "%s%s", i ? " " : "", json_string_value(json_array_get(keys, i)));
}

/* A new row, from the side of the player with that name. */
static json_t *match_row(const json_t *match, const char *name)
{
    const json_t *players = json_object_get(match, "players");
    bool is_first = strcmp(field_text(json_array_get(players, 0), "name"), name) == 0;
    const json_t *own = json_array_get(players, !is_first);
    const json_t *rival = json_array_get(players, is_first);
    int lead = field_int(rival, "rank") - field_int(own, "rank");
    bool is_forfeit = field_is_true(own, "forfeited") || field_is_true(rival, "forfeited");
    const char *outcome = lead > 0 ? "won" : lead < 0 ? "lost" : "drew";
    struct buffer keys = {0};
    add_keys(json_object_get(match, "rounds"), &keys);
    json_t *row = json_pack(
        "{ss so sf ss}", "rival", field_text(rival, "name"), "result",
        is_forfeit
            ? json_sprintf("%s by forfeit", outcome)
            : json_sprintf("%s %d:%d", outcome, field_int(own, "score"), field_int(rival, "score")),
        "change", rating_in(own, "mu", "sigma") - rating_in(own, "mu_before", "sigma_before"),
        "keys", buffer_text(&keys));
    buffer_clear(&keys);
    return row;
}

static void print_matches(const json_t *matches, const char *name)
{
    static const struct column columns[] = {
        {"Against", "rival"}, {"Result", "result"}, {"Change", "change"}, {"Replays", "keys"}, {0}};
    json_t *rows = must(json_array());
    for (size_t i = 0; i < json_array_size(matches) && i < MATCHES_SHOWN; i++)
        json_array_append_new(rows, match_row(json_array_get(matches, i), name));
    if (json_array_size(rows) > 0) {
        puts("\nThe latest matches, newest first. To see a leg: maze replay KEY");
        columns_print(columns, rows);
    }
    json_decref(rows);
}

static void print_record(const json_t *record)
{
    static const struct column columns[] = {{"Rival", "name"},    {"Rating", "rating"},
                                            {"Wins", "wins"},     {"Draws", "draws"},
                                            {"Losses", "losses"}, {0}};
    const json_t *player = json_object_get(record, "player");
    const json_t *rivals = json_object_get(record, "rivals");
    json_t *only_row = json_pack("[O]", player);
    print_season(record);
    print_rows(only_row);
    json_decref(only_row);
    if (json_array_size(rivals) > 0) {
        putchar('\n');
        columns_print(columns, rivals);
    }
    print_matches(json_object_get(record, "matches"), field_text(player, "name"));
}

static bool show(const char *server, struct ratings_query query, const char *name, bool json,
                 struct error *error)
{
    struct blocking_client *client = blocking_client_open(server, error);
    if (!client)
        return false;
    json_t *reply = name ? ratings_fetch_record(client, query, name, error)
                         : ratings_fetch_table(client, query, error);
    blocking_client_close(client);
    if (!reply)
        return false;
    (json ? json_line_print : name ? print_record : print_table)(reply);
    json_decref(reply);
    /* A reader such as head has had all that it wants. */
    return (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE ||
           fail(error, ERROR_UNAVAILABLE, "cannot write the answer: %s", strerror(errno));
}

int ratings_main(int argc, char **argv)
{
    struct identity place = identity_from_environment();
    struct ratings_query query = {.room = place.room, .code = place.code};
    bool json = false;
    const struct flag flags[] = {
        SERVER_FLAG(&place),
        {"room", "ROOM", LADDER_ROOM_HELP, .text = &query.room},
        {"code", "CODE", "a private ladder's code (MAZE_CODE)", .text = &query.code},
        {"season", "N", "which season to show (the present one)", .number = &query.season, 1,
         INT_MAX},
        {"json", NULL, "print the answer as JSON", .on = &json},
        {0},
    };
    struct command_line line = {.name = "maze ratings",
                                .synopsis = "[NAME] [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .max_operands = 1};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct error error;
    if (show(place.server, query, line.operands[0], json, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "maze ratings: %s\n", error.message);
    return EXIT_FAILURE;
}
