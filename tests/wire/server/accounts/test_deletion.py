"""Deleting an account: what goes, what stays right, and when it is refused."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.client import pick
from support.contest import Course, solve
from support.hosting import Host
from support.ladder import ARENA, GAME, Crowd, greedy, idle
from support.paths import ROOT
from support.storage import abandon_round, read_replay, signed, verify, win

SAMPLES = ROOT / "tests/samples"
LONG_PAUSE = 600_000


def delete(course, name):
    reply = course.ask("delete_account", name=name, confirm=True)
    assert "unwiped" not in reply
    return reply


def traces(data, *words):
    return [(file, word) for file, content in data.contents().items() for word in words
            if content and word.encode() in content]


def all_verify(data):
    files = list(map(data.replay, data.keys()))
    return verify(*files).stdout.count(": ok, ") == len(files) > 0


@pytest.mark.always_both
def test_nothing_of_it_is_left_and_the_others_results_stand(hosted, data):
    course = Course(hosted(clock="lockstep", min_players=2, pause_ms=LONG_PAUSE))
    course.ask("open", room="solo", maze="lesson", rules={"pause_ms": LONG_PAUSE})
    abandon_round(course.server, "ÄMILIA", room="solo")  # as a guest, and spelt in another way
    course.enrol("bob", Ämilia={"Email": "secret@example.org"})
    gone, bob = course.seat("Ämilia"), course.seat("bob")
    gone.start().ask("mark", x=1, y=1, text="my-diary")
    bob.start().ask("mark", x=1, y=1, text="+ämilia2")
    for player in gone, bob, gone, bob:
        player.send("move", dir="e")
    before = bob.wait_for("result", won_by=["bob", "Ämilia"])
    course.ask("mute", name="ämilia")

    reply = delete(course, "ämilia")
    assert pick(reply, "results", "replays_rewritten", "replays_removed") == (2, 1, 1)
    assert gone.last_events()[-1]["reason"] == "kicked"
    assert traces(data, "Ämilia", "ÄMILIA", 'ämilia"', "ämilia/", "secret@", "my-diary") == []
    assert all_verify(data) and traces(data, "+ämilia2")
    [(bytes,)] = data.query("SELECT sum(bytes) FROM replay_shares")
    assert bytes == data.replay(before["key"]).stat().st_size
    [round] = bob.ask("rounds")["rounds"]
    assert pick(round, "players", "won_by") == (2, ["bob", reply["stand_in"]])
    assert [pick(row, "name", "wins") for row in bob.ask("scores")["scores"]] == [("bob", 1)]
    assert bob.ask("rounds", room="solo")["rounds"] == []

    heir = course.server.connect()
    assert heir.refusal("join", token=course.tokens["Ämilia"]) == "bad_token"
    heir.join(token=heir.ask("register", name="Ämilia")["token"])
    assert heir.ask("rounds", name="Ämilia")["rounds"] == []
    assert heir.ask("say", text="hello")["type"] == "ok"


@pytest.mark.sqlite_only
def test_replays_of_every_kind_verify_afterwards_or_are_removed(hosted, data):
    shutil.copytree(SAMPLES / "replay", data.path / "sample")
    (data.path / "replays").mkdir()
    for number, file in enumerate(sorted((data.path / "sample").iterdir())):
        file.rename(data.replay(f"{file.name.split('-')[0]}{number}"))
    lines = read_replay(SAMPLES / "replay/hunt-free-1.1.jsonl")
    lines[-1]["par"] += 1
    for key, content in ("changed", lines), ("false", signed(lines[:-1])):
        data.replay(key).write_text("".join(json.dumps(line) + "\n" for line in content))
    data.replay("cut").write_text('{"type":"inputs","inputs":"+Ada 0')
    keys = data.keys()
    course = Course(hosted()).enrol("ada")
    delete(course, "ada")
    kept = "hunt", "race", "embers", "laps"
    assert data.keys() == {key for key in keys if key.startswith(kept)}
    assert all_verify(data) and traces(data, "Ada") == []


@pytest.mark.always_both
def test_a_contest_loses_its_row_and_the_others_keep_their_grades(hosted, data):
    course = Course(hosted(pause_ms=LONG_PAUSE)).enrol("ada", "cyd", gustav={"Group": "Zebra"})
    gustav = course.seat("gustav")
    for _ in range(2):
        course.start(1)
        assert "contest" in course.host.ask("delete_account", name="cyd", confirm=True)["message"]
        solve(gustav)
        course.ask("contest_publish")
    course.ask("kick", name="gustav")
    before = course.export()
    while course.host.ask("delete_account", name="gustav", confirm=True)["type"] == "error":
        course.ask("restart")
    assert traces(data, "gustav", "Zebra") == []
    course.enrol("gustav")
    for number in 1, 2:
        table = json.loads(course.fetch("contest_table", contest=number))
        published = course.teacher.ask("contest", contest=number)
        for rows in table["rows"], published["rows"]:
            assert [pick(row, "rank", "name") for row in rows] == [(1, "ada"), (1, "cyd")]
        assert table["played"] == 1
    assert course.export()["ada"]["score"] == before["ada"]["score"]


@pytest.mark.always_both
def test_a_ladder_and_a_cup_keep_a_stand_in_and_the_heir_is_a_newcomer(hosted, data):
    data.fill_from(SAMPLES / "ladders/schema-6")
    crowd = Crowd(hosted(ARENA, ladder=True, landmarks="value=52", **GAME))
    assert "cup" in crowd.host.ask("delete_account", name="zoë", confirm=True)["message"]
    crowd.ask("cup_stop")
    before = [crowd.matches(season=1), crowd.read("cup")["matches"]]
    ratings = crowd.ratings(season=1)
    stand_in = delete(crowd, "zoë")["stand_in"]
    assert traces(data, "Zoë", "zoë") == [] and all_verify(data)

    def by_name(value):
        if isinstance(value, dict):
            return {key: sorted(map(str, by_name(each))) if key == "players" else by_name(each)
                    for key, each in value.items()}
        if isinstance(value, list):
            return [by_name(each) for each in value]
        return stand_in if value == "Zoë" else value

    for _ in "now", "after a restart":
        assert by_name([crowd.matches(season=1), crowd.read("cup")["matches"]]) == by_name(before)
        assert {name: row["mu"] for name, row in crowd.ratings(season=1).items()} == {
            name: row["mu"] for name, row in ratings.items() if name != "Zoë"}
        crowd.server.stop()
        crowd = Crowd(hosted(ARENA, ladder=True, landmarks="value=52", **GAME))
    crowd.enter(**{"Zoë": greedy, stand_in: idle})
    for name in "Zoë", stand_in:
        first = crowd.until_matches(1, name=name)[-1]
        assert [row["mu_before"] for row in first["players"] if row["name"] == name] == [25]


def test_a_landmark_of_the_same_name_keeps_its_records(hosted, data):
    data.fill_from(SAMPLES / "ladders/schema-6")
    crowd = Crowd(hosted(ARENA, ladder=True, landmarks="value=52", **GAME))
    crowd.ask("cup_stop")
    before = crowd.ratings(season=1), crowd.matches(season=1), crowd.read("cup")
    reply = delete(crowd.enrol("value"), "value")
    assert pick(reply, "results", "replays_rewritten", "replays_removed") == (0, 0, 0)
    assert (crowd.ratings(season=1), crowd.matches(season=1), crowd.read("cup")) == before


def test_it_is_refused_unconfirmed_or_while_a_round_has_the_name(hosted):
    course = Course(hosted(pause_ms=LONG_PAUSE)).enrol("ada", "bob")
    assert course.refusal("delete_account", name="ada") == "bad_request"
    assert course.refusal("delete_account", name="ada", confirm="yes") == "bad_request"
    assert course.refusal("delete_account", name="eve", confirm=True) == "bad_request"
    assert "--yes" in course.host.complaint("delete-account", "ada", status=2)
    bob = course.seat("bob").start()
    course.seat("ada").start().ask("leave")
    assert "room main" in course.host.complaint("delete-account", "ada", "--yes")
    win(bob)
    assert course.host.run("delete-account", "ada", "--yes").startswith("ada is deleted.")
    assert [row["name"] for row in course.ask("accounts")["accounts"]] == ["bob"]


def test_after_a_failure_the_account_works_and_can_be_deleted_later(hosted, data):
    course = Course(hosted()).enrol("ada")
    with data.refusing("accounts", "DELETE"):
        assert course.refusal("delete_account", name="ada", confirm=True) == "unavailable"
    course.ask("open", room="idle", rules={"min_players": 2})
    course.server.join(token=course.tokens["ada"], room="idle")
    assert delete(course, "ada")["name"] == "ada"


@pytest.mark.sqlite_only
def test_a_wipe_that_a_reader_holds_up_is_told_of_and_done_at_the_next_start(hosted, data):
    course = Course(hosted()).enrol("gustav")
    with closing(sqlite3.connect(data.database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM accounts").fetchall()
        outcome = course.host.attempt("delete-account", "gustav", "--yes")
        assert outcome.returncode == 1 and "next start" in outcome.stderr
        course.server.kill()
    hosted()
    assert traces(data, "gustav") == []


def test_it_works_without_a_data_folder(serve, monkeypatch, tmp_path):
    monkeypatch.setenv("MAZED_ADMIN_TOKEN", "secret-of-the-host")
    (tmp_path / "admin-token").write_text("secret-of-the-host")
    course = Course(Host(serve(pause_ms=LONG_PAUSE), tmp_path)).enrol("ada")
    win(course.seat("ada").start())
    delete(course, "ada")
    assert course.teacher.ask("scores")["total"] == course.ask("accounts")["total"] == 0
