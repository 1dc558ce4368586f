#include "tests/unit/harness.h"

#include "server/storage/sql/records.h"
#include "server/storage/sqlite/database.h"
#include "server/storage/sqlite/schema.h"
#include "server/storage/sqlite/store.h"

enum {
    STEPS_MOST = 64
};

static const char add_colour[] = "ALTER TABLE accounts ADD colour TEXT DEFAULT 'red'";
static const char paint[] = "UPDATE accounts SET colour = colour || 'dish'";

static struct store *store_with_an_account(void)
{
    struct error error;
    struct store *store = store_open(NULL, &error);
    assert_non_null(store);
    store_begin(store);
    store_put_account(store, &(struct account_record){"ada", "Ada", "hash"});
    assert_true(store_commit(store, &error));
    return store;
}

/* As a version would that has two more steps than this one. */
static bool upgrade(struct store *store, const char *first, const char *second, struct error *error)
{
    const char *steps[STEPS_MOST];
    assert_true(schema_version + 2 <= STEPS_MOST);
    memcpy(steps, schema_steps, (size_t)schema_version * sizeof *steps);
    steps[schema_version] = first;
    steps[schema_version + 1] = second;
    return database_migrate(store, steps, schema_version + 2, error);
}

static int64_t number(struct store *store, const char *question)
{
    store_begin(store);
    int64_t answer = database_number(store, database_query(store, question, ""));
    assert_true(store_commit(store, &(struct error){0}));
    return answer;
}

TEST(new_steps_run_once_and_in_order_and_keep_the_rows)
{
    struct store *store = store_with_an_account();
    for (int start = 0; start < 2; start++) {
        assert_true(upgrade(store, add_colour, paint, &(struct error){0}));
        assert_int_equal(number(store, "PRAGMA user_version"), schema_version + 2);
        assert_true(number(store, "SELECT name = 'Ada' AND colour = 'reddish' FROM accounts"));
    }
    store_close(store);
}

TEST(a_step_that_fails_undoes_those_before_it)
{
    struct store *store = store_with_an_account();
    struct error error;
    assert_false(upgrade(store, add_colour, "DELETE FROM accounts; DROP TABLE absent", &error));
    assert_non_null(strstr(error.message, "absent"));
    assert_int_equal(number(store, "PRAGMA user_version"), schema_version);
    assert_int_equal(number(store, "SELECT count(*) FROM accounts"), 1);
    /* The column cannot be added twice, so it must have gone too. */
    assert_true(upgrade(store, add_colour, paint, &error));
    store_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_steps_run_once_and_in_order_and_keep_the_rows),
        cmocka_unit_test(a_step_that_fails_undoes_those_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
