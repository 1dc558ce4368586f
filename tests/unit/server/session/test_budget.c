/* However much a client sends, one turn of work answers only a little of it. */
#include "tests/unit/server/session/client.h"

struct turn {
    int lines;
    size_t bytes;
};

/* Fills the input with requests and answers them all. Returns the most that any turn put out. */
static struct turn busiest_turn(struct client *client, const char *requests)
{
    struct session *session = client->session;
    while (session_wanted_bytes(session) >= strlen(requests))
        session_receive(session, requests, strlen(requests));
    struct turn most = {0};
    while (session_has_work(session)) {
        session_work(session);
        struct buffer *output = session_output(session);
        int lines = 0;
        for (size_t i = 0; i < output->length; i++)
            lines += output->bytes[i] == '\n';
        most.lines = int_max(most.lines, lines);
        most.bytes = output->length > most.bytes ? output->length : most.bytes;
        buffer_clear(output);
    }
    return most;
}

static struct world *open_world(int side, const char *rules)
{
    struct maze *maze = open_maze(side, side);
    maze_set_tile(maze, (struct point){0, 0}, TILE_TREASURE);
    maze->treasures = 1;
    return world_new(maze, rules);
}

TEST(a_turn_answers_64_plain_moves_or_4_of_anything_else)
{
    static const struct {
        const char *request;
        int replies;
    } floods[] = {
        {"{\"type\":\"move\",\"dir\":\"stay\"}\n", 64},
        {"{\"type\":\"move\",\"dir\":\"stay\",\"unknown\":[1]}\n", 4},
        {"{\"type\":\"ping\"}\n", 4},
        {"{\"type\":\"rooms\"}\n", 4},
        {"{junk\n", 4},
    };
    for (EACH_ROW(floods)) {
        struct world *world = open_world(5, "rate=0");
        assert_int_equal(busiest_turn(client_seated(world, "ada"), row->request).lines,
                         row->replies);
        world_free(world);
    }
}

TEST(a_turn_makes_little_more_than_one_part_of_a_map)
{
    static const int sides[] = {150, 200};
    for (EACH_ROW(sides)) {
        struct world *world = open_world(*row, "fog=none");
        struct client *ada = client_seated(world, "ada");
        assert_in_range(busiest_turn(ada, "{\"type\":\"map\"}\n").bytes, 1, PART_MAX_BYTES * 3 / 2);
        world_free(world);
    }
}

TEST(long_lists_and_wide_views_count_by_their_size)
{
    struct world *world = open_world(41, "rate=0 fog=8 rivals=hidden");
    for (int i = 0; i < PAGE_MAX; i++)
        client_send(client_new(world), "{'type':'join'}\n");
    struct client *ada = client_seated(world, "ada");
    assert_in_range(busiest_turn(ada, "{\"type\":\"who\"}\n").lines, 1, 2);
    assert_in_range(busiest_turn(ada, "{\"type\":\"move\",\"dir\":\"stay\"}\n").bytes, 1,
                    16 * 1024);
    world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_answers_64_plain_moves_or_4_of_anything_else),
        cmocka_unit_test(a_turn_makes_little_more_than_one_part_of_a_map),
        cmocka_unit_test(long_lists_and_wide_views_count_by_their_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
