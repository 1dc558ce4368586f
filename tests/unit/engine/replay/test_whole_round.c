/* A round through the engine alone: no server code is linked. */
#include "tests/unit/engine/game/picture.h"
#include "tests/unit/inbox.h"

#include "base/memory.h"
#include "engine/replay/playback.h"
#include "engine/replay/writer.h"
#include "protocol/rules.h"

struct listener {
    struct subscriber subscriber;
    struct inbox inbox;
};

static void on_event(struct subscriber *subscriber, const struct wire_event *event)
{
    event_write(event, NULL, &CONTAINER_OF(subscriber, struct listener, subscriber)->inbox.unread);
}

static void on_map(struct subscriber *subscriber, struct sight sight)
{
    char tiles[32];
    struct rect area = sight_bounds(sight, (struct rect){0, 0, sizeof tiles, 1});
    sight_read(sight, area, tiles);
    on_event(subscriber,
             &(struct wire_event){.type = EVENT_MAP, .map = {.area = area, .tiles = tiles}});
}

static const struct feed_calls live = {.deliver = on_event, .deliver_map = on_map};
static const struct feed_calls replayed = {
    .deliver = on_event, .deliver_map = on_map, .is_replay = true};

struct game {
    struct maze *maze;
    struct replay_header header;
    struct feed *feed;
    struct buffer words;
    struct listener ada, bob;
};

/* Takes inputs as a replay has them. */
static void play(struct game *game, const char *words)
{
    char word[16];
    for (int used = 0; sscanf(words, "%15s%n", word, &used) == 1; words += used) {
        struct input input;
        assert_true(replay_input_read(word, &input));
        replay_input_write(&input, &game->words);
        feed_apply(game->feed, &input);
    }
}

static void start(struct game *game, const char *picture, enum clock_id clock)
{
    *game =
        (struct game){.maze = maze_of(picture),
                      .header = {.key = "k", .room = "main", .round = 1, .rules = rules_default()}};
    game->header.rules.clock = (int)clock;
    assert_true(rules_settle(&game->header.rules, &(struct error){0}));
    game->feed = feed_new(
        &(struct round_setup){
            .number = 1, .key = "k", .maze = game->maze, .rules = &game->header.rules},
        &live);
    play(game, "+ada +bob");
    feed_subscribe(game->feed, &game->ada.subscriber, 0);
    feed_subscribe(game->feed, &game->bob.subscriber, 1);
    feed_tell_entry(game->feed, &game->ada.subscriber, false);
    feed_tell_entry(game->feed, &game->bob.subscriber, false);
}

static void end(struct game *game)
{
    inbox_release(&game->ada.inbox);
    inbox_release(&game->bob.inbox);
    buffer_clear(&game->words);
    feed_free(game->feed);
    maze_free(game->maze);
}

TEST(on_the_free_clock_an_action_is_answered_at_once_and_the_end_comes_to_all)
{
    struct game game;
    start(&game, "@T T", CLOCK_FREE);
    assert_heard(&game.ada, "round view");
    play(&game, "0e 0e");
    assert_heard(&game.ada, "view view");
    assert_field(&game.ada, "view", "score", 1);
    assert_heard(&game.bob, "round view taken");
    play(&game, "0e");
    assert_heard(&game.ada, "finish:done");
    assert_field(&game.ada, "finish", "steps", 3);
    assert_heard(&game.bob, "finish:ended");
    assert_true(round_status(feed_round(game.feed))->is_over);
    end(&game);
}

TEST(with_turns_only_those_who_acted_get_a_view_and_only_when_the_turn_ends)
{
    struct game game;
    start(&game, "@   T", CLOCK_TICK);
    assert_heard(&game.ada, "round others view");
    assert_heard(&game.bob, "round others view");
    play(&game, "0e");
    assert_heard(&game.ada, "");
    play(&game, "/ 0e /");
    assert_heard(&game.ada, "view others view");
    assert_heard(&game.bob, "");
    feed_unsubscribe(game.feed, &game.bob.subscriber);
    play(&game, "!");
    assert_heard(&game.ada, "finish:ended");
    assert_heard(&game.bob, "");
    end(&game);
}

static FILE *replay_of(const struct game *game)
{
    struct ranked rows[2];
    round_rank(feed_round(game->feed), rows);
    struct standing ranking[] = {rows[0].standing, rows[1].standing};
    struct replay_writer writer = {.file = must(tmpfile())};
    replay_write_start(&writer, &game->header, game->maze);
    replay_write_inputs(&writer, &game->words);
    replay_write_result(&writer, &(struct result){.players = 2, .ranking = ranking});
    rewind(writer.file);
    return writer.file;
}

TEST(a_replay_tells_a_player_the_same_lines_by_the_rules_that_it_names)
{
    struct game game;
    start(&game, "T @T  T", CLOCK_LOCKSTEP);
    play(&game, "0e 1w / 0n 1w / 1e / 0e / 0e 1e / 0e /");
    assert_true(round_status(feed_round(game.feed))->is_over);

    FILE *file = replay_of(&game);
    struct replay_reader reader;
    struct outcome outcome = {0};
    assert_true(replay_open(&reader, file));
    assert_true(replay_verify(&reader, &outcome));
    assert_string_equal(outcome.result.ranking[0].name, "ada");
    assert_int_equal(round_rules(outcome.playback.round)->version, 1);

    struct playback playback = {0};
    struct listener bob = {0};
    playback_start(&playback, &reader, &replayed);
    assert_true(replay_rewind(&reader) && replay_next(&reader));
    for (size_t i = 0; i < reader.input_count; i++) {
        assert_true(playback_apply(&playback, &reader.inputs[i]));
        if (reader.inputs[i].kind == INPUT_JOIN && strcmp(reader.inputs[i].name, "bob") == 0) {
            feed_subscribe(playback.feed, &bob.subscriber, 1);
            feed_tell_entry(playback.feed, &bob.subscriber, false);
        }
    }
    assert_string_equal(buffer_text(&bob.inbox.unread), buffer_text(&game.bob.inbox.unread));

    inbox_release(&bob.inbox);
    playback_release(&playback);
    outcome_release(&outcome);
    replay_close(&reader);
    fclose(file);
    end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_free_clock_an_action_is_answered_at_once_and_the_end_comes_to_all),
        cmocka_unit_test(with_turns_only_those_who_acted_get_a_view_and_only_when_the_turn_ends),
        cmocka_unit_test(a_replay_tells_a_player_the_same_lines_by_the_rules_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
