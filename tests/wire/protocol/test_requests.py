"""The requests of the protocol, their replies, and their errors."""

import json

from support.client import encode, pick, types
from support.mazes import hall, items


def test_the_sample_exchange(serve):
    ada = serve(rate=None).open()
    hello = ada.expect("hello", server="mazed", protocol=1,
                       hint="Type help and press Enter, or send JSON lines.")
    assert hello["version"].count(".") == 2

    ada.send("join", name="ada")
    welcome = ada.expect("welcome", name="ada", room="main")
    assert pick(welcome["rules"], "mode", "clock", "fog") == ("hunt", "free", 1)
    key = ada.expect("round", round=1, mode="hunt", width=7, height=3, treasures=1)["key"]
    start = {"type": "view", "round": 1, "turn": 0, "x": 0, "y": 1, "steps": 0, "score": 0,
             "left": 1, "rows": ["###", "#  ", "###"]}
    assert ada.receive() == start

    ada.send("move", dir="n", round=1)
    assert ada.receive() == {**start, "turn": 1, "steps": 1, "bump": True}
    ada.send("move", dir="e", round=1, id=7)
    assert ada.receive() == {**start, "id": 7, "turn": 2, "x": 1, "steps": 2,
                             "rows": ["###", "  T", "###"]}
    ada.send("move", dir="e", round=1)
    ada.expect("finish", why="done", x=2, y=1, steps=3, score=1)
    result = ada.expect("result", round=1, key=key, players=1)
    assert result["ranking"] == [result["you"]]
    assert pick(result["you"], "rank", "name", "score", "steps", "turns", "finished") == (
        1, "ada", 1, 3, 3, True)


def test_welcome_gives_the_default_rules(serve):
    defaults = {
        "mode": "hunt", "clock": "free", "rate": 30, "fog": 1, "rivals": "shown", "chat": True,
        "min_players": 1, "max_players": 10000, "late_join": True, "pause_ms": 3000, "rounds": 0,
        "max_steps": 1000000, "round_seconds": 0, "grace_seconds": 60, "resume_seconds": 60,
    }
    rules = serve(rate=None).join("ada").welcome["rules"]
    assert {name: rules.get(name) for name in defaults} == defaults


def test_every_spelling_of_a_direction_moves_that_way(serve):
    ada = serve(items(hall(31, 31))).play("ada")
    x, y = pick(ada.view, "x", "y")
    for words, (dx, dy) in [("n north up", (0, -1)), ("e east right", (1, 0)),
                            ("s south down", (0, 1)), ("w west left", (-1, 0)), ("stay", (0, 0))]:
        for word in f"{words} {words.upper()} {words.title()}".split():
            x, y = x + dx, y + dy
            assert pick(ada.ask("move", dir=word), "x", "y") == (x, y), word


def test_stay_costs_a_turn_but_no_step(server):
    view = server.play("ada").ask("move", dir="stay")
    assert pick(view, "turn", "steps", "bump") == (1, 0, None)


def test_the_edge_of_the_maze_is_a_bump(server):
    view = server.play("ada").ask("move", dir="w")
    assert pick(view, "x", "y", "steps", "bump") == (0, 1, 1, True)


def test_a_move_may_be_written_in_any_way_that_json_allows(server):
    ada = server.play("ada")
    lines = [
        rb'{"type":"move","dir":"n","id":1}',
        rb'{"id": 1, "round": 1, "dir": "n", "type": "move"}',
        b'{ "type" :\t"move" , "dir" : "n" , "id" : 1 }  ',
        rb'{"\u0074ype":"m\u006fve","dir":"\u006e","id":1}',
        rb'{"type":"move","note":{"dir":"e","id":[2]},"dir":"n","id":1}',
        rb'{"type":"move","note":"\",\"dir\":\"e","dir":"n","id":1}',
    ]
    for steps, line in enumerate(lines, 1):
        ada.send_bytes(line + b"\n")
        ada.expect("view", id=1, steps=steps, bump=True)


def test_an_id_is_repeated_in_replies_and_errors(server):
    ada = server.play("ada")
    for id in [0, 1, 2**32 + 1, 2**53 - 1, "", "7", "x" * 64, "é" * 32, 'a"b\\c/']:
        for request, direction, reply in [("ping", "n", "pong"), ("move", "n", "view"),
                                          ("move", "?", "error"), ("dance", "n", "error")]:
            ada.send(request, dir=direction, id=id)
            ada.expect(reply, id=id)


def test_a_bad_id_is_refused_and_not_repeated(server):
    ada = server.play("ada")
    for id in [-1, 2**53, 1.5, "x" * 65, "é" * 33, True, [], {}]:
        for request in ("ping", "move"):
            ada.send(request, dir="e", id=id)
            assert "id" in ada.expect("error", code="bad_request", id=None)["message"]
    assert ada.ask("move", dir="stay")["steps"] == 0


