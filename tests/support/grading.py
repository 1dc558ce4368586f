"""Classes for maze grade, and what it wrote."""

import csv
import html
import re

from support.connection import PATIENCE
from support.paths import ROOT
from support.running import maze

STARTER = (ROOT / "client/starters/bot.py").read_text()
FEW_MAZES = ("--maze", "gen:15x11", "--mazes", "4", "--seed", "hush-hush")
SCALE = ("--zero-at", "0", "--full-at", "1")


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def grade(folder, *flags, path="class", timeout=6 * PATIENCE, **options):
    """Grades folder/class into folder/grades."""
    return maze("grade", path, *flags, cwd=folder, timeout=timeout, **options)


def grades(folder, result=None):
    assert not result or result.returncode == 0, result.stderr
    with open(folder / "grades/grades.csv", newline="", encoding="utf-8") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def feedback(folder, name):
    return (folder / f"grades/feedback/{name}.html").read_text()


def blocks(page):
    """The text of each pre element."""
    return [html.unescape(block) for block in re.findall(r"<pre>(.*?)</pre>", page, re.DOTALL)]
