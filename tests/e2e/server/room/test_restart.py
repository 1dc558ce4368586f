"""A round goes on after SIGUSR2, or after a kill, from where it stood."""

import base64
import json
import random

import pytest

from support.client import pick, types
from support.contest import Course, solve, way_out
from support.hosting import Host
from support.ladder import ARENA, GAME, Crowd, check_agreement, greedy
from support.mazes import LONG_WALK, THREE_TREASURES, map_tiles
from support.storage import read_replay, verify, win

MAZE = "gen:prim:21x15,treasures=8"
STANDING = "x", "y", "steps", "score", "rows", "left", "turn", "embers", "life", "orcs"


def resume(server, player):
    """A new connection in the player's seat, which has read up to its view."""
    back = server.join(resume=player.welcome["resume"])
    assert pick(back.welcome, "name", "resume", "resumed") == (
        player.welcome["name"], player.welcome["resume"], True)
    return back.start()


def await_journal(data, words):
    data.wait_for("SELECT 1 FROM journal WHERE text LIKE ?", f"%{words}%")


def wander(players, moves, dice):
    for _ in range(moves):
        for player in players:
            player.send("move", dir=dice.choice("nesw"))
        for player in players:
            player.view = player.wait_for("view")


@pytest.mark.parametrize("mode, clock", [
    ("hunt", "free"), ("race", "free"), ("race", "lockstep"), ("quest", "lockstep"),
    ("embers", "lockstep")])
def test_a_restart_loses_no_move(serve, data, mode, clock):
    rules = dict(data=data, mode=mode, clock=clock, min_players=2, turn_ms=0, fog=2, seed=1)
    server, dice = serve(MAZE, **rules), random.Random(1)
    players = [player.start() for player in (server.join("ada"), server.join("bob"))]
    key = players[0].round["key"]
    for _ in range(2):
        wander(players, 6, dice)
        maps = [map_tiles(player.ask("map")) for player in players]
        server.stop_for_restart()
        assert pick(players[0].wait_for("bye"), "reason", "come_back") == ("shutdown", True)
        server = serve(MAZE, **rules)
        back = [resume(server, player) for player in players]
        for old, new, seen in zip(players, back, maps):
            assert new.round == old.round
            assert pick(new.view, *STANDING) == pick(old.view, *STANDING)
            assert map_tiles(new.ask("map")) == seen
        players = back
    wander(players, 2, dice)
    Host(server, data.path).ask("restart")
    result = players[0].wait_for("result", key=key, saved=True)
    assert [row["steps"] for row in result["ranking"]] == [14, 14]
    assert data.query("SELECT key FROM rounds") == [(key,)]
    assert verify(data.replay(key)).returncode == 0


def test_a_kill_keeps_what_the_journal_has(serve, data):
    server = serve(THREE_TREASURES, data=data)
    ada, gone = server.play("ada"), server.play("gone")
    gone.ask("leave")
    ada.ask("mark", at=[[1, 1]], text="a b")
    ada.walk("eee")
    await_journal(data, "0e 0e")
    await_journal(data, "token_digest")
    server.kill()
    assert ada.welcome["resume"].encode() not in b"".join(filter(None, data.contents().values()))

    server = serve(THREE_TREASURES, data=data)
    watcher = server.connect()
    watcher.ask("watch", follow="ada")
    assert watcher.wait_for("marks")["tiles"][0]["text"] == "a b"
    back = resume(server, ada)
    assert back.round["key"] == ada.round["key"] and back.names() == ["ada"]
    result = win(back, "e" * (10 - back.view["steps"]))
    assert [pick(row, "name", "score", "steps") for row in result["ranking"]] == [
        ("ada", 3, 10), ("gone", 0, 0)]
    assert sum(len(line.get("marks", [])) for line in read_replay(data.replay(result["key"]))) == 1
    assert verify(data.replay(result["key"])).returncode == 0


