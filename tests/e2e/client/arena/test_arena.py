"""maze arena."""

import csv
import os
import pty
import re
import shlex
import subprocess
import sys
from contextlib import suppress

import pytest

from support.arena import SMALL, entering, table, walker
from support.connection import PATIENCE
from support.mazes import ONE_TREASURE
from support.paths import PROGRAMS, ROOT
from support.running import environment, finish, maze


def test_a_seed_repeats_the_table_with_random_clearly_last():
    flags = [*entering("random", "collector"), "--maze", "gen:15x11", "--mazes", "12"]
    first = maze("arena", *flags, "--seed", "1")
    assert (first.returncode, first.stderr) == (0, "")
    best, worst = (line.split() for line in first.stdout.splitlines()[1:3])
    assert (best[1], best[-1], worst[1]) == ("collector", "clear", "random")
    assert maze("arena", *flags, "--seed", "1").stdout == first.stdout
    assert maze("arena", *flags, "--seed", "2").stdout != first.stdout


def test_a_seed_gives_the_table_that_it_gave_in_the_first_release():
    result = maze("arena", *entering("collector", "tremaux", "random", "wall"), "--maze",
                  "gen:15x11", "--mazes", "6", "--seed", "pinned", "--csv", "-")
    assert result.stdout.splitlines() == (ROOT / "tests/samples/arena/pinned.csv").read_text(
        ).splitlines()


def test_a_run_without_a_seed_says_how_to_repeat_it():
    flags = ["--bot", "random", *SMALL, "--mazes", "3", "--json"]
    first = maze("arena", *flags)
    assert table(maze("arena", *flags, *first.stderr.split()[-2:])) == table(first)


def test_copies_of_a_bot_tie():
    starter = shlex.join([sys.executable, str(ROOT / "client/starters/bot.py")])
    bots = entering("random", "random", f"a={starter}", f"b={starter}")
    rows = table(maze("arena", *bots, *SMALL, "--mazes", "4", "--seed", "1", "--json"))
    for one, other in [("random", "random-2"), ("a", "b")]:
        assert rows[one]["scores"] == rows[other]["scores"] and rows[one]["score"] > 0
        assert rows[one]["rank"] == rows[other]["rank"] and not rows[one]["significant"]


@pytest.mark.parametrize("fault, flags, said", [
    ("os._exit(3)", [], "exited with status 3"),
    ("signal.pause()", ["--move-seconds", "1"], "hung"),
    ("signal.pause()", ["--round-seconds", "1"], "ran out of time"),
    ("""print('{"type":"register","name":"x"}', flush=True); signal.pause()""", [], "not allow"),
])
def test_a_fault_costs_one_maze_and_shows_the_last_output(corridor, fault, flags, said):
    bot = walker(f"if event['round'] == 2: os.write(2, b'oh\\x1bno\\n'); {fault}")
    result = maze("arena", *entering(f"ada={bot}", "collector"), *corridor, "--json", *flags)
    assert {name: row["scores"] for name, row in table(result).items()} == {
        "collector": [1, 1, 1], "ada": [1, 0, 1]}
    assert "ada: In maze 2: " in result.stderr and said in result.stderr
    assert "  | oh?no\n" in result.stderr


def test_a_fault_is_shown_again_only_if_it_has_changed(corridor):
    def said(words):
        bot = walker(f"sys.exit({words})")
        return maze("arena", "--bot", f"ada={bot}", *corridor).stderr

    same = said("'oops'")
    assert same.count("  | oops\n") == 1 and "Further repeats are not shown" in same
    assert "In maze 3" not in same
    assert said("f'oops {os.getpid()}'").count("  | oops") == 3


def test_running_out_of_steps_is_explained_but_a_forfeit_is_not_counted(corridor):
    stuck = walker("""if event["round"] > 1: print('{"type":"move","dir":"n"}', flush=True); """
                   "continue")
    result = maze("arena", *entering(f"ada={stuck}", "bob=false"), *corridor, "--json")
    assert table(result)["ada"]["scores"] == [1, 0, 0]
    assert re.findall(r"(\w+): The program ran out of steps in (\d+)", result.stderr) == [
        ("ada", "2")]


def test_the_worst_maze_can_be_run_again_as_printed(corridor, tmp_path):
    folder = tmp_path / "Ada's replays"
    folder.mkdir()
    (folder / "001.jsonl").write_text("mine")
    bot = walker("""if (event["round"], event["steps"]) == (2, 0): """
                 """print('{"type":"move","dir":"n"}', flush=True); continue""")
    result = maze("arena", *entering(f"ada={bot}", "collector"), *corridor, "--json", "--replays",
                  folder)
    assert table(result)["ada"]["scores"] == [1, 0.6667, 1]
    remark, watch, run = result.stderr.split("\n", 2)
    [file] = folder.glob("002-*")
    assert remark.startswith("ada did worst in maze 2, with 0.6667.")
    assert shlex.split(watch) == ["maze", "replay", str(file), "--follow", "ada"]
    again = finish("sh", "-c", run, env={"PATH": f"{PROGRAMS}:{os.environ['PATH']}"})
    assert again.stdout == "The program makes every move that ada made: 3 in round 2.\n"
    assert len(list(folder.iterdir())) == 4 and (folder / "001.jsonl").read_text() == "mine"


