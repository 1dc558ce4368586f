"""A contest is said to be saved only when it is, and never in part."""

import pytest

from support.client import types
from support.contest import SMALL, Course, solve


@pytest.fixture
def course(hosted, data):
    return Course(hosted(data=data, pause_ms=0)).enrol("ada")


def test_a_start_that_cannot_be_saved_is_refused_and_puts_nobody_out(course, data):
    guest = course.server.play("guest")
    with data.refusing("contests"):
        assert course.refusal("contest_start", maze=SMALL) == "unavailable"
    assert course.ask("contest_status")["state"] == "none"
    assert types(guest.drain()) == []
    assert course.start(2)["contest"] == 1
    guest.expect("notice")
    guest.expect("bye", reason="contest")


def test_a_stop_that_cannot_be_saved_says_so_and_can_be_given_again(course, data):
    course.start(2)
    with data.refusing("contests"):
        assert course.refusal("contest_stop") == "unavailable"
    assert course.ask("contest_status")["state"] == "stopped"
    assert data.query("SELECT state FROM contests") == [("running",)]
    course.ask("contest_stop")
    assert data.query("SELECT state FROM contests") == [("stopped",)]
    assert course.refusal("contest_stop") == "bad_request"


def test_a_stop_that_was_not_saved_is_saved_with_the_next_start(course, data):
    course.start(2)
    with data.refusing("contests"):
        course.refusal("contest_stop")
    course.start(2)
    assert data.query("SELECT state FROM contests ORDER BY number") == [("stopped",), ("running",)]


@pytest.mark.parametrize("table", ["rounds", "contest_scores"])
def test_a_maze_and_its_scores_are_saved_together_or_not_at_all(course, data, table):
    course.start(2)
    ada = course.seat("ada")
    with data.refusing(table):
        assert not solve(ada)["saved"]
        assert data.query("SELECT count(*) FROM rounds") == [(0,)]
        assert data.query("SELECT count(*) FROM contest_scores") == [(0,)]
    key = solve(ada)["key"]
    assert data.query("SELECT key FROM rounds") == [(key,)]
    assert data.query("SELECT round_key FROM contest_scores WHERE maze = 2") == [(key,)]


def test_the_end_of_a_contest_and_its_roster_are_saved_together(course, data):
    course.start(2)
    with data.refusing("contest_rosters"):
        assert course.refusal("contest_stop") == "unavailable"
    assert data.query("SELECT state FROM contests") == [("running",)]
    course.enrol("bob").ask("contest_stop")
    assert data.query("SELECT name FROM contest_rosters") == [("ada",)]


@pytest.mark.parametrize("mazes", [2, 3])
def test_a_maze_that_could_not_be_saved_is_saved_with_the_next_commit(hosted, course, data, mazes):
    ada = course.seat("ada")
    course.start(mazes)
    with data.refusing("contest_scores"):
        assert not solve(ada)["saved"] and not solve(ada)["saved"]
    ada.start()
    course.ask("restart") if mazes == 2 else course.ask("contest_stop")
    assert ada.wait_for("result")["saved"]
    course.server.stop()
    assert Course(hosted(data=data)).export()["ada"]["score"] == "1.0000"
    assert data.query("SELECT state FROM contests") == [("finished" if mazes == 2 else "stopped",)]