def test_a_saved_round_does_not_come_back(serve, data):
    server = serve(data=data, pause_ms=60000)
    ada = server.play("ada")
    key = win(ada)["key"]
    server.kill()
    back = resume(serve(data=data, pause_ms=60000), ada)
    assert back.round["round"] == 2 and back.round["key"] != key
    assert data.query("SELECT rounds FROM scores") == [(1,)]


def test_a_stored_digest_is_no_token(serve, data):
    server = serve(data=data)
    server.play("ada")
    server.stop_for_restart()
    [(seat,)] = data.query("SELECT text FROM journal WHERE entry = 'seat/ada/'")
    digest = json.loads(seat)["token_digest"]
    assert serve(data=data).connect().refusal("join", resume=digest) == "bad_token"


@pytest.mark.parametrize("stop, later", [("stop", {}), ("stop_for_restart", {"data": "off"})])
def test_a_plain_stop_or_another_folder_keeps_nothing(serve, data, stop, later):
    server = serve(data=data)
    ada = server.play("ada")
    ada.ask("create", room="den")
    await_journal(data, "den")
    getattr(server, stop)()
    client = serve(**{"data": data, **later}).connect()
    assert client.refusal("join", resume=ada.welcome["resume"]) == "bad_token"
    assert [room["name"] for room in client.ask("rooms")["rooms"]] == ["main"]


@pytest.mark.sqlite_only
def test_no_journal_also_drops_an_old_one(mazed, launch, serve, data):
    server = serve(data=data)
    server.play("ada")
    server.stop_for_restart()
    server = launch(mazed, "--port", "0", *data.flags(), "--no-journal")
    assert server.play("ada").welcome.get("resumed") is not True
    server.stop_for_restart()
    assert data.query("SELECT * FROM journal") == []


@pytest.mark.parametrize("change", [dict(maze=THREE_TREASURES), dict(fog=3), dict(seed="other"),
                                    dict(mode=None)])
def test_a_room_that_has_changed_starts_afresh(serve, data, change):
    server = serve(LONG_WALK, data=data, seed="one", mode="race")
    ada = server.play("ada")
    ada.walk("ee")
    server.stop_for_restart()
    server = serve(**{"maze": LONG_WALK, "data": data, "seed": "one", "mode": "race", **change})
    back = server.join(resume=ada.welcome["resume"])
    assert "starts afresh" in back.expect("notice")["text"]
    assert back.start().round["key"] != ada.round["key"] and back.view["steps"] == 0
    assert "starts afresh" in server.log() and data.query("SELECT * FROM rounds") == []


def test_a_folder_goes_on_with_its_next_maze_though_one_was_added(serve, data, tmp_path):
    (folder := tmp_path / "mazes").mkdir()
    for name, length in ("b", 1), ("c", 2), ("d", 3):
        (folder / f"{name}.txt").write_text(f"XXXXXX\n{' ' * length + ' T':5}X\nXXXXXX")
    rules = dict(data=data, pause_ms=0)
    server = serve(str(folder), **rules)
    ada = server.play("ada")
    win(ada)
    key = ada.start().round["key"]
    server.stop_for_restart()
    (folder / "a.txt").write_text(LONG_WALK)
    back = resume(serve(str(folder), **rules), ada)
    assert pick(win(back, "eee"), "key", "round", "par") == (key, 2, 3)
    assert pick(win(back.start(), "eeee"), "round", "par") == (3, 4)


def test_rooms_that_were_opened_come_back_with_their_codes_and_mazes(hosted):
    host = hosted()
    host.server.connect().ask("create", room="Den", code="plum", maze=MAZE, rules={"fog": 3})
    admin = host.server.connect()
    host.ask("upload", admin, offset=0, data=base64.b64encode(LONG_WALK.encode()).decode())
    host.ask("load", admin, uploaded=True)
    host.ask("open", room="club", maze="classic")
    host.ask("open", room="shut")
    host.ask("close", room="shut")
    players = [host.server.join("ada", **room).start()
               for room in ({}, dict(room="den", code="plum"), dict(room="club"))]
    host.ask("mute", name="ada", room="main")
    host.ask("pause", room="club")
    host.server.stop_for_restart()

    host = hosted()
    assert {room["name"]: room["halted"] for room in host.ask("status")["rooms"]} == {
        "main": False, "Den": False, "club": True}
    assert host.server.connect().refusal("join", room="den") == "forbidden"
    assert host.server.join("bob", room="den", code="plum").welcome["rules"]["fog"] == 3
    back = [resume(host.server, player) for player in players]
    assert [each.round for each in back] == [each.round for each in players]
    assert back[0].refusal("say", text="hello") == "forbidden"


