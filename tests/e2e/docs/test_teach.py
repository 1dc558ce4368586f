"""The teacher's pages: that their examples print what they show."""

import json
import os

from support.manual import blocks
from support.paths import PROGRAMS
from support.running import finish


def shell(script, folder):
    result = finish("sh", "-ec", script, cwd=folder, timeout=60,
                    env={"PATH": f"{PROGRAMS}:{os.environ['PATH']}"})
    assert result.returncode == 0, result.stderr
    return result


def test_the_class_lists_dry_run_is_as_shown(tmp_path):
    [example] = blocks("docs/reference/class-lists.md", "console")
    command, *shown = example.removeprefix("$ ").splitlines()
    (tmp_path / "class.csv").write_text("username\nada\nben\ncy\n")
    assert shell(command + " 2>&1", tmp_path).stdout.splitlines() == shown


def test_the_gradescope_script_writes_points(tmp_path):
    [script] = blocks("docs/teach/gradebooks.md", "sh")
    shell("maze new python submission\n" + script.replace("/autograder/", ""), tmp_path)
    assert 0 < json.loads((tmp_path / "results/results.json").read_text())["score"] < 20


def test_the_config_of_ladders_opens(mazed, launch, tmp_path):
    [config] = blocks("docs/reference/tournaments.md", "json")
    (tmp_path / "rooms.json").write_text(config)
    client = launch(mazed, "--config", tmp_path / "rooms.json", "--port=0").connect()
    for room in json.loads(config)["rooms"]:
        assert client.ask("ratings", room=room)["season"] == 1
