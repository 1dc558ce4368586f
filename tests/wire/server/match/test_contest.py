"""A live contest, as its players, its watchers and its admin see it."""

import csv
import io
import json
from html.parser import HTMLParser

import pytest

from support.client import encode, pick, types
from support.connection import Connection
from support.contest import Course, scores, solve, way_out

pytestmark = pytest.mark.usefixtures("data")
BACK = dict(zip("nesw", "swne"))


@pytest.fixture
def course(hosted):
    return Course(hosted(pause_ms=0)).enrol("ada", "bob", "cyd")


def enter_all(course, tokens):
    """The first is a whole client. The rest are bare, since checking their events is slow."""
    first = course.server.join(token=tokens[0])
    others = [course.server.open(Connection) for _ in tokens[1:]]
    for other, token in zip(others, tokens[1:]):
        other.send_bytes(encode("join", token=token))
        other.read_through(b'"welcome"')
    return first, others


def race(first, others):
    """Student n first steps forth and back n % 4 times. Returns par."""
    way = way_out(first)
    for n, other in enumerate(others, 1):
        moves = (way[0] + BACK[way[0]]) * (n % 4) + way
        other.send_bytes(b"".join(encode("move", dir=move) for move in moves))
    first.walk(way)
    assert first.wait_for("result")["saved"]
    return len(way)


@pytest.mark.sqlite_only
def test_200_accounts_get_10_scores_each_though_the_server_is_killed(hosted):
    names = [f"s{n:03}" for n in range(200)]
    # With a journal, whether the sixth maze goes on would depend on the moment of the kill.
    course = Course(hosted(no_journal=True)).enrol(*names)
    tokens = list(course.tokens.values())
    first, others = enter_all(course, tokens)
    assert pick(course.start(10), "connected", "total", "most_seconds") == (200, 200, 1200)
    pars, mazes = [], []
    for _ in range(5):
        pars.append(race(first, others))
        mazes.append(first.maze)
    first.walk(way_out(first))
    mazes.append(first.maze)
    course.server.kill()

    course = Course(hosted())
    assert pick(course.ask("contest_status"), "state", "played") == ("running", 5)
    first, others = enter_all(course, tokens)
    for _ in range(5):
        pars.append(race(first, others))
        assert first.maze not in mazes
        mazes.append(first.maze)

    assert course.ask("contest_status")["state"] == "finished"
    export = course.export()
    assert sorted(export) == names
    for n, name in enumerate(names):
        expected = [par / (par + n % 4 * 2) for par in pars]
        assert list(map(float, scores(export[name]))) == pytest.approx(expected, abs=1e-4)
        assert int(export[name]["rank"]) == 1 + 50 * (n % 4)


def test_a_kill_during_the_first_maze_waits_for_all_who_were_there(hosted, course):
    ada, _ = course.seat("ada"), course.seat("bob")
    course.start(1)
    way_out(ada)
    course.ask("token", name="cyd")  # on the disk only after the start is
    course.server.kill()
    again = Course(hosted())
    again.tokens = course.tokens
    ada = again.seat("ada")
    ada.walk(way_out(ada))
    solve(again.seat("bob"))
    assert [row["score"] for row in again.export().values()] == ["1.0000", "1.0000", "0.0000"]


def test_a_lost_connection_during_a_maze_costs_nothing(hosted):
    course = Course(hosted(resume_seconds=0)).enrol("ada", "bob")
    ada, bob = course.seat("ada"), course.seat("bob")
    course.start(1)
    way = way_out(ada)
    bob.walk(way_out(bob)[:2])
    bob.hang_up()
    ada.walk(way)
    assert "result" not in types(ada.drain())
    course.seat("bob").walk(way[2:])
    ada.wait_for("result")
    assert [pick(row, "rank", "score") for row in course.export().values()] == [("1", "1.0000")] * 2


def test_a_lost_connection_between_two_mazes_costs_nothing(course):
    ada, bob = course.seat("ada"), course.seat("bob")
    course.start(2)
    bob.walk(way_out(bob))
    bob.hang_up()
    solve(ada)
    ada.walk(way_out(ada))
    assert "result" not in types(ada.drain())
    solve(course.seat("bob"))
    export = course.export()
    assert scores(export["bob"]) == scores(export["ada"]) == ["1.0000"] * 2


