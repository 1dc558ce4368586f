"""Whose replays give way to the cap, and what counts towards it."""

import os
import shutil

import pytest

from support.contest import Course, solve
from support.ladder import ARENA, GAME, Crowd, greedy
from support.paths import ROOT
from support.storage import abandon_round, win

GUESTS, ROOM, STRAY, EVENT = range(4)


def size(data, *keys):
    return sum(data.replay(key).stat().st_size for key in keys)


def guests_round(server, room):
    assert server.connect().ask("create", room=room)["type"] == "ok"
    return abandon_round(server, room, room=room)["key"]


def plant(data, key, bytes, modified):
    data.replay(key).write_bytes(b"x" * bytes)
    os.utime(data.replay(key), (modified, modified))


def test_a_guest_pushes_out_none_of_the_hosts_replays(serve, data):
    server = serve(data=data, pause_ms=0, replay_cap=3000)
    ada = server.join("ada")
    for _ in range(6):
        win(ada.start())
    hosts = data.keys()
    guests = [guests_round(server, f"den{number}") for number in range(4)]
    assert len(hosts) < 6 and data.keys() == hosts | {guests[-1]}
    win(ada.start())
    assert guests[-1] not in data.keys()


def test_nor_do_empty_rounds_in_the_hosts_room(serve, data):
    server = serve(data=data, pause_ms=0, replay_cap=3000)
    ada = server.play("ada")
    won = win(ada)["key"]
    ada.ask("leave")
    empty = [abandon_round(server, f"eve{number}")["key"] for number in range(6)]
    assert won in data.keys() and empty[0] not in data.keys()


@pytest.mark.sqlite_only
def test_replays_go_in_the_order_of_their_worth(hosted, serve, data):
    host = hosted()
    course = Course(host)
    zoe = course.enrol("Zoë").seat("Zoë")
    course.start(1)
    solve(zoe)
    host.server.stop()
    [(contest,)] = data.query("SELECT round_key FROM contest_scores WHERE maze = 1")
    for key in data.keys() - {contest}:
        data.replay(key).unlink()
    plant(data, "older", 400, 1000)
    plant(data, "newer", 400, 2000)
    server = serve(data=data, pause_ms=0)
    ada = server.join("ada")
    first = win(ada.start())["key"]
    guest = guests_round(server, "den")
    last = win(ada.start())["key"]
    server.stop()

    left = [guest, first, "older", "newer", contest, last]
    while len(left) > 1:
        serve(data=data, replay_cap=size(data, *left) - 1).stop()
        del left[0]
        assert data.keys() == set(left)


def test_a_busy_room_gives_way_to_a_quiet_one(hosted, data):
    host = hosted(pause_ms=0, replay_cap=4000)
    host.run("open", "quiet", data.path.with_name("maze"))
    quiet = win(host.server.join("bob", room="quiet").start())["key"]
    ada = host.server.join("ada")
    busy = [win(ada.start())["key"] for _ in range(8)]
    assert {quiet, *busy[-2:]} <= data.keys() and busy[0] not in data.keys()


@pytest.mark.sqlite_only
def test_strays_leave_the_rooms_a_tenth_and_other_files_are_left_alone(serve, data):
    (data.path / "replays").mkdir(parents=True)
    for number in range(3):
        plant(data, f"stray{number}", 10000, number)
    (data.path / "replays/notes.txt").write_bytes(b"x" * 50000)
    ada = serve(data=data, pause_ms=0, replay_cap=30000).join("ada")
    keys = [win(ada.start())["key"] for _ in range(3)]
    assert data.keys() == {*keys, "stray1", "stray2", "notes"}


@pytest.mark.sqlite_only
def test_a_replay_that_is_put_back_can_be_watched_and_outlasts_newer_ones(serve, data):
    server = serve(data=data, pause_ms=0, replay_cap=3000)
    ada = server.join("ada")
    key = win(ada.start())["key"]
    replay = data.replay(key).read_bytes()
    while key in data.keys():
        win(ada.start())
    server.stop()
    data.replay(key).write_bytes(replay)
    server = serve(data=data, replay_cap=3000)
    assert server.connect().ask("replay", key=key)["key"] == key
    assert size(data, *data.keys()) <= 3000


@pytest.mark.parametrize("folder", ["replays", "recording"])
@pytest.mark.sqlite_only
def test_a_removed_folder_is_made_again_and_what_it_held_no_longer_counts(serve, data, folder):
    ada = serve(data=data, pause_ms=0).join("ada")
    win(ada.start())
    shutil.rmtree(data.path / folder)
    result = win(ada.start())
    assert result["saved"] and result["key"] in data.keys()
    assert data.query("SELECT sum(bytes) FROM replay_shares") == [(size(data, *data.keys()),)]


@pytest.mark.sqlite_only
def test_an_upgrade_finds_the_replays_of_contests_cups_and_empty_rounds(serve, data):
    def kinds(sample, *changes):
        shutil.rmtree(data.path, ignore_errors=True)
        shutil.copytree(ROOT / "tests/samples" / sample / "schema-4", data.path)
        for change in changes:
            data.query(change)
        serve(data=data).stop()
        return data.query("SELECT kind, share FROM replays ORDER BY place")

    assert kinds("contests").count((EVENT, "")) == len(
        data.query("SELECT DISTINCT round_key FROM contest_scores WHERE round_key != ''"))
    ladder = kinds("ladders", "UPDATE rounds SET room_key = 'den' WHERE id <= 2",
                   "UPDATE results SET steps = round - 1")
    assert ladder[:3] == [(GUESTS, ""), (ROOM, ""), (ROOM, "ladder")]
    assert ladder[-3:] == [(ROOM, "ladder"), (EVENT, ""), (EVENT, "")]


def test_both_legs_of_a_cups_match_are_entered_as_the_cups(hosted, data):
    crowd = Crowd(hosted(ARENA, ladder=True, landmarks="value=52", **GAME)).enter(Zoë=greedy)
    crowd.ask("cup_start", room="ladder", players=["value", "Zoë"])
    crowd.until(lambda: crowd.read("cup")["state"] == "finished")
    crowd.read("scores")  # which comes after the saving
    legs = {leg["key"] for match in crowd.read("cup")["matches"] for leg in match["legs"]}
    assert len(legs) > 1
    assert {key for key, in data.query("SELECT key FROM replays WHERE kind = ?", EVENT)} == legs
