#include "server/storage/postgresql/schema.h"

#include "protocol/types.h"

/* Ordered by its bytes, as in SQLite. */
#define KEY " TEXT COLLATE \"C\" NOT NULL"
#define TEXT " TEXT NOT NULL"
#define INT " BIGINT NOT NULL"
#define REAL " FLOAT NOT NULL"

/* For each statement and not each row, or a long one would update one total over and over. */
#define TRIGGER(name, event, rows, function)                                        \
    "CREATE TRIGGER " name " AFTER " event " REFERENCING " rows " TABLE AS changed" \
    "    FOR EACH STATEMENT EXECUTE FUNCTION " function ";"

/* clang-format off */
const char *const postgresql_steps[] = {
    /* The tables of sqlite/schema.c, with their columns in the same order. */
    "CREATE TABLE accounts (key" KEY " PRIMARY KEY, name" KEY ", token_hash" TEXT ","
    "    created" INT ", details TEXT, rowid" INT " UNIQUE);"
    "CREATE TABLE bans (id" INT " PRIMARY KEY, kind" KEY ", key" KEY ", target" TEXT ","
    "    reason TEXT, created" INT ", UNIQUE (kind, key));"
    "CREATE TABLE journal (room_key" KEY ", entry" KEY ", text" TEXT ","
    "    PRIMARY KEY (room_key, entry));"
    "CREATE TABLE settings (name" KEY " PRIMARY KEY, value" TEXT ");"

    "CREATE TABLE rounds (id" INT " PRIMARY KEY, key" KEY " UNIQUE, room" TEXT ", room_key" KEY ","
    "    code_hash" KEY ", round" INT ", ended" INT ", mode" TEXT ", clock" TEXT ", width" INT ","
    "    height" INT ", par" INT ", par_exact" INT ", seed" TEXT ", players" INT ","
    "    replay_bytes" INT ", winners" INT ");"
    "CREATE INDEX rounds_by_board ON rounds (room_key, code_hash, id);"
    "CREATE TABLE results (round" INT ", place" INT ", rank" INT ", name" KEY ", score" INT ","
    "    steps" INT ", turns" INT ", finished" INT ", bumps" INT ", revisits" INT ","
    "    missed_turns" INT ", mean_reply_us" INT ", worst_reply_us" INT ", won" INT ","
    "    lap_score NUMERIC, PRIMARY KEY (round, place));"
    "CREATE INDEX results_by_name ON results (lower(name), round);"
    "CREATE TABLE scores (room_key" KEY ", code_hash" KEY ", key" KEY ", name" KEY ","
    "    rounds" INT ", wins" INT ", contested_wins" INT ", PRIMARY KEY (room_key, code_hash, key));"
    "CREATE INDEX scores_by_wins ON scores (room_key, code_hash, wins DESC, rounds, key);"
    "CREATE INDEX scores_by_contested_wins"
    "    ON scores (room_key, code_hash, contested_wins DESC, wins DESC, rounds, key);"
    "CREATE TABLE boards (room_key" KEY ", code_hash" KEY ", names" INT ","
    "    PRIMARY KEY (room_key, code_hash));"
    "CREATE FUNCTION count_names() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
    "    INSERT INTO boards SELECT room_key, code_hash, count(*) * TG_ARGV[0]::int"
    "        FROM changed GROUP BY 1, 2"
    "        ON CONFLICT (room_key, code_hash) DO UPDATE SET names = boards.names + excluded.names;"
    "    RETURN NULL; END $$;"
    TRIGGER("added", "INSERT ON scores", "NEW", "count_names('1')")
    TRIGGER("removed", "DELETE ON scores", "OLD", "count_names('-1')")

    "CREATE TABLE contests (number" INT " PRIMARY KEY, started" INT ", plan" TEXT ","
    "    state" TEXT ", restarts" INT ", published TEXT);"
    "CREATE TABLE contest_scores (contest" INT ", maze" INT ", name" KEY ", round_key" KEY ","
    "    par" INT ", steps" INT ", finished" INT ", attended" INT ", best" INT ", sum" INT ","
    "    PRIMARY KEY (contest, maze, name));"
    "CREATE TABLE contest_rosters (contest" INT ", name" KEY ", place" INT ", details TEXT,"
    "    PRIMARY KEY (contest, name));"

    "CREATE TABLE seasons (id" INT " PRIMARY KEY, room_key" KEY ", code_hash" KEY ","
    "    number" INT ", began" INT ", ended BIGINT, UNIQUE (room_key, code_hash, number));"
    "CREATE TABLE ratings (season" INT ", key" KEY ", name" KEY ", mu" REAL ", sigma" REAL ","
    "    matches" INT ", wins" INT ", draws" INT ", landmark" INT ", PRIMARY KEY (season, key));"
    "CREATE TABLE rivalries (season" INT ", key" KEY ", rival" KEY ", matches" INT ", wins" INT ","
    "    draws" INT ", PRIMARY KEY (season, key, rival));"
    "CREATE TABLE matches (id" INT " PRIMARY KEY, season" INT ", ended" INT ", rounds" TEXT ");"
    "CREATE INDEX matches_by_season ON matches (season, id);"
    "CREATE TABLE match_players (match" INT ", key" KEY ", season" INT ", rank" INT ","
    "    score" INT ", forfeited" INT ", mu_before" REAL ", sigma_before" REAL ", mu" REAL ","
    "    sigma" REAL ", PRIMARY KEY (match, key));"
    "CREATE INDEX matches_by_player ON match_players (season, key, match);"
    "CREATE TABLE cups (number" INT " PRIMARY KEY, started" INT ", plan" TEXT ", state" TEXT ","
    "    restarts" INT ");"
    "CREATE TABLE cup_matches (cup" INT ", number" INT ", outcome" TEXT ","
    "    PRIMARY KEY (cup, number));"

    "CREATE TABLE replays (key" KEY " PRIMARY KEY, kind" INT ", share" KEY ", place" INT ","
    "    bytes" INT ");"
    "CREATE INDEX replays_by_age ON replays (kind, share, place);"
    "CREATE TABLE replay_shares (kind" INT ", share" KEY ", bytes" INT ","
    "    PRIMARY KEY (kind, share));"
    "CREATE FUNCTION count_bytes() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
    "    INSERT INTO replay_shares SELECT kind, share, sum(bytes) * TG_ARGV[0]::int"
    "        FROM changed GROUP BY 1, 2"
    "        ON CONFLICT (kind, share) DO UPDATE SET bytes = replay_shares.bytes + excluded.bytes;"
    "    RETURN NULL; END $$;"
    TRIGGER("added", "INSERT ON replays", "NEW", "count_bytes('1')")
    TRIGGER("removed", "DELETE ON replays", "OLD", "count_bytes('-1')")
    TRIGGER("changed_from", "UPDATE ON replays", "OLD", "count_bytes('-1')")
    TRIGGER("changed_to", "UPDATE ON replays", "NEW", "count_bytes('1')")

    /* The functions of sql/database.h. */
    "CREATE FUNCTION unix_time() RETURNS bigint LANGUAGE sql"
    "    RETURN floor(extract(epoch FROM clock_timestamp()));"
    "CREATE FUNCTION utc_text(bigint) RETURNS text LANGUAGE sql STABLE"
    "    RETURN to_char(to_timestamp($1) AT TIME ZONE 'UTC', 'YYYY-MM-DD\"T\"HH24:MI:SS\"Z\"');"

    /* What a data folder has as files, or does not need. */
    "CREATE TABLE replay_chunks ("
    "    key" KEY " REFERENCES replays ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,"
    "    place" INT ", bytes BYTEA NOT NULL, PRIMARY KEY (key, place));"
    "CREATE TABLE secrets (name" KEY " PRIMARY KEY, value" TEXT ");"
    "CREATE TABLE receipts (process" KEY ", series" KEY ", transaction" INT ", signed" INT ","
    "    PRIMARY KEY (process, series));"

    /* Of sql/leases.c. A room whose fence is no node's is to be given to one. */
    "CREATE TABLE nodes (fence BIGSERIAL PRIMARY KEY, address" KEY ", process" KEY ","
    "    started TIMESTAMPTZ NOT NULL DEFAULT now(), expires TIMESTAMPTZ NOT NULL,"
    "    draining" INT " DEFAULT 0, connections" INT " DEFAULT 0,"
    "    configured JSONB NOT NULL DEFAULT '{}');"
    "CREATE TABLE rooms (key" KEY " PRIMARY KEY, place BIGSERIAL, fence" INT " DEFAULT 0,"
    "    open" INT " DEFAULT 0, players" INT " DEFAULT 0, facts TEXT);"
    "CREATE FUNCTION check_fence(bigint) RETURNS void LANGUAGE plpgsql AS $$ BEGIN"
    "    PERFORM FROM nodes WHERE fence = $1 FOR KEY SHARE;"
    "    IF NOT FOUND THEN RAISE 'this node has lost its lease'; END IF; END $$;"

    /* Of sql/changes.c. */
    "CREATE TABLE changes (number" INT " PRIMARY KEY, kind" KEY ", key" KEY ");",
};
/* clang-format on */

const int postgresql_version = COUNT_OF(postgresql_steps);
