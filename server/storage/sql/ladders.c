#include "server/storage/sql/ladders.h"

#include "server/storage/sql/deletion.h"
#include "server/storage/sql/driver.h"

enum {
    MATCHES_IN_MEMORY = 10000
};

/* The column landmark. A retired one keeps its row, until an account of that name plays. */
enum row_kind {
    ROW_OF_PLAYER = 0,
    ROW_OF_LANDMARK = 1,
    ROW_OF_RETIRED_LANDMARK = 2,
};

int64_t store_find_season(struct store *store, const struct board *board, int number)
{
    return database_number(
        store, database_query(store,
                              "SELECT id FROM seasons WHERE room_key = ? AND code_hash = ? AND "
                              "?3 IN (0, number) ORDER BY number DESC LIMIT 1",
                              "ssi", board->room.key, board->code_hash, number));
}

static int64_t begin_season(struct store *store, const struct board *board, int number)
{
    int64_t id =
        database_number(store, database_query(store, "SELECT " NEXT_ID("id", "seasons"), ""));
    DATABASE_DO(store, "INSERT INTO seasons VALUES (?, ?, ?, ?, unix_time(), NULL)", "Issi", id,
                board->room.key, board->code_hash, number);
    return id;
}

static void put_landmarks(struct store *store, int64_t season, const struct ladder_opening *opening)
{
    DATABASE_DO(store, "DELETE FROM ratings WHERE season = ? AND landmark != 0 AND matches = 0",
                "I", season);
    DATABASE_DO(store, "UPDATE ratings SET landmark = ? WHERE season = ? AND landmark != 0", "iI",
                ROW_OF_RETIRED_LANDMARK, season);
    for (int i = 0; i < opening->landmark_count; i++) {
        const struct landmark_record *each = &opening->landmarks[i];
        DATABASE_DO(
            store,
            "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 0, 0, 0, 1) ON CONFLICT (season, key) "
            "DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, landmark = 1",
            "Issff", season, each->name.key, each->name.text, each->rating.mu, each->rating.sigma);
    }
}

static struct rating rating_in(struct row *row)
{
    return (struct rating){.mu = database_real(row, 0), .sigma = database_real(row, 1)};
}

void store_open_ladder(struct store *store, struct ladder_opening *opening)
{
    int64_t season = store_find_season(store, &opening->board, 0);
    season = season ? season : begin_season(store, &opening->board, 1);
    put_landmarks(store, season, opening);
    struct row *row = database_query(
        store,
        "SELECT mu, sigma, name FROM ratings WHERE season = ? AND landmark = 0 AND " IS_NO_STAND_IN
        " ORDER BY key",
        "I", season);
    for (struct name name; database_row(store, row);)
        if (name_parse(database_text(row, 2), &name, &(struct error){0}))
            opening->take_rating(opening->context, &name, rating_in(row));
    opening->last_match =
        (int)database_number(store, database_query(store, "SELECT max(id) FROM matches", ""));
}

/* Returns whether it is a landmark. */
static bool read_rating(struct store *store, int64_t season, const struct name *name,
                        struct rating *rating)
{
    bool is_landmark = false;
    struct row *row = database_query(
        store, "SELECT mu, sigma, landmark FROM ratings WHERE season = ? AND key = ?", "Is", season,
        name->key);
    for (*rating = RATING_OF_NEWCOMER; database_row(store, row);) {
        int kind = (int)database_int(row, 2);
        *rating = kind == ROW_OF_RETIRED_LANDMARK ? RATING_OF_NEWCOMER : rating_in(row);
        is_landmark = kind == ROW_OF_LANDMARK;
    }
    return is_landmark;
}

static void count_match(struct store *store, int64_t season, const struct match_player *own,
                        const struct match_player *other, struct rating after)
{
    DATABASE_DO(store,
                "INSERT INTO ratings AS r VALUES (?, ?, ?, ?, ?, 1, ?, ?, 0) "
                "ON CONFLICT (season, key) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, "
                "matches = r.matches + 1, wins = r.wins + excluded.wins, "
                "draws = r.draws + excluded.draws, landmark = CAST(r.landmark = 1 AS INTEGER)",
                "Issffii", season, own->name.key, own->name.text, after.mu, after.sigma,
                own->rank < other->rank, own->rank == other->rank);
    DATABASE_DO(store,
                "INSERT INTO rivalries AS r VALUES (?, ?, ?, 1, ?, ?) "
                "ON CONFLICT (season, key, rival) DO UPDATE SET matches = r.matches + 1, "
                "wins = r.wins + excluded.wins, draws = r.draws + excluded.draws",
                "Issii", season, own->name.key, other->name.key, own->rank < other->rank,
                own->rank == other->rank);
}

static void forget_old_match(struct store *store, int64_t id)
{
    DATABASE_DO(store, "DELETE FROM match_players WHERE match = ?", "I", id);
    DATABASE_DO(store, "DELETE FROM matches WHERE id = ?", "I", id);
}

void store_add_match(struct store *store, const struct board *board,
                     const struct match_record *match)
{
    const struct match_player *players = match->players;
    int64_t season = store_find_season(store, board, 0);
    struct rating before[2];
    bool is_landmark[2];
    for (int side = 0; side < 2; side++)
        is_landmark[side] = read_rating(store, season, &players[side].name, &before[side]);
    struct rating after[2] = {before[0], before[1]};
    ratings_update(after, (int[]){players[0].rank, players[1].rank});

    int64_t id =
        database_number(store, database_query(store, "SELECT " NEXT_ID("id", "matches"), ""));
    DATABASE_DO(store, "INSERT INTO matches VALUES (?, ?, unix_time(), trim(? || ' ' || ?))",
                "IIss", id, season, match->rounds[0], match->rounds[1]);
    for (int side = 0; side < 2; side++) {
        const struct match_player *own = &players[side];
        after[side] = is_landmark[side] ? before[side] : after[side];
        DATABASE_DO(store, "INSERT INTO match_players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    "IsIiiiffff", id, own->name.key, season, own->rank, own->score,
                    own->has_forfeited, before[side].mu, before[side].sigma, after[side].mu,
                    after[side].sigma);
        count_match(store, season, own, &players[!side], after[side]);
    }
    if (store->is_in_memory)
        forget_old_match(store, id - MATCHES_IN_MEMORY);
}

void store_end_season(struct store *store, struct season_end *end)
{
    int64_t old = store_find_season(store, &end->board, 0);
    end->number = (int)database_number(
        store, database_query(store, "SELECT number FROM seasons WHERE id = ?", "I", old));
    DATABASE_DO(store, "UPDATE seasons SET ended = unix_time() WHERE id = ?", "I", old);
    DATABASE_DO(store,
                "INSERT INTO ratings SELECT ?, key, name, mu, sigma, 0, 0, 0, 1 FROM ratings "
                "WHERE season = ? AND landmark = 1",
                "II", begin_season(store, &end->board, end->number + 1), old);
}
