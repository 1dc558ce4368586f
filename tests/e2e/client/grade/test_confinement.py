"""What a confined bot or build can reach, and what happens where none can be confined."""

import os
import shutil
import socket
import tempfile
from pathlib import Path

import pytest

from support.arena import SMALL, table, walker
from support.connection import PATIENCE
from support.grading import FEW_MAZES, SCALE, STARTER, grade, grades, hand_in
from support.paths import PROGRAMS
from support.rogues import LIMITS, ROGUES, rogue, snoops
from support.running import finish, maze

NOBODY = 65534


@pytest.fixture
def open_folder():
    """One that any user may enter, so that only the sandbox keeps a bot out."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


@pytest.mark.parametrize("flags, is_found", [([], False), (["--no-sandbox"], True)])
def test_snoops_find_nothing_unless_they_are_let_loose(open_folder, flags, is_found):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        files = {f"snoop-{name}.py": text for name, text in snoops(open_folder, listener).items()}
        hand_in(open_folder / "class", {**files, "neighbour.py": STARTER})
        rows = grades(open_folder, grade(open_folder, *FEW_MAZES, *flags))
    found = [name for name, row in rows.items() if "found it" in row["reason"]]
    assert found == (sorted(name[:-3] for name in files) if is_found else [])
    assert not list((open_folder / "grades").glob(".*"))


def test_a_build_is_confined_too_and_leaves_nothing_outside(open_folder):
    (open_folder / "answers").write_text("forty-two")
    hand_in(open_folder / "class", {"ada/maze.txt": f"build: touch {open_folder}/left; "
                                                    f"cat {open_folder}/answers\nrun: true\n"})
    row = grades(open_folder, grade(open_folder, *FEW_MAZES))["ada"]
    assert row["status"] == "build_failed" and "No such file" in row["reason"]
    assert sorted(os.listdir(open_folder)) == ["answers", "class", "grades"]


def test_a_shared_folder_is_seen_but_for_the_class_and_the_grades_in_it(open_folder):
    (open_folder / "library").write_text("shared")
    script = f"build: cd {open_folder}; cat library; ls class grades; false\nrun: true\n"
    hand_in(open_folder / "class", {"ada/maze.txt": script, "neighbour.py": STARTER})
    grade(open_folder, *FEW_MAZES, "--share", ".")
    page = (open_folder / "grades/feedback/ada.html").read_text()
    assert "sharedclass:" in page and "neighbour" not in page and "run.json" not in page


@pytest.mark.skipif(os.geteuid() != 0, reason="every other test already runs as a plain user")
def test_the_limits_hold_for_a_teacher_who_is_not_root(open_folder):
    names = ["forker", "hog", "hoarder"]
    hand_in(open_folder / "class", {"ada.py": STARTER,
                                    **{f"{name}.py": rogue(name) for name in names}})
    result = finish(shutil.copy(PROGRAMS / "maze", open_folder), "grade", "class", *FEW_MAZES,
                    *LIMITS, *SCALE, cwd=open_folder, user=NOBODY, group=NOBODY, extra_groups=[],
                    timeout=6 * PATIENCE)
    rows = grades(open_folder, result)
    assert float(rows["ada"]["points"]) > 0
    assert all(ROGUES[name][1] in rows[name]["reason"] for name in names), rows


@pytest.mark.parametrize("bwrap, advice", [
    (None, "apt install bubblewrap"),
    ("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1", "user namespaces")])
def test_a_machine_that_cannot_confine_stops_and_says_how_to_go_on(tmp_path, bwrap, advice):
    hand_in(tmp_path / "class", {"ada.py": STARTER})
    (tmp_path / "bin").mkdir()
    if bwrap:
        hand_in(tmp_path / "bin", {"bwrap": f"#!/bin/sh\n{bwrap}\n"})
        (tmp_path / "bin/bwrap").chmod(0o755)
    result = grade(tmp_path, env={"PATH": str(tmp_path / "bin")})
    assert result.returncode == 1 and advice in result.stderr and "--no-sandbox" in result.stderr
    assert not (tmp_path / "grades").exists()


def test_the_arena_confines_likewise_and_shows_a_bot_only_the_files_that_it_names(open_folder):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        files = {f"{name}.py": text for name, text in snoops(open_folder, listener).items()}
        hand_in(open_folder, {**files, "hog.py": rogue("hog"), "class/neighbour.py": STARTER})
        bots = [f"--bot={file[:-3]}=python3 {file}" for file in [*files, "hog.py"]]
        result = maze("arena", "--sandbox", *bots, *SMALL, "--mazes", "2", "--seed", "1", *LIMITS,
                      "--json", cwd=open_folder, timeout=6 * PATIENCE)
    assert {name: row["finished"] for name, row in table(result).items()} == {
        **{file[:-3]: 2 for file in files}, "hog": 0}
    assert ROGUES["hog"][1] in result.stderr


def test_a_build_cannot_leave_its_bot_more_room(tmp_path):
    hand_in(tmp_path / "class", {"ada/maze.txt": "build: truncate -s 150M pad\rrun: true\r"})
    assert "more than 128 MiB" in grades(tmp_path, grade(tmp_path, *FEW_MAZES))["ada"]["reason"]


def test_moves_do_not_count_as_a_flood(tmp_path):
    """Together they come to 20 MB."""
    bot = walker("os.write(2, b'x' * 200)")
    result = maze("arena", "--sandbox", "--bot", f"a={bot}", "--mazes", "1", "--seed", "1",
                  "--max-steps", "90000", cwd=tmp_path, timeout=6 * PATIENCE)
    assert "ran out of steps" in result.stderr
