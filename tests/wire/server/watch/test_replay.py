"""The replay request: a round that has ended, shown again."""

import random
import time

import pytest

from support.client import UNTIMED, pick, types
from support.mazes import THREE_TREASURES
from support.storage import abandon_round, dawdle, win
from support.watching import Watcher


class Viewer(Watcher):
    def __init__(self, client, **fields):
        super().__init__(client, request="replay", **fields)

    def until_turn(self, turn):
        return self.until(lambda: self.frame and self.frame["turn"] == turn)

    def picture(self):
        return dict(self.tiles), dict(self.players), self.frame["left"]


@pytest.fixture
def server(serve, data):
    return serve(THREE_TREASURES, data=data)


@pytest.fixture
def result(server):
    """Of a round of 11 turns, in which bob takes two steps and ada all the treasures."""
    ada, bob = server.play("ada"), server.play("bob")
    bob.walk("ew")
    result = win(ada, "e" * 10)
    del result["you"]
    return result


@pytest.fixture
def key(result):
    return result["key"]


def until_result(client):
    events = [client.receive()]
    while events[-1]["type"] != "result":
        events.append(client.receive())
    return events


def turns_of(events):
    return [event["turn"] for event in events if event["type"] == "frame"]


def test_a_replay_has_a_frame_for_each_turn_and_the_same_result(client, key, result):
    reply = client.ask("replay", key=key)
    assert pick(reply, "type", "room", "key", "turns") == ("watching", "main", key, 11)
    events = until_result(client)
    assert types(events[:2]) == ["round", "map"] and events[1]["rows"][1] == ". T T     T#"
    assert turns_of(events) == list(range(12))
    assert events[-1] == result


def test_a_round_has_no_replay_until_it_has_ended(server, client):
    ada = server.play("ada")
    dawdle(ada, 7000)
    assert client.refusal("replay", key=ada.round["key"]) == "no_such_replay"
    win(ada, "e" * 10)
    assert client.ask("replay", key=ada.round["key"], to=0)["turns"] == 7010


def test_bad_requests_for_a_replay_are_refused(server, client, key):
    for wrong in ("", "nothing", "../mazed", f"../replays/{key}", "a" * 200):
        assert client.refusal("replay", key=wrong) in ("no_such_replay", "bad_request")
    assert client.refusal("replay") == "bad_request"
    assert client.refusal("replay", key=key, views=True) == "bad_request"
    assert client.refusal("replay", key=key, follow="nobody") == "bad_request"
    assert client.refusal("replay", key=key, speed=-1) == "bad_request"
    assert client.refusal("leave") == "not_joined"
    assert server.join("cy").refusal("replay", key=key) == "already_joined"


def test_a_server_that_stores_nothing_has_no_replays(serve):
    server = serve()
    key = win(server.play("ada"))["key"]
    assert server.connect().refusal("replay", key=key) == "no_such_replay"


def test_a_private_rooms_replay_needs_its_code(server, client):
    client.ask("create", room="den", code="sesame")
    key = abandon_round(server, "ada", room="den", code="sesame")["key"]
    assert client.refusal("replay", key=key) == "forbidden"
    assert client.refusal("replay", key=key, code="guess") == "forbidden"
    assert Viewer(client, key=key, code="sesame").until_result().reply["room"] == "den"


def test_a_replay_runs_from_and_to_a_turn(client, key):
    viewer = Viewer(client, key=key, to=6, **{"from": 4}).until_turn(4)
    assert viewer.row(1) == "....T     T#"
    assert viewer.until_turn(6).place_of("ada") == (5, 1)
    assert client.ask("map")["rows"][1] == "......    T#"
    assert types(client.drain()) == []


def test_a_turn_past_the_end_shows_the_end(client, key):
    client.ask("replay", key=key, **{"from": 2 ** 31 - 1})
    assert turns_of(until_result(client)) == [11]


def test_speed_paces_the_turns_and_joins_them_into_frames(client, key):
    began = time.monotonic()
    client.ask("replay", key=key, speed=90)
    assert turns_of(until_result(client)) == [0, 3, 6, 9, 11]
    assert time.monotonic() - began >= 11 / 90


def test_following_shows_only_what_that_player_knew(client, key):
    viewer = Viewer(client, key=key, follow="BOB").until_result()
    assert viewer.reply["follow"] == "bob"
    assert viewer.row(1) == ".. ?????????"


