"""The bots of the tutorial for embers, taken from its page."""

import re
import shlex

import pytest

from support.connection import PATIENCE
from support.manual import blocks, page
from support.running import maze
from support.starters import python_starter
from support.storage import read_replay

TUTORIAL = "docs/bots/embers-tutorial.md"
PATROL, WARMER, TRIANGULATE, DRAWING = blocks(TUTORIAL, "python")
ARENA, WATCH = re.findall(r"^maze (?:arena|run) .*", page(TUTORIAL), re.MULTILINE)
WITHOUT_HUNT = PATROL[:PATROL.index("def hunt")]


def run(command, folder):
    result = maze(*shlex.split(command)[1:], cwd=folder, timeout=30 * PATIENCE)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("row, choose", [
    ("the starter", None), pytest.param("`patrol`", PATROL, marks=pytest.mark.long),
    pytest.param("`warmer`", WITHOUT_HUNT + WARMER, marks=pytest.mark.long),
    pytest.param("`triangulate`", WITHOUT_HUNT + TRIANGULATE, marks=pytest.mark.long)],
    ids=["starter", "patrol", "warmer", "rings"])
def test_each_step_scores_what_the_page_says(row, choose, tmp_path):
    (tmp_path / "bot.py").write_text(python_starter(choose))
    [score] = re.findall(r" me +(\S+) .* 30\b", run(ARENA, tmp_path))
    assert f"scores **{score}**" in page(TUTORIAL) and f"| {row} | {score} |" in page(TUTORIAL)


def test_the_rings_that_it_draws_shrink(tmp_path):
    (tmp_path / "bot.py").write_text(python_starter(WITHOUT_HUNT + TRIANGULATE, DRAWING))
    run(WATCH.replace("--watch", "--replays replays"), tmp_path)
    [file] = tmp_path.glob("replays/*.jsonl")
    sizes = [len(mark.get("at", [])) for line in read_replay(file)
             for mark in line.get("marks", [])]
    assert len(sizes) == 600 and max(sizes) > 50 and any(0 < size < 10 for size in sizes)
