/* What reading costs: in steps of SQLite's machine, and in pages of the write-ahead log. */
#include "tests/unit/harness.h"

#include "base/memory.h"
#include "server/storage/sql/records.h"
#include "server/storage/sqlite/file.h"

#include <stdlib.h>
#include <unistd.h>

static void write_rows(struct store *store, const char *script)
{
    store_begin(store);
    database_script(store, script);
    assert_true(store_commit(store, &(struct error){0}));
}

static bool count_look(const void *looks)
{
    ++*(int *)looks;
    return true;
}

static int cost_of_first_page(struct store *store, bool is_by_contested, int names)
{
    int looks = 0;
    struct score_row rows[PAGE_MAX];
    store_work_while(store, count_look, &looks);
    store_begin(store);
    struct page page = store_read_scores(store, &(struct board){0}, is_by_contested, 0, rows);
    assert_true(store_commit(store, &(struct error){0}));
    store_work_while(store, NULL, NULL);
    assert_int_equal(page.total, names);
    assert_int_equal(page.count, PAGE_MAX);
    assert_int_equal(rows[0].wins, is_by_contested ? 1 : names);
    return looks;
}

TEST(a_page_of_scores_takes_fewer_steps_than_there_are_names)
{
    struct store *store = store_open(NULL, &(struct error){0});
    write_rows(store,
               "INSERT INTO scores WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT "
               "id + 1 FROM ids WHERE id < 20000) SELECT '', '', id, id, id, id, id = 1 FROM ids");
    assert_in_range(cost_of_first_page(store, false, 20000), 1, 10); /* thousands */
    assert_in_range(cost_of_first_page(store, true, 20000), 1, 10);
    store_close(store);
}

TEST(a_reader_that_is_never_idle_does_not_let_the_log_grow)
{
    char folder[] = "/tmp/mazed-XXXXXX";
    char path[64];
    snprintf(path, sizeof path, "%s/mazed.db", (char *)must(mkdtemp(folder)));
    struct store *writer = store_open(&(struct store_place){.path = path}, &(struct error){0});
    struct store *reader = store_open_reader(writer, &(struct error){0});
    database_script(writer, "PRAGMA synchronous = OFF");
    for (int i = 0; i < 40; i++) {
        if (store_needs_gap(reader))
            store_use_gap(writer);
        store_begin(reader);
        database_script(reader, "SELECT count(*) FROM settings");
        write_rows(writer,
                   "DELETE FROM settings; INSERT INTO settings VALUES ('', randomblob(400000))");
        assert_true(store_commit(reader, &(struct error){0}));
        assert_in_range(writer->file->log_pages, 100, 1200);
    }
    store_close(reader);
    store_close(writer);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_of_scores_takes_fewer_steps_than_there_are_names),
        cmocka_unit_test(a_reader_that_is_never_idle_does_not_let_the_log_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
