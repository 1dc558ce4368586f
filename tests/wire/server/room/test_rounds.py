"""A room's rounds, one after another, and the rules that start and end them."""

import json
import time

from support.client import encode, pick, types
from support.mazes import LONG_WALK, THREE_TREASURES

HOUR_MS = 3_600_000


def test_rounds_follow_one_another_from_a_clean_start(serve):
    ada = serve(pause_ms=20).join("ada")
    keys, seeds = set(), set()
    for round in (1, 2, 3):
        key = ada.expect("round", round=round)["key"]
        ada.expect("view", round=round, turn=0, x=0, steps=0, score=0, left=1)
        ada.walk("ee")
        seeds.add(ada.expect("result", round=round, key=key, saved=False)["seed"])
        keys.add(key)
    assert len(keys) == len(seeds) == 3


def test_the_bot_loop_stays_in_step_beside_a_faster_rival(serve):
    server = serve(pause_ms=0, min_players=2)
    slow, fast = server.join("slow"), server.join("fast")
    for round in range(1, 11):
        slow.wait_for("view", round=round, steps=0)
        fast.wait_for("view", round=round, steps=0)
        fast.walk("ee")
        slow.send("move", dir="e", round=round, id="late")
        seen = slow.drain()
        [late] = [event for event in seen if "id" in event]
        assert late["code"] in ("no_round", "stale_round")
        assert types(seen).count("finish") == types(seen).count("result") == 1
        slow.inbox.extend(event for event in seen if event is not late)


def test_a_move_for_the_last_round_cannot_land_in_the_next(serve):
    ada = serve(pause_ms=0).play("ada")
    ada.walk("ee")
    assert ada.start().refusal("move", dir="e", round=1) == "stale_round"


def test_who_joins_in_the_pause_waits_for_the_next_round(serve):
    server = serve(pause_ms=HOUR_MS)
    server.play("ada").walk("ee")
    bob = server.join("bob")
    assert bob.refusal("move", dir="e") == "no_round"
    assert types(bob.drain()) == []


def test_a_round_waits_for_min_players(serve):
    server = serve(min_players=2)
    ada = server.join("ada")
    ada.expect("waiting", players=1, needed=2)
    assert ada.refusal("move", dir="e") == "no_round"

    bob = server.connect()
    bob.send_bytes(encode("join", name="bob") + encode("move", dir="e", id=1))
    assert types(bob.drain()) == ["welcome", "round", "view", "view"]
    assert types(ada.drain()) == ["round", "view"]


def test_waiting_follows_the_count_at_most_once_a_second(serve):
    server, began = serve(min_players=20), time.monotonic()
    ada, *_ = [server.join() for _ in range(10)]
    notices = 1
    while ada.expect("waiting")["players"] < 10:
        notices += 1
    assert notices <= 1 + (time.monotonic() - began) * 1.1


def test_max_players_refuses_a_newcomer_until_a_seat_is_free(serve):
    server = serve(max_players=2)
    ada, _, cy = server.play("ada"), server.play("bob"), server.connect()
    assert cy.refusal("join", name="cy") == "room_full"
    ada.ask("leave")
    cy.join("cy")


def test_without_late_join_a_newcomer_waits_for_the_next_round(serve):
    server = serve(late_join=False, pause_ms=0)
    ada, bob = server.play("ada"), server.join("bob")
    bob.expect("waiting")
    assert bob.refusal("move", dir="e") == "no_round"
    ada.walk("ee")
    ada.expect("result", players=1)
    assert bob.wait_for("view")["round"] == 2


def test_the_server_exits_after_its_last_round(serve):
    server = serve(rounds=2, pause_ms=0)
    ada = server.join("ada")
    for _ in range(2):
        ada.start().walk("ee")
    assert types(ada.last_events()) == ["result", "bye"]
    ada.close()
    assert server.wait() == 0


def test_max_steps_counts_bumps_and_stays(serve):
    ada = serve(LONG_WALK, max_steps=3).play("ada")
    assert pick(ada.walk(["e", "stay", "n"]), "type", "why", "steps") == ("finish", "steps", 2)
    assert ada.expect("result")["you"]["finished"] is False


