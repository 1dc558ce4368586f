"""Ctrl-C, SIGKILL, and what is left afterwards."""

import json
import signal
import socket
import subprocess

import pytest

from support.arena import walker
from support.connection import PATIENCE
from support.paths import PROGRAMS
from support.running import environment, maze

# Each holds a connection open for as long as it lives.
OFFSPRING = ["nc -d %s %d & wait", "setsid nc -d %s %d & wait",
             "(setsid nc -d %s %d &); cat >/dev/null"]


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        yield listener


def start(folder, *flags):
    return subprocess.Popen([PROGRAMS / "maze", "arena", *flags], cwd=folder, text=True,
                            env=environment(TMPDIR=str(folder)), stdout=subprocess.PIPE,
                            stderr=subprocess.PIPE)


@pytest.mark.parametrize("script", OFFSPRING)
@pytest.mark.parametrize("how, status", [(signal.SIGINT, 1), (signal.SIGTERM, 1),
                                         (signal.SIGKILL, -signal.SIGKILL)])
def test_nothing_outlives_the_arena(tmp_path, listener, script, how, status):
    script = script % listener.getsockname()
    arena = start(tmp_path, "--bot", f"a=sh -c '{script}'", "--report", "r.html")
    with listener.accept()[0] as offspring:
        arena.send_signal(how)
        arena.communicate(timeout=PATIENCE)
        offspring.settimeout(PATIENCE)
        assert (arena.returncode, offspring.recv(1)) == (status, b"")
    assert not list(tmp_path.iterdir())


def test_nothing_outlives_a_run_that_ends_by_itself(corridor, listener):
    bot = walker(at_start="import socket; line = socket.create_connection(%r); "
                          "os.fork() or (os.setsid(), time.sleep(60), os._exit(0))"
                          % (listener.getsockname(),))
    assert maze("arena", "--bot", f"a={bot}", *corridor).returncode == 0
    with listener.accept()[0] as offspring:
        offspring.settimeout(PATIENCE)
        assert offspring.recv(1) == b""


def test_ctrl_c_keeps_the_mazes_that_were_played(corridor, tmp_path, listener):
    bot = walker("if event['round'] == 3: import socket; line = socket.create_connection(%r); "
                 "signal.pause()" % (listener.getsockname(),))
    arena = start(tmp_path, "--bot", f"a={bot}", "--bot", "collector", *corridor, "--json", "--csv",
                  "t.csv", "--replays", "kept", "--jobs", "1", "--move-seconds", "60")
    with listener.accept()[0]:
        arena.send_signal(signal.SIGINT)
        output, errors = arena.communicate(timeout=PATIENCE)
    table = json.loads(output)
    assert (arena.returncode, table["state"], table["played"]) == (1, "stopped", 2)
    assert [row["scores"] for row in table["rows"]] == [[1, 1], [1, 1]]
    assert "Interrupted" in errors and len(list((tmp_path / "kept").iterdir())) == 2
    assert len((tmp_path / "t.csv").read_text().splitlines()) == 3


def test_ctrl_c_ranks_only_those_who_have_had_a_duel(tmp_path, listener):
    bot = walker("import socket; line = socket.create_connection(%r); signal.pause()"
                 % (listener.getsockname(),))
    arena = start(tmp_path, "--duel", "--bot", "value", "--bot", "rival", "--bot", f"a={bot}",
                  "--turns", "9", "--jobs", "1", "--json")
    with listener.accept()[0]:
        arena.send_signal(signal.SIGINT)
        output, _ = arena.communicate(timeout=PATIENCE)
    assert {row["name"] for row in json.loads(output)["ranking"]} == {"value", "rival"}