def test_more_replays_are_kept_than_a_page_lists(corridor, tmp_path):
    result = maze("arena", "--bot", "collector", *corridor[:2], "--mazes", "201", "--replays",
                  tmp_path / "kept", timeout=4 * PATIENCE)
    assert result.returncode == 0, result.stderr
    assert sorted(int(file.name[:3]) for file in (tmp_path / "kept").iterdir()) == [*range(1, 202)]


def test_a_program_may_exit_after_each_maze(corridor):
    result = maze("arena", "--bot", "ada=" + walker(on_result="break"), *corridor, "--json")
    assert table(result)["ada"]["scores"] == [1, 1, 1]


def test_a_program_that_never_plays_scores_nothing(corridor):
    rows = table(maze("arena", *entering("a=true", "b=false"), *corridor, "--json"))
    assert rows["a"]["scores"] == rows["b"]["scores"] == [0, 0, 0]


def test_a_program_inherits_neither_the_admins_token_nor_the_seed(corridor, tmp_path):
    maze("arena", "--bot", "a=sh -c 'env > seen'", *corridor, "--seed", "hush", cwd=tmp_path)
    seen = (tmp_path / "seen").read_text()
    assert "PATH=" in seen and "MAZED_ADMIN_TOKEN" not in seen and "hush" not in seen


def test_an_mms_bot_plays_a_folder_of_mazes_with_the_goal_in_the_centre(tmp_path):
    for seed in "12":
        with open(tmp_path / seed, "w") as file:
            subprocess.run([PROGRAMS / "mazed", "gen", f"11x11,treasures=0,seed={seed}"],
                           stdout=file, check=True)
    mouse = shlex.join([sys.executable, str(ROOT / "tests/support/mouse.py")])
    result = maze("arena", "--bot", f"mouse=mms:{mouse}", "--maze", tmp_path, "--exit", "5,5",
                  "--mazes", "2", "--json")
    assert table(result)["mouse"]["finished"] == 2


@pytest.mark.parametrize("bots, judged", [
    ([f"ada={walker()}", "random"], []), (["ada=false", "random"], ["ada"]),
    (["random"], ["random"])])
def test_min_score_judges_the_programs_or_else_every_bot(tmp_path, bots, judged):
    """The walker makes par, and random strays into the side passages."""
    (tmp_path / "fork").write_text("#########\n#S     T#\n# # # # #\n#########\n")
    result = maze("arena", *entering(*bots), "--maze", tmp_path / "fork", "--mazes", "3", "--seed",
                  "1", "--min-score", "1")
    assert re.findall(r"(\w+) scored .* below 1", result.stderr) == judged
    assert result.returncode == len(judged)


def test_the_table_goes_to_csv_and_to_a_report(tmp_path):
    result = maze("arena", "--bot", "tremaux", *SMALL, "--mazes", "2", "--csv", "-", "--report",
                  tmp_path / "report.html")
    header, row = csv.reader(result.stdout.splitlines())
    assert header[:6] == "rank name score low high finished".split() and row[1] == "tremaux"
    assert (tmp_path / "report.html").read_text().count("<svg") >= 2


@pytest.mark.parametrize("flags, status, said", [
    ([], 2, "--bot"),
    (["--bot", "./bot"], 2, "NAME=COMMAND"),
    (["--bot", "python3 bot.py"], 2, "try --bot 'me=python3 bot.py'"),
    (["--bot", "me=python3", "bot.py"], 2, "a command needs quotes"),
    (["--bot", "./bot --depth=3"], 2, "try --bot 'me=./bot --depth=3'"),
    (["--bot", "wall", "--replays", "/dev/null/x"], 1, "cannot write replays to /dev/null/x"),
    (entering("a=true", "A=true"), 2, "two bots"),
    (["--bot", "a=cd x && ./bot"], 2, "sh -c"),
    (["--bot", "a="], 2, "empty"),
    (["--bot", "wall", "--max-steps", "0"], 2, "cannot be 0"),
    (["--bot", "wall", "--min-score", "40"], 2, "from 0 to 1"),
    (["--bot", "a=./missing"], 1, "a: Cannot start ./missing"),
    (["--bot", "wall", "--maze", "gen:nonsense"], 1, "unknown generator"),
    (["--bot", "wall", "--csv", "missing/table.csv"], 1, "missing/table.csv"),
])
def test_a_mistake_is_explained(tmp_path, flags, status, said):
    result = maze("arena", *flags, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (status, "") and said in result.stderr


def test_a_file_of_a_folder_that_is_skipped_is_named(tmp_path):
    (tmp_path / "one").write_text(ONE_TREASURE)
    (tmp_path / "notes.txt").write_text("Remember the milk.\n")
    result = maze("arena", "--bot", "collector", "--maze", tmp_path, "--mazes", "2", "--json")
    assert table(result)["collector"]["scores"] == [1, 1] and "notes.txt" in result.stderr


def test_a_terminal_gets_a_progress_bar(corridor):
    ours, theirs = pty.openpty()
    subprocess.run([PROGRAMS / "maze", "arena", "--bot", "collector", *corridor], env=environment(),
                   stdout=subprocess.DEVNULL, stderr=theirs, timeout=PATIENCE, check=True)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert b"#] 3 of 3 mazes" in shown
