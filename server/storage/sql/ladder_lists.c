/* What may be read of a ladder, as the protocol has it. */
#include "server/storage/sql/ladders.h"

#include "server/storage/sql/database.h"
#include "server/storage/sql/deletion.h"

#include <limits.h>
#include <string.h>

enum {
    HISTORY_POINTS = 200
};

#define RATINGS                                                                                    \
    "SELECT rank() OVER (ORDER BY mu - 3 * sigma DESC) AS rank, name, mu, sigma, "                 \
    "mu - 3 * sigma AS rating, matches, wins, draws, matches - wins - draws AS losses, landmark, " \
    "key FROM ratings WHERE season = ?1 AND " IS_NO_STAND_IN " "

/* The first columns of a row, by their names. A NULL is left out. */
static json_t *row_to_json(struct row *row, int columns)
{
    json_t *json = json_object();
    for (int i = 0; i < columns; i++) {
        const char *name = database_column_name(row, i);
        enum column_type type = database_type(row, i);
        if (strcmp(name, "landmark") == 0 || strcmp(name, "forfeited") == 0)
            json_object_set_new(json, name, json_boolean(database_int(row, i)));
        else if (type == COLUMN_INT)
            json_object_set_new(json, name, json_integer(database_int(row, i)));
        else if (type == COLUMN_REAL)
            json_object_set_new(json, name, json_real(database_real(row, i)));
        else if (type == COLUMN_TEXT)
            json_object_set_new(json, name, json_string(database_text(row, i)));
    }
    return json;
}

/* Without the columns at the end that are only there to select by. */
static json_t *rows_to_json(struct store *store, struct row *row, int hidden)
{
    json_t *rows = json_array();
    while (database_row(store, row))
        json_array_append_new(rows, row_to_json(row, database_columns(row) - hidden));
    return rows;
}

static void add_page(json_t *fields, const char *name, json_t *rows, int offset, int64_t total)
{
    json_object_set_new(fields, name, rows);
    page_to_json(fields, (struct page){.offset = int_min(offset, (int)total),
                                       .count = (int)json_array_size(rows),
                                       .total = (int)total});
}

static void add_ratings(struct store *store, int64_t season, const struct ladder_query *query,
                        json_t *fields)
{
    int64_t total = database_number(
        store,
        database_query(store, "SELECT count(*) FROM ratings WHERE season = ? AND " IS_NO_STAND_IN,
                       "I", season));
    struct row *row = database_query(store, RATINGS "ORDER BY rank, key LIMIT ?2 OFFSET ?3", "Iii",
                                     season, query->is_whole ? INT_MAX : PAGE_MAX, query->offset);
    add_page(fields, "ratings", rows_to_json(store, row, 1), query->offset, total);
}

static void add_details(struct store *store, int64_t season, json_t *match)
{
    json_t *rounds = json_array();
    for (const char *key = json_string_value(json_object_get(match, "rounds")); key && *key;
         key += strspn(key, " ")) {
        json_array_append_new(rounds, json_stringn(key, strcspn(key, " ")));
        key += strcspn(key, " ");
    }
    struct row *row = database_query(
        store,
        "SELECT name, rank, score, forfeited, mu_before, sigma_before, p.mu AS mu, p.sigma AS "
        "sigma "
        "FROM match_players p JOIN ratings r ON r.season = ? AND r.key = p.key WHERE match = ? "
        "ORDER BY rank, p.key",
        "II", season, (int64_t)json_integer_value(json_object_get(match, "match")));
    json_object_update_new(
        match, json_pack("{so so}", "rounds", rounds, "players", rows_to_json(store, row, 0)));
}

#define MATCHES "SELECT id AS match, utc_text(ended) AS ended, rounds FROM "

