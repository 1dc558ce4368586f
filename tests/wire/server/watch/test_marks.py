"""The mark request, and the marks that followers are sent, live and in a replay."""

import pytest

from support.client import types
from support.mazes import THREE_TREASURES
from support.storage import read_replay, verify, win
from support.watching import Follower

LARGE = "gen:81x81"


def mark(player, **fields):
    assert player.ask("mark", **fields) == {"type": "ok"}


def mark_rows(player, rows, width=64, **fields):
    for y in rows:
        mark(player, at=[[x, y] for x in range(width)], **fields)


def notices(player):
    return [event["text"] for event in player.drain() if event["type"] == "notice"]


def test_each_part_is_set_and_removed_by_itself(serve):
    server = serve(THREE_TREASURES)
    ada = server.play("ada")
    follower = Follower(server.connect(), "ada")
    mark(ada, x=1, y=1, at=[[2, 1], [-1, 0], [900, 1]], color="red", text='"é\\', walls="en")
    whole = {"color": "red", "text": '"é\\', "walls": "ne"}
    follower.until_marks({(1, 1): whole, (2, 1): whole})
    mark(ada, x=1, y=1, color="", text="7")
    follower.until_marks({(1, 1): {"text": "7", "walls": "ne"}, (2, 1): whole})
    mark(ada, x=2, y=1)
    follower.until_marks({(1, 1): {"text": "7", "walls": "ne"}})
    assert follower.events[-1] == {"type": "marks", "name": "ada", "tiles": [{"x": 2, "y": 1}]}
    mark(ada, clear=True, x=3, y=1, color="blue")
    follower.until_marks({(3, 1): {"color": "blue"}})
    assert ada.ask("move", dir="e")["steps"] == 1


@pytest.mark.parametrize("fields", [
    {"color": "pink"}, {"text": "12345678901"}, {"text": "\x1b[2J"}, {"text": 12}, {"walls": "up"},
    {"x": 1}, {"at": [1, 2]}, {"at": [[1, 2.5]]}, {"clear": 1},
])
def test_a_refusal_names_the_field(serve, fields):
    error = serve().play("ada").ask("mark", **fields)
    assert error["code"] == "bad_request" and f'"{next(iter(fields))}"' in error["message"]


@pytest.mark.parametrize("spectate, follow", [("full", None), ("full", "bob"), ("none", "ada")])
def test_only_those_who_may_follow_the_player_are_told(serve, spectate, follow):
    server = serve(THREE_TREASURES, spectate=spectate)
    ada, bob = server.play("ada"), server.play("bob")
    client = server.connect()
    client.ask("watch", **({"follow": follow} if follow else {}))
    mark(ada, x=1, y=1, color="red")
    win(ada, "e" * 10)
    while (event := client.receive())["type"] != "result":
        assert event["type"] != "marks"
    assert "marks" not in types(bob.drain())


def test_a_mark_does_not_wait_for_the_turn(serve):
    server = serve(THREE_TREASURES, clock="lockstep", min_players=2)
    ada, bob = server.join("ada"), server.join("bob")
    ada.start()
    mark(ada, x=1, y=1, text="a")
    Follower(server.connect(), "ada").until_marks({(1, 1): {"text": "a"}})
    assert bob.wait_for("view")["turn"] == 0


def test_marks_end_with_the_round(serve):
    server = serve(THREE_TREASURES, pause_ms=0)
    ada = server.play("ada")
    mark(ada, x=1, y=1, text="old")
    win(ada, "e" * 10)
    ada.wait_for("view", round=2)
    mark(ada, x=2, y=1, text="new")
    follower = Follower(server.connect(), "ada")
    assert follower.until(lambda: follower.marks).marks == {(2, 1): {"text": "new"}}


def test_a_full_drawing_takes_no_more_until_some_are_removed(serve):
    server = serve(LARGE)
    ada = server.play("ada")
    mark_rows(ada, range(66), text="𝄞" * 10, color="orange", walls="nesw")
    [notice] = notices(ada)
    assert "4,096 tiles" in notice
    follower = Follower(server.connect(), "ada")
    follower.until(lambda: len(follower.marks) == 4096)
    assert max(follower.marks) == (63, 63)
    mark_rows(ada, [0])
    mark(ada, x=70, y=70, text="in")
    follower.until(lambda: (70, 70) in follower.marks)
    assert len(follower.marks) == 4096 - 64 + 1


def test_too_many_are_dropped_with_one_notice(serve):
    ada = serve(LARGE).play("ada")
    for _ in range(150):
        mark(ada, at=[[1, 1]] * 400, color="red")
    [notice] = notices(ada)
    assert "1,024 tiles a move" in notice


def test_a_bot_may_redraw_a_thousand_tiles_at_every_move(serve):
    ada = serve(LARGE).play("ada")
    for _ in range(30):
        mark(ada, clear=True)
        for y in range(4):
            mark(ada, at=[[x % 50, 5 * y + x // 50] for x in range(250)], color="red")
        ada.ask("move", dir="stay")
    assert notices(ada) == []


def test_a_replay_shows_each_turns_marks_wherever_one_seeks(serve, data):
    server = serve(THREE_TREASURES, data=data)
    ada, bob = server.play("ada"), server.play("bob")
    mark(bob, x=5, y=1, color="blue")
    ada.walk("e")
    for step in (1, 2, 3):
        mark(ada, clear=step == 3, x=step, y=1, text=str(step))
        ada.walk("e")
    key = win(ada, "e" * 6)["key"]
    assert verify(data.replay(key)).returncode == 0

    viewer = Follower(server.connect(), "ada", request="replay", key=key).until_result()
    assert viewer.marks == {(3, 1): {"text": "3"}}
    assert viewer.still(2) == {(1, 1): {"text": "1"}, (2, 1): {"text": "2"}}
    assert viewer.still(0) == {}
    assert viewer.still(4, "bob") == {(5, 1): {"color": "blue"}}
    assert viewer.still(4) == {(3, 1): {"text": "3"}}


def test_a_replay_holds_many_marks_between_two_moves(serve, data):
    server = serve(THREE_TREASURES, data=data)
    ada = server.play("ada")
    for number in range(4000):
        ada.send("mark", x=10, y=1, text=str(number), color="yellow", walls="nesw")
    assert types(ada.drain()) == ["ok"] * 4000
    key = win(ada, "e" * 10)["key"]
    assert "" in [line.get("inputs") for line in read_replay(data.replay(key))]
    viewer = Follower(server.connect(), "ada", request="replay", key=key).until_result()
    assert viewer.marks == {(10, 1): {"text": "3999", "color": "yellow", "walls": "nesw"}}