def test_the_export_tells_absent_from_unfinished(course):
    ada, bob = course.seat("ada"), course.seat("bob")
    status = course.start(1)
    assert [row["name"] for row in status["players"] if row["state"] == "missing"] == ["cyd"]
    way_out(bob)
    limit = 4 * sum(tile != "#" for tile in bob.maze.values())
    assert pick(bob.walk(["stay"] * limit), "type", "why") == ("finish", "steps")
    solve(ada)
    assert [pick(row, "name", "finished", "attended", "maze_1")
            for row in course.export().values()] == [
        ("ada", "1", "1", "1.0000"), ("bob", "0", "1", "0.0000"), ("cyd", "0", "0", "absent")]


def test_who_stays_away_holds_up_one_maze_and_no_more(course):
    ada, bob = course.seat("ada"), course.seat("bob")
    course.start(2, round_seconds=1)
    way_out(bob)
    bob.hang_up()
    assert [solve(ada)["players"] for _ in range(2)] == [2, 1]
    assert scores(course.export()["bob"]) == ["0.0000", "absent"]


def test_guests_are_put_out_and_kept_out(course):
    guest = course.server.play("eve")
    course.start(1)
    assert pick(guest.last_events()[-1], "type", "reason") == ("bye", "contest")
    assert course.server.connect().refusal("join", name="eve") == "forbidden"


def test_a_latecomer_waits_for_the_next_maze(course):
    ada = course.seat("ada")
    course.start(2)
    way = way_out(ada)
    bob = course.seat("bob")
    bob.expect("waiting", why="round")
    assert bob.refusal("move", dir="e") == "no_round"
    ada.walk(way)
    solve(ada, bob)
    assert scores(course.export()["bob"]) == ["absent", "1.0000"]


def test_players_cannot_talk_or_see_each_other_and_watchers_get_only_standings(course):
    ada, bob = course.seat("ada"), course.seat("bob")
    course.start(2)
    way = way_out(ada)
    way_out(bob)
    watcher = course.server.connect()
    watcher.ask("watch", follow="ada")
    assert ada.refusal("say", text=way) == "forbidden"
    ada.walk(way)
    bob.walk(way)
    assert not {"others", "chat"} & {event["type"] for event in bob.drain()}
    seen = []
    while (event := watcher.receive())["type"] != "result":
        seen.append(event)
    assert set(types(seen)) == {"round", "frame"}
    assert not any(event.get("tiles") for event in seen)
    rows = [row for event in seen for row in event.get("players", [])]
    assert rows and not any("x" in row for row in rows)


def test_only_the_admin_sees_the_table_until_it_is_published(hosted):
    course = Course(hosted()).enrol(ada={"email": "ada@example.org"})
    ada = course.seat("ada")
    course.start(1)
    assert course.refusal("contest_publish") == "forbidden"
    solve(ada)
    assert ada.ask("contest")["rows"] == []
    assert ada.refusal("admin", token=course.tokens["ada"], op="contest_table") == "forbidden"
    [row] = json.loads(course.fetch("contest_table"))["rows"]
    assert pick(row, "scores", "details") == ([1], {"email": "ada@example.org"})

    course.ask("contest_publish")
    course.server.kill()
    course = Course(hosted())
    del row["scores"], row["details"]
    assert course.server.connect().ask("contest")["rows"] == [row]
    course.ask("contest_publish", on=False)
    assert course.server.connect().ask("contest")["rows"] == []


def test_stop_keeps_the_mazes_that_were_played(course):
    ada = course.seat("ada")
    course.start(5)
    solve(ada)
    way_out(ada)
    for op in "contest_start", "restart", "close":
        assert course.refusal(op, room="main") == "forbidden"
    assert pick(course.ask("contest_stop"), "state", "played") == ("stopped", 1)
    assert scores(course.export()["ada"]) == ["1.0000"]
    assert course.refusal("contest_stop") == "bad_request"


