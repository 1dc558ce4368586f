"""maze admin cup, as a teacher types it."""

import json
import subprocess

import pytest

from support.client import pick
from support.contest import Course, solve
from support.ladder import ARENA, GAME, Crowd, greedy, idle
from support.paths import PROGRAMS
from support.running import place


@pytest.fixture
def course(hosted):
    return Course(hosted(pause_ms=0)).enrol("ada", "bob", "cy", "Dee_Ray")


def seeds(status):
    sides = [side for match in status["matches"] for side in match["players"] if side]
    return [name for _, name in sorted({(side["seed"], side["name"]) for side in sides})]


def test_a_cup_by_hand_says_who_is_absent_and_what_comes_next(course):
    host = course.host
    course.seat("ada")
    assert host.run("cup", "status") == "There has been no cup yet.\n"
    assert host.run("cup", "start", "ADA", "bob", "cy", "--by-hand",
                    "--wait-seconds", "0").splitlines() == [
        "Cup 1 has begun in room main: 3 players, seeded by the order given.",
        "A player who is absent when its match is called has 0 s to come, and then forfeits.",
        "Absent now (2): bob cy",
        "Match 2 (Semi-finals), bob against cy, waits for: maze admin cup next",
        "bob is absent.", "cy is absent."]
    assert "running already" in host.complaint("cup", "start", "ada", "bob")
    host.run("cup", "next")
    status = host.run("cup", "status").splitlines()
    assert status[:6] == [
        "Cup 1 in room main is running: 3 players, 1 of 2 matches decided.", "Byes (1): ADA", "",
        "Stage        Match  Player (seed)  Against  Winner",
        "Semi-finals      2  bob (2)        cy (3)   bob by forfeit",
        "Final            3  ADA (1)        bob (2)"]
    assert host.run("cup", "stop") == "Cup 1 is stopped, and has no winner.\n"
    assert "No cup is running" in host.complaint("cup", "next")


def test_it_says_that_a_paused_room_holds_it_up(course):
    hint = "The room is paused, so nothing is played until: maze admin resume --room main"
    course.ask("pause")
    assert hint in course.host.run("cup", "start", "ada", "bob")
    assert course.ask("cup_status")["current"]["halted"]
    course.ask("resume")
    assert hint not in course.host.run("cup", "status")


def test_a_ladder_seeds_it_without_its_landmarks_and_it_is_played_there(hosted):
    crowd = Crowd(hosted(ARENA, ladder=True, landmarks="collector", **GAME))
    crowd.enter(bob=idle, ada=greedy).until(lambda: len(crowd.ratings()) == 3)
    crowd.ask("pause", room="ladder")
    order = [name for name in crowd.ratings() if name != "collector"]
    for flags, room in ([], "ladder"), (["--ladder", "ladder", "--room", "main"], "main"):
        status = crowd.host.json("cup", "start", "--by-hand", *flags)
        assert (seeds(status), status["room"]) == (order, room)
        assert status["absent"] == ([] if room == "ladder" else order)
        crowd.host.run("cup", "stop")
    crowd.ask("resume", room="ladder")
    crowd.host.run("cup", "start", "--turns", "9", "--pause-ms", "0", "--pace-ms", "0")
    crowd.until(lambda: crowd.read("cup")["state"] == "finished")
    assert crowd.host.run("cup", "status", "--wait").endswith("\nada has won cup 3.\n")
    assert 9 in [each["turns"] for each in crowd.seen("ada", "round")]


def test_a_contest_seeds_it(course):
    cy = course.seat("cy")
    course.start(1)
    solve(cy)
    course.host.run("contest", "status", "--wait")
    status = course.host.json("cup", "start", "--contest", "1", "--top", "2", "--by-hand",
                              "--mode", "race", "--maze", "lesson")
    assert (seeds(status)[0], status["entrants"]) == ("cy", 2)


