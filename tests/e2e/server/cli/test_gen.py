"""mazed gen, as a host runs it."""

import json
import os
import pty
import re
import shutil
import subprocess

import pytest

from support.paths import ROOT

GENERATORS = ["backtracker", "prim", "kruskal", "wilson", "division", "dungeon"]


@pytest.fixture
def run(mazed):
    def run(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([mazed, *arguments], text=True, timeout=60, **options)

    return run


@pytest.mark.parametrize("generator", GENERATORS)
def test_what_is_printed_is_the_maze_of_the_spec(run, generator):
    spec = f"{generator}:24x15,treasures=4,seed=monday"
    printed = run("gen", spec)
    assert (printed.returncode, printed.stderr) == (0, "")
    assert re.fullmatch(r"([# ST]{24}\n){15}", printed.stdout)
    assert run("gen", "gen:" + spec).stdout == printed.stdout
    checked = run("check", "--json", "-", "gen:" + spec, input=printed.stdout)
    read, generated = map(json.loads, checked.stdout.splitlines())
    assert read == {**generated, "file": "-", "format": "grid"}


def test_what_is_printed_can_be_served(run, serve):
    printed = run("gen", "wilson:9x7,treasures=0,seed=monday").stdout
    corner = [row[:3].replace("S", " ") for row in printed.splitlines()[:3]]
    assert serve(printed).play("ada").ask("move", dir="stay")["rows"] == corner


def test_without_a_seed_each_maze_is_new_and_a_pipe_is_told_nothing(run):
    first, second = run("gen", "prim"), run("gen", "prim")
    assert first.stdout != second.stdout
    assert first.stderr == ""


def test_a_terminal_is_told_the_seed_that_makes_the_maze_again(run):
    ours, theirs = pty.openpty()
    with open(ours) as screen:
        with open(theirs, "w") as terminal:
            first = run("gen", "dungeon", stderr=terminal)
        seed = re.search(r",seed=\w{32}$", screen.readline())[0]
    assert run("gen", "dungeon" + seed).stdout == first.stdout


@pytest.mark.parametrize(
    "arguments, status, mention",
    [
        ([], 2, "SPEC"),
        (["prim", "9x9"], 2, "9x9"),
        (["prism"], 1, ", ".join(GENERATORS)),
        (["prim:4x4"], 1, "from 5 to 4096"),
        (["dungeon:5x5,treasures=9"], 1, "room for 8"),
    ],
)
def test_a_mistake_is_explained_and_prints_no_maze(run, arguments, status, mention):
    result = run("gen", *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert mention in result.stderr


def test_the_help_names_every_generator_and_its_examples_work(run):
    about, _, examples = run("gen", "--help").stdout.partition("Examples:\n")
    generators = run("gen", "unknown").stderr.strip().rpartition(": ")[2].split(", ")
    assert all(generator in about for generator in generators)
    assert examples
    for example in examples.splitlines():
        assert run(*example.split()[1:]).returncode == 0


def test_the_manual_shows_what_is_printed(run):
    manual = (ROOT / "docs/reference/maze-files.md").read_text()
    spec, shown = re.search(r"\$ mazed gen (\S+).*\n((?:#.*\n)+)", manual).groups()
    assert run("gen", spec).stdout == shown


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_maze_that_cannot_be_written_is_a_failure(run):
    with open("/dev/full", "w") as full:
        result = run("gen", "prim", stdout=full)
    assert result.returncode == 1
    assert "cannot write" in result.stderr


@pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")
def test_clang_builds_the_same_mazes(tmp_path):
    """The compilers work out arguments in opposite orders, which shows if two of them draw."""
    sources = [path for path in (ROOT / "engine/maze").rglob("*.c")
               if path.name not in ["argument.c", "bundled.c", "folder.c", "names.c"]]
    sources += [ROOT / "base" / name for name in ["encoding.c", "random.c", "unicode.c"]]
    sources += [ROOT / "tests/unit/engine/maze" / name for name in ["support.c", "test_pinned.c"]]
    libraries = subprocess.check_output(
        ["pkg-config", "--cflags", "--libs", "cmocka", "libpng", "libutf8proc"], text=True)
    program = tmp_path / "pinned"
    subprocess.run(
        ["clang", "-std=c11", "-D_GNU_SOURCE", "-I", ROOT, "-o", program, *sources,
         *libraries.split()],
        check=True,
    )
    subprocess.run([program], check=True)
