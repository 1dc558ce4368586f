"""Measures maze arena on one core, beside a bare pipe and the first release."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import rig
from tables import heading, ratios, row, spread

RELEASE = "1555146"
ROOT = Path(__file__).resolve().parents[2]
MAZE = rig.BUILD / "bin/maze"
PIPES = rig.BUILD / "tests/bench/pipes"
TRIPS = 200_000
STARTERS = 40
RELEASE_RUNS = 3  # since each takes minutes


def run(*command):
    """Returns the seconds that it took on one core, and what it printed."""
    began = time.monotonic()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                            preexec_fn=lambda: os.sched_setaffinity(0, {min(rig.CORES)})).stdout
    return time.monotonic() - began, output


def moves_in(flags):
    with tempfile.TemporaryDirectory() as folder:
        run(MAZE, "arena", *flags, "--replays", folder)
        rankings = [json.loads(file.read_text().splitlines()[-2])
                    for file in Path(folder).iterdir()]
    return sum(ranking["rows"][0]["steps"] for ranking in rankings)


def against_pipe(runs):
    heading("On one core", "Thousand moves a second", "Of a bare pipe")
    for title, bot, mazes, target in [("a C bot that answers at once", f"c={PIPES}", 200, 0.5),
                                      ("the built-in `collector`", "collector", 500, 2)]:
        flags = ["--bot", bot, "--mazes", str(mazes), "--seed", "bench"]
        moves = moves_in(flags)
        own, bare = zip(*((moves / run(MAZE, "arena", *flags)[0] / 1000,
                           TRIPS / run(PIPES, str(TRIPS))[0] / 1000) for _ in range(runs)))
        row(title, spread(own, ".0f"), f"{ratios(own, bare)}; target {target}")
    row("the bare pipe", spread(bare, ".0f"), "")


def build_release():
    folder = rig.BUILD / f"tests/bench/release-{RELEASE}"
    if not (folder / "build/bin/maze").exists():
        folder.mkdir(exist_ok=True)
        subprocess.run(f"git -C {shlex.quote(str(ROOT))} archive {RELEASE} | tar -x && "
                       "cmake -B build && cmake --build build -j2", shell=True, cwd=folder,
                       check=True, stdout=subprocess.DEVNULL)
    return folder


def against_release(runs):
    """Both play the release's starter. The long limits keep it from giving anybody 0."""
    release = build_release()
    starter = [sys.executable, str(release / "client/starters/bot.py")]
    bots = [f"--bot=bot{number}={shlex.join(starter)}" for number in range(STARTERS)]
    flags = ["--seed", "bench", "--move-seconds", "60", "--csv", "-"]
    moves = str(moves_in([bots[0], *flags]))
    old, new, bare, tables = [], [], [], set()
    for _ in range(min(runs, RELEASE_RUNS)):
        for times, maze in [(old, release / "build/bin/maze"), (new, MAZE)]:
            seconds, table = run(maze, "arena", *bots, *flags)
            times.append(seconds)
            tables.add(table)
        bare.append(sum(run(PIPES, moves, *starter)[0] for _ in range(STARTERS)))
    assert len(tables) == 1, "the tables differ"
    heading("40 Python starters on 30 mazes", "Seconds on one core", "Times as fast")
    row(f"release {RELEASE}", spread(old, ".1f"), "")
    row("`maze arena`", spread(new, ".1f"), f"{ratios(old, new)}; target 6")
    row("as many moves over bare pipes", spread(bare, ".1f"), ratios(old, bare))


def arena(runs, _):
    against_pipe(runs)
    against_release(runs)
