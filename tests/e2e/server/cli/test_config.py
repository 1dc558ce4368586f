"""The file of --config: what it can say, what wins, and how its mistakes are named."""

import json
import subprocess

import pytest

from support.client import pick, types
from support.connection import PATIENCE
from support.mazes import ONE_TREASURE, THREE_TREASURES


@pytest.fixture
def configure(mazed, launch, tmp_path):
    """Starts a server on settings/rooms.json, beside which lies one.txt."""
    def configure(settings, *arguments, encode=str.encode):
        (tmp_path / "settings").mkdir()
        (tmp_path / "settings/one.txt").write_text(ONE_TREASURE)
        text = json.dumps({"port": 0, **settings}, indent=2, ensure_ascii=False)
        (tmp_path / "settings/rooms.json").write_bytes(encode(text))
        return launch(mazed, "--config", "settings/rooms.json", *arguments, cwd=tmp_path)

    return configure


@pytest.fixture
def refuse(mazed, tmp_path):
    def refuse(text, *arguments):
        (tmp_path / "c.json").write_text(text)
        return subprocess.run([mazed, "--port", "0", "--config", "c.json", *arguments], text=True,
                              capture_output=True, timeout=PATIENCE, cwd=tmp_path)

    return refuse


def room_names(server):
    return [row["name"] for row in server.connect().ask("rooms")["rooms"]]


def test_a_rooms_entry_wins_over_flags_which_win_over_the_top_level(configure):
    rooms = {"main": {}, "own": {"fog": 4, "clock": "lockstep"}}
    server = configure({"fog": 2, "rate": 7, "rooms": rooms, "chat": False}, "--fog", "3")
    for room, expected in ("main", (3, 7, False, 200)), ("own", (4, 7, False, 1000)):
        rules = server.join(room=room).welcome["rules"]
        assert pick(rules, "fog", "rate", "chat", "turn_ms") == expected


def test_server_flags_are_keys_and_the_command_line_wins(configure):
    server = configure({"bind": "127.0.0.2", "max_connections": 1, "http_port": "off"},
                       "--bind", "127.0.0.3")
    assert server.address[0] == "127.0.0.3"
    server.connect()
    server.open().wait_for("error", code="server_full")


@pytest.mark.parametrize("settings, arguments, names", [
    ({}, [], ["main"]),
    ({"rooms": {}}, [], ["main"]),
    ({"rooms": {"b": {}, "a": {}}}, [], ["b", "a"]),
    ({"rooms": {"a": {}, "main": {}}}, [], ["main", "a"]),
    ({"rooms": {"a": {}}, "maze": "classic"}, [], ["main", "a"]),
    ({"rooms": {"a": {}}}, ["classic"], ["main", "a"]),
    ({"rooms": {"Main": {}}}, ["classic"], ["Main"]),
])
def test_main_exists_if_listed_or_alone_or_given_a_maze(configure, settings, arguments, names):
    assert room_names(configure(settings, *arguments)) == names


def test_paths_in_the_file_start_from_it_and_one_on_the_command_line_does_not(configure, tmp_path):
    (tmp_path / "one.txt").write_text(THREE_TREASURES)
    mazes = {"near": "one.txt", "far": str(tmp_path / "one.txt"), "bundled": "classic",
             "made": "gen:9x9,treasures=2"}
    server = configure({"maze": "one.txt", "rooms": {n: {"maze": m} for n, m in mazes.items()}},
                       "one.txt")
    assert [server.join(room=room).start().view["left"] for room in ["main", *mazes]] == [
        3, 1, 3, 124, 2]


def test_a_room_with_a_code_is_private(configure):
    server = configure({"code": "top", "rooms": {"main": {}, "open": {}, "exam": {"code": 1234}}})
    assert room_names(server) == ["open"]
    server.join(code="top")
    assert server.connect().refusal("join", room="exam") == "forbidden"
    server.join(room="exam", code="1234")
    assert "code" not in server.banner()


@pytest.mark.parametrize("encode", [
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
], ids=["notepad", "powershell"])
def test_the_file_may_be_saved_as_windows_does(configure, encode):
    assert room_names(configure({"rooms": {"Küche": {}}}, encode=encode)) == ["Küche"]


