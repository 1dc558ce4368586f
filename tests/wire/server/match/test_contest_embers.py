"""A live contest of embers: all play at once, and each is scored alone against best."""

import json
import time

import pytest

from support.client import pick
from support.contest import Course, play_embers, scores

pytestmark = pytest.mark.usefixtures("data")
GAME = dict(mode="embers", turns=30)


@pytest.fixture
def course(hosted):
    return Course(hosted()).enrol("ada", "bob", "cyd", "dee")


def test_equal_play_scores_alike_and_the_scores_outlast_a_kill(course, hosted):
    ada, bob, cyd = map(course.seat, ("ada", "bob", "cyd"))
    course.start(2, **GAME)
    results = [play_embers(ada, bob, idle=[cyd])]
    course.server.kill()
    tokens, course = course.tokens, Course(hosted())
    course.tokens = tokens
    ada, bob, cyd = map(course.seat, ("ada", "bob", "cyd"))
    results.append(play_embers(ada, bob, idle=[cyd]))

    export = course.export()
    for name in ("ada", "bob", "cyd"):
        expected = [row["score"] / result["best"] for result in results
                    for row in result["ranking"] if row["name"] == name]
        assert list(map(float, scores(export[name]))) == pytest.approx(expected, abs=1e-4)
    assert 1 >= float(export["ada"]["score"]) == float(export["bob"]["score"]) > 0.5
    assert float(export["cyd"]["score"]) < 0.5 and scores(export["dee"]) == ["absent"] * 2
    assert json.loads(course.fetch("contest_table", format="json"))["mode"] == "embers"
    assert "best" in course.fetch("contest_table", format="html")


def test_a_silent_player_holds_up_the_others_only_for_a_while(course):
    ada, _ = map(course.seat, ("ada", "bob"))
    course.start(1, mode="embers", turns=200, round_seconds=10)
    assert ada.wait_for("round", mode="embers")["turns"] == 200
    ada.walk(["stay"] * 200)
    assert ada.wait_for("result")["you"]["finished"]


def test_one_who_comes_back_is_waited_for_again(course):
    ada, bob = map(course.seat, ("ada", "bob"))
    course.start(1, mode="embers", turns=200, round_seconds=10)
    ada.wait_for("round", mode="embers")
    bob.close()
    ada.walk(["stay"] * 25)
    course.seat("bob").wait_for("view")
    began = time.monotonic()
    ada.walk(["stay"] * 12)
    assert time.monotonic() - began > 10 * 0.05  # a slow machine only makes that truer


@pytest.mark.parametrize("rules, words", [
    ({"mode": "hunt"}, "race or embers"),
    ({"mode": "laps"}, "race or embers, not laps"),
    ({"mode": "embers", "max_steps": 5}, "number of turns"),
    ({"turns": 5}, "only for the mode embers"),
])
def test_rules_of_another_mode_are_refused(course, rules, words):
    reply = course.host.ask("contest_start", course.teacher, mazes=1, rules=rules)
    assert pick(reply, "type", "code") == ("error", "bad_request") and words in reply["message"]
