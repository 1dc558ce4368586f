#include "server/storage/sql/records.h"

#include "base/csv.h"
#include "base/unicode.h"
#include "protocol/laps.h"
#include "protocol/rules.h"
#include "server/storage/sql/driver.h"
#include "server/storage/sql/replays.h"

enum {
    SLICE_ROWS = 5000
};

struct filing {
    char key[sizeof GUESTS_MARK + NAME_KEY_SIZE];
};

static struct filing filing_of(const char *room_key, bool is_guests)
{
    struct filing filing;
    snprintf(filing.key, sizeof filing.key, "%s%s", is_guests ? GUESTS_MARK : "", room_key);
    return filing;
}

bool store_has_account(struct store *store, const char *key)
{
    return database_number(store,
                           database_query(store, "SELECT 1 FROM accounts WHERE key = ?", "s", key));
}

#define NEXT_ACCOUNT NEXT_ID("rowid", "accounts")

void store_put_account(struct store *store, const struct account_record *account)
{
    DATABASE_DO(store,
                "INSERT INTO accounts (rowid, key, name, token_hash, created, details) "
                "VALUES (" NEXT_ACCOUNT ", ?, ?, ?, unix_time(), ?) ON CONFLICT (key) "
                "DO UPDATE SET token_hash = excluded.token_hash, details = excluded.details",
                "ssss", account->key, account->name, account->token_hash, account->details);
}

void store_set_account_details(struct store *store, const char *key, const char *details)
{
    DATABASE_DO(store, "UPDATE accounts SET details = ? WHERE key = ?", "ss", details, key);
}

void store_each_account(struct store *store,
                        void (*visit)(void *context, const struct account_record *account),
                        void *context)
{
    struct row *row = database_query(
        store, "SELECT key, name, token_hash, details FROM accounts ORDER BY rowid", "");
    while (database_row(store, row))
        visit(context, &(struct account_record){.key = database_text(row, 0),
                                                .name = database_text(row, 1),
                                                .token_hash = database_text(row, 2),
                                                .details = database_text_or_null(row, 3)});
}

static void add_score(struct store *store, const struct board *board, const struct standing *row,
                      bool is_contested)
{
    struct filing filing = filing_of(board->room.key, board->is_guests);
    struct name name;
    if (name_parse(row->name, &name, &(struct error){0}))
        DATABASE_DO(store,
                    "INSERT INTO scores VALUES (?, ?, ?, ?, 1, ?, ?) "
                    "ON CONFLICT (room_key, code_hash, key) DO UPDATE SET name = excluded.name, "
                    "rounds = scores.rounds + 1, wins = scores.wins + excluded.wins, "
                    "contested_wins = scores.contested_wins + excluded.contested_wins",
                    "ssssii", filing.key, board->code_hash, name.key, name.text, row->is_win,
                    row->is_win && is_contested);
}

void store_add_round(struct store *store, const struct round_record *round, int64_t replay_bytes)
{
    const struct result *result = &round->result;
    const struct board *board = &round->board;
    struct filing filing = filing_of(board->room.key, board->is_guests);
    for (int i = 0; i < result->players; i++)
        add_score(store, board, &result->ranking[i],
                  result->players > 1 && result->mode != MODE_QUEST);
    if (store->is_in_memory)
        return;

    int64_t id =
        database_number(store, database_query(store, "SELECT " NEXT_ID("id", "rounds"), ""));
    DATABASE_DO(store,
                "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, unix_time(), ?, ?, ?, ?, ?, ?, "
                "?, ?, ?, ?)",
                "IssssissiiIisiIi", id, result->key, board->room.text, filing.key, board->code_hash,
                result->round, mode_name(result->mode), clock_name(result->clock), round->width,
                round->height, result->par, result->par_exact, result->seed, result->players,
                replay_bytes, result->winners);
    if (replay_bytes > 0)
        store_enter_replay(store, round, id, replay_bytes);
    for (int i = 0; i < result->players; i++) {
        const struct standing *row = &result->ranking[i];
        char text[LAP_TEXT_SIZE];
        DATABASE_DO(store,
                    "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                    "CAST(? AS NUMERIC))",
                    "IiisiIIiIIIIIis", id, i, row->rank, row->name, row->score, row->steps,
                    row->turns, row->finished, row->bumps, row->revisits, row->missed_turns,
                    row->mean_reply_us, row->worst_reply_us, row->is_win,
                    result->mode == MODE_LAPS ? lap_score_text(row->laps.score, text) : NULL);
    }
}