def test_the_last_allowed_step_can_still_win(serve):
    assert serve(max_steps=2).play("ada").walk("ee")["why"] == "done"


def test_round_seconds_ends_a_round(serve):
    ada = serve(round_seconds=1).play("ada")
    ada.expect("finish", why="ended")
    assert ada.expect("result")["you"]["finished"] is False


def test_grace_seconds_ends_a_race_after_its_first_finisher(serve):
    server = serve(mode="race", grace_seconds=1)
    ada, bob = server.play("ada"), server.play("bob")
    ada.walk("ee")
    bob.expect("finish", why="ended")
    assert pick(bob.expect("result")["you"], "rank", "finished") == (2, False)
    assert types(ada.drain()) == ["result"]


def test_a_race_with_a_finisher_does_not_wait_for_the_disconnected(serve):
    server = serve(mode="race")
    ada, bob = server.play("ada"), server.play("bob")
    ada.walk("ee")
    bob.reset()
    ada.expect("result", players=2)


def test_a_round_ends_when_everyone_has_left(serve):
    server = serve(THREE_TREASURES, pause_ms=0)
    ada = server.play("ada")
    ada.walk("ee")
    ada.ask("leave")
    assert pick(server.play("bob").view, "round", "left") == (2, 3)


def test_moves_beyond_the_rate_wait_and_hold_back_later_requests(serve):
    ada = serve(rate=50).play("ada")
    began = time.monotonic()
    ada.send_bytes(b"".join(encode("move", dir="n", id=id) for id in range(30)) + encode("ping"))
    for id in range(30):
        ada.expect("view", id=id, steps=id + 1)
    ada.expect("pong")
    assert time.monotonic() - began >= 0.4  # a lower bound, which a busy machine cannot break


def test_a_waiting_move_is_answered_by_finish_and_those_behind_it_by_no_round(serve):
    server = serve(LONG_WALK, rate=1, round_seconds=1, pause_ms=HOUR_MS)
    ada = server.connect()
    ada.send_bytes(encode("join") + b"".join(encode("move", dir="n", id=id) for id in range(6)))
    replies = [event for event in ada.drain() if "id" in event]
    assert [reply["id"] for reply in replies] == list(range(6))
    moved = types(replies).count("view")
    assert replies[moved]["why"] == "ended"
    assert {reply["code"] for reply in replies[moved + 1:]} == {"no_round"}


def series(serve, seed):
    """The maps, seeds and keys of two rounds, and all that was sent in them."""
    ada = serve("gen:backtracker:15x15", seed=seed, fog="none", max_steps=1, pause_ms=0).join("ada")
    events = [ada.welcome]
    for _ in range(2):
        events += [ada.expect("round"), ada.expect("map"), ada.expect("view"), ada.walk("n"),
                   ada.expect("result")]
    maps = [event["rows"] for event in events if event["type"] == "map"]
    results = [event for event in events if event["type"] == "result"]
    return maps, [each["seed"] for each in results], {each["key"] for each in results}, events


def test_a_seed_repeats_the_series_but_not_its_keys_and_is_never_sent(serve):
    maps, seeds, keys, events = series(serve, "8675309123")
    same_maps, same_seeds, other_keys, _ = series(serve, "8675309123")
    assert (maps, seeds) == (same_maps, same_seeds)
    assert maps[0] != maps[1] and seeds[0] != seeds[1]
    assert not keys & other_keys
    assert "8675309123" not in json.dumps(events) and "seed" not in events[0]["rules"]
    assert series(serve, "8675309124")[0] != maps


def test_people_but_not_bots_are_warned_when_the_grace_begins(serve):
    server = serve(mode="race", grace_seconds=45)
    person, bot = server.person(), server.play("bot")
    person.type("join ada")
    person.read_through(b"steps 0")
    server.play("winner").walk("ee")
    person.read_through(b"ends within 45 seconds")
    assert "notice" not in [event["type"] for event in bot.drain()]