LISTS = [
    ("\ufeffcy\r\nADA\r\n\r\n bob \r\n", "cy ADA bob"),
    ("Class 7b\n\nNachname;Vorname\nRay;Dee\n;ada\n;\n", "Dee_Ray ada"),
    ("name,status,score,low,high,Name,Username\n"
     "ada,graded,0.41,0,1,A L,al\nbob,missing,,,,B R,br\ncy,graded,0.9,0,1,C Y,c1\n", "cy ada bob"),
    ("SCORE;LOW;HIGH;NAME;EMAIL\r\n0,41;0;1;ada;a@x.org\r\n0,9;0;1;cy;c@x.org\r\n", "cy ada"),
    ("rank,name,mu,sigma,landmark\n10,ada,1,1,no\n1,value,9,1,yes\n2,bob,5,1,no\n", "bob ada"),
    ("Name,Email,name,token\nB R,b1@x.org,bob,00\nA L,a1@x.org,ada,11\n", "bob ada"),
]


def test_a_list_is_read_as_it_was_saved(course, tmp_path):
    for text, order in LISTS:
        (tmp_path / "list.csv").write_bytes(text.encode())
        result = course.host.attempt("cup", "start", "--list", tmp_path / "list.csv", "--by-hand",
                                     "--json")
        assert result.returncode == 0, result.stderr
        assert seeds(json.loads(result.stdout)) == order.split()
        course.ask("cup_stop")


def test_a_long_list_is_uploaded_and_followed_to_its_end(course):
    names = [f"a-student-of-the-year{number}" for number in range(200)]
    course.enrol(*names)
    course.host.run("cup", "start", "--list", "-", "--by-hand", input="\n".join(names))
    status = course.host.json("cup", "status")
    assert (seeds(status), len(status["matches"])) == (names, 255)
    course.ask("cup_stop")
    status = course.host.json("cup", "start", *names, "--wait-seconds", "0", "--pause-ms", "0",
                              "--wait")
    assert pick(status, "state", "winner") == ("finished", names[0])


def test_waiting_prints_each_result(course):
    host = course.host
    host.run("cup", "start", "ada", "bob", "cy", "--by-hand", "--wait-seconds", "0")
    command = PROGRAMS / "maze", "admin", "--data", host.data, "--server", place(host.server)
    with subprocess.Popen([*command, "cup", "status", "--wait"], stdout=subprocess.PIPE,
                          text=True) as process:
        assert any(line.startswith("Following it.") for line in process.stdout)
        for result in "2 (Semi-finals): bob beats cy", "3 (Final): ada beats bob":
            course.ask("cup_next")
            assert process.stdout.readline() == f"Match {result} by forfeit.\n"
        assert process.stdout.read().endswith("ada has won cup 1.\n")
    assert process.returncode == 0


def test_mistakes_are_named_and_start_nothing(course):
    for line, text, status, words in [
        ("start", "", 2, "--list FILE, --contest N or --ladder ROOM"),
        ("start class.csv", "", 2, "use --list"),
        ("start ada bob --contest 1", "", 2, "only one of"),
        ("start ada bob --turns x", "", 2, "turns"),
        ("start ada bob --turns 9 --mode race", "", 2, "--turns is for embers"),
        ("status --top 4", "", 2, "chosen with start"),
        ("next --wait", "", 2, "--wait is for"),
        ("begin", "", 2, "start, status, next and stop"),
        ("start ada zed", "", 1, "zed has no account"),
        ("start ada ADA", "", 1, "twice"),
        ("start ada b/b", "", 1, '"b/b" will not do'),
        ("start --ladder main", "", 1, "no ladder called main"),
        ("start --contest 4", "", 1, "contest"),
        ("start --list -", "ada\n", 1, "needs two players"),
        ("start --list -", "name,score\nada,1\nbob,n/a\n", 1, '-:3: the score "n/a"'),
    ]:
        assert words in course.host.complaint("cup", *line.split(), input=text, status=status)
    assert course.ask("cup_status")["state"] == "none"
