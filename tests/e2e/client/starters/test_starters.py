"""maze new, the starters that it writes, and the tutorial that builds on them."""

import json
import os
import pty
import re
import shlex
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.client import pick
from support.connection import PATIENCE
from support.manual import blocks, page
from support.paths import ROOT
from support.running import environment, finish, maze, place, rows
from support.starters import STARTERS, python_starter
from support.storage import read_replay
from support.web import Site

pytest_plugins = ["support.starters"]

TUTORIAL = "docs/bots/writing-a-bot.md"
LANGUAGES = "docs/reference/starters.md"
LESSON_STEPS = 65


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


def test_a_starter_plays_move_for_move_as_the_python_one(starter, tmp_path):
    def moves(*command):
        result = maze("run", "--maze", "gen:21x15,loops=30%", "--seed", "1", "--rounds", "3",
                      "--fog", "2", "--log", tmp_path / "log", "--", *command)
        assert result.returncode == 0, result.stderr
        lines = (tmp_path / "log").read_text().splitlines()
        requests = [json.loads(line[2:]) for line in lines if line.startswith("> ")]
        return [request for request in requests if request["type"] == "move"]

    expected = moves(sys.executable, ROOT / "client/starters/bot.py")
    assert len(expected) > 300 and moves(*starter) == expected


def test_a_starter_plays_embers_against_a_rival_to_the_end(starter, serve):
    server = serve("gen:15x11,loops=100%", mode="embers", clock="lockstep", turn_ms=0, seed=1,
                   min_players=2, rounds=1, pause_ms=0)
    rival = server.join("rival")
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(finish, *starter, place(server), "ada", timeout=4 * PATIENCE)
        while (event := rival.read_event())["type"] != "result":
            if event["type"] == "view":
                rival.send("move", dir="stay")
    [ada] = [row for row in event["ranking"] if row["name"] == "ada"]
    assert pick(ada, "finished", "steps", "bumps", "missed_turns") == (True, 600, 0, 0)
    assert playing.result().returncode == 0 and ada["score"] > 0
    assert f"score {ada['score']}, steps 600" in playing.result().stderr


def test_a_starter_reads_any_json_and_stops_at_half_a_line(starter):
    message = 'Zoë "\\/ \t\U0001d11e'
    lines = [{"type": "novel", "a": [[], {}, [{"b": None}], -1.5e30, True, "]}"], "rows": 2**53},
             {"type": "error", "code": "stale_round"}, {"type": "bye", "message": message}]
    for is_ascii in True, False:
        text = "".join(json.dumps(line, ensure_ascii=is_ascii) + "\n" for line in lines)
        result = finish(*starter, input=text)
        assert (result.returncode, result.stderr) == (0, message + "\n")
    result = finish(*starter, input='{"type":"view","x":1,"ro')
    assert (result.returncode, result.stderr) == (0, "")


def test_ctrl_c_ends_the_python_starter_without_a_traceback(serve):
    command = [sys.executable, ROOT / "client/starters/bot.py", place(serve("lesson")), "ada"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment(),
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as bot:
        try:
            assert bot.stderr.readline().startswith("rank 1")
            bot.send_signal(signal.SIGINT)
            assert bot.wait(PATIENCE) == 130 and "Traceback" not in bot.stderr.read()
        finally:
            bot.kill()


def test_a_starter_joins_the_room_in_maze_room(starter, server):
    result = finish(*starter, place(server), "ada", env={"MAZE_ROOM": "attic"})
    assert result.returncode == 1 and "attic" in result.stderr


def test_a_starter_says_at_once_that_nothing_answers(starter):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for server in "%s:%d" % deaf.getsockname(), "127.0.0.1:port":
            result = finish(*starter, server, "ada")
            [said] = result.stderr.splitlines()
            assert result.returncode == 1 and said.startswith(f"Cannot reach {server}: ")


def test_a_starter_quotes_an_odd_name(starter, server):
    result = finish(*starter, place(server), 'a"\\\tb')
    assert result.returncode == 1 and "letters" in result.stderr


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


@pytest.mark.parametrize("row", STARTERS.values(), ids=STARTERS)
def test_new_the_file_and_the_manual_give_the_commands_of_the_table(row, tmp_path):
    build, run = row.get("build"), row["run"]
    for name in row["language"], *row["aliases"]:
        (tmp_path / name).mkdir()
        said = maze("new", name, cwd=tmp_path / name).stdout
        assert re.findall(r"^  (.*)", said, re.MULTILINE) == [
            *filter(None, [build]), f"maze run --maze lesson -- {run}",
            f"{run} HOST[:PORT] NAME [TOKEN]"]
    text = (tmp_path / name / row["file"]).read_text()
    assert text == (ROOT / "client/starters" / row["file"]).read_text()
    for command in build or "", f"{run} HOST[:PORT] NAME [TOKEN]", f"--maze lesson -- {run}":
        assert command in text
    cells = [row["language"], row["file"], build, run]
    assert "".join(f"| `{cell}` " if cell else "| " for cell in cells) in page(LANGUAGES)


def test_new_writes_the_starter_here_and_never_over_a_file(tmp_path):
    assert maze("new", "python", cwd=tmp_path).returncode == 0
    assert (tmp_path / "bot.py").read_text() == (ROOT / "client/starters/bot.py").read_text()
    (tmp_path / "bot.py").write_text("mine")
    result = maze("new", "python", cwd=tmp_path)
    assert result.returncode == 1 and "already exists" in result.stderr
    assert (tmp_path / "bot.py").read_text() == "mine"


@pytest.mark.parametrize("arguments, status, message", [
    (["cobol"], 2, "python, js, c, java, go, rust or csharp"),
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
    return python_starter(blocks(TUTORIAL, "python")[0])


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


@pytest.mark.long
def test_the_tutorials_tour_gains_what_it_says(tmp_path):
    (tmp_path / "before.py").write_text(tutorials_bot())
    (tmp_path / "bot.py").write_text(python_starter(blocks(TUTORIAL, "python")[1]))
    command, _, shown = blocks(TUTORIAL, "console")[2].partition("\n")
    assert maze(*shlex.split(command)[2:], cwd=tmp_path, timeout=30 * PATIENCE).stdout == shown


def test_the_tutorials_marks_reach_the_replay(tmp_path):
    (tmp_path / "bot.py").write_text(python_starter(after_look=blocks(TUTORIAL, "python")[2]))
    result = maze("run", "--maze", "lesson", "--replays", ".", "--json", "--", sys.executable,
                  "bot.py", cwd=tmp_path)
    assert rows(result)[0]["steps"] == LESSON_STEPS
    [file] = tmp_path.glob("*.jsonl")
    marks = [mark for line in read_replay(file) for mark in line.get("marks", [])]
    assert max(len(mark["at"]) for mark in marks if mark.get("color") == "green") == 20
    assert {mark["text"] for mark in marks if "text" in mark} == {"3", "2", "1"}
