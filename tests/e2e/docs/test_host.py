"""The first page for hosts: that its commands run, and print what it shows."""

import os
import shlex

from support.manual import blocks
from support.paths import PROGRAMS
from support.running import finish

GUIDE = "docs/host/first-server.md"


def commands(*first_words):
    lines = [shlex.split(line, comments=True)
             for block in blocks(GUIDE, "sh") for line in block.splitlines()]
    found = [words for words in lines if tuple(words[:len(first_words)]) == first_words]
    assert found
    return found


def test_the_drawn_maze_is_checked_and_raced(mazed, launch, tmp_path):
    [drawing] = [block for block in blocks(GUIDE, "text") if block.startswith("#")]
    (tmp_path / "my-maze.txt").write_text(drawing)
    [check] = commands("mazed", "check")
    assert ": ok," in finish(mazed, *check[1:], cwd=tmp_path).stdout
    [start] = commands("mazed", "my-maze.txt")
    start.remove("--public")
    server = launch(mazed, *start[1:], "--port=0", cwd=tmp_path)
    [room] = server.connect().ask("rooms")["rooms"]
    assert (room["mode"], room["state"]) == ("race", "waiting")


def test_the_admins_commands_run(mazed, launch, tmp_path):
    server = launch(mazed, "classic", "--port=0", "--data", tmp_path / "data")
    for name in "ada", "eve":
        server.play(name)
    env = {"PATH": f"{PROGRAMS}:{os.environ['PATH']}", "MAZE_SERVER": "%s:%d" % server.address,
           "MAZED_ADMIN_TOKEN": (tmp_path / "data/admin-token").read_text().strip()}
    said = ""
    for words in commands("maze", "admin"):
        result = finish(*words, cwd=tmp_path, env=env)
        assert result.returncode == 0, result.stderr
        said += result.stdout
    assert said.splitlines()[0] == blocks(GUIDE, "text")[-1].splitlines()[0]
    assert (tmp_path / "results.csv").read_text().startswith("key,room,round,")
