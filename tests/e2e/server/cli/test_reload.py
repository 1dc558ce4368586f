"""SIGHUP reads the config file again."""

import json
import os
import signal
import threading

import pytest

from support.client import pick
from support.connection import Deadline
from support.hosting import Host
from support.ladder import ARENA, GAME, Crowd, greedy
from support.mazes import LONG_WALK, ONE_TREASURE
from support.storage import win

PLAIN = {"maze": "short.txt", "rate": 0, "pause_ms": 0}


@pytest.fixture
def configured(mazed, launch, tmp_path, data):
    """Starts a server, whose reload takes the next config and returns what the log said."""
    file = tmp_path / "config.json"
    for name, maze in dict(short=ONE_TREASURE, long=LONG_WALK, arena=ARENA).items():
        (tmp_path / f"{name}.txt").write_text(maze)

    def configured(config, *flags):
        file.write_text(json.dumps(config))
        server = launch(mazed, "--config", file, "--port", "0", *data.flags(), *flags)

        def reload(config):
            file.write_text(config if isinstance(config, str) else json.dumps(config))
            before, deadline, client = len(server.log()), Deadline(), server.connect()
            server.process.send_signal(signal.SIGHUP)
            while "the config " not in server.log()[before:]:
                assert deadline.left()
                client.ask("ping")
            return server.log()[before:]

        server.reload = reload
        return server

    return configured


def rooms(server):
    return [room["name"] for room in server.connect().ask("rooms")["rooms"]]


def test_a_change_applies_from_the_next_round(configured):
    server = configured(PLAIN, "--fog", "2")
    ada = server.play("ada")
    assert "next round" not in server.reload(PLAIN)
    assert "next round" in server.reload({**PLAIN, "maze": "long.txt", "mode": "race", "fog": 1})
    assert "next round" in ada.expect("notice")["text"]
    assert pick(win(ada), "key", "par") == (ada.round["key"], 2)
    assert pick(ada.start().round, "round", "mode", "width") == (2, "race", 12)
    assert len(ada.view["rows"]) == 5, "the flag still wins"


@pytest.mark.parametrize("fault, words", [
    ('{"fog": 3,', "config.json:"),
    ({"fog": 3, "fgo": 1}, "fgo"),
    ({"rooms": {"main": {"fog": 3}, "new": {}, "bad": {"maze": "missing.txt"}}}, "missing.txt"),
    ({"rooms": {"new": {}, "bad": {"min_players": 9, "max_players": 2}}}, "min_players"),
    ({"rooms": {"new": {}, "NEW": {}}}, "already")])
def test_a_faulty_file_changes_nothing(configured, fault, words):
    server = configured(PLAIN)
    said = server.reload(fault)
    assert words in said and "nothing has changed" in said
    assert rooms(server) == ["main"] and server.play("ada").welcome["rules"]["fog"] == 1


def test_rooms_open_and_close_and_take_codes(configured, data):
    server = configured({"rooms": {"main": PLAIN, "busy": PLAIN, "empty": PLAIN}})
    ada, squatter = server.join("ada", room="busy").start(), server.connect()
    squatter.ask("create", room="new")
    squatter.join(room="new")
    said = server.reload({"rooms": {"main": {**PLAIN, "code": "plum"}, "new": PLAIN},
                          "no_registration": True, "replay_cap": "5M"})
    assert "replay_cap needs a restart" in said
    assert squatter.wait_for("bye")["reason"] == "room_closed"
    assert win(ada)["saved"] and ada.expect("bye")["reason"] == "room_closed"
    assert rooms(server) == ["new"]
    assert server.join("bob", code="plum").refusal("register", name="bob") == "forbidden"
    assert server.join(room="new").start().round["width"] == 7
    assert not Host(server, data.path).ask("status")["registration"]


def test_a_ladders_match_ends_by_the_rules_that_it_began_with(configured, data):
    ladder = {"ladder": True, "maze": "arena.txt", **GAME, "seed": "1", "turn_ms": 0}
    server = configured({"rooms": {"ladder": ladder}})
    crowd = Crowd(Host(server, data.path)).enter(ada=greedy, bob=None)
    crowd.until(lambda: crowd.seen("bob", "view"))
    server.reload({"rooms": {"ladder": {**ladder, "turns": 9, "maze": "gen:9x9"}}})
    crowd.players["bob"].plan = greedy
    crowd.players["bob"].send("move", dir="stay")
    crowd.until_matches(2)
    assert [pick(event, "turns", "width") for event in crowd.seen("ada", "round")[:4]] == [
        (12, 7), (12, 7), (9, 9), (9, 9)]


def test_closing_the_last_room_leaves_the_server_running(configured, data):
    server = configured({"rooms": {"once": {**PLAIN, "rounds": 1}, "main": PLAIN}})
    ada = server.join("ada", room="once").start()
    win(ada)
    ada.expect("bye", reason="last_round")
    host = Host(server, data.path)
    host.ask("close", room="main")
    assert host.ask("open", room="main")["type"] == "admin"
    assert "none of the host's rooms is open now" in server.log()


def test_what_was_read_again_is_no_change_at_a_restart(configured, data):
    server = configured({**PLAIN, "pause_ms": 60000, "no_registration": True})
    win(server.play("ada"))
    Host(server, data.path).ask("registration", on=False)
    later = {**PLAIN, "chat": False}
    server.reload(later)
    server.stop_for_restart()
    server = configured(later)
    assert server.play("ada").round["round"] == 2 and "afresh" not in server.log()
    assert Host(server, data.path).ask("status")["registration"]


def test_a_ladder_that_is_gone_from_the_file_stays(configured):
    server = configured({"ladder": True})
    assert "needs a restart" in server.reload({}) and rooms(server) == ["main", "ladder"]


def test_a_pipe_is_not_read_again(configured, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[LONG_WALK]).start()
    server = configured({"maze": "pipe"})
    assert "only once" in server.reload({"maze": "pipe"})
    assert server.play("ada").round["width"] == 12


def test_no_create_closes_guests_rooms_and_can_be_taken_back(configured):
    server = configured(PLAIN)
    guest = server.connect()
    guest.ask("create", room="den")
    watcher = server.connect()
    watcher.ask("watch", room="den")
    assert "guests may make no rooms" in server.reload({**PLAIN, "no_create": True})
    assert watcher.last_events()[-1]["reason"] == "room_closed"
    assert guest.refusal("create", room="den") == "forbidden"
    server.reload(PLAIN)
    assert guest.ask("create", room="den")["type"] == "ok"
