#include "server/storage/copying.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "server/storage/sql/database.h"
#include "server/storage/sqlite/store.h"

#include <jansson.h>
#include <string.h>

/* A new object: for each table, its columns. The totals come last, to replace what triggers have
 * made of them. The order of accounts is in their rowid. */
static json_t *list_tables(void)
{
    struct store *blank = must(store_open(NULL, &(struct error){0}));
    json_t *tables = must(json_object());
    struct row *row = database_query(
        blank,
        "SELECT t.name, iif(t.name = 'accounts', 'rowid, ', '') || group_concat(c.name, ', ') "
        "FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' "
        "GROUP BY t.name ORDER BY t.name IN ('boards', 'replay_shares'), t.name",
        "");
    while (database_row(blank, row))
        json_object_set_new(tables, database_text(row, 0), json_string(database_text(row, 1)));
    store_close(blank);
    return tables;
}

static void copy_table(struct store *from, struct store *to, const char *table, const char *columns)
{
    struct buffer text = {0};
    buffer_printf(&text, "DELETE FROM %s", table);
    database_script(to, buffer_text(&text));
    buffer_clear(&text);
    buffer_printf(&text, "SELECT %s FROM %s", columns, table);
    database_load(to, table, columns, database_scan(from, buffer_text(&text)));
    buffer_clear(&text);
    store_pass_on_failure(from, to);
}

void store_copy_tables(struct store *from, struct store *to, bool with_journal)
{
    json_t *tables = list_tables();
    for (void *each = json_object_iter(tables); each; each = json_object_iter_next(tables, each))
        if (with_journal || strcmp(json_object_iter_key(each), "journal") != 0)
            copy_table(from, to, json_object_iter_key(each),
                       json_string_value(json_object_iter_value(each)));
    json_decref(tables);
}

bool store_is_empty(struct store *store)
{
    json_t *tables = list_tables();
    struct buffer text = {0};
    buffer_add_text(&text, "SELECT true");
    for (void *each = json_object_iter(tables); each; each = json_object_iter_next(tables, each))
        buffer_printf(&text, " AND NOT EXISTS (SELECT 1 FROM %s)", json_object_iter_key(each));
    bool is_empty = database_number(store, database_scan(store, buffer_text(&text)));
    buffer_clear(&text);
    json_decref(tables);
    return is_empty;
}
