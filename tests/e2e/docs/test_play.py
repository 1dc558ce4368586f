"""The guides for players: that their commands do what the pages show."""

import shlex

import pytest

from support.console import MAZE
from support.manual import blocks
from support.running import finish

PRIVATE_GAMES = [line for block in blocks("docs/play/terminal.md", "sh")
                 for line in block.splitlines() if "--bots" in line]


@pytest.mark.parametrize("line", PRIVATE_GAMES)
def test_the_terminal_guides_games_start(console, line):
    console(MAZE, *shlex.split(line, comments=True)[1:]).see("(?i)steps 0|embers light up")


def test_the_netcat_guides_exchange_is_what_happens(serve):
    [exchange] = blocks("docs/play/netcat.md", "text")
    lines = exchange.splitlines(keepends=True)
    typed = [line for line in lines if line[0].islower() or line[0].isdigit()]
    result = finish("nc", *map(str, serve("lesson").address), input="".join(typed) + "quit\n")
    assert "".join(line for line in lines if line not in typed) in result.stdout
