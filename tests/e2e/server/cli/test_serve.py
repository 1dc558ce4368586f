"""Starting and stopping the server, as a host does."""

import signal
import subprocess

import pytest

from support.client import pick, types
from support.connection import PATIENCE
from support.mazes import ONE_TREASURE
from support.paths import ROOT


@pytest.fixture
def run(mazed, tmp_path):
    """Runs a server that should refuse to start."""
    def run(*arguments, input=""):
        return subprocess.run([mazed, "--port", "0", *arguments], input=input, text=True,
                              capture_output=True, timeout=PATIENCE, cwd=tmp_path)

    return run


def test_a_maze_may_come_from_standard_input(mazed, launch):
    [classic] = ROOT.glob("mazes/classic*")
    with classic.open() as file:
        server = launch(mazed, "-", "--port", "0", stdin=file)
    assert pick(server.play("ada").view, "x", "y", "left") == (9, 6, 124)


def test_a_bundled_maze_needs_no_checkout(mazed, launch, tmp_path):
    server = launch(mazed, "classic", "--port", "0", cwd=tmp_path)
    assert pick(server.play("ada").view, "x", "y", "left") == (9, 6, 124)


def test_with_no_maze_each_round_gets_a_fresh_one(mazed, launch):
    ada = launch(mazed, *"--port 0 --fog none --max-steps 1 --pause-ms 0".split()).join("ada")
    maps = []
    for _ in range(2):
        assert ada.wait_for("round", mode="hunt", width=31, height=19)["treasures"] > 0
        maps.append(ada.expect("map")["rows"])
        ada.walk("n")
    assert maps[0] != maps[1]


def test_the_server_listens_on_loopback_unless_asked(server):
    assert server.address[0] == "127.0.0.1"


def test_http_port_off_and_data_are_accepted(serve, tmp_path):
    serve(http_port="off", data=tmp_path / "data").play("ada")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_says_bye_to_everyone(server, stop):
    bots, person = [server.play("ada"), server.connect()], server.person()
    person.look_after("join bob")
    server.process.send_signal(stop)
    for bot in bots:
        assert types(bot.last_events())[-1] == "bye"
    farewell = person.read_to_end()
    assert farewell.endswith(b"\r\n") and b"{" not in farewell
    assert server.wait() == 0


def test_a_port_can_be_used_again_at_once(mazed, launch, server):
    server.play("ada").ask("quit")
    server.process.terminate()
    server.connections[0].read_to_end()
    server.connections[0].close()
    server.wait()
    port = str(server.address[1])
    launch(mazed, "--port", port, "--http-port", "off", "--data", "off").play("ada")


def test_a_port_in_use_gets_one_line_that_says_what_to_do(server, run):
    port = str(server.address[1])
    second = run("--port", port, "--http-port", "off", "--data", "off")
    [line] = second.stderr.splitlines()
    assert second.returncode == 1 and port in line and "--port" in line
    assert "Listening" not in second.stdout


def test_the_log_has_lines_for_players_and_rounds_but_not_for_moves_or_secrets(serve):
    server = serve(seed="8675309123")
    ada = server.play("ada")
    ada.walk("n" * 100 + "ee")
    ada.ask("quit")
    log = server.log()
    assert "ada" in log and 2 <= len(log.splitlines()) < 10
    assert ada.welcome["resume"] not in log and "8675309123" not in log


@pytest.mark.parametrize("arguments, named", [
    ("--colour", "--colour"), ("--port", "--port"), ("--port 65536", "port"),
    ("--port http", "port"), ("--mode chess", "mode"), ("--rate -1", "rate"), ("--rate 1x", "rate"),
    ("--fog 9", "fog"), ("--min-players 0", "min"), ("--min-players 3 --max-players 2", "players"),
    ("--chat=perhaps", "chat"), ("--format pdf", "format"), ("--http-port never", "http-port"),
    ("classic classic", "classic"),
])
def test_wrong_usage_exits_with_2_and_names_the_mistake(run, arguments, named):
    result = run(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "") and named in result.stderr


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_go_to_standard_output(run, flag):
    result = run(flag)
    assert (result.returncode, result.stderr) == (0, "") and "mazed" in result.stdout


def test_a_missing_maze_is_named(run):
    result = run("nowhere.txt")
    assert result.returncode == 1 and "nowhere.txt" in result.stderr


def test_a_bad_maze_is_refused_by_line_and_column(run):
    result = run("-", input=ONE_TREASURE.replace("T ", "TY"))
    assert result.returncode == 1 and ":2:4: " in result.stderr


def test_a_hunt_without_treasures_is_refused(run):
    result = run("gen:backtracker:9x9,treasures=0", "--mode", "hunt")
    assert result.returncode in (1, 2) and "treasure" in result.stderr
