"""What must not decide a round, and what a room may keep from its players."""

import pytest

from support.client import encode, pick, types
from support.mazes import THREE_TREASURES
from support.text import drawings


def walk_together(bots, path, **fields):
    for bot in bots:
        bot.send_bytes(b"".join(encode("move", dir=way, **fields) for way in path))


def race_from_the_first_turn(bots):
    """The ranking of a round in which both moved in time: a busy machine can make one miss."""
    for _ in range(20):
        for bot in bots:
            bot.start()
        walk_together(bots, "ee", round=bots[0].round["round"])
        replies = [bot.drain() for bot in bots]
        first_turns = [next((event["turn"] for event in events if "turn" in event), None)
                       for events in replies]
        for bot, events in zip(bots, replies):
            bot.inbox.extend(events)
            ranking = bot.wait_for("result")["ranking"]
        if first_turns == [1, 1]:
            return ranking
    raise AssertionError("the bots never moved in the same turn")


@pytest.mark.parametrize("names", [("ada", "bob"), ("bob", "ada")], ids="-".join)
@pytest.mark.parametrize("mode", ["hunt", "race"])
@pytest.mark.parametrize("clock, turn_ms", [("tick", 50), ("lockstep", 0)])
def test_identical_bots_tie_whoever_joins_or_sends_first(serve, clock, turn_ms, mode, names):
    server = serve(clock=clock, turn_ms=turn_ms, mode=mode, min_players=2, pause_ms=0)
    bots = [server.join(name) for name in names]
    for order in (bots, bots[::-1]):
        assert [pick(row, "name", "rank", "score") for row in race_from_the_first_turn(order)] == [
            ("ada", 1, 1), ("bob", 1, 1)]


def test_a_lockstep_room_of_200_finishes_despite_a_slow_a_silent_and_a_killed_bot(serve):
    server = serve(THREE_TREASURES, clock="lockstep", turn_ms=50, mode="race", min_players=200,
                   grace_seconds=1, rivals="hidden")
    slow, silent, killed, *rest = [server.join(f"bot{i}") for i in range(200)]
    walk_together([killed, *rest], "eeeee")
    killed.wait_for("view", steps=5)
    killed.reset()
    walk_together(rest, "eeee")
    for bot in rest:
        bot.wait_for("view", steps=9)

    back = server.join(resume=killed.welcome["resume"])
    back.expect("round", round=1)
    back.expect("map", x=0, y=0, rows=["#######", "...... ", "#######"])
    back.expect("view", x=5, y=1, steps=5, score=2)
    walk_together([back], "eeee")
    walk_together([slow], "e" * 9)
    for bot in (back, slow):
        bot.wait_for("view", steps=9)
    walk_together([slow, back, *rest], "e")

    for bot in (slow, back, *rest):
        bot.wait_for("finish", why="done", steps=10, score=3)
    you = slow.expect("result", players=200)["you"]
    assert you["rank"] == back.expect("result")["you"]["rank"] == 1
    assert you["turns"] >= 19
    assert pick(silent.wait_for("result")["you"], "rank", "finished") == (200, False)


@pytest.mark.parametrize("clock, turn_ms", [("free", None), ("tick", 5), ("lockstep", 5)])
def test_hidden_rivals_are_neither_listed_nor_named_nor_drawn(serve, clock, turn_ms):
    server = serve(THREE_TREASURES, clock=clock, turn_ms=turn_ms, rivals="hidden", fog=3)
    ada, bob, person = server.join("ada"), server.join("bob"), server.person()
    person.look_after("join cy")
    bob.walk("ee")
    ada.walk(["stay"])
    events = ada.drain()
    assert [event["type"] for event in events] == ["round", "view", "taken"]
    assert events[-1] == {"type": "taken", "x": 2, "y": 1}
    assert not any({"x", "y"} & set(row) for row in ada.ask("who")["players"])

    person.type("stay", "map")
    shown = person.quit()
    assert "Somebody took a treasure" in shown and "bob" not in shown
    assert drawings(shown)[0][1].startswith("@   ")


def test_a_room_without_guests_seats_nobody_who_has_no_account(serve):
    server = serve(guests=False)
    client = server.connect()
    assert client.refusal("join", name="ada") == client.refusal("join") == "forbidden"
    assert client.refusal("join", name="ada", token="made-up") == "bad_token"
    assert server.transcript("join ada", "3e").count("takes no guests") == 2
    assert client.names() == [] and types(client.drain()) == []