def test_pushed_events_have_no_id(client):
    client.send("join", name="ada", id=1)
    client.expect("welcome", id=1)
    client.expect("round", id=None)
    client.expect("view", id=None)
    client.send_bytes(encode("move", dir="e", id=2) + encode("move", dir="e", id=3))
    client.expect("view", id=2)
    client.expect("finish", id=3)
    client.expect("result", id=None)


def test_unknown_fields_are_ignored(client):
    client.send("ping", colour="blue", nested={"a": [1, None]})
    assert client.receive() == {"type": "pong"}


def test_a_line_that_is_no_json_object_is_refused(server):
    ada = server.play("ada")
    for line in [
        b"{", b"[]", b"7", b'"ping"', b"null", b"ping", b"{'type':'ping'}", b'{"type":"ping",}',
        b'{"type":"ping"} x', b'{"type":"ping"}{"type":"ping"}', b'{"type":"ping","id":1\0}',
        b'{"type":"\xc3"}', b'{"type":"\\ud800"}', b'{"type":"\x1b[2J"}', b'{"a":' + b"[" * 4000,
        b'{"type":"move","dir":"e"', b'{"type":"move","dir":"e"}}', b'{"type":"move","dir":"e",}',
        b'{"type":"move","dir":"e","id":01}', b'{"type":"move","dir":"e","dir":"n"}',
    ]:
        ada.send_bytes(line + b"\n")
        assert ada.receive().get("code") == "bad_json", line
    assert ada.ask("move", dir="stay")["steps"] == 0


def test_a_bad_field_is_refused_by_name(server):
    ada, newcomer = server.play("ada"), server.connect()
    for client, request, field, values in [
        (ada, {"type": "move"}, "dir", [None, "", "ne", "nort", 1, ["n"]]),
        (ada, {"type": "move", "dir": "e"}, "round", ["1", 1.5, -1, True]),
        (ada, {"type": "say"}, "text", [None, 1, {}]),
        (ada, {"type": "map"}, "x", ["0", 0.5, 2**32]),
        (ada, {"type": "map"}, "width", [-1, "3"]),
        (ada, {}, "type", [None, 1]),
        (newcomer, {"type": "join"}, "name", [1, ["ada"]]),
        (newcomer, {"type": "join"}, "room", [1]),
        (newcomer, {"type": "join"}, "resume", [1]),
    ]:
        for value in values:
            line = request if value is None else {**request, field: value}
            client.send_bytes(json.dumps(line).encode() + b"\n")
            error = client.receive()
            assert error.get("code") == "bad_request" and field in error["message"], line


def test_an_unknown_type_is_refused(client):
    for type in ("dance", "", "view", "pingg"):
        assert client.refusal(type) == "unknown_type"


def test_playing_needs_a_seat(client):
    for type in ("move", "map", "say", "leave"):
        assert client.refusal(type, dir="e", text="hello") == "not_joined"


def test_a_connection_holds_one_seat(server):
    ada = server.play("ada")
    assert ada.refusal("join", name="bob") == "already_joined"
    assert ada.names() == ["ada"]


def test_the_only_room_is_main(client):
    assert client.refusal("join", name="ada", room="attic") == "no_such_room"
    assert client.refusal("who", room="attic") == "no_such_room"
    assert client.join("ada", room="main").welcome["room"] == "main"


def test_a_move_for_another_round_is_refused(server):
    ada = server.play("ada")
    assert ada.refusal("move", dir="e", round=2) == "stale_round"
    assert ada.refusal("move", dir="e", round=2**32 + 1) in ("stale_round", "bad_request")
    assert ada.ask("move", dir="e", round=1)["steps"] == 1


def test_who_works_before_joining_and_gives_no_positions(server, client):
    server.play("ada").walk("e")
    server.play("bob")
    assert client.names() == ["ada", "bob"]
    assert not any({"x", "y"} & row.keys() for row in client.ask("who")["players"])


def test_who_lists_nobody_in_an_empty_room(client):
    assert client.names() == []


def test_a_long_list_of_players_is_paged(serve):
    server = serve(min_players=1000)
    names = [server.join().welcome["name"] for _ in range(120)]
    client = server.connect()
    first = client.ask("who")
    last = client.ask("who", offset=first["next"])
    assert sorted(row["name"] for row in first["players"] + last["players"]) == sorted(names)
    assert pick(last, "total", "next") == (120, None)


def test_leave_gives_up_the_seat_and_keeps_the_connection(server):
    ada, bob = server.play("ada"), server.play("bob")
    assert ada.ask("leave") == {"type": "ok"}
    assert ada.refusal("move", dir="e") == "not_joined"
    assert ada.names() == ["bob"]
    bob.walk("ee")
    assert types(ada.drain()) == []
    ada.join("cy")


def test_quit_gives_up_the_seat_and_reads_no_further(server):
    ada, bob = server.play("ada"), server.play("bob")
    ada.send_bytes(encode("quit", id=1) + encode("ping"))
    ada.expect("bye", id=1)
    assert ada.last_events() == []
    assert bob.names() == ["bob"]
