"""The lint step that keeps includes running one way."""

import runpy

import pytest

from support.paths import ROOT

main = runpy.run_path(str(ROOT / "tools/check_includes.py"))["main"]


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(path, header):
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(f"/* A file. */\n#include {header}\n")
        return main([path])

    return check


@pytest.mark.parametrize("path, header", [
    ("server/cli/a.c", '"server/net/b.h"'),
    ("server/cli/a.c", '"server/maze/formats/b.h"'),
    ("server/net/a.c", "<event2/event.h>"),
    ("server/rooms/a.c", '"server/store/b.h"'),
    ("server/rooms/a.c", "<jansson.h>"),
    ("server/game/modes/a.c", '"engine/maze/maze.h"'),
    ("server/maze/a.c", '"protocol/types.h"'),
    ("server/maze/a.c", "<stdlib.h>"),
    ("server/store/a.c", '"protocol/b.h"'),
    ("client/lib/a.c", '"protocol/b.h"'),
    ("client/lib/a.c", "<sys/socket.h>"),
    ("tests/unit/net/a.c", '"server/net/b.h"'),
])
def test_an_include_along_an_arrow_passes(check, path, header):
    assert check(path, header) == 0


@pytest.mark.parametrize("path, header", [
    ("server/net/a.c", '"server/cli/b.h"'),
    ("server/commands/a.c", '"server/net/b.h"'),
    ("server/contest/a.c", '"server/commands/b.h"'),
    ("server/rooms/a.h", '"server/contest/b.h"'),
    ("server/replay/a.c", '"server/rooms/b.h"'),
    ("server/game/a.c", '"server/replay/b.h"'),
    ("server/maze/formats/a.c", '"server/game/b.h"'),
    ("server/maze/a.c", "<server/game/b.h>"),
    ("server/maze/a.c", '"server/maze/../game/b.h"'),
    ("server/maze/a.c", '"maze.h"'),
    ("server/game/a.c", '"protocol/event.h"'),
    ("server/game/a.c", '"server/jobs/b.h"'),
    ("server/game/a.c", "<jansson.h>"),
    ("server/game/a.c", "<time.h>"),
    ("server/commands/a.c", "<sys/socket.h>"),
    ("server/rooms/a.c", "<event2/event.h>"),
    ("server/store/a.c", '"server/game/b.h"'),
    ("server/unheard_of/a.c", '"engine/maze/maze.h"'),
    ("protocol/a.c", "<netinet/in.h>"),
    ("protocol/a.c", '"server/store/b.h"'),
    ("protocol/types.h", '"protocol/event.h"'),
    ("protocol/types.h", "<jansson.h>"),
    ("client/tui/a.c", '"engine/maze/maze.h"'),
    ("server/cli/a.c", '"client/lib/b.h"'),
])
def test_an_include_against_an_arrow_is_named_by_its_line(check, capsys, path, header):
    assert check(path, header) == 1
    assert capsys.readouterr().err.startswith(f"{path}:2: cannot include {header[1:-1]}: ")
