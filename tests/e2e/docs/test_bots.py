"""The guide to comparing bots, run from its page."""

import os

from support.manual import blocks
from support.paths import PROGRAMS
from support.running import finish
from support.starters import python_starter

GUIDE = "docs/bots/comparing.md"


def test_the_changed_bot_differs_from_the_starters_replay_as_the_guide_shows(tmp_path):
    def run(command):
        return finish("sh", "-c", command, cwd=tmp_path,
                      env={"PATH": f"{PROGRAMS}:{os.environ['PATH']}"})

    [record] = [block for block in blocks(GUIDE, "sh") if "--replays" in block]
    [example] = [block for block in blocks(GUIDE, "console") if "--replay " in block]
    command, *shown = example.removeprefix("$ ").splitlines()
    (tmp_path / "bot.py").write_text(python_starter())
    assert run(record.strip() + " --mazes 2").returncode == 0
    improved = blocks("docs/bots/writing-a-bot.md", "python")[0]
    (tmp_path / "bot.py").write_text(python_starter(improved))
    result = run(command.replace("FILE", "replays/002-*.jsonl"))
    assert result.returncode == 1
    assert [line.rstrip() for line in result.stdout.splitlines()] == shown