bool store_has_board(struct store *store, const struct board *board)
{
    struct filing filing = filing_of(board->room.key, board->is_guests);
    return database_number(
        store, database_query(store, "SELECT 1 FROM boards WHERE room_key = ? AND code_hash = ?",
                              "ss", filing.key, board->code_hash));
}

#define SCORES_PAGE(columns, order)                                                         \
    "SELECT " columns " FROM scores WHERE room_key = ?1 AND code_hash = ?2 ORDER BY " order \
    ", rounds, key LIMIT ?3 OFFSET ?4"
#define SCORE_COLUMNS "name, rounds, wins, contested_wins"
/* SQLite would else look up the rows before the page, too. */
#define SCORES_BY_KEYS(order)                                                                 \
    "SELECT " SCORE_COLUMNS " FROM scores WHERE room_key = ?1 AND code_hash = ?2 AND key IN " \
    "(" SCORES_PAGE("key", order) ") ORDER BY +" order ", rounds, key"
#define SCORES(store, order) \
    (store_is_shared(store) ? SCORES_PAGE(SCORE_COLUMNS, order) : SCORES_BY_KEYS(order))

struct page store_read_scores(struct store *store, const struct board *board, bool is_by_contested,
                              int offset, struct score_row rows[PAGE_MAX])
{
    struct filing filing = filing_of(board->room.key, board->is_guests);
    int total = (int)database_number(
        store,
        database_query(store, "SELECT names FROM boards WHERE room_key = ? AND code_hash = ?", "ss",
                       filing.key, board->code_hash));
    struct page page = {.offset = int_min(offset, total), .count = 0, .total = total};
    if (offset >= total)
        return page;
    struct row *row =
        database_query(store,
                       is_by_contested ? SCORES(store, "contested_wins DESC, wins DESC")
                                       : SCORES(store, "wins DESC"),
                       "ssii", filing.key, board->code_hash, PAGE_MAX, offset);
    for (; database_row(store, row); page.count++) {
        rows[page.count] = (struct score_row){.rounds = database_int(row, 1),
                                              .wins = database_int(row, 2),
                                              .contested_wins = database_int(row, 3)};
        snprintf(rows[page.count].name, NAME_SIZE, "%s", database_text(row, 0));
        unicode_make_printable(rows[page.count].name);
    }
    return page;
}

#define BY_GUEST "room_key LIKE '" GUESTS_MARK "%'"
#define ROUND_COLUMNS                                        \
    "SELECT id, key, room, rounds.round, utc_text(ended), "  \
    "mode, "                                                 \
    "clock, width, height, par, players, replay_bytes > 0, " \
    "(SELECT name FROM results WHERE results.round = id "    \
    "AND place = 0 AND (finished != 0 OR score > 0)), winners, " BY_GUEST

/* A name is looked for as the leaderboard spells it, since the database folds only ASCII. */
#define LISTED_NAME "(SELECT name FROM scores WHERE room_key = ?1 AND code_hash = ?2 AND key = ?5)"
#define IS_LISTED(folded) folded("own.name") " = " folded(LISTED_NAME)
#define OWN_ROUNDS(folded)                                                                       \
    ROUND_COLUMNS ", own.name, own.rank, own.score, own.won FROM results AS own "                \
                  "CROSS JOIN rounds WHERE id = own.round AND own.round < ?3 AND room_key = ?1 " \
                  "AND code_hash = ?2 AND " IS_LISTED(folded) " ORDER BY own.round DESC LIMIT ?4"

static struct row *find_rounds(struct store *store, const struct rounds_query *query,
                               const char *room_key)
{
    const struct board *board = &query->board;
    int64_t before = query->before > 0 ? query->before : INT64_MAX;
    if (*query->key)
        return database_query(store, ROUND_COLUMNS " FROM rounds WHERE key = ?", "s", query->key);
    if (!*query->player.key)
        return database_query(store,
                              ROUND_COLUMNS " FROM rounds WHERE room_key = ? AND code_hash = ? "
                                            "AND id < ? ORDER BY id DESC LIMIT ?",
                              "ssIi", room_key, board->code_hash, before, PAGE_MAX + 1);
    return database_query(store, WITHOUT_CASE(store, OWN_ROUNDS), "ssIis", room_key,
                          board->code_hash, before, PAGE_MAX + 1, query->player.key);
}

static json_t *read_winners(struct store *store, int64_t round, int winners)
{
    json_t *names = json_array();
    struct row *row = database_query(
        store, "SELECT name FROM results WHERE round = ? AND won != 0 ORDER BY place LIMIT ?", "Ii",
        round, int_min(winners, WINNERS_NAMED));
    while (database_row(store, row))
        json_array_append_new(names, json_string(database_text(row, 0)));
    return names;
}

