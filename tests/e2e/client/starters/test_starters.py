"""maze new, the starters that it writes, and the tutorial that builds on them."""

import json
import os
import pty
import re
import shlex
import subprocess
import sys

import pytest

from support.connection import PATIENCE
from support.manual import blocks, page
from support.paths import ROOT
from support.running import finish, maze, place, rows
from support.web import Site

TUTORIAL = "docs/writing-a-bot.md"
LESSON_STEPS = 65


@pytest.fixture(scope="module", params=["python", "js", "c"])
def starter(request, tmp_path_factory):
    """The command that runs a starter, once what maze new says has been done."""
    folder = tmp_path_factory.mktemp("new") / "Ada's bots" / request.param
    said = maze("new", request.param, folder).stdout
    *preparing, running, _ = re.findall(r"^  (.*)", said, re.MULTILINE)
    assert finish("sh", "-ec", "\n".join(preparing)).returncode == 0
    command = running.partition(" -- ")[2].replace("python3", shlex.quote(sys.executable))
    return ["sh", "-c", f'{preparing[0]} && exec {command} "$@"', "sh"]


@pytest.mark.parametrize("rules", [[], ["--fog", "none"], ["--fog", "3", "--clock", "lockstep"]])
def test_a_starter_finishes_round_after_round_under_maze_run(starter, rules):
    result = maze("run", "--maze", "lesson", "--rounds", "2", "--json", *rules, "--", *starter)
    assert [(row["finished"], row["steps"]) for row in rows(result)] == [(True, LESSON_STEPS)] * 2
    assert result.stderr.count(f"rank 1, score 3, steps {LESSON_STEPS}\n") == 2


def test_a_starter_finishes_a_race_over_its_own_connection(starter, serve):
    server = serve("gen:15x11,treasures=0", rounds=2, pause_ms=0, seed=1)
    result = finish(*starter, place(server), "Zoë")
    assert result.returncode == 0 and result.stderr.count("rank 1, score 0, steps") == 2
    assert server.wait() == 0 and "Zoë joined" in server.log()


def test_a_starter_says_why_it_was_refused(starter, server):
    server.join("ada")
    result = finish(*starter, place(server), "ada")
    assert result.returncode == 1 and "The name ada is taken" in result.stderr


def test_a_starter_given_the_web_port_says_so(starter, server):
    result = finish(*starter, place(Site(server)), "ada")
    [said] = result.stderr.splitlines()
    assert result.returncode == 1 and "not the game's port" in said


def test_a_starter_run_bare_on_a_terminal_says_how_to_run_it(starter):
    ours, theirs = pty.openpty()
    result = subprocess.run(starter, stdin=theirs, capture_output=True, text=True, timeout=PATIENCE)
    os.close(ours)
    os.close(theirs)
    [said] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "") and "maze run --maze lesson -- " in said


def test_new_writes_the_starter_here_and_never_over_a_file(tmp_path):
    assert maze("new", "python", cwd=tmp_path).returncode == 0
    assert (tmp_path / "bot.py").read_text() == (ROOT / "client/starters/bot.py").read_text()
    (tmp_path / "bot.py").write_text("mine")
    result = maze("new", "python", cwd=tmp_path)
    assert result.returncode == 1 and "already exists" in result.stderr
    assert (tmp_path / "bot.py").read_text() == "mine"


@pytest.mark.parametrize("arguments, status, message", [
    (["cobol"], 2, "python, js or c"),
    (["c", "/dev/null/bot"], 1, "cannot write /dev/null/bot"),
])
def test_new_names_a_mistake(tmp_path, arguments, status, message):
    result = maze("new", *arguments, cwd=tmp_path)
    assert result.returncode == status and message in result.stderr


def test_the_tutorials_first_steps_go_as_it_says(serve):
    server = serve("lesson")
    result = finish("sh", "-c", 'printf %s "$0" | nc "$1" "$2"', blocks(TUTORIAL, "json")[0],
                    *map(str, server.address))
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert json.loads(blocks(TUTORIAL, "text")[0]) in events and events[-1]["type"] == "bye"
    assert f"steps {LESSON_STEPS}, par" in blocks(TUTORIAL, "console")[0]


def tutorials_bot():
    starter = (ROOT / "client/starters/bot.py").read_text()
    before, after = starter[:starter.index("def choose")], starter[starter.index("def log"):]
    return before + blocks(TUTORIAL, "python")[0] + after


def grade_as_the_tutorial_does(bot, folder):
    (folder / "bot.py").write_text(bot)
    command = blocks(TUTORIAL, "console")[1].splitlines()[0]
    result = maze(*shlex.split(command)[2:], cwd=folder, timeout=8 * PATIENCE)
    return re.sub(r"-\w+\.jsonl", "-KEY.jsonl", result.stdout + result.stderr)


def test_the_tutorials_table_is_what_the_arena_prints(tmp_path):
    shown = blocks(TUTORIAL, "console")[1].partition("\n")[2]
    assert grade_as_the_tutorial_does(tutorials_bot(), tmp_path) == shown


def test_the_starter_scores_what_the_tutorial_says(tmp_path):
    said = grade_as_the_tutorial_does((ROOT / "client/starters/bot.py").read_text(), tmp_path)
    score, mazes = re.search(r"(?s) me +(\S+).* out of steps in (\d+)", said).groups()
    assert f"scores {score} there, and runs out of steps in {mazes} mazes" in page(TUTORIAL)


def test_the_tutorials_bot_beats_tremaux(serve, tmp_path):
    spec = "gen:loops=30%"
    (tmp_path / "bot.py").write_text(tutorials_bot())
    ours = rows(maze("run", "--maze", spec, "--seed", "1", "--rounds", "10", "--json", "--",
                     sys.executable, tmp_path / "bot.py", timeout=4 * PATIENCE))
    server = serve(spec, seed=1, pause_ms=0)
    theirs = rows(maze("bot", "tremaux", "--server", place(server), "--rounds", "10", "--json"))
    assert [row["finished"] for row in ours] == [True] * 10
    assert sum(row["steps"] for row in ours) < sum(row["steps"] for row in theirs)
