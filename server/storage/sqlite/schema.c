#include "server/storage/sqlite/schema.h"

#include "protocol/types.h"

const char *const schema_steps[] = {
    /* A key is a name after case folding. Results are filed under the hash of a room's code too, so
     * that a private room's stay private when somebody else opens a room of the same name. */
    "CREATE TABLE accounts ("
    "    key TEXT PRIMARY KEY, name TEXT NOT NULL, token_hash TEXT NOT NULL,"
    "    created INTEGER NOT NULL, details TEXT);"
    "CREATE TABLE rounds ("
    "    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, room TEXT NOT NULL,"
    "    room_key TEXT NOT NULL, code_hash TEXT NOT NULL, round INTEGER NOT NULL,"
    "    ended INTEGER NOT NULL, mode TEXT NOT NULL, clock TEXT NOT NULL, width INTEGER NOT NULL,"
    "    height INTEGER NOT NULL, par INTEGER NOT NULL, par_exact INTEGER NOT NULL,"
    "    seed TEXT NOT NULL, players INTEGER NOT NULL, replay_bytes INTEGER NOT NULL);"
    "CREATE INDEX rounds_by_board ON rounds (room_key, code_hash, id);"
    "CREATE INDEX rounds_with_replays ON rounds (id, replay_bytes) WHERE replay_bytes > 0;"
    "CREATE TABLE results ("
    "    round INTEGER NOT NULL REFERENCES rounds, place INTEGER NOT NULL, rank INTEGER NOT NULL,"
    "    name TEXT NOT NULL, score INTEGER NOT NULL, steps INTEGER NOT NULL, "
    "turns INTEGER NOT NULL,"
    "    finished INTEGER NOT NULL, bumps INTEGER NOT NULL, revisits INTEGER NOT NULL,"
    "    missed_turns INTEGER NOT NULL, mean_reply_us INTEGER NOT NULL,"
    "    worst_reply_us INTEGER NOT NULL, PRIMARY KEY (round, place)) WITHOUT ROWID;"
    "CREATE TABLE scores ("
    "    room_key TEXT NOT NULL, code_hash TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,"
    "    rounds INTEGER NOT NULL, wins INTEGER NOT NULL,"
    "    PRIMARY KEY (room_key, code_hash, key)) WITHOUT ROWID;"
    "CREATE TABLE contests ("
    "    number INTEGER PRIMARY KEY, started INTEGER NOT NULL, plan TEXT NOT NULL,"
    "    state TEXT NOT NULL, restarts INTEGER NOT NULL, published TEXT);"
    "CREATE TABLE contest_scores ("
    "    contest INTEGER NOT NULL REFERENCES contests, maze INTEGER NOT NULL, name TEXT NOT NULL,"
    "    round_key TEXT NOT NULL, par INTEGER NOT NULL, steps INTEGER NOT NULL,"
    "    finished INTEGER NOT NULL, attended INTEGER NOT NULL,"
    "    PRIMARY KEY (contest, maze, name)) WITHOUT ROWID;",

    /* Schema 1 exported every contest with the roster of the day, so that is the one they keep. */
    "CREATE TABLE contest_rosters ("
    "    contest INTEGER NOT NULL REFERENCES contests, name TEXT NOT NULL,"
    "    place INTEGER NOT NULL, details TEXT, PRIMARY KEY (contest, name)) WITHOUT ROWID;"
    "INSERT INTO contest_rosters"
    "    SELECT number, name, accounts.rowid, details FROM contests, accounts"
    "    WHERE state != 'running' AND (details IS NOT NULL"
    "        OR NOT EXISTS (SELECT 1 FROM accounts WHERE details IS NOT NULL)"
    "        OR (number, name) IN (SELECT contest, name FROM contest_scores));",

    /* A contest of embers holds a sum against the best possible. */
    ("ALTER TABLE contest_scores ADD COLUMN best INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE contest_scores ADD COLUMN sum INTEGER NOT NULL DEFAULT 0;"),
};

const int schema_version = COUNT_OF(schema_steps);
