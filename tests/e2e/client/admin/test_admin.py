"""maze admin, as a host types it."""

import csv
import io
import json
import os
import re
import resource
import shutil
import signal
import socket
import stat
import subprocess
from pathlib import Path

import pytest

from support.client import pick, types
from support.connection import PATIENCE
from support.mazes import LONG_WALK, ONE_TREASURE, hall, items
from support.paths import PROGRAMS
from support.running import environment, maze, place

CLOCKS = [{"clock": "free"}, {"clock": "tick", "turn_ms": 20}, {"clock": "lockstep", "turn_ms": 0}]
on_each_clock = pytest.mark.parametrize("clock", CLOCKS, ids=lambda rules: rules["clock"])


@pytest.fixture
def host(hosted):
    return hosted()


def cells(table):
    return [re.split(r"  +", line.strip()) for line in table.splitlines()]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def win(player):
    player.walk("ee")
    assert player.wait_for("result")["saved"]


def test_wrong_usage_is_explained(host):
    for arguments, words in [
        ([], "Usage"),
        (["staus"], "did you mean status"),
        (["rooms"], "maze admin status"),
        (["reload"], "SIGHUP"),
        (["stop"], "Ctrl-C"),
        (["kick"], "NAME"),
        (["status", "--room", "main"], "--room"),
        (["registration", "ajar"], "open or closed"),
        (["load", "lesson", "--start", "1,1"], "a file"),
        (["open", "b", "--clock", "sundial"], "lockstep"),
    ]:
        assert words in host.complaint(*arguments, status=2)


def test_what_cannot_be_done_is_explained(host):
    for arguments, words in [
        (["kick", "nobody"], "Nobody named nobody"),
        (["pause", "--room", "attic"], "no room attic. maze admin status lists the rooms."),
        (["token", "nobody"], "no account"),
        (["open", "main"], "already"),
        (["load", "lessen"], "lesson"),
        (["load", "missing.txt"], "cannot read missing.txt"),
        (["announce", b"\xff"], "UTF-8"),
        (["announce", "x" * 5000], "4096"),
    ]:
        assert words in host.complaint(*arguments)


def test_the_token_comes_from_the_first_place_that_has_one(host, tmp_path):
    def status(*flags, **env):
        return maze("admin", "status", "--server", place(host.server), *flags, env=env)

    nothing = status(MAZE_TOKEN=host.token)
    assert nothing.returncode == 1
    assert all(word in nothing.stderr for word in ("--data", "--token", "MAZED_ADMIN_TOKEN"))
    usual = Path(os.environ["XDG_STATE_HOME"]) / "mazed" / str(host.server.address[1])
    usual.mkdir(parents=True)
    shutil.copy(host.data / "admin-token", usual)
    assert status().returncode == 0
    assert f"{tmp_path}/admin-token: No such file" in status("--data", tmp_path).stderr
    assert status("--data", tmp_path, MAZED_ADMIN_TOKEN=host.token).returncode == 0
    assert status("--token", host.token, MAZED_ADMIN_TOKEN="guess").returncode == 0
    assert "from MAZED_ADMIN_TOKEN is not" in status(MAZED_ADMIN_TOKEN="guess").stderr
    assert mode(host.data / "admin-token") == 0o600


def test_no_token_is_logged_or_stored(hosted, tmp_path):
    host = hosted()
    ada = host.server.play("ada")
    token = host.run("token", "bob", "--create").strip()
    host.ask("paws", ada)
    ada.send_bytes(b'{"type":"admin","token":"%s",}\n' % host.token.encode())
    ada.wait_for("error", code="bad_json")
    shown = host.run("players") + host.run("status")
    host.run("backup", tmp_path / "copy")
    host.run("close", "main")
    shown += host.server.banner() + host.server.log() + (tmp_path / "copy").read_text("latin-1")
    assert "bob has registered" in shown
    assert host.token not in shown and token not in shown


def test_status_shows_the_server_and_its_private_rooms(host):
    host.server.play("ada")
    host.run("open", "迷路", "lesson", "--code", "x", "--clock", "tick", "--mode", "race")
    host.run("pause", "--room", "迷路")
    table = host.run("status")
    assert cells(table)[1][3:] == ["0", "open", "ok"]
    assert table.splitlines()[3:6] == [
        "ROOM  STATE    MODE  CLOCK  ROUND  PLAYERS  AWAY  WATCHERS  NOTES",
        "main  playing  hunt  free       1        1     0         0",
        "迷路  waiting  race  tick       0        0     0         0  paused, private",
    ]
    assert table.endswith(host.json("status")["projector"] + "\n")


def test_lists_are_fetched_to_their_end(host):
    client = host.server.connect()
    for number in range(205):
        host.ask("open", client, room=f"r{number}", maze="gen:prim:5x5")
        host.server.open().send("join", name=f"p{number}")
    for player in host.server.connections[1:]:
        player.wait_for("welcome")
    status = host.json("status")
    assert len({room["name"] for room in status["rooms"]}) == status["total"] == 206
    assert "next" not in status
    assert len({row[0] for row in cells(host.run("players"))[1:]}) == 205


