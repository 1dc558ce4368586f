"""A score depends on the bot alone: not on the others, the machine's load, or a slow start."""

import os
import shlex
import signal
import subprocess
import sys

from support.arena import SMALL, entering, table, walker
from support.connection import PATIENCE
from support.paths import ROOT
from support.running import maze

ONE_CORE = {min(os.sched_getaffinity(0))}


def thinking(seconds):
    return (f"end = time.process_time() + {seconds}; "
            "any(time.process_time() > end for _ in iter(int, 1))")


def on_one_core():
    os.sched_setaffinity(0, ONE_CORE)


def test_sixty_at_once_score_what_one_scores_alone():
    starter = shlex.join([sys.executable, str(ROOT / "client/starters/bot.py")])
    flags = [*SMALL, "--mazes", "2", "--seed", "1", "--move-seconds", "1", "--json"]
    alone = table(maze("arena", "--bot", f"me={starter}", *flags))["me"]["scores"]
    crowd = entering(*(f"bot{number}={starter}" for number in range(60)))
    rows = table(maze("arena", *crowd, *flags, "--jobs", "60", timeout=6 * PATIENCE))
    assert min(alone) > 0 and [row["scores"] for row in rows.values()] == [alone] * 60


def test_jobs_is_how_many_run_at_once(corridor, tmp_path):
    """Each fails if it finds the door taken."""
    bot = walker(at_start="os.mkdir('door')",
                 on_result="if event['round'] == 3: os.rmdir('door')")
    rows = table(maze("arena", *entering(*(f"{name}={bot}" for name in "abcd")), *corridor,
                      "--jobs", "1", "--json", cwd=tmp_path))
    assert [row["score"] for row in rows.values()] == [1] * 4


def test_starting_has_its_own_allowance(corridor):
    slow = "a=" + walker(at_start=thinking(1.5))
    flags = ["--move-seconds", "1", "--round-seconds", "1", "--json"]
    assert table(maze("arena", "--bot", slow, *corridor, *flags))["a"]["score"] == 1


def test_a_start_that_never_ends_is_called_that_and_not_waited_for_in_every_maze(corridor):
    result = maze("arena", "--bot", "a=" + walker(at_start="signal.pause()"), *corridor[:2],
                  "--mazes", "100", "--move-seconds", "1", "--start-seconds", "1", "--json",
                  timeout=3 * PATIENCE)
    assert table(result)["a"]["scores"] == [0] * 100
    assert "no move for 2 s (--move-seconds and --start-seconds)" in result.stderr
    assert "not tried again" in result.stderr


def test_waiting_for_a_core_is_not_thinking(corridor):
    """Its 0.4 s take seven times as long by the clock."""
    bot = walker(f"if (event['round'], event['steps']) == (2, 0): {thinking(0.4)}")
    hogs = [subprocess.Popen(["timeout", str(6 * PATIENCE), "sh", "-c", "while :; do :; done"],
                             preexec_fn=on_one_core) for _ in range(6)]
    try:
        result = maze("arena", "--bot", f"a={bot}", *corridor, "--move-seconds", "1",
                      "--round-seconds", "1", "--json", preexec_fn=on_one_core,
                      timeout=6 * PATIENCE)
    finally:
        for hog in hogs:
            hog.send_signal(signal.SIGTERM)
            hog.wait()
    assert table(result)["a"]["scores"] == [1, 1, 1]


def test_thinking_too_long_still_costs_the_maze(corridor):
    bot = walker(f"if (event['round'], event['steps']) == (2, 0): {thinking(3)}")
    result = maze("arena", "--bot", f"a={bot}", *corridor, "--move-seconds", "1", "--json",
                  timeout=3 * PATIENCE)
    assert table(result)["a"]["scores"] == [1, 0, 1]


def test_a_move_too_many_never_counts_in_the_next_maze(corridor):
    bot = walker(on_result="""print('{"type":"move","dir":"n"}', flush=True)""")
    rows = table(maze("arena", *entering(*(f"{name}={bot}" for name in "abc")), *corridor[:2],
                      "--mazes", "30", "--jobs", "3", "--json"))
    assert [row["score"] for row in rows.values()] == [1, 1, 1]


def test_a_crash_after_a_result_costs_nothing(corridor):
    result = maze("arena", "--bot", "a=" + walker(on_result="os._exit(1)"), *corridor, "--json")
    assert table(result)["a"]["scores"] == [1, 1, 1]
