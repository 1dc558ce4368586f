"""What only a client of one's own can ask of the admin's operations."""

import base64

from support.client import pick, types
from support.mazes import LONG_WALK, ONE_TREASURE
from support.watching import Watcher


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def test_a_bad_request_names_what_is_wrong(hosted):
    host = hosted()
    client = host.server.play("ada")
    for op, fields, word in [
        ("paws", {}, "pause"),
        ("kick", {}, "name"),
        ("close", {}, "room"),
        ("open", {}, "room"),
        ("open", {"room": "b", "rules": {"fgo": 1}}, "fog"),
        ("load", {}, "maze"),
        ("load", {"maze": "lesson", "start": "1,1"}, "uploaded"),
        ("load", {"uploaded": True}, "refused"),
        ("load", {"uploaded": True, "start": 1}, "start"),
        ("mute", {"name": "ada", "on": "false"}, "true or false"),
        ("token", {"name": "ada", "create": 1}, "create"),
        ("announce", {"text": "\x1b[2J"}, "control"),
        ("upload", {}, "data"),
        ("upload", {"data": "a=b="}, "base64"),
        ("upload", {"data": "QQ==", "offset": 7}, "offset"),
        ("download", {}, "backup"),
        ("step", {}, "not paused"),
    ]:
        reply = host.ask(op, client, **fields)
        assert reply.get("code") == "bad_request" and word in reply["message"], (op, reply)
    assert types(client.drain()) == []


def test_an_upload_comes_in_parts_and_starts_afresh_at_offset_0(hosted):
    host = hosted()
    ada, client = host.server.play("ada"), host.server.connect()
    host.ask("upload", client, data=encoded(ONE_TREASURE))
    host.ask("upload", client, data=encoded(LONG_WALK[:5]))
    host.ask("upload", client, data=encoded(LONG_WALK[5:]), offset=5)
    assert host.ask("load", client, uploaded=True)["type"] == "admin"
    assert ada.wait_for("round")["width"] == 12


def test_a_refused_maze_has_its_place_and_cause_in_fields(hosted):
    host = hosted()
    client = host.server.connect()
    for format, place, opening in [
        ("grid", (2, 3), "The maze is refused at 2:3: "),
        ("sonnet", (None, None), "The maze is refused: "),
    ]:
        host.ask("upload", client, data=encoded("#####\n#S!T#\n#####\n"))
        error = host.ask("load", client, uploaded=True, format=format)
        assert pick(error, "line", "column") == place
        assert error["cause"] and error["message"] == opening + error["cause"]
    other = host.ask("load", client, maze="no-such-maze")
    assert pick(other, "code", "line", "column", "cause") == ("bad_request", None, None, None)


def test_the_admin_watches_all_even_in_a_private_room_that_shows_nothing(hosted):
    host = hosted()
    host.ask("open", room="den", maze="gen:prim:9x9", code="x", rules={"spectate": "none"})
    ada = host.server.join("ada", room="den", code="x").start()
    watcher = Watcher(host.server.connect(), room="den", token=host.token).until_steps("ada", 0)
    assert len(watcher.tiles) == 81
    assert watcher.place_of("ada") == pick(ada.view, "x", "y")
    assert Watcher(host.server.connect(), room="den", code="x").until_steps("ada", 0).tiles == {}
    assert host.server.connect().refusal("watch", token="guess") == "forbidden"


def test_an_admin_who_is_put_out_by_its_own_order_hears_the_answer_first(hosted):
    host = hosted(pause_ms=0)
    for op, fields in ("token", {"name": "ada", "create": True}), ("close", {"room": "main"}):
        client = host.server.play("ada" if op == "token" else "bob")
        assert host.ask(op, client, **fields)["type"] == "admin"
        assert types(client.last_events()) == ["bye"]


def test_an_admin_may_kick_itself_or_hang_up_on_a_file(hosted):
    host = hosted()
    ada = host.server.play("ada")
    ada.send("admin", token=host.token, op="kick", name="ada")
    assert ada.last_events()[-1]["reason"] == "kicked"
    for op in "backup", "export", "backup":
        client = host.server.connect()
        client.send("admin", token=host.token, op=op)
        client.close()
    assert host.ask("backup")["more"]
    assert not list((host.data / "recording").glob("scratch*"))


def test_a_pause_is_told_in_a_field_to_those_present_and_to_latecomers(hosted):
    host = hosted(late_join=False)
    ada = host.server.play("ada")
    host.ask("pause")
    late, waiting = host.server.connect(), host.server.join("bob")
    late.ask("watch")
    assert [each.wait_for("notice")["paused"] for each in (ada, late, waiting)] == [True] * 3
    host.ask("announce", text="soon")
    host.ask("resume")
    assert [late.wait_for("notice").get("paused") for _ in range(2)] == [None, False]
