"""The commands in the banner work as printed, with the real nc and telnet."""

import json
import shlex
import subprocess
from contextlib import contextmanager

import pytest

from support.client import types
from support.connection import PATIENCE
from support.mazes import THREE_TREASURES
from support.paths import ROOT
from support.running import finish


def printed(server, start):
    """The banner's one command that starts like this."""
    [command] = [line.strip() for line in server.banner().splitlines()
                 if line.startswith("  " + start)]
    return command


@contextmanager
def typing_into(server, program):
    """Runs a client as the banner gives it. `timeout` bounds every read from it."""
    words = shlex.split(printed(server, program + " "))
    assert words[1:] == ["127.0.0.1", str(server.address[1])]
    with subprocess.Popen(["timeout", str(PATIENCE), *words], text=True, bufsize=1,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        def type_until(line, awaited):
            print(line, file=process.stdin)
            shown = ""
            while awaited not in shown:
                shown += (more := process.stdout.readline())
                assert more, f"{program} ended after {shown!r}"
            return shown

        try:
            yield type_until
        finally:
            process.terminate()


def test_netcat_telnet_and_a_bot_hunt_together(serve):
    server = serve(THREE_TREASURES, pause_ms=0)
    with typing_into(server, "nc") as ada, typing_into(server, "telnet") as bob:
        ada("join ada", "steps 0")
        bob("join bob", "steps 0")
        bot = server.play("robot")
        assert "@ ?" in ada("ee", "Treasures 1 of 3, steps 2")
        assert "@ ?" in bob("4e", "Treasures 1 of 3, steps 4")
        assert "#####?" not in ada("look", "steps 2")
        bot.walk("e" * 10)
        assert [row["name"] for row in bot.wait_for("result")["ranking"]] == ["ada", "bob", "robot"]
        for person in (ada, bob):
            assert "##??????????" in person("look", "Treasures 0 of 3, steps 0")


def test_the_line_for_bots_plays_and_ends(server):
    command = printed(server, "printf ")
    assert command.endswith(f"| nc 127.0.0.1 {server.address[1]}")
    shown = subprocess.check_output(command, shell=True, timeout=PATIENCE)
    assert types(map(json.loads, shown.splitlines())) == [
        "hello", "welcome", "round", "view", "bye"]


def test_maze_play_is_offered(server):
    assert printed(server, "maze ") == f"maze play --server 127.0.0.1:{server.address[1]}"


def test_maze_play_is_offered_to_others(mazed, launch):
    alone = "unshare", "--map-root-user", "--net", "sh", "-c"
    network = ("ip link add v0 type veth peer name v1 && ip address add 192.0.2.2/24 dev v0 && "
               "ip link set v0 up && ip link set v1 up")
    if finish(*alone, network).returncode != 0:
        pytest.skip("no network of its own to be had")
    server = launch(*alone, network + ' && exec "$0" --public --data off', mazed)
    while b"Ctrl-C" not in server.output:
        assert server.read_output(PATIENCE)
    assert b"Others join with\n  maze play --server 192.0.2.2:4000\n" in server.output


def share_on_loopback(server, mazed, launch):
    """Runs the command that shares the maze, but keeps the test's server off the network."""
    command = printed(server, shlex.quote(str(mazed))[:4])
    assert command.count(" --public") == 1
    return launch("sh", "-c", "exec " + command.replace(" --public", ""))


def test_the_command_to_share_repeats_the_maze_and_the_rules(mazed, launch, tmp_path):
    maze = tmp_path / "Ada's $maze.txt"
    maze.write_text(THREE_TREASURES)
    first = launch(mazed, maze, "--port", "0", "--mode", "race")
    round = share_on_loopback(first, mazed, launch).play("ada").round
    assert (round["mode"], round["treasures"]) == ("race", 3)


def test_the_command_to_share_repeats_standard_input(mazed, launch):
    with (ROOT / "mazes/classic.dat").open() as file:
        first = launch(mazed, "-", "--port", "0", stdin=file)
    assert share_on_loopback(first, mazed, launch).play("ada").round["treasures"] == 124


def test_the_banner_names_the_format_and_keeps_seeds_secret(serve):
    assert "items" in serve("classic").banner()
    assert "8675309" not in serve("gen:backtracker:9x9,seed=8675309", seed=8675309).banner()
