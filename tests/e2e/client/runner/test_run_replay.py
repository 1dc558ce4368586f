"""maze run --replay."""

import json
import re
import sys

import pytest

from support.mazes import THREE_TREASURES
from support.paths import ROOT
from support.running import maze, place
from support.schema import check_event

STARTER = [sys.executable, ROOT / "client/starters/bot.py"]
MOUSE = [sys.executable, ROOT / "tests/support/mouse.py"]

SMALL = "gen:backtracker:11x11,treasures=2"
SPIRAL = """\
o---o---o---o
|           |
o   o---o   o
|   |       |
o   o---o---o
|           |
o---o---o---o
"""


def printing(*requests):
    """A program that prints these requests, or moves for letters, and reads to the end."""
    lines = [json.dumps({"type": "move", "dir": each} if isinstance(each, str) else each)
             for each in requests]
    return ["sh", "-c", 'printf "%s\\n" "$@"; cat >/dev/null', "sh", *lines]


def given(log):
    return [json.loads(line[2:]) for line in log.read_text().splitlines() if line[0] == "<"]


@pytest.fixture
def file(serve, tmp_path):
    """ada walks east ten times, and bob once."""
    server = serve(THREE_TREASURES, data=tmp_path / "data")
    ada = server.play("ada")
    server.play("bob").walk("e")
    ada.walk("e" * 10)
    return tmp_path / "data/replays" / (ada.wait_for("result", saved=True)["key"] + ".jsonl")


@pytest.mark.parametrize("api, program, spec, rules", [
    ("json", STARTER, SMALL, {}),
    ("json", STARTER, SMALL, {"clock": "lockstep", "fog": "none"}),
    ("mms", MOUSE, SPIRAL, {}),
])
def test_a_bot_is_given_the_same_and_repeats_itself(serve, tmp_path, api, program, spec, rules):
    server = serve(spec, data=tmp_path / "data", seed=1, **rules)
    flags = "run", "--server", place(server), "--name", "ada", "--api", api, "--log"
    live = maze(*flags, tmp_path / "live", "--rounds", "1", "--", *program)
    steps, key = re.search(r"steps (\d+).*, replay (\w+)$", live.stdout).groups()
    again = maze(*flags, tmp_path / "again", "--replay", key, "--", *program)
    assert again.returncode == 0, again.stderr
    assert again.stdout == f"The program makes every move that ada made: {steps} in round 1.\n"

    def talk(log):
        """Each direction apart, since the program's join can cross the first events."""
        return sorted((line for line in (tmp_path / log).read_text().splitlines()
                       if not re.search('"welcome"|"waiting"|"result"', line)),
                      key=lambda line: line[0])
    assert talk("again") == talk("live")


def test_the_first_different_move_is_shown_on_the_map_as_it_was_known(file):
    result = maze("run", "--replay", file, "--name", "ada", "--", *printing(*"eeewn"))
    assert result.returncode == 1
    assert result.stdout.splitlines()[:4] == [
        "Move 4 differs, after the view of turn 3 at 3,1: ada chose east, and the program "
        "chooses west.", "#####", "...@T", "#####"]


def test_a_view_that_the_player_never_answered_is_not_compared(file):
    result = maze("run", "--replay", file, "--name", "bob", "--", *printing(*"en"))
    assert result.returncode == 0, result.stderr


def test_other_requests_are_answered_and_ids_are_repeated(file, tmp_path):
    program = printing({"type": "move", "dir": "e", "id": 1}, {"type": "map", "id": "m"},
                       {"type": "ping", "id": 3}, {"type": "who", "id": 4},
                       {"type": "move", "dir": "w", "round": 9, "id": 5}, *"e" * 9)
    result = maze("run", "--replay", file, "--name", "ada", "--log", tmp_path / "log", "--",
                  *program)
    assert result.returncode == 0, result.stderr
    events = given(tmp_path / "log")
    for event in events:
        check_event(json.dumps(event))
    replies = {event["id"]: event for event in events if "id" in event}
    assert [each["type"] for each in replies.values()] == ["view", "map", "pong", "error", "error"]
    assert replies["m"]["rows"] == ["###", "..T", "###"]


@pytest.mark.parametrize("arguments, status, words", [
    (["--name", "zed", "--", "cat"], 1,
     "Nobody named zed played in that round. It was played by ada, bob.\n"),
    (["--name", "ada", "--", "false"], 1, "matched until then: 0"),
    (["--name", "ada", "--", *printing({"type": "quit"})], 1, "left where the player went on"),
    (["--", "cat"], 2, "needs --name"),
    (["--name", "ada", "--fog", "2", "--", "cat"], 2, "takes no"),
])
def test_what_goes_wrong_is_said(file, arguments, status, words):
    result = maze("run", "--replay", file, *arguments)
    assert (result.returncode, result.stdout) == (status, "") and words in result.stderr


def test_an_edited_file_is_refused_with_its_line(file):
    file.write_text(file.read_text().replace(" 1e ", " 1w "))
    result = maze("run", "--replay", file, "--name", "ada", "--", *printing("e"))
    assert result.returncode == 1 and "line 3" in result.stderr


def test_a_withheld_round_can_be_gone_through_by_its_own_player(hosted):
    server = hosted(THREE_TREASURES, spectate="none").server
    token = server.connect().ask("register", name="ada")["token"]
    assert maze("register", "ada", "--server", place(server), "--token", token).returncode == 0
    ada = server.join(token=token).start()
    server.play("bob")
    ada.walk("e" * 10)
    key = ada.wait_for("result")["key"]
    ada, bob = [maze("run", "--replay", key, "--server", place(server), "--name", name, "--",
                     *printing(*"e" * 10)) for name in ("ada", "bob")]
    assert (ada.returncode, bob.returncode) == (0, 1), ada.stderr
    assert "opens when that room closes" in bob.stderr