def test_the_server_exits_when_every_host_room_has_played_its_rounds(configure):
    server = configure({"rounds": 1, "pause_ms": 0, "rate": 0, "rooms": {
        "short": {"maze": "one.txt"}, "long": {"maze": "one.txt", "rounds": 2}}})
    ada, bob, cy = server.join("ada", room="short"), server.join(room="long"), server.connect()
    cy.ask("create", room="endless")
    ada.start().walk("ee")
    assert types(ada.last_events()) == ["result", "bye"]
    assert cy.ask("rooms")["rooms"][0]["state"] == "over"
    assert cy.refusal("join", room="short") == cy.refusal("watch", room="short") == "forbidden"
    cy.join(room="endless")
    for _ in range(2):
        bob.start().walk("ee")
    assert types(bob.last_events()) == ["result", "bye"]
    assert types(cy.last_events())[-1] == "bye"
    for client in ada, bob, cy:
        client.close()
    assert server.wait() == 0


@pytest.mark.parametrize("text, start, cause", [
    ("", "1:1: ", "empty"),
    ("\n[]", "2:1: ", "object"),
    ('{"fog": 2,\n}', "2:1: ", "comma"),
    ('{"fog": 2,\n "fog": 3}', "2:6: ", "duplicate"),
    ('\n\n{"rate": 1, "fog": 9}', "3:13: fog: ", "1 to 8"),
    ('{"seed": "é}\\"", "turn-ms": 5}', "1:18: turn-ms: ", "Did you mean turn_ms?"),
    ('{"max_connections": "9"}', "1:2: max_connections: ", "whole number"),
    ('{"http_port": "none"}', "1:2: http_port: ", "off"),
    ('{"public": 1}', "1:2: public: ", "true or false"),
    ('{"public": true, "bind": "127.0.0.1"}', "1:18: bind: ", "not both"),
    ('{"config": "c.json"}', "1:2: config: ", "no such key"),
    ('{"code": "x", "rooms": {"a": {}}}', "1:2: code: ", "into a room"),
    ('{"format": "items", "rooms": {"a": {}}}', "1:2: format: ", "into a room"),
    ('{"format": "x", "rooms": {"main": {}}}', "1:2: format: ", "items"),
    ('{"maze": "x", "rooms": {"main": {}}}', "1:2: maze: ", "no such file"),
    ('{"rooms": {"a": {"password": "x"}}}', "1:18: rooms.a.password: ", "takes maze, code"),
    ('{"rooms": []}', "1:2: rooms: ", "object"),
    ('{"rooms": {"a": "classic"}}', "1:12: rooms.a: ", "object"),
    ('{"rooms": {"a b": {}}}', "1:12: rooms.a b: ", "letters"),
    ('{"rooms": {"main": {}, "MAIN": {}}}', "1:24: rooms.MAIN: ", "already"),
    ('{"rooms": {"a": {"fog": 1},\n\t"b": {"fog": 0.5}}}', "2:8: rooms.b.fog: ", "1 to 8"),
    ('{"rooms": {"a": {"port": 0}}}', "1:18: rooms.a.port: ", "no such key"),
    ('{"rooms": {"a": {"rules": {}}}}', "1:18: rooms.a.rules: ", "each as a key"),
    ('{"rooms": {"a": {"format": "x"}}}', "1:18: rooms.a.format: ", "items"),
    ('{"rooms": {"a": {"maze": "gen:2x2"}}}', "1:18: rooms.a.maze: ", "each side"),
    ('{"max_players": 1, "rooms": {"a": {"min_players": 2}}}', "1:30: rooms.a: ", "max_players"),
])
def test_a_mistake_is_named_by_its_place_and_key(refuse, text, start, cause):
    done = refuse(text)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("c.json:" + start) and cause in done.stderr, done.stderr
    assert "Sanitizer" not in done.stderr


def test_a_mistake_in_a_flag_is_not_blamed_on_the_file(refuse):
    done = refuse("{}", "--format", "x")
    assert done.returncode == 2 and "c.json" not in done.stderr


def test_a_missing_file_is_named(refuse):
    done = refuse("{}", "--config", "absent.json")
    assert (done.returncode, done.stderr) == (1, "absent.json: No such file or directory\n")


def test_one_seed_for_all_rooms_gives_each_a_series_of_its_own(configure):
    rooms = {name: {"maze": "one.txt"} for name in ("main", "a", "b")}
    server = configure({"seed": "shared", "rooms": rooms})
    seeds = set()
    for name in rooms:
        ada = server.connect()
        ada.ask("join", room=name)
        ada.ask("move", dir="e")
        ada.ask("move", dir="e")
        seeds.add(ada.wait_for("result")["seed"])
    assert len(seeds) == 3
