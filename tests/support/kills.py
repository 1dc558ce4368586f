"""Stops a server at random moments while bots play, and holds what it keeps to what they saw."""

import contextlib
import io
import json
import os
import random
import resource
import selectors
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

from support.client import encode
from support.connection import PATIENCE, Connection
from support.ledger import Ledger
from support.paths import PROGRAMS
from support.server import Server
from support.storage import DataFolder
from support.walkers import CONTEST, ROOMS, SEATS, Walker

ADMIN = "secret"


class Bot(Walker):
    """Remembers its latest round."""

    def __init__(self, room, name):
        super().__init__(room, name)
        self.views, self.is_in_round = [], False
        self.before = None  # its key and views at the last stop, and when and how that came


class Trial:
    def __init__(self, folder, seed):
        self.dice, self.folder, self.data = random.Random(seed), folder, DataFolder(folder / "data")
        self.bots = [Bot(*seat) for seat in SEATS]
        self.ledger, self.tally = Ledger(), Counter()
        self.must_be_stored = set()  # rounds that a bot was in, and did not find again
        (folder / "config.json").write_text(json.dumps({"pause_ms": 10, "rooms": ROOMS}))
        subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", folder / "faulty.so",
                        Path(__file__).with_name("faulty_disk.c")], check=True)
        with self.serving() as server:
            server.wait_until_listening()
            for bot in self.bots:
                bot.token = server.connect().ask("admin", token=ADMIN, op="token", create=True,
                                                 name=bot.name + "_")["token"]
            self.kill(server)

    @contextlib.contextmanager
    def serving(self, fault_odds=0):
        settings = {"MAZED_ADMIN_TOKEN": ADMIN, "FAULT_SEED": str(self.dice.getrandbits(32)),
                    "FAULT_ODDS": str(fault_odds), "LD_PRELOAD": str(self.folder / "faulty.so"),
                    "ASAN_OPTIONS": os.getenv("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"}
        server = Server([PROGRAMS / "mazed", "--config", self.folder / "config.json", "--port", "0",
                         "--http-port", "off", "--data", self.data.path], env=os.environ | settings)
        try:
            yield server
        except BaseException:
            print(server.log())
            raise
        finally:
            server.process.kill()
            server.process.wait()
            with contextlib.redirect_stdout(io.StringIO()):
                server.stop(server.process.returncode)

    def kill(self, server, number=signal.SIGKILL):
        assert server.process.poll() is None, "the server ended by itself"
        server.process.send_signal(number)
        self.stopped_at, self.was_restart = time.monotonic(), number == signal.SIGUSR2

    # What the bots see

    def check_first_view(self, bot, view):
        """Its round has gone on from at most a second before the stop, or has been saved."""
        key, views, stopped_at, was_restart = bot.before
        bot.before = None
        safe = [steps for at, steps in views if was_restart or at < stopped_at - 1]
        if bot.key == key:
            assert view["steps"] >= max(safe, default=0), f"{bot.name} has lost moves in {key}"
            self.tally["rounds that a bot went on with"] += 1
        elif safe:
            self.must_be_stored.add(key)

    def hear(self, bot, event):
        """Returns what it says to that."""
        if event["type"] == "welcome":
            bot.resume = event["resume"]
        elif event["type"] == "error" and event["code"] == "bad_token":
            assert not (bot.before and bot.before[3]), f"{bot.name} has lost its seat"
            bot.resume = bot.before = None
            return bot.enter()
        elif event["type"] == "round":
            bot.begin(event["key"])
            bot.views, bot.is_in_round = [], True
        elif event["type"] == "view":
            if bot.before:
                self.check_first_view(bot, event)
            bot.views.append((time.monotonic(), event["steps"]))
            return bot.move(event, self.dice)
        elif event["type"] == "result":
            bot.is_in_round &= event["key"] != bot.key
            self.ledger.note(event)
        return b""

    def read(self, connection):
        """False at its end."""
        try:
            data = connection.socket.recv(1 << 16)
        except ConnectionResetError:
            data = b""
        *lines, connection.unread = (connection.unread + data).split(b"\n")
        answer = b"".join(self.hear(connection.bot, json.loads(line)) for line in lines)
        with contextlib.suppress(ConnectionError):
            connection.send_bytes(answer)
        return bool(data)

    # One life of the server

    def play(self, server, seconds, fills_disk, stop):
        with selectors.DefaultSelector() as selector:
            for bot in self.bots:
                connection = server.open(Connection)
                connection.bot = bot
                connection.send_bytes(bot.enter())
                selector.register(connection.socket, selectors.EVENT_READ, connection)
            server.open(Connection).send_bytes(
                encode("admin", token=ADMIN, op="contest_start", **CONTEST))
            end = time.monotonic() + seconds
            full = sorted(end - self.dice.uniform(-0.3, 1) * seconds for _ in range(2 * fills_disk))
            while (now := time.monotonic()) < end:
                if full and full[0] < now:
                    size = 0 if len(full) == 2 else resource.RLIM_INFINITY
                    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, -1))
                    full.pop(0)
                for key, _ in selector.select(min(end - now, 0.01)):
                    assert self.read(key.data), f"the server closed on {key.data.bot.name}"
            self.kill(server, stop)
            # What was already on its way has been told too.
            while selector.get_map():
                ready = selector.select(PATIENCE)
                assert ready, "the server does not stop"
                for key, _ in ready:
                    if not self.read(key.data):
                        selector.unregister(key.fileobj)
                        key.data.close()
        assert server.wait() == (0 if self.was_restart else -stop)

    def live(self, kind, seconds):
        """kind is kill, restart, kill at start, full disk or failing disk."""
        is_sound = "disk" not in kind
        for bot in self.bots:
            bot.before = bot.before if is_sound else None
        with self.serving(fault_odds=15 * (kind == "failing disk")) as server:
            if kind == "kill at start":
                time.sleep(seconds)
                self.kill(server)
            elif self.has_started(server, is_sound):
                self.play(server, seconds, kind == "full disk",
                          signal.SIGUSR2 if kind == "restart" else signal.SIGKILL)
        self.tally[kind] += 1
        for bot in self.bots:
            if is_sound and bot.is_in_round and bot.views and kind != "kill at start":
                bot.before = bot.key, bot.views, self.stopped_at, self.was_restart
            bot.views = []
        if not is_sound:
            self.must_be_stored.clear()

    def has_started(self, server, is_sound):
        """On a failing disk it may refuse to, and say so."""
        try:
            server.wait_until_listening()
            return True
        except AssertionError:
            assert not is_sound and server.wait() == 1 and "mazed: cannot use" in server.log()
            return False

    # What is stored

    def check(self):
        with self.serving() as server:
            server.wait_until_listening()
            self.kill(server, signal.SIGUSR2)
            assert server.wait() == 0
        assert self.data.query("PRAGMA integrity_check") == [("ok",)]
        return {**self.tally, **self.ledger.check(self.data.query, self.must_be_stored,
                                                  lambda keys: map(self.data.replay, keys))}