/* The offset is the number of a match, so that those which end meanwhile shift no page. */
static void add_matches(struct store *store, int64_t season, const struct ladder_query *query,
                        json_t *fields)
{
    const char *key = query->player.key;
    int64_t before = query->offset > 0 ? query->offset : INT64_MAX;
    struct row *row =
        *key
            ? database_query(store,
                             MATCHES
                             "match_players p JOIN matches ON id = p.match WHERE p.season = "
                             "? AND p.match < ? AND key = ? ORDER BY p.match DESC LIMIT ?",
                             "IIsi", season, before, key, PAGE_MAX + 1)
            : database_query(store,
                             MATCHES "matches WHERE season = ? AND id < ? ORDER BY id DESC LIMIT ?",
                             "IIi", season, before, PAGE_MAX + 1);
    json_t *matches = rows_to_json(store, row, 0);
    if (json_array_remove(matches, PAGE_MAX) == 0)
        json_object_set(fields, "next",
                        json_object_get(json_array_get(matches, PAGE_MAX - 1), "match"));
    for (size_t i = 0; i < json_array_size(matches); i++)
        add_details(store, season, json_array_get(matches, i));
    int64_t total = database_number(
        store, database_query(store,
                              "SELECT sum(matches) / CASE ?2 WHEN '' THEN 2 ELSE 1 END "
                              "FROM ratings WHERE season = ?1 AND ?2 IN ('', key)",
                              "Is", season, key));
    json_object_update_new(fields,
                           json_pack("{so sI}", "matches", matches, "total", (json_int_t)total));
}

/* The first and the last, and evenly between them, so that a long season costs no more. */
static json_t *read_history(struct store *store, int64_t season, const char *key)
{
    return rows_to_json(
        store,
        database_query(
            store,
            "WITH RECURSIVE steps(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM steps WHERE n < ?3), "
            "own AS NOT MATERIALIZED (SELECT * FROM match_players WHERE season = ?1 AND key = ?2), "
            "ends(low, high) AS "
            "(SELECT (SELECT min(match) FROM own), (SELECT max(match) FROM own)) "
            "SELECT match, utc_text(ended) AS ended, mu, sigma "
            "FROM matches CROSS JOIN match_players WHERE match = id AND key = ?2 AND id IN "
            "(SELECT (SELECT min(match) FROM own WHERE match >= low + (high - low) * n / ?3) "
            "FROM steps, ends) ORDER BY id",
            "Isi", season, key, HISTORY_POINTS - 1),
        0);
}

static void add_record(struct store *store, int64_t season, const struct ladder_query *query,
                       json_t *fields)
{
    const char *key = query->player.key;
    json_t *own =
        rows_to_json(store,
                     database_query(store, "SELECT * FROM (" RATINGS ") AS rated WHERE key = ?2",
                                    "Is", season, key),
                     1);
    if (json_array_size(own) > 0)
        json_object_set(fields, "player", json_array_get(own, 0));
    json_decref(own);
    json_object_set_new(fields, "history", read_history(store, season, key));
    int64_t total = database_number(
        store, database_query(store, "SELECT count(*) FROM rivalries WHERE season = ? AND key = ?",
                              "Is", season, key));
    struct row *row = database_query(
        store,
        "SELECT name, mu - 3 * sigma AS rating, v.wins AS wins, v.draws AS draws, "
        "v.matches - v.wins - v.draws AS losses FROM rivalries v JOIN ratings r ON r.season = ?1 "
        "AND r.key = rival WHERE v.season = ?1 AND v.key = ?2 ORDER BY rating DESC, rival "
        "LIMIT ?3 OFFSET ?4",
        "Isii", season, key, PAGE_MAX, query->offset);
    add_page(fields, "rivals", rows_to_json(store, row, 0), query->offset, total);
}

json_t *store_read_ladder(struct store *store, const struct ladder_query *query)
{
    int64_t season = store_find_season(store, &query->board, query->season);
    json_t *heads = rows_to_json(
        store,
        database_query(
            store,
            "SELECT ?2 AS room, number AS season, (SELECT max(number) FROM seasons WHERE "
            "room_key = s.room_key AND code_hash = s.code_hash) AS seasons, "
            "utc_text(began) AS began, utc_text(ended) AS ended FROM seasons s WHERE id = ?1",
            "Is", season, query->board.room.text),
        0);
    json_t *fields = json_incref(json_array_get(heads, 0));
    json_decref(heads);
    if (fields && query->list == LIST_RATINGS)
        add_ratings(store, season, query, fields);
    else if (fields && query->list == LIST_MATCHES)
        add_matches(store, season, query, fields);
    else if (fields)
        add_record(store, season, query, fields);
    return fields;
}