def test_players_shows_the_last_real_error_of_each(host):
    assert host.run("players") == "Nobody is in the room.\n"
    ada, _ = host.server.play("ada"), host.server.play("bob")
    message = ada.ask("move", dir="sideways")["message"]
    assert ada.refusal("move", dir="e", round=9) == "stale_round"
    assert cells(host.run("players"))[1:] == [
        ["ada", "playing", "0", "0", "127.0.0.1", f"bad_request: {message}"],
        ["bob", "playing", "0", "0", "127.0.0.1"],
    ]
    assert host.json("players")["players"][0]["last_error"]["code"] == "bad_request"


@on_each_clock
def test_pause_step_resume_and_restart(hosted, clock):
    host = hosted(LONG_WALK, pause_ms=60000, **clock)
    ada = host.server.play("ada")
    assert host.run("pause") == "Room main is paused.\n"
    ada.expect("notice")
    for _ in range(3):
        ada.send("move", dir="e")
    for steps in 0, 1:
        assert host.json("players")["players"][0]["steps"] == steps
        host.run("step" if steps == 0 else "resume")
    ada.wait_for("view", steps=3)
    host.run("restart")
    ada.expect("finish", why="ended")
    assert ada.expect("result", saved=True)["you"]["steps"] == 3
    ada.expect("round", round=2)


@on_each_clock
def test_load_ends_the_round_and_the_new_maze_stays(hosted, clock):
    host = hosted(LONG_WALK, pause_ms=60000, **clock)
    ada = host.server.play("ada")
    ada.walk("e")
    host.run("load", "-", "--start", "3,1", "--exit", "2,1", input="#####\n#   #\n#####\n")
    ada.expect("finish", why="ended")
    assert ada.expect("result", saved=True)["you"]["steps"] == 1
    for number in 2, 3:
        assert pick(ada.start().round, "round", "mode", "width") == (number, "race", 5)
        assert ada.walk("w")["why"] == "done"
        ada.expect("result", par=1)
        host.run("restart")


def test_load_takes_a_large_file_a_name_or_a_spec(host, tmp_path):
    host.run("load", "gen:prim:9x7,treasures=0")
    assert host.json("status")["rooms"][0]["mode"] == "race"
    ada = host.server.play("ada")
    (tmp_path / "lesson").write_text(items(hall(601, 501)))
    host.run("load", "lesson", cwd=tmp_path)
    assert pick(ada.start().round, "width", "height") == (601, 501)
    host.run("load", "lesson", cwd=host.data)
    assert ada.start().round["width"] < 100