@pytest.mark.parametrize("follow", [{}, {"follow": "ada"}, {"follow": "late"}])
def test_seeking_back_and_forth_shows_what_playing_through_does(server, client, follow):
    ada = server.play("ada")
    ada.walk("eee")
    dawdle(ada, 6000)  # so that the inputs take more than one line
    server.play("late").walk("ee")
    key = win(ada, "e" * 7)["key"]

    turns = [0, 2, 5999, 6005, 6008]
    through = Viewer(server.connect(), key=key, **follow, to=2)
    expected = {turn: through.until_turn(turn).picture() for turn in turns[:2]}
    through = Viewer(server.connect(), key=key, **follow, **{"from": 5990})
    expected |= {turn: through.until_turn(turn).picture() for turn in turns[2:]}

    client.ask("replay", key=key, speed=1)
    for turn in random.Random(1).choices(turns, k=12):
        client.ask("replay", to=0)
        client.drain()
        still = Viewer(client, **follow, to=turn, **{"from": turn}).until_turn(turn)
        assert still.picture() == expected[turn]
        assert types(client.drain()) == []


@pytest.mark.parametrize("mode", ["hunt", "race"])
@pytest.mark.parametrize("clock, fog", [("free", 1), ("lockstep", 2), ("lockstep", "none")])
def test_views_are_what_each_player_was_sent(serve, data, mode, clock, fog):
    server = serve("gen:backtracker:9x7,treasures=4", data=data, mode=mode, clock=clock, fog=fog,
                   turn_ms=0, min_players=3, max_steps=60, seed="views")
    players = {name: server.join(name) for name in ("ada", "bob", "cy")}
    told = {name: [] for name in players}
    moves = {name: [] for name in players}
    choose = random.Random(7).choice

    def read_to_view(name):
        """False if the player has finished instead."""
        while True:
            told[name].append(players[name].receive())
            if told[name][-1]["type"] in ("view", "finish"):
                return told[name][-1]["type"] == "view"

    playing = list(players)
    while playing := [name for name in playing if read_to_view(name)]:
        for name in playing:
            moves[name].append(choose(["n", "e", "s", "w", "stay"]))
            players[name].send("move", dir=moves[name][-1])

    # On the free clock a timer says when rivals are told of.
    ignored = (*(UNTIMED if clock == "free" else ["waiting"]), "moved", "error")
    for name, player in players.items():
        live = told[name] + until_result(player)
        client = server.connect()
        client.ask("replay", key=live[-1]["key"], follow=name, views=True)
        again = until_result(client)
        assert ([event for event in again if event["type"] not in ignored]
                == [event for event in live if event["type"] not in ignored])
        moved = [event["dir"] for event in again if event["type"] == "moved"]
        assert moved in (moves[name], moves[name][:-1])  # the last may have come too late


@pytest.mark.parametrize("fields, last", [
    ({}, "result"),
    ({"to": 3, "speed": 100}, "frame"),
    ({"to": 6, "speed": 100, "follow": "bob", "views": True}, "taken"),
])
def test_the_end_of_input_waits_for_the_replay_and_no_longer(client, key, fields, last):
    client.send("replay", key=key, **fields)
    client.half_close()
    assert types(client.last_events())[-1] == last


def test_hanging_up_at_any_point_of_a_replay_harms_nobody(server, client):
    ada = server.play("ada")
    dawdle(ada, 12000)
    key = win(ada, "e" * 10)["key"]
    for number in range(30):
        hasty = server.connect()
        for turn in (12000, 0, 6000):
            hasty.send("replay", key=key, **{"from": turn})
        for _ in range(number % 3):
            hasty.read_through(b'"watching"')
        hasty.reset()
    assert Viewer(client, key=key, **{"from": 12000}).until_result()
    Viewer(client, key=key, speed=1)  # and the server stops in the middle of one


@pytest.mark.parametrize("request_", ["leave", "watch", "join"])
def test_going_elsewhere_ends_a_replay(client, key, request_):
    client.ask("replay", key=key, speed=1)
    assert client.ask(request_)["type"] != "error"
    assert client.refusal("replay") in ("bad_request", "already_joined")


def test_a_replay_that_was_changed_on_disk_is_refused_with_its_line(client, key, data):
    data.change_replay(key, data.replay(key).read_bytes().replace(b"1e 1w", b"1e 1n"))
    reply = client.ask("replay", key=key)
    assert reply["code"] == "unavailable" and "line 3" in reply["message"]
    data.change_replay(key, None)
    assert client.refusal("replay", key=key) == "no_such_replay"


def test_a_file_is_shown_to_whoever_gives_no_key(serve, data, key, result):
    client = serve(replay=data.replay(key)).connect()
    assert Viewer(client).until_result().result == result
    assert Viewer(client, key=key, follow="bob").until_result().result == result
