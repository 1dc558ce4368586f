"""maze admin contest, as a teacher types it."""

import signal
import subprocess
from contextlib import contextmanager

import pytest

from support.client import pick
from support.connection import PATIENCE
from support.contest import SMALL, Course, solve
from support.paths import PROGRAMS
from support.running import place

QUICK = "--maze", SMALL, "--fog", "none", "--pause-ms", "0"


@pytest.fixture
def course(hosted):
    return Course(hosted(pause_ms=0)).enrol("ada", bob={"email": "bob@example.org"})


def command(host, *arguments):
    return [PROGRAMS / "maze", "admin", "contest", *arguments, "--server", place(host.server),
            "--data", host.data]


@contextmanager
def following(host, *arguments):
    with subprocess.Popen(command(host, *arguments), stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_start_says_who_is_there_and_how_long_it_can_take_and_returns(course):
    course.seat("ada")
    assert course.host.run("contest", "status").startswith("There has been no contest yet.")
    assert course.host.run("contest", "start").splitlines() == [
        "Contest 1 is running: 0 of 30 mazes played, at most 1:00:30 to go.",
        "Connected (1): ada", "Missing (1): bob"]
    assert "running already" in course.host.complaint("contest", "start")


def test_flags_set_the_room_and_the_rules(course):
    course.host.run("open", "exam")
    status = course.host.json("contest", "start", "--room", "exam", "--mazes", "2", "--fog", "3",
                              "--max-steps", "77", "--round-seconds", "9", "--pause-ms", "500")
    assert pick(status, "room", "mazes", "most_seconds") == ("exam", 2, 19)
    ada = course.server.join(token=course.tokens["ada"], room="exam")
    assert pick(ada.welcome["rules"], "fog", "max_steps") == (3, 77)


def test_a_seed_repeats_the_mazes(course):
    ada, mazes = course.seat("ada"), []
    for seed in "1", "1", "2":
        course.host.run("contest", "start", "--mazes", "1", "--seed", seed, *QUICK)
        solve(ada)
        mazes.append(ada.maze)
    assert mazes[0] == mazes[1] != mazes[2]


def test_stop_export_and_publish(course, tmp_path):
    host, ada = course.host, course.seat("ada")
    host.run("contest", "start", *QUICK)
    solve(ada)
    assert "is stopped: 1 of 30" in (shown := host.run("contest", "stop")) and "1.000" in shown
    host.run("contest", "export", tmp_path / "grades", "--report", tmp_path / "report")
    assert (tmp_path / "grades").read_text() == host.run("contest", "export") == (
        "rank,name,score,low,high,finished,attended,significant,email,maze_1\n"
        "1,ada,1.0000,1.0000,1.0000,1,1,no,,1.0000\n"
        "2,bob,0.0000,0.0000,0.0000,0,0,no,bob@example.org,absent\n")
    assert "<svg" in (tmp_path / "report").read_text()
    assert host.json("contest", "export") == host.json("contest", "status")["table"]
    for action, total in ("publish", 2), ("unpublish", 0):
        host.run("contest", action)
        assert ada.ask("contest")["total"] == total


def test_following_survives_a_restart_of_the_server(course, launch, mazed):
    host, ada = course.host, course.seat("ada")
    with following(host, "start", "--wait", "--mazes", "2", *QUICK) as follower:
        assert any("Following" in line for line in follower.stdout)
        solve(ada)
        course.server.kill()
        assert "has gone" in follower.stderr.readline()
        course.server = launch(mazed, "--port", str(host.server.address[1]), "--data", host.data)
        solve(course.seat("ada"))
        output, errors = follower.communicate(timeout=PATIENCE)
    assert follower.returncode == 0, errors
    assert "is finished: 2 of 2" in output and "1.000" in output


def test_a_terminal_follows_unasked(course, console):
    ada = course.seat("ada")
    screen = console(*command(course.host, "start", "--mazes", "2", *QUICK))
    screen.see("Following")
    solve(ada)
    screen.see("1 of 2 mazes played")


def test_an_interrupt_stops_only_the_following(course):
    with following(course.host, "start", "--wait") as follower:
        assert any("Ctrl-C" in line for line in follower.stdout)
        follower.send_signal(signal.SIGINT)
        follower.wait(PATIENCE)
    assert course.ask("contest_status")["state"] == "running"


def test_mistakes_are_explained_and_start_nothing(course, tmp_path):
    for arguments, status, words in [
        (["begin"], 2, "start, status"),
        (["start", "--fog", "9"], 2, "fog"),
        (["start", "grades.csv"], 2, "only export"),
        (["status", "--mazes", "3"], 2, "with start"),
        (["start", "--report", tmp_path / "no/report"], 1, "no/report"),
        (["start", "--room", "nowhere"], 1, "nowhere"),
        (["export"], 1, "no contest yet"),
    ]:
        assert words in course.host.complaint("contest", *arguments, status=status)