def test_a_refused_maze_is_blamed_as_check_does_and_changes_nothing(hosted, mazed, tmp_path):
    host = hosted(mode="hunt")
    ada = host.server.play("ada")
    for text, flags in [("XXXX\n  T\nXXXXXX\n", ["--format", "treasure"]), ("", []),
                        (LONG_WALK, ["--start", "99,99"])]:
        (tmp_path / "bad.txt").write_text(text)
        check = subprocess.run([mazed, "check", "bad.txt", *flags], cwd=tmp_path, text=True,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        complaint = host.complaint("load", "bad.txt", *flags, cwd=tmp_path)
        assert complaint == check.stdout
        assert bool(re.match(r"bad.txt:\d+:\d+: ", complaint)) or "--format" not in flags
    assert "needs treasures" in host.complaint("load", "gen:prim,treasures=0")
    assert types(ada.drain()) == []


def test_a_kick_frees_a_lockstep_room_from_waiting(hosted):
    host = hosted(LONG_WALK, clock="lockstep", turn_ms=0)
    ada, bob = host.server.play("ada"), host.server.play("bob")
    ada.send("move", dir="e")
    host.run("kick", "BOB")
    bob.expect("bye", reason="kicked")
    ada.expect("view", steps=1)
    assert ada.names() == ["ada"]


def test_a_mute_outlasts_leaving_and_the_round(host):
    ada, bob = host.server.play("ada"), host.server.play("bob")
    host.run("mute", "bob")
    assert bob.refusal("say", text="one") == "forbidden"
    bob.ask("quit")
    host.run("restart")
    ada.wait_for("round")
    bob = host.server.play("Bob")
    assert bob.refusal("say", text="two") == "forbidden"
    assert "muted" in host.run("players")
    host.run("unmute", "bob")
    bob.ask("say", text="three")
    assert ada.wait_for("chat")["text"] == "three"


def test_a_room_is_opened_with_its_rules_told_news_and_closed(host, tmp_path):
    (tmp_path / "walk.txt").write_text(LONG_WALK)
    host.run("open", "den", tmp_path / "walk.txt", "--code", "x", "--clock", "lockstep", "--fog",
             "none", "--chat", "no", "--seed", "s")
    ada, bob = host.server.play("ada"), host.server.join("bob", room="den", code="x").start()
    assert pick(bob.welcome["rules"], "turn_ms", "fog", "chat") == (1000, "none", False)
    assert bob.round["width"] == 12
    host.run("announce", "for", "the den", "--room", "den")
    host.run("announce", "for all")
    assert [bob.expect("notice")["text"] for _ in range(2)] == ["for the den", "for all"]
    ada.expect("notice", text="for all")
    host.run("close", "den")
    bob.expect("bye", reason="room_closed")
    assert [room["name"] for room in host.json("status")["rooms"]] == ["main"]


def test_a_new_token_puts_the_holder_of_the_old_one_out(host):
    old = host.server.connect().ask("register", name="ada")["token"]
    ada = host.server.join(token=old).start()
    new = host.run("token", "ADA").strip()
    ada.expect("bye", reason="replaced")
    for secret in {"token": old}, {"resume": ada.welcome["resume"]}:
        assert host.server.connect().refusal("join", **secret) == "bad_token"
    assert host.server.join(token=new).welcome["name"] == "ada"


def test_with_registration_closed_only_the_admin_makes_accounts(host):
    client = host.server.connect()
    host.run("registration", "closed")
    assert client.refusal("register", name="ada") == "forbidden"
    client.join(token=host.json("token", "bob", "--create")["token"])
    host.run("registration", "open")
    assert host.server.connect().ask("register", name="ada")["type"] == "registered"


@pytest.mark.usefixtures("data")
@pytest.mark.always_both
def test_a_backup_is_private_and_opens_as_a_data_folder(hosted, host, tmp_path):
    token = host.run("token", "ada", "--create").strip()
    win(host.server.join(token=token).start())
    copy = tmp_path / "restored" / "mazed.db"
    copy.parent.mkdir()
    copy.write_text("an older one, which all may read")
    assert host.json("backup", copy)["bytes"] == copy.stat().st_size > 21 * 1024
    assert mode(copy) == 0o600 and os.listdir(copy.parent) == ["mazed.db"]
    ada = hosted(data=copy.parent).server.join(token=token)
    assert ada.ask("scores")["scores"] == [
        {"name": "ada", "rounds": 1, "wins": 1, "contested_wins": 0}]
    assert "in use" in host.complaint("backup", copy)


def test_a_download_that_fails_leaves_the_old_file(host, serve, proxy, tmp_path, monkeypatch):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    copy = tmp_path / "copies" / "copy"
    assert "No such file" in host.complaint("backup", copy)
    copy.parent.mkdir()
    copy.write_text("old")
    assert "Is a directory" in host.complaint("backup", copy.parent)
    assert "cannot write" in host.complaint("backup", copy, preexec_fn=fill_disk)
    line = proxy(host.server)
    for target in copy, "-":
        line.drop_at(b'"download"')
        assert "lost" in host.complaint("backup", target, "--server", place(line))
    monkeypatch.setenv("MAZED_ADMIN_TOKEN", host.token)
    assert "--data off" in host.complaint("export", copy, "--server", place(serve()))
    assert os.listdir(copy.parent) == ["copy"] and copy.read_text() == "old"


def test_an_interrupted_download_leaves_nothing(tmp_path):
    (tmp_path / "copies").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = subprocess.Popen(
            [PROGRAMS / "maze", "admin", "backup", tmp_path / "copies/copy", "--token", "t",
             "--server", "%s:%d" % listener.getsockname()], env=environment())
        listener.settimeout(PATIENCE)
        with listener.accept()[0] as client, client.makefile("rw") as lines:
            client.settimeout(PATIENCE)
            print('{"type":"hello"}', file=lines, flush=True)
            reply = {"type": "admin", "id": json.loads(lines.readline())["id"]}
            print(json.dumps(reply), file=lines, flush=True)
            assert json.loads(lines.readline())["op"] == "backup"
            process.terminate()
            assert process.wait(PATIENCE) == 1
    assert os.listdir(tmp_path / "copies") == []


def test_an_export_is_safe_in_a_spreadsheet(host, tmp_path):
    (tmp_path / "walk.txt").write_text(ONE_TREASURE)
    host.run("open", "--", "-room", tmp_path / "walk.txt")
    win(host.server.play("ada"))
    win(host.server.join("-A1", room="-room").start())
    text = host.run("export")
    assert [pick(row, "room", "name", "steps") for row in csv.DictReader(io.StringIO(text))] == [
        ("main", "ada", "2"), ("'-room", "'-A1", "2")]
    (tmp_path / "link").symlink_to(tmp_path / "walk.txt")
    host.run("export", tmp_path / "link", "--room", "MAIN", umask=0o027)
    assert (tmp_path / "walk.txt").read_text().splitlines() == text.splitlines()[:2]
    assert mode(tmp_path / "walk.txt") == 0o640
