#include "server/storage/sql/ladders.h"

#include "server/storage/sql/database.h"
#include "server/storage/sql/replays.h"

void store_put_cup(struct store *store, const struct cup_record *cup)
{
    if (cup->plan)
        DATABASE_DO(store,
                    "INSERT INTO cups VALUES (?, unix_time(), ?, '', 0) "
                    "ON CONFLICT (number) DO UPDATE SET plan = excluded.plan",
                    "is", cup->number, cup->plan);
    DATABASE_DO(store, "UPDATE cups SET state = ?, restarts = ? WHERE number = ?", "sii",
                cup->state, cup->restarts, cup->number);
    if (!cup->match)
        return;
    DATABASE_DO(store,
                "INSERT INTO cup_matches VALUES (?, ?, ?) "
                "ON CONFLICT (cup, number) DO UPDATE SET outcome = ?3",
                "iis", cup->number, cup->match_number, cup->match);
    store_enter_cup_legs(store, cup->match);
}

bool store_has_cup(struct store *store, int number)
{
    return database_number(
        store, database_query(store, "SELECT 1 FROM cups WHERE number = ?", "i", number));
}

bool store_read_cup(struct store *store, int number, struct cup_reader reader, struct error *error)
{
    struct row *row =
        database_query(store,
                       "SELECT number, plan, state, restarts FROM cups WHERE number <= ? "
                       "ORDER BY number DESC LIMIT 1",
                       "i", number);
    if (!database_row(store, row))
        return true;
    struct cup_record cup = {.number = (int)database_int(row, 0),
                             .plan = database_text(row, 1),
                             .state = database_text(row, 2),
                             .restarts = (int)database_int(row, 3)};
    bool is_taken = reader.cup(reader.context, &cup, error);
    database_finish(row);
    if (!is_taken)
        return false;
    row = database_query(store, "SELECT outcome FROM cup_matches WHERE cup = ? ORDER BY number",
                         "i", cup.number);
    while (database_row(store, row))
        reader.match(reader.context, database_text(row, 0));
    return true;
}
