"""`who` and `frame` say how much of the grace period is left."""

import time

from support.connection import Deadline
from support.watching import Watcher

SPRINT = "#######\n#S  E #\n#######\n"
GRACE_MS = 900_000


def now_ms():
    return time.monotonic() * 1000


def first_frame(server):
    return Watcher(server.connect()).until_steps("bob", 0).frame


def wait_until_less(client, grace_ms):
    deadline = Deadline()
    while (left := client.ask("who")["grace_ms"]) >= grace_ms:
        assert deadline.left() > 0
    return left


def test_it_is_counted_down_from_the_first_finish(serve):
    server = serve(SPRINT, mode="race", grace_seconds=GRACE_MS // 1000)
    ada, bob = map(server.play, ["ada", "bob"])
    assert "grace_ms" not in bob.ask("who") and "grace_ms" not in first_frame(server)
    before = now_ms()
    ada.walk("eee")
    asked, watched = bob.ask("who")["grace_ms"], first_frame(server)["grace_ms"]
    later = wait_until_less(bob, watched)
    # The server's clock may be coarse.
    assert GRACE_MS - (now_ms() - before) - 20 <= later < watched <= asked <= GRACE_MS


def test_it_stands_still_while_the_host_has_paused_the_room(hosted):
    host = hosted(SPRINT, mode="race", grace_seconds=GRACE_MS // 1000)
    ada, bob = map(host.server.play, ["ada", "bob"])
    ada.walk("eee")
    running = bob.ask("who")["grace_ms"]
    host.ask("pause")
    held = bob.ask("who")["grace_ms"]
    assert GRACE_MS - 100_000 < held <= running
    # Frames are a tenth of a second apart, so time passes between these.
    assert [first_frame(host.server)["grace_ms"] for _ in range(2)] == [held, held]
    assert bob.ask("who")["grace_ms"] == held
    before = now_ms()
    host.ask("resume")
    assert wait_until_less(bob, held) >= held - (now_ms() - before) - 20


def test_it_is_no_longer_than_the_round_and_ends_with_it(serve):
    server = serve(SPRINT, mode="race", grace_seconds=900, round_seconds=300, pause_ms=GRACE_MS)
    ada, bob = map(server.play, ["ada", "bob"])
    ada.walk("eee")
    assert 200_000 < bob.ask("who")["grace_ms"] <= 300_000
    bob.walk("eee")
    assert "grace_ms" not in bob.ask("who")


def test_a_race_without_a_grace_period_has_none(serve):
    server = serve(SPRINT, mode="race", grace_seconds=0, round_seconds=300)
    ada, bob = map(server.play, ["ada", "bob"])
    ada.walk("eee")
    assert "grace_ms" not in bob.ask("who") and "grace_ms" not in first_frame(server)
