/* What may happen while a save waits for the disk, which here works only when the test says so. */
#include "tests/unit/server/session/client.h"
#include "tests/unit/server/stored_world.h"

#include "server/match/contest/contest.h"
#include "server/room/control.h"

#define ADMIN "{'type':'admin','token':'t',"

struct school {
    struct world *world;
    struct storage *storage;
    struct client *host;
    char folder[TEST_FOLDER_SIZE];
};

static void open_school(struct school *school)
{
    school->world = world_new(maze_of("@T"), "");
    school->storage = world_add_storage(school->world, school->folder);
    school->host = client_new(school->world);
    school->host->service.admin_token = "t";
    client_send(school->host, "{'type':'register','name':'ada'}\n");
    wind(school->world, MILLISECOND);
    assert_heard(school->host, "registered");
}

static void close_school(struct school *school)
{
    lobby_close(&school->world->lobby);
    jobs_collect(school->world->lobby.jobs);
    service_release(&school->host->service);
    world_free(school->world);
    remove_storage(school->storage, school->folder);
}

/* Whether contest 1 is stored as running, or -1 if it is not stored. */
static int read_state(struct school *school)
{
    struct storage_waiter waiter = {0};
    struct contest_query query = {.matches = &school->host->service.matches};
    contest_read(&query, 1, storage_waiter_completion(&waiter));
    assert_true(storage_wait(school->storage, &waiter, &(struct error){0}));
    int is_running = query.contest ? contest_is_running(query.contest) : -1;
    contest_free(query.contest);
    return is_running;
}

TEST(a_contest_whose_room_closes_before_it_is_saved_leaves_no_trace)
{
    struct school school;
    open_school(&school);
    client_send(school.host, ADMIN "'op':'contest_start'}\n");
    struct error error;
    assert_false(
        contest_stop(&school.host->service.matches, NULL, (struct match_reply){0}, &error));
    assert_int_equal(error.code, ERROR_RATE_LIMITED);
    room_close(school.world->room);
    wind(school.world, MILLISECOND);
    assert_heard(school.host, "error:no_such_room");
    assert_null(school.host->service.matches.contest);
    assert_int_equal(read_state(&school), -1);
    close_school(&school);
}

TEST(a_reading_does_not_overtake_a_save_that_waits_for_the_next_commit)
{
    struct school school;
    open_school(&school);
    struct contest_record record = {.number = 1, .plan = "{}", .state = "running"};
    storage_save_contest(school.storage, &record, (struct completion){0});
    snprintf(record.state, sizeof record.state, "stopped");
    storage_save_contest(school.storage, &record, (struct completion){0});
    assert_int_equal(read_state(&school), false);
    close_school(&school);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contest_whose_room_closes_before_it_is_saved_leaves_no_trace),
        cmocka_unit_test(a_reading_does_not_overtake_a_save_that_waits_for_the_next_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
