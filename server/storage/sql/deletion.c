#include "server/storage/sql/deletion.h"

#include "base/memory.h"
#include "protocol/message.h"
#include "server/storage/sql/changes.h"
#include "server/storage/sql/database.h"

#include <stdlib.h>

/* In the statements of this file, ?1 is the account's key, ?2 the stand-in, and ?3 a spelling. */
#define LANDMARKS_ROOMS \
    "(SELECT room_key FROM seasons JOIN ratings ON season = id WHERE landmark != 0 AND key = ?1)"
#define OWN_ROOM "room_key NOT IN " LANDMARKS_ROOMS
#define OWN_SEASON "season IN (SELECT season FROM ratings WHERE key = ?1 AND landmark = 0)"
#define STAND_IN_KEY "'" STAND_IN_MARK "' || ?2"
#define CUPS_WITH_STAND_IN "FROM cups WHERE replace(plan, ?2, '') != plan"

#define IS_SPELT(folded) folded("name") " = " folded("?3") " AND name = ?3"
#define OWN_RESULTS(folded) \
    "FROM results CROSS JOIN rounds WHERE id = results.round AND " OWN_ROOM " AND " IS_SPELT(folded)
#define COUNT_RESULTS(folded) "SELECT count(*) " OWN_RESULTS(folded)
#define DELETE_LONE_REPLAYS(folded) \
    "DELETE FROM replays WHERE key IN (SELECT key " OWN_RESULTS(folded) " AND players = 1)"
#define DELETE_LONE_ROUNDS(folded) \
    "DELETE FROM rounds WHERE id IN (SELECT id " OWN_RESULTS(folded) " AND players = 1)"
#define DELETE_LONE_RESULTS(folded)                                                         \
    "DELETE FROM results WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE id = results.round) " \
    "AND " IS_SPELT(folded)
#define RENAME_RESULTS(folded)                                                             \
    "UPDATE results SET name = ?2 WHERE (round, place) IN (SELECT id, place " OWN_RESULTS( \
        folded) ")"

bool store_has_landmark(struct store *store, const char *room_key, const char *key)
{
    return database_number(
        store, database_query(store, "SELECT ?2 IN " LANDMARKS_ROOMS, "ss", key, room_key));
}

static struct row *start(struct store *store, const char *text, const struct stand_in *stand_in,
                         const char *spelling)
{
    return database_query(store, text, "sss", stand_in->gone.key, stand_in->name.text, spelling);
}

/* The keys of a new object. No database folds a name as the server does. */
static json_t *find_spellings(struct store *store, const struct name *gone)
{
    json_t *spellings = must(json_object());
    struct row *row =
        database_scan(store, "SELECT name FROM results UNION ALL SELECT name FROM contest_scores "
                             "UNION ALL SELECT name FROM contest_rosters");
    while (database_row(store, row))
        if (name_is_spelt(gone, database_text(row, 0)))
            json_object_set_new(spellings, database_text(row, 0), json_true());
    return spellings;
}

/* Returns how many results had it. */
static int delete_spelling(struct store *store, const struct stand_in *stand_in,
                           const char *spelling)
{
    const char *const statements[] = {
        WITHOUT_CASE(store, DELETE_LONE_REPLAYS),
        WITHOUT_CASE(store, DELETE_LONE_ROUNDS),
        WITHOUT_CASE(store, DELETE_LONE_RESULTS),
        WITHOUT_CASE(store, RENAME_RESULTS),
        /* Only its scores say that a maze was played, and the others' means count that maze. */
        ("UPDATE contest_scores AS own SET name = ?2, steps = 0, finished = 0, attended = 0, "
         "sum = 0 WHERE name = ?3 AND maze > 0 AND NOT EXISTS (SELECT 1 FROM contest_scores "
         "WHERE contest = own.contest AND maze = own.maze AND name != own.name)"),
        "DELETE FROM contest_scores WHERE name = ?3",
        "DELETE FROM contest_rosters WHERE name = ?3",
    };
    int64_t results = database_number(
        store, start(store, WITHOUT_CASE(store, COUNT_RESULTS), stand_in, spelling));
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        database_do(start(store, statements[i], stand_in, spelling));
    return (int)results;
}

static void delete_key(struct store *store, const struct stand_in *stand_in)
{
    static const char *const statements[] = {
        "DELETE FROM scores WHERE key = ?1 AND " OWN_ROOM,
        /* A rival's rating can be followed only with both sides of each match. */
        "DELETE FROM rivalries WHERE key = ?1 AND " OWN_SEASON,
        "UPDATE rivalries SET rival = " STAND_IN_KEY " WHERE rival = ?1 AND " OWN_SEASON,
        "UPDATE match_players SET key = " STAND_IN_KEY " WHERE key = ?1 AND " OWN_SEASON,
        "UPDATE ratings SET key = " STAND_IN_KEY ", name = ?2 WHERE key = ?1 AND landmark = 0",
        "DELETE FROM accounts WHERE key = ?1",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        database_do(start(store, statements[i], stand_in, NULL));
}

static bool is_in_landmarks_room(struct store *store, const json_t *plan, const struct name *gone)
{
    struct name room;
    return name_parse(field_text(plan, "room"), &room, &(struct error){0}) &&
           store_has_landmark(store, room.key, gone->key);
}

/* A column of JSON. select gives it and two numbers, which update takes in that order. */
struct documents {
    const char *select, *update;
    bool are_plans;
};

static void edit(struct store *store, const struct stand_in *stand_in, struct documents documents)
{
    struct row *row = start(store, documents.select, stand_in, NULL);
    while (database_row(store, row)) {
        json_t *document = json_loads(database_text(row, 0), 0, NULL);
        if (stand_in_edit(stand_in, document) &&
            !(documents.are_plans && is_in_landmarks_room(store, document, &stand_in->gone))) {
            char *text = must(json_dumps(document, JSON_COMPACT | JSON_REAL_PRECISION(6)));
            DATABASE_DO(store, documents.update, "sII", text, database_int(row, 1),
                        database_int(row, 2));
            free(text);
        }
        json_decref(document);
    }
}

void store_delete_account(struct store *store, struct account_deletion *deletion)
{
    static const struct documents documents[] = {
        {"SELECT plan, number, 0 FROM cups", "UPDATE cups SET plan = ? WHERE number = ?", true},
        {"SELECT outcome, cup, number FROM cup_matches "
         "WHERE cup IN (SELECT number " CUPS_WITH_STAND_IN ")",
         "UPDATE cup_matches SET outcome = ? WHERE cup = ? AND number = ?"},
        {"SELECT published, number, 0 FROM contests WHERE published IS NOT NULL",
         "UPDATE contests SET published = ? WHERE number = ?"},
    };
    const struct stand_in *stand_in = &deletion->stand_in;
    json_t *spellings = find_spellings(store, &stand_in->gone);
    deletion->results = 0;
    for (void *each = json_object_iter(spellings); each;
         each = json_object_iter_next(spellings, each))
        deletion->results += delete_spelling(store, stand_in, json_object_iter_key(each));
    json_decref(spellings);
    delete_key(store, stand_in);
    store_note_nameless_change(store);
    for (size_t i = 0; i < COUNT_OF(documents); i++)
        edit(store, stand_in, documents[i]);
    deletion->last_cup = (int)database_number(
        store, start(store, "SELECT max(number) " CUPS_WITH_STAND_IN, stand_in, NULL));
}
