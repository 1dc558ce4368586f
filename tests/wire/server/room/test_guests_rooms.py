"""Rooms that guests make: forbidding them, and keeping their records apart from the host's."""

import csv
import io
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.client import pick
from support.contest import Course
from support.paths import ROOT
from support.storage import abandon_round
from support.web import Site


def names(reply):
    return [row["name"] for row in reply["scores"]], reply.get("by_guest", False)


def exported(course, **fields):
    rows = csv.DictReader(io.StringIO(course.fetch("export", **fields)))
    return [pick(row, "name", "by_guest") for row in rows]


def test_no_create_refuses_guests_and_not_the_host(hosted):
    course = Course(hosted(no_create=True))
    guest = course.server.connect()
    assert pick(guest.ask("create", room="den"), "code", "advice") == ("forbidden", "pick_room")
    course.ask("open", room="den")
    assert pick(guest.ask("rooms"), "total", "no_create") == (2, True)


def test_a_start_with_no_create_closes_the_guests_rooms(hosted):
    first = hosted().server
    first.connect().ask("create", room="den")
    first.join("eve", room="den").ask("leave")
    first.stop_for_restart()
    guest = hosted(no_create=True).server.connect()
    while guest.ask("rooms")["total"] > 1:
        pass
    assert guest.refusal("join", room="den") == "no_such_room"


def test_a_guest_who_takes_the_name_of_a_closed_room_has_records_of_its_own(hosted):
    course = Course(hosted(http_port=0))
    server, reader = course.server, course.server.connect()
    course.ask("open", room="semi1")
    abandon_round(server, "ada", room="semi1")
    course.ask("close", room="semi1")
    reader.ask("create", room="SEMI1")
    key = abandon_round(server, "eve", room="semi1")["key"]

    assert [row.get("by_guest") for row in reader.ask("rooms")["rooms"]] == [None, True]
    assert reader.refusal("watch", room="semi1", hosts_only=True) == "no_such_room"
    inside = server.connect()
    inside.ask("watch", room="semi1")
    assert names(inside.ask("scores")) == (["eve"], True)
    for _ in ("open", "closed"):
        assert names(reader.ask("scores", room="semi1")) == (["ada"], False)
        assert names(Site(server).api("scores?room=semi1&by_guest=true")) == (["eve"], True)
        assert key not in [row["key"] for row in reader.ask("rounds", room="semi1")["rounds"]]
        [theirs] = reader.ask("rounds", room="semi1", by_guest=True, name="eve")["rounds"]
        assert pick(theirs, "key", "by_guest") == (key, True)
        assert exported(course, room="semi1") == [("ada", "0")]
        course.host.ask("close", room="semi1")
    assert exported(course) == [("ada", "0"), ("eve", "1")]

    reader.ask("create", room="semi1", code="mine")
    assert names(reader.ask("scores", room="semi1")) == (["ada"], False)
    assert reader.refusal("scores", room="semi1", by_guest=True) == "forbidden"


def test_the_host_takes_a_name_from_a_guest_and_inherits_nothing(hosted):
    course = Course(hosted())
    server, reader = course.server, course.server.connect()
    reader.ask("create", room="final")
    abandon_round(server, "eve", room="final")
    course.ask("close", room="final")
    assert names(reader.ask("scores", room="final")) == (["eve"], True)
    assert exported(course, room="final") == [("eve", "1")]

    reader.ask("create", room="final")
    squatter = server.join("eve", room="final")
    assert course.refusal("open", room="final", rules={"fog": "thick"}) == "bad_request"
    assert squatter.ask("ping")["type"] == "pong"
    course.ask("open", room="final")
    assert squatter.last_events()[-1]["reason"] == "room_closed"
    assert names(reader.ask("scores", room="final")) == ([], False)
    assert reader.ask("rounds", room="final")["rounds"] == exported(course, room="final") == []
    assert course.refusal("open", room="final") == "room_exists"


def test_a_guest_cannot_hide_a_closed_ladder(hosted):
    hosted(ladder=True).server.stop()
    guest = hosted().server.connect()
    guest.ask("create", room="ladder", code="mine")
    assert guest.ask("ratings")["season"] == 1


@pytest.mark.sqlite_only
def test_an_upgrade_sets_apart_only_the_boards_that_were_surely_guests(serve, data):
    shutil.copytree(ROOT / "tests/samples/data/schema-6", data.path)
    with closing(sqlite3.connect(data.database)) as database:
        database.executescript("""
            CREATE TEMP TABLE old(id, room, kind, steps);
            INSERT INTO old VALUES (10, 'den', 0, 5), (11, 'den', NULL, 0), (12, 'mixed', 0, 5),
                (13, 'mixed', NULL, 5), (14, 'quiet', 0, 0);
            INSERT INTO rounds SELECT id, id, room, room, '', id, 0, 'race', 'free', 5, 5, 1, 1,
                '', 1, 0, 0 FROM old;
            INSERT INTO results SELECT id, 0, 1, 'eve', 0, steps, 1, 1, 0, 0, 0, 0, 0, 1 FROM old;
            INSERT INTO replays SELECT id, kind, '', id, 0 FROM old WHERE kind NOT NULL;
            INSERT INTO scores SELECT DISTINCT room, '', 'eve', 'eve', 2, 2, 0 FROM old;""")
    reader = serve(data=data).connect()
    for room, by_guest, rounds in ("den", True, 2), ("mixed", False, 2), ("quiet", False, 1):
        assert names(reader.ask("scores", room=room)) == (["eve"], by_guest)
        assert len(reader.ask("rounds", room=room)["rounds"]) == rounds