def test_a_maze_that_was_loaded_between_rounds_is_no_change(hosted):
    host = hosted(pause_ms=0)
    ada = host.server.play("ada")
    ada.ask("leave")
    host.ask("load", maze="classic")
    host.server.stop_for_restart()
    server = hosted(pause_ms=0).server
    assert server.play("ada").round["round"] == 2 and "afresh" not in server.log()


def test_who_left_after_a_result_is_not_counted_after_a_restart(serve, data):
    server = serve(data=data, pause_ms=0)
    ada, bob = server.play("ada"), server.play("bob")
    win(ada)
    bob.start().ask("leave")
    server.stop_for_restart()
    result = win(resume(serve(data=data, pause_ms=0), ada))
    assert pick(result, "round", "players") == (2, 1)


def test_a_room_waits_for_its_players_and_then_for_its_time(serve, data):
    rules = dict(data=data, round_seconds=600, min_players=2)
    server = serve(THREE_TREASURES, **rules)
    ada, bob = (player.start() for player in (server.join("ada"), server.join("bob")))
    server.stop_for_restart()
    data.query("UPDATE journal SET text = '300' WHERE entry = 'table/0/time/'")
    server = serve(THREE_TREASURES, **rules)
    ada = server.join(resume=ada.welcome["resume"])
    assert "are back" in ada.expect("notice")["text"]
    ada.start().send("move", dir="e")
    assert [row["steps"] for row in server.connect().ask("who")["players"]] == [0, 0]
    resume(server, bob)
    assert ada.expect("view")["steps"] == 1
    assert ada.expect("finish")["why"] == "ended"


def test_who_had_finished_is_still_first(serve, data):
    rules = dict(data=data, mode="race", min_players=2)
    server = serve(**rules)
    ada, bob = (player.start() for player in (server.join("ada"), server.join("bob")))
    ada.walk("ee")
    server.stop_for_restart()
    server = serve(**rules)
    ada, bob = resume(server, ada), resume(server, bob)
    assert ada.expect("finish")["why"] == "done"
    assert 0 < bob.ask("who")["grace_ms"] <= 60000
    assert [row["name"] for row in win(bob, "wee")["ranking"]] == ["ada", "bob"]
    assert ada.wait_for("result")["you"]["worst_reply_ms"] > 0


@pytest.mark.parametrize("damage", [
    "UPDATE journal SET text = '+ada 0e 7e ' WHERE entry LIKE '%inputs%'",
    "DELETE FROM journal WHERE entry LIKE '%inputs%'",
    "DELETE FROM journal WHERE entry LIKE 'seat%'",
    "UPDATE journal SET text = '{}'",
    "UPDATE journal SET text = 'x'"])
def test_a_damaged_journal_does_not_keep_the_server_down(serve, data, damage):
    server = serve(LONG_WALK, data=data, pause_ms=0)
    server.play("ada").walk("ee")
    server.stop_for_restart()
    data.query(damage)
    ada = serve(LONG_WALK, data=data, pause_ms=0).play("ada")
    assert win(ada, "e" * (10 - ada.view["steps"]))["saved"]


