#include "server/storage/sql/registers.h"

#include "server/storage/sql/database.h"

#define ID_AND_TIME(id) "SELECT " id ", utc_text(created), "
/* By id, so that a late page costs no more, and no change meanwhile shifts one. */
#define PAGE(id) " WHERE " id " > ? ORDER BY " id " LIMIT ?"
#define BANS ID_AND_TIME("id") "kind, target, reason FROM bans" PAGE("id")
#define ACCOUNTS                                             \
    ID_AND_TIME("rowid")                                     \
    "name, details IS NOT NULL, EXISTS (SELECT 1 FROM bans " \
    "WHERE kind = 'name' AND bans.key = accounts.key) FROM accounts" PAGE("rowid")

static json_t *account_to_json(struct row *row)
{
    return json_pack("{ss ss sb sb}", "name", database_text(row, 2), "created",
                     database_text(row, 1), "roster", (int)database_int(row, 3), "banned",
                     (int)database_int(row, 4));
}

static json_t *ban_to_json(struct row *row)
{
    return json_pack("{ss ss ss*}", database_text(row, 2), database_text(row, 3), "created",
                     database_text(row, 1), "reason", database_text_or_null(row, 4));
}

void store_read_register(struct store *store, struct register_query *query)
{
    bool is_of_bans = query->list == REGISTER_OF_BANS;
    struct row *row =
        database_query(store, is_of_bans ? BANS : ACCOUNTS, "ii", query->after, PAGE_MAX + 1);
    query->rows = json_array();
    query->next = 0;
    for (int last = 0; database_row(store, row); last = (int)database_int(row, 0)) {
        if (json_array_size(query->rows) == PAGE_MAX)
            query->next = last;
        else
            json_array_append_new(query->rows, (is_of_bans ? ban_to_json : account_to_json)(row));
    }
}
