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
    ("server/cli/a.c", '"engine/maze/formats/b.h"'),
    ("server/net/a.c", "<event2/event.h>"),
    ("server/room/a.c", '"server/storage/b.h"'),
    ("server/room/a.c", '"server/room/state.h"'),
    ("server/room/a.c", "<jansson.h>"),
    ("server/storage/a.c", '"server/storage/sqlite/b.h"'),
    ("server/storage/a.c", '"protocol/b.h"'),
    ("server/storage/sqlite/a.c", "<sqlite3.h>"),
    ("engine/game/modes/a.c", '"engine/maze/maze.h"'),
    ("engine/game/modes/a.c", '"engine/game/state.h"'),
    ("engine/events/a.c", '"protocol/event.h"'),
    ("engine/maze/a.c", '"protocol/types.h"'),
    ("engine/maze/a.c", '"base/random.h"'),
    ("engine/maze/a.c", "<stdlib.h>"),
    ("client/lib/a.c", '"protocol/b.h"'),
    ("client/lib/a.c", "<sys/socket.h>"),
    ("client/arena/a.c", '"engine/events/b.h"'),
    ("tests/unit/server/net/a.c", '"server/net/b.h"'),
])
def test_an_include_along_an_arrow_passes(check, path, header):
    assert check(path, header) == 0


@pytest.mark.parametrize("path, header", [
    ("server/net/a.c", '"server/cli/b.h"'),
    ("server/session/a.c", '"server/net/b.h"'),
    ("server/match/a.c", '"server/session/b.h"'),
    ("server/room/a.h", '"server/match/b.h"'),
    ("server/room/a.h", '"server/watch/b.h"'),
    ("server/storage/a.c", '"server/room/b.h"'),
    ("server/match/a.c", '"server/room/state.h"'),
    ("server/session/a.c", '"server/storage/sqlite/b.h"'),
    ("server/session/a.c", '"server/storage/sql/b.h"'),
    ("server/storage/sql/a.c", "<libpq-fe.h>"),
    ("server/session/a.c", '"server/storage/replay_folder.h"'),
    ("server/session/a.c", "<sqlite3.h>"),
    ("server/session/a.c", "<sys/socket.h>"),
    ("server/room/a.c", "<event2/event.h>"),
    ("server/unheard_of/a.c", '"engine/maze/maze.h"'),
    ("server/cli/a.c", '"client/lib/b.h"'),
    ("engine/replay/a.c", '"server/room/b.h"'),
    ("engine/events/a.c", '"base/timers.h"'),
    ("engine/events/a.c", "<pthread.h>"),
    ("engine/scoring/a.c", "<time.h>"),
    ("engine/game/a.c", '"engine/replay/b.h"'),
    ("engine/maze/formats/a.c", '"engine/game/b.h"'),
    ("engine/maze/a.c", "<engine/game/b.h>"),
    ("engine/maze/a.c", '"engine/maze/../game/b.h"'),
    ("engine/maze/a.c", '"maze.h"'),
    ("engine/game/a.c", '"protocol/event.h"'),
    ("engine/game/a.c", '"base/jobs.h"'),
    ("engine/game/a.c", "<jansson.h>"),
    ("engine/game/a.c", "<time.h>"),
    ("protocol/a.c", "<netinet/in.h>"),
    ("protocol/a.c", '"server/storage/b.h"'),
    ("protocol/a.c", '"engine/maze/maze.h"'),
    ("protocol/types.h", '"protocol/event.h"'),
    ("protocol/types.h", "<jansson.h>"),
    ("base/a.c", '"protocol/types.h"'),
    ("client/tui/a.c", '"server/room/b.h"'),
    ("tests/unit/engine/events/a.c", '"server/room/b.h"'),
])
def test_an_include_against_an_arrow_is_named_by_its_line(check, capsys, path, header):
    assert check(path, header) == 1
    assert capsys.readouterr().err.startswith(f"{path}:2: cannot include {header[1:-1]}: ")
