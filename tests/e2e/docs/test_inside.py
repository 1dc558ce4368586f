"""The pages on HTTP, limits, storage and the code: their examples run, and their names exist."""

import re

import pytest

from support.manual import blocks, page
from support.mazes import THREE_TREASURES
from support.paths import ROOT
from support.running import finish

SOURCES = ("base", "client", "engine", "protocol", "server", "tests")


def test_the_limits_pages_example_is_what_happens(server):
    command, shown = blocks("docs/reference/limits.md", "console")[0].split("\n", 1)
    command = command.removeprefix("$ ").replace(" 4000", f" {server.address[1]}")
    assert finish("sh", "-ec", command).stdout == shown


def test_the_model_wire_test_passes(serve):
    names = {"THREE_TREASURES": THREE_TREASURES}
    exec(blocks("docs/testing.md", "python")[0], names)
    names["test_a_rival_is_told_who_took_a_treasure"](serve)


def test_the_model_row_is_in_the_table_of_commands():
    assert blocks("docs/extending.md", "c")[0] in page("server/session/commands.c")


@pytest.mark.parametrize("name", ["architecture", "extending", "testing"])
def test_the_source_files_that_are_named_exist(name):
    paths = [str(path) for folder in SOURCES for path in (ROOT / folder).rglob("*.*")]
    named = re.findall(r"`([a-z_/]+\.(?:c|h|js|json|py|sql))`", page(f"docs/{name}.md"))
    assert named and [each for each in named
                      if not any(path.endswith("/" + each) for path in paths)] == []
