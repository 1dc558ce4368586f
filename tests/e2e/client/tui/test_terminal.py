"""The full-screen client on lesser terminals, and the state in which it leaves any."""

import re
import signal
import subprocess

import pytest

from support.connection import PATIENCE
from support.console import MAZE
from support.mazes import THREE_TREASURES

COLOUR = re.compile(rb"\x1b\[(\d+;)*[34][0-8][;m]")


@pytest.fixture
def walked(serve, visit):
    """A screen with a trail, a treasure, a rival and chat."""
    def walked(**environment):
        server = serve(THREE_TREASURES)
        rival = server.play("zoë")
        screen = visit("play", server, **environment)
        for steps in range(3):
            screen.see(f"steps {steps} ")
            screen.press("d")
        rival.ask("say", text="日本 ok")
        screen.see("steps 3 ", " ok", "zo zo")
        return screen

    return walked


def test_without_utf8_all_is_ascii(walked):
    screen = walked(LC_ALL="C")
    screen.see(r": : : @ \$", "#{10}", r"zo\?: \?{4} ok")
    screen.press("?")
    screen.see(r"\+-+ Keys -+\+")
    assert screen.output.isascii()


def test_without_colour_the_signs_tell_light_from_dark(walked):
    screen = walked(NO_COLOR="1")
    screen.see("▒▒▒▒██████", "• • • @ ◆")
    assert not COLOUR.search(screen.output)


def test_eight_colours_are_enough(walked):
    screen = walked(TERM="xterm")
    assert screen.cell(*screen.find("▒")).fg != screen.cell(*screen.find("█")).fg
    assert COLOUR.search(screen.output) and b"38;5" not in screen.output


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGABRT", "SIGSEGV"])
def test_a_signal_restores_the_terminal(console, name):
    screen = console("sh", "-c", 'ulimit -c 0; exec "$0" play lesson', MAZE)
    screen.see("steps 0")
    assert not screen.is_restored()
    screen.process.send_signal(signal.Signals[name])
    assert screen.wait() == -signal.Signals[name]


def test_control_z_gives_the_terminal_back_until_fg(console):
    screen = console("sh", "-mc", '"$0" play lesson; echo paused; read line; fg', MAZE)
    screen.see("steps 0")
    screen.press("\x1a")
    screen.see("paused")
    assert screen.is_restored()
    screen.resize(70, 20)
    screen.screen.reset()
    screen.press("\n")
    screen.wait_until(lambda: "move" in screen.text.splitlines()[-1])
    screen.press("d")
    screen.see("steps 1")
    screen.press("q")
    assert screen.wait() == 0


@pytest.mark.parametrize("kind", ["dumb", "unheard-of"])
def test_a_terminal_that_cannot_be_drawn_on_is_named(console, kind):
    screen = console(MAZE, "play", "lesson", TERM=kind, ASAN_OPTIONS="detect_leaks=0")
    assert screen.wait() == 1 and f"'{kind}'" in screen.last_words()


def test_without_a_terminal_it_says_so():
    result = subprocess.run([MAZE, "play", "lesson"], stdin=subprocess.DEVNULL, text=True,
                            capture_output=True, start_new_session=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout) == (1, "") and "needs a terminal" in result.stderr
