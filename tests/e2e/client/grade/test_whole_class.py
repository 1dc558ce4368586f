"""200 submissions in mixed languages, some of them rogues, graded by one command."""

import json
import shlex
import socket
import sys

from support.arena import table
from support.compilers import needs
from support.connection import PATIENCE
from support.grading import FEW_MAZES, STARTER, grade, grades, hand_in
from support.paths import ROOT
from support.rogues import LIMITS, ROGUES, rogue, snoops
from support.running import maze

# How many hand in each starter, and how a comment begins in it.
STARTERS = {"bot.py": (120, "#"), "bot.js": (30, "//"), "bot.c": (20, "//"), "Bot.java": (3, "//"),
            "bot.go": (1, "//"), "bot.rs": (2, "//"), "Bot.cs": (2, "//")}
NORTH_IN_CPP = """#include <iostream>
#include <string>
int main() {
    for (std::string line; std::getline(std::cin, line);)
        if (line.find("\\"view\\"") != std::string::npos)
            std::cout << R"({"type":"move","dir":"n"})" << std::endl;
}
"""
BROKEN = {"bot.c": "int main(void) { return missing; }\n", "bot.py": "def main(:\n",
          "Bot.java": "public class Bot { public static void main(String[] a) { int x = y; } }\n"}


def test_each_gets_the_right_status_and_reason_and_the_score_that_it_gets_alone(tmp_path):
    needs("javac", "go", "rustc", "mcs", "g++")
    files, expected = {}, {}

    def add(name, file, text, status, reason=""):
        files[f"{name}/{file}"] = text
        expected[name] = (status, reason)

    for file, (count, comment) in STARTERS.items():
        text = (ROOT / "client/starters" / file).read_text()
        for number in range(count):
            add(f"good-{file[4:]}-{number}", file, f"{text}{comment} {number}\n", "graded")
    for name, (_, reason) in ROGUES.items():
        add(name, "bot.py", rogue(name), "graded", reason)
    for file, text in BROKEN.items():
        add(f"broken-{file[4:]}", file, text, "build_failed", "rror")
    add("north", "bot.cpp", NORTH_IN_CPP, "graded", "ran out of steps")
    add("essay", "essay.pdf", "%PDF-1.4\n", "not_understood", "essay.pdf")
    add("noisy-build", "maze.txt", "build: yes | head -c 40000000; sleep 8\nrun: true\n",
        "build_failed", "16 MiB of output")
    add("own", "maze.txt", "build: cp code bot\nrun: python3 bot\n", "graded")
    files["own/code"] = STARTER
    for name in ("neighbour", "zed"):
        files[f"{name}.py"], expected[name] = f"{STARTER}# {name}\n", ("graded", "")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        for name, text in snoops(tmp_path, listener).items():
            add(f"snoop-{name}", "bot.py", text, "graded")
        assert len(expected) == 200
        hand_in(tmp_path / "class", files)
        (tmp_path / "roster.csv").write_text("\n".join(["name", *expected, "absent"]))
        result = grade(tmp_path, "--roster", "roster.csv", *FEW_MAZES, *LIMITS,
                       timeout=40 * PATIENCE)

    rows = grades(tmp_path, result)
    assert list(rows) == [*expected, "absent"] and rows["absent"]["status"] == "missing"
    starter = shlex.join([sys.executable, str(ROOT / "client/starters/bot.py")])
    alone = table(maze("arena", "--bot", f"me={starter}", *FEW_MAZES, "--json"))["me"]
    assert alone["finished"] == 4
    for name, (status, reason) in expected.items():
        row = rows[name]
        assert row["status"] == status and reason in row["reason"], row
        figures = [0, 0, 0] if reason else [alone["score"], alone["low"], alone["high"]]
        assert [float(row[key]) for key in ("score", "low", "high")] == figures, row
        assert bool(row["reason"]) == bool(reason), row
    assert len(list((tmp_path / "grades/feedback").iterdir())) == 201
    assert json.loads((tmp_path / "grades/run.json").read_text())["settings"]["seed"] == "hush-hush"
