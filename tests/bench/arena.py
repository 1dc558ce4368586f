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
RELEASE_RUNS = 3  # each takes it most of a minute or more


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
    starter = shlex.join([sys.executable, str(release / "client/starters/bot.py")])
    flags = [*(f"--bot=bot{number}={starter}" for number in range(40)), "--seed", "bench",
             "--move-seconds", "60", "--csv", "-"]
    old, new = zip(*([run(maze, "arena", *flags) for maze in (release / "build/bin/maze", MAZE)]
                     for _ in range(min(runs, RELEASE_RUNS))))
    assert len({table for _, table in old + new}) == 1, "the tables differ"
    old, new = ([seconds for seconds, _ in each] for each in (old, new))
    heading("On one core", "Seconds", f"With {RELEASE}", "Times as fast")
    row("40 Python starters on 30 mazes", spread(new, ".1f"), spread(old, ".1f"),
        f"{ratios(old, new)}; target 6")


def arena(runs, _):
    against_pipe(runs)
    against_release(runs)