@pytest.mark.always_both
@pytest.mark.usefixtures("data")
def test_a_contest_goes_on_within_its_maze(hosted):
    course = Course(hosted()).enrol("ada", "bob")
    ada, bob = course.seat("ada"), course.seat("bob")
    course.start(3)
    solve(ada, bob)
    way = way_out(ada)
    ada.walk(way)
    way_out(bob)
    bob.walk(way[:2])
    course.server.stop_for_restart()

    again = Course(hosted())
    again.tokens = course.tokens
    ada, bob = again.seat("ada").start(), again.seat("bob").start()
    assert pick(bob.round, "contest_maze", "contest_mazes") == (2, 3)
    win(bob, way[2:])
    ada.wait_for("result")
    solve(ada, bob)
    assert [row["score"] for row in again.export().values()] == ["1.0000"] * 2


def stop_in_second_leg(crowd, name):
    """Returns the keys of the match's two rounds."""
    def plan(view):
        if len(crowd.seen(name, "round")) == 2 and view["turn"] == 5:
            crowd.players[name].plan = None
        return greedy(view)

    crowd.players[name].plan = plan
    crowd.until(lambda: not crowd.players[name].plan)
    crowd.server.stop_for_restart()
    return [event["key"] for event in crowd.seen(name, "round")]


@pytest.mark.parametrize("others", [dict(bob=greedy), {}], ids=["player", "landmark"])
def test_a_ladders_match_goes_on(hosted, others):
    rules = dict(ladder=True, turn_ms=0, landmarks=None if others else "value", **GAME)
    crowd = Crowd(hosted(ARENA, **rules)).enter(ada=greedy, **others)
    keys = stop_in_second_leg(crowd, "ada")
    crowd = Crowd(hosted(ARENA, **rules), tokens=crowd.tokens).enter(ada=greedy, **others)
    first = crowd.until_matches(2)[-1]
    assert first["rounds"] == keys and not any(row["forfeited"] for row in first["players"])
    assert crowd.seen("ada", "view")[0]["turn"] == 6
    crowd.ask("pause", room="ladder")
    check_agreement(crowd.ratings(), crowd.matches())


def test_a_cups_match_goes_on(hosted):
    rules = dict(ladder=True, turn_ms=0, min_players=3, **GAME)
    crowd = Crowd(hosted(ARENA, **rules)).enter(ada=greedy, bob=lambda _: "stay")
    crowd.ask("cup_start", room="ladder", players=["bob", "ada"], rules={"min_players": 1})
    keys = stop_in_second_leg(crowd, "ada")
    crowd = Crowd(hosted(ARENA, **rules), tokens=crowd.tokens)
    crowd.enter(ada=greedy, bob=lambda _: "stay")
    assert crowd.until(lambda: crowd.read("cup").get("winner")) == "ada"
    [match] = crowd.read("cup")["matches"]
    assert all(key in json.dumps(match) for key in keys)
    assert types(crowd.seen("ada", "round")) == ["round"]


def test_a_kept_room_and_a_closed_registration_outlast_any_stop(hosted):
    host = hosted()
    host.ask("open", room="Club", code="plum", maze=MAZE, rules={"fog": 3, "seed": "s"}, keep=True)
    host.ask("open", room="passing")
    host.ask("registration", on=False)
    first = host.server.join("ada", room="club", code="plum").start()
    for stop in "stop", "kill", "stop_for_restart", "stop":
        getattr(host.server, stop)()
        host = hosted()
        status = host.ask("status")
        assert {room["name"]: room.get("kept") for room in status["rooms"]} == {
            "main": None, "Club": True}
        assert host.server.connect().refusal("register", name="eve") == "forbidden"
    assert host.server.connect().refusal("join", room="club") == "forbidden"
    assert host.server.join("ada", room="club", code="plum").start().view == first.view
    assert host.ask("close", room="club")["type"] == "admin"
    host.ask("registration", on=True)
    host.server.kill()
    status = hosted().ask("status")
    assert status["registration"] and "Club" not in [
        room["name"] for room in status["rooms"] if room.get("kept")]


def test_no_room_is_kept_without_a_folder(serve, monkeypatch):
    monkeypatch.setenv("MAZED_ADMIN_TOKEN", "secret")
    assert serve().connect().refusal("admin", token="secret", op="open", room="club",
                                     keep=True) == "unavailable"