static json_t *read_round(struct store *store, struct row *row, bool has_player)
{
    int winners = (int)database_int(row, 13);
    json_t *player = has_player
                         ? json_pack("{ss si si sb}", "name", database_text(row, 15), "rank",
                                     (int)database_int(row, 16), "score",
                                     (int)database_int(row, 17), "won", (int)database_int(row, 18))
                         : NULL;
    return json_pack(
        "{ss ss si ss ss ss si si sI si sb ss* si so so* so*}", "key", database_text(row, 1),
        "room", database_text(row, 2), "round", (int)database_int(row, 3), "ended",
        database_text(row, 4), "mode", database_text(row, 5), "clock", database_text(row, 6),
        "width", (int)database_int(row, 7), "height", (int)database_int(row, 8), "par",
        (json_int_t)database_int(row, 9), "players", (int)database_int(row, 10), "replay",
        (int)database_int(row, 11), "first", database_text_or_null(row, 12), "winners", winners,
        "won_by", read_winners(store, database_int(row, 0), winners), "player", player, "by_guest",
        (int)database_int(row, 14) ? json_true() : NULL);
}

void store_read_rounds(struct store *store, struct rounds_query *query)
{
    struct filing filing = filing_of(query->board.room.key, query->board.is_guests);
    struct row *row = find_rounds(store, query, filing.key);
    query->rounds = json_array();
    query->next = 0;
    for (int last = 0; database_row(store, row); last = (int)database_int(row, 0)) {
        if (json_array_size(query->rounds) == PAGE_MAX)
            query->next = last;
        else
            json_array_append_new(query->rounds, read_round(store, row, *query->player.key));
    }
}

bool store_find_replay(struct store *store, const char *key, char code_hash[HASH_SIZE])
{
    bool is_found = false;
    struct row *row = database_query(
        store, "SELECT code_hash FROM rounds WHERE key = ? AND replay_bytes > 0", "s", key);
    for (; database_row(store, row); is_found = true)
        snprintf(code_hash, HASH_SIZE, "%s", database_text(row, 0));
    return is_found;
}

/* The id of the round with which the slice ends. */
static int64_t end_of_slice(struct store *store, const struct export_cursor *cursor)
{
    int64_t id = database_number(
        store,
        database_query(store,
                       "SELECT round FROM results WHERE round > ? ORDER BY round LIMIT 1 OFFSET ?",
                       "Ii", cursor->after, SLICE_ROWS));
    return id > 0 && id < cursor->last ? id : cursor->last;
}

bool store_export(struct store *store, const char *room_key, struct export_cursor *cursor,
                  FILE *out)
{
    if (!cursor->has_begun) {
        cursor->last =
            database_number(store, database_query(store, "SELECT max(id) FROM rounds", ""));
        cursor->is_hosts_only |=
            database_number(store,
                            database_query(store, "SELECT 1 FROM rounds WHERE room_key = ? LIMIT 1",
                                           "s", room_key)) > 0;
    }
    struct filing filing = filing_of(room_key ? room_key : "", !cursor->is_hosts_only);
    int64_t end = end_of_slice(store, cursor);
    struct row *row = database_query(
        store,
        "SELECT key, room, rounds.round AS round, "
        "utc_text(ended) AS ended, "
        "mode, clock, par, players, rank, name, score, steps, turns, finished, bumps, "
        "revisits, missed_turns, CAST(mean_reply_us AS FLOAT) / 1000 AS mean_reply_ms, "
        "CAST(worst_reply_us AS FLOAT) / 1000 AS worst_reply_ms, " BY_GUEST
        " AS by_guest, lap_score FROM rounds CROSS JOIN results WHERE results.round = id "
        "AND (?1 IS NULL OR room_key = ?1) AND id > ?2 AND id <= ?3 ORDER BY id, place",
        "sII", room_key ? filing.key : NULL, cursor->after, end);
    bool has_row = database_row(store, row);
    int columns = database_columns(row);
    for (int i = 0; i < columns && !cursor->has_begun; i++)
        csv_put(out, database_column_name(row, i), i == columns - 1);
    for (; has_row; has_row = database_row(store, row))
        for (int i = 0; i < columns; i++)
            csv_put(out, database_text(row, i), i == columns - 1);
    cursor->has_begun = true;
    cursor->after = end;
    return end < cursor->last;
}
