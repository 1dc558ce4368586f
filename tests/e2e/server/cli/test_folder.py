"""A folder as MAZE."""

import os
import subprocess

import pytest

from support.connection import PATIENCE


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "term"
    (folder / "old").mkdir(parents=True)
    os.mkfifo(folder / "pipe")
    for name, text in {
        "c.lay": "%%%%%%\n%P  .%\n%%%%%%\n",
        "a.txt": "####\n#ST#\n####\n",
        "b.txt": "#####\n#S E#\n#####\n",
        "broken.txt": "####\n#S?#\n####\n",
        ".hidden": "no maze",
        "old/d.txt": "no maze",
    }.items():
        (folder / name).write_text(text)
    return folder


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def play(server, routes):
    """The mode of each round, which its route must finish."""
    player = server.join("ada")
    modes = []
    for route in routes:
        modes.append(player.start().round["mode"])
        player.walk(route)
        assert player.wait_for("result")["par"] == len(route)
    return modes


def test_mazes_are_played_in_name_order_and_refused_files_are_skipped(serve, folder):
    server = serve(str(folder), pause_ms=0)
    assert f"3 mazes from the folder {folder}, " in server.banner()
    assert "; 1 file skipped" in server.banner()
    assert server.log().count("Skipping") == 1 and "broken.txt:2:3: invalid" in server.log()
    assert play(server, ["e", "ee", "eee", "e"]) == ["hunt", "race", "hunt", "hunt"]


def test_a_hunt_skips_mazes_without_treasures(serve, folder):
    server = serve(str(folder), pause_ms=0, mode="hunt")
    assert "b.txt: this maze has no treasures" in server.log()
    assert play(server, ["e", "eee"]) == ["hunt", "hunt"]


def test_a_folder_with_nothing_to_play_is_an_error(mazed, folder):
    result = run(mazed, folder / "old", "--port", "0")
    assert result.returncode == 1
    assert "d.txt:1:1: " in result.stderr and "no file in this folder" in result.stderr
    (folder / "old/d.txt").unlink()
    for result in run(mazed, folder / "old", "--port", "0"), run(mazed, "check", folder / "old"):
        assert result.returncode == 1 and "has no files" in result.stdout + result.stderr


def test_check_prints_a_line_for_each_file(mazed, folder):
    result = run(mazed, "check", f"{folder}/")
    assert result.returncode == 1
    assert [line.partition(":")[0] for line in result.stdout.splitlines()] == [
        str(folder / name) for name in ["a.txt", "b.txt", "broken.txt", "c.lay"]
    ]
