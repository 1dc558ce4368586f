/* When the journal is written, and how much of it guests may take. */
#include "tests/unit/server/room/fake.h"
#include "tests/unit/server/stored_world.h"

#include "server/room/room.h"
#include "server/storage/journal.h"

enum {
    MIB = 1024 * 1024
};

static size_t journal_bytes(struct storage *storage, const char *room)
{
    struct storage_waiter waiter = {0};
    json_t *rooms = NULL;
    storage_read_journal(storage, NULL, &rooms, storage_waiter_completion(&waiter));
    assert_true(storage_wait(storage, &waiter, &(struct error){0}));
    size_t bytes = 0;
    const char *entry = NULL;
    json_t *text = NULL;
    json_object_foreach (json_object_get(rooms, room), entry, text)
        bytes += strstr(entry, "inputs") ? json_string_length(text) : 0;
    json_decref(rooms);
    return bytes;
}

static struct fake *seat_in_guests_room(struct world *world, const char *name)
{
    struct maze *maze = maze_of("@ T");
    struct room_plan plan = {.name = name, .creator_address = HOME};
    struct room *room = open_play_start(&world->lobby, &plan, rules_of("rate=0 max_steps=0"),
                                        playlist_of_mazes(&maze, 1), &(struct error){0});
    struct fake *fake = fake_new(world, HOME);
    assert_true(seat_take(room, &fake->receiver, "ada", &(struct error){0}));
    return fake;
}

static void dawdle(struct fake *fake, int moves)
{
    for (int i = 0; i < moves; i++) {
        fake_move(fake, ".");
        inbox_read(&fake->inbox);
    }
    wind(fake->world, SECOND);
}

TEST(past_the_guests_budget_only_their_short_rounds_are_written)
{
    char folder[TEST_FOLDER_SIZE];
    struct world *world = world_new(maze_of("@ T"), "rate=0 max_steps=0");
    struct storage *storage = world_add_storage(world, folder);
    struct fake *players[] = {fake_seated(world, "ada"), seat_in_guests_room(world, "long"),
                              seat_in_guests_room(world, "short")};
    dawdle(players[1], 6000);
    assert_int_equal(journal_bytes(storage, "+long"), strlen("+ada ") + 6000 * strlen("0. "));

    world->lobby.guests_journal_bytes += 32 * MIB; /* as if by other rooms */
    dawdle(players[0], 6000);
    dawdle(players[1], 1);
    dawdle(players[2], 1000);
    assert_int_equal(journal_bytes(storage, "main"), 18005);
    assert_int_equal(journal_bytes(storage, "+long"), 0);
    assert_int_equal(journal_bytes(storage, "+short"), 3005);
    assert_int_equal(world->lobby.guests_journal_bytes, 32 * MIB + 3005);
    assert_non_null(strstr(buffer_text(&world->logged), "long: round 1 will not outlast"));
    world_free(world);
    remove_storage(storage, folder);
}

TEST(a_move_is_written_within_half_a_second_and_a_quiet_room_writes_nothing)
{
    char folder[TEST_FOLDER_SIZE];
    struct world *world = world_new(maze_of("@ T"), "rate=0");
    struct storage *storage = world_add_storage(world, folder);
    struct fake *ada = fake_seated(world, "ada");
    wind(world, MINUTE);
    assert_false(timer_is_set(&world->lobby.journal_timer));
    fake_move(ada, "e");
    wind(world, SECOND / 2);
    assert_int_equal(journal_bytes(storage, "main"), strlen("+ada 0e "));
    world_free(world);
    remove_storage(storage, folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(past_the_guests_budget_only_their_short_rounds_are_written),
        cmocka_unit_test(a_move_is_written_within_half_a_second_and_a_quiet_room_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