@pytest.mark.parametrize("is_stopped", [False, True])
def test_the_room_goes_back_to_its_own_rules_and_maze(course, is_stopped):
    ada = course.seat("ada").start()
    course.start(1)
    way = way_out(ada)
    course.ask("contest_stop") if is_stopped else ada.walk(way)
    shape = "mode", "width", "height"
    assert pick(ada.wait_for("round"), *shape) == pick(ada.round, *shape)
    assert course.server.join("eve").welcome["rules"] == ada.welcome["rules"]


def test_a_maze_that_is_loaded_in_the_pause_after_a_contest_is_played(hosted):
    course = Course(hosted(mode="hunt")).enrol("ada")
    ada = course.seat("ada")
    course.start(1, pause_ms=60_000)
    solve(ada)
    course.ask("load", maze="gen:15x7,treasures=2")
    assert pick(ada.wait_for("round"), "mode", "width", "treasures") == ("hunt", 15, 2)


def test_a_maze_that_is_loaded_after_a_contest_must_suit_the_rooms_own_mode(hosted):
    course = Course(hosted(mode="hunt")).enrol("ada")
    ada = course.seat("ada")
    course.start(1, pause_ms=60_000)
    solve(ada)
    assert course.refusal("load", maze="gen:15x7,treasures=0") == "bad_request"


def test_a_plan_that_is_refused_changes_nothing(course):
    guest = course.server.play("eve")
    for plan in [{"mazes": 0}, {"maze": "gen:nothing"}, {"rules": {"chat": True}},
                 {"rules": {"round_seconds": 0}}, {"rules": 3}]:
        assert course.refusal("contest_start", **plan) == "bad_request"
    assert course.ask("contest_status")["state"] == "none"
    assert types(guest.drain()) == []


def test_formulas_stay_text_in_the_export(hosted):
    formulas = {"=a": "=1+1", "b": "+1+1", "c": "-1+1", "score": '@SUM(1,"2")'}
    course = Course(hosted()).enrol(ada=formulas)
    course.start(1)
    header, row = csv.reader(io.StringIO(course.fetch("contest_table", format="csv")))
    assert header[8:] == ["'=a", "b", "c", "roster_score"]
    assert row[8:] == ["'" + text for text in formulas.values()]


def test_markup_stays_out_of_the_report(hosted):
    markup = "<script>alert(1)</script>"
    course = Course(hosted()).enrol(zoë={markup: markup})
    assert course.refusal("token", name="<i>x</i>", create=True) == "bad_name"
    zoe = course.seat("zoë")
    course.start(1)
    solve(zoe)
    report = course.fetch("contest_table", format="html")
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed(report)
    assert "zoë" in report and tags.count("svg") == 2
    assert not {"script", "link", "img"} & set(tags)


def test_an_earlier_contest_can_still_be_exported_and_published(course):
    ada = course.seat("ada")
    course.start(mazes=2)
    solve(ada)
    assert pick(ada.wait_for("round"), "contest_maze", "contest_mazes") == (2, 2)
    course.ask("contest_stop")
    first = course.fetch("contest_table", format="csv")
    course.start(mazes=3)

    assert course.fetch("contest_table", format="csv") != first
    assert course.fetch("contest_table", format="csv", contest=1) == first
    assert course.ask("contest_publish", contest=1)["contest"] == 1
    assert pick(ada.ask("contest"), "contest", "played") == (1, 1)
    assert course.refusal("contest_table", contest=3) == "bad_request"


def test_only_those_in_a_contest_are_told_to_come_back_after_a_stop(course):
    course.ask("open", room="other")
    ada, bob = course.seat("ada"), course.server.join(token=course.tokens["bob"], room="other")
    players = course.start(mazes=2)["players"]
    assert {"name": "bob", "state": "missing", "elsewhere": "other"} in players
    course.server.process.terminate()
    assert [player.wait_for("bye").get("come_back") for player in (ada, bob)] == [True, None]


def test_a_contest_takes_no_room_that_a_guest_made(course):
    course.server.connect().ask("create", room="exam")
    assert course.refusal("contest_start", room="exam") == "forbidden"
