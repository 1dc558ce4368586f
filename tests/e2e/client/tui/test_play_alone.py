"""maze play on a private server."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.connection import PATIENCE
from support.console import MAZE
from support.mazes import LONG_WALK, ONE_TREASURE

# The default port may be anybody's, except in a network of our own.
OWN_NETWORK = ["unshare", "--map-root-user", "--net", sys.executable, "-c", """
import fcntl, os, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
os.execvp(sys.argv[1], sys.argv[1:])
"""]


@pytest.fixture
def play(console):
    return lambda *arguments, **options: console(MAZE, "play", *arguments, **options)


@pytest.mark.long
def test_the_computer_clears_classic_on_screen(play):
    screen = play("classic", "--fog", "none", "--auto")
    screen.see("autopilot", "◆ ◆ ◆ ◆ ◆ ◆")
    for progress in r"[4-9]\d of 124", r"1\d\d of 124":
        screen.see(progress)
    screen.see("124 of 124", "◆ 0 left", "You win")


def test_a_script_needs_no_key_after_its_rounds(play):
    screen = play("-", "--auto", "--delay", "0", "--rounds", "1", piped=ONE_TREASURE)
    assert screen.wait() == 0 and "You win" in screen.last_words()


def test_a_key_hands_over_to_the_computer_and_a_move_takes_back(play):
    screen = play("-", "--delay", "60000", piped=LONG_WALK)
    screen.see("steps 0")
    screen.press("p")
    screen.see("autopilot.*steps 0")
    screen.press("d")
    screen.see("hunt +◆ 0 of 1  steps 1")


def test_the_next_round_waits_for_a_key(play):
    screen = play("-", "--auto", "--delay", "0", "--bots", "1", piped=LONG_WALK)
    screen.see("Round 1 ─", "enter plays again")
    screen.press("tanyone?\rr")
    screen.see("main +hunt +free +(paused|waiting) +1 ")
    screen.press("q\r")
    screen.see("Round 2 ─", r"\d  fox", r"\d  ada")


def test_bots_start_with_the_player_under_other_names(play):
    screen = play("classic", "--bots", "3", "--name", "fox")
    screen.see("round 1", "@  fox +0", r"fox-bot +[1-9]", "mole", "owl")


@pytest.mark.parametrize("keys, flags, words", [
    ("d" * 50, ["--clock", "tick", "--turn-ms", 2], ["You win", "fox +left"]),
    ("da" + "d" * 50, [], ["fox wins", r"› 2  ada +1 +52"]),
    ("da" * 26, ["--max-steps", 52], ["fox wins", "ada +out of steps"]),
], ids=["in time", "a detour", "out of steps"])
def test_enter_hurries_the_bots_and_takes_no_win_from_them(play, keys, flags, words):
    corridor = f"{'#' * 53}\n#S{' ' * 49}T#\n{'#' * 53}\n"
    screen = play("-", "--bots", "1", "--mode", "race", "--pause-ms", 0, *flags, piped=corridor)
    screen.press(keys)
    screen.see("Enter hurries them")
    screen.press("\r")
    screen.see("Round 1 ─", *words)
    screen.press("\r")
    screen.see("round 2")


def test_start_and_exit_reach_the_server(play):
    screen = play("-", "--start", "3,1", "--exit", "4,1", "--mode", "race", piped=LONG_WALK)
    screen.see(r"@ \[\]")


def test_ask_asks_until_a_maze_will_do(play, tmp_path):
    (tmp_path / "my maze").write_text(ONE_TREASURE)
    screen = play("--ask")
    screen.see("Maze file")
    screen.press("absent\n")
    screen.see(r"(?s)absent.*absent.*Maze file")
    screen.press("../my maze\n")
    screen.see("0 of 1")


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL, None])
def test_nothing_is_left_behind(play, tmp_path, ending):
    screen = play("lesson", "--bots", "1", TMPDIR=str(tmp_path / "home"))
    screen.see("steps 0")
    client = screen.process.pid
    [server] = Path(f"/proc/{client}/task/{client}/children").read_text().split()
    with open(os.pidfd_open(int(server))) as server_end:
        screen.process.send_signal(ending) if ending else screen.press("q")
        assert select.select([server_end], [], [], PATIENCE)[0]
    screen.process.wait(PATIENCE)
    assert not list((tmp_path / "home").iterdir())


def test_with_no_server_a_bare_play_is_a_game_with_two_bots(console):
    if subprocess.run([*OWN_NETWORK, "true"], capture_output=True).returncode != 0:
        pytest.skip("a network namespace is not allowed here")
    screen = console(*OWN_NETWORK, MAZE, "play")
    screen.see("No server at 127.0.0.1:4000.*two bots", "fox", "mole", "0 of 25", "m try embers")
    named = console(*OWN_NETWORK, MAZE, "play", "--server", "127.0.0.1:4000")
    assert named.wait() == 1 and "cannot connect" in named.last_words()


@pytest.mark.parametrize("arguments, status, words", [
    (["absent.txt"], 1, "absent.txt"),
    (["embers"], 2, "write --mode embers"),
    (["127.0.0.1"], 2, "write --server 127.0.0.1"),
    (["localhost:4000", "--name", "ada"], 2, "write --server localhost:4000"),
    (["lesson", "--ask"], 2, "not both"),
    (["lesson", "--room", "attic"], 2, "private game"),
    (["lesson", "--name", "a b"], 2, "no spaces"),
    (["lesson", "--fog", "9"], 2, "--fog must be"),
    (["lesson", "--bots", "51"], 2, "--bots must be"),
])
def test_a_mistake_is_explained(play, arguments, status, words):
    screen = play(*arguments)
    assert screen.wait() == status and words in screen.last_words()
