"""Bots that play through a balancer on a thread of their own, and come back whatever happens."""

import contextlib
import json
import math
import random
import selectors
import threading
import time
from collections import Counter

from support.connection import Connection
from support.ledger import Ledger
from support.walkers import Walker

RETRY_SECONDS = 0.05
# The guest's room may be there already, and a move may come too late.
HARMLESS = {"room_exists", "no_round", "stale_round"}


class Bot(Walker):
    def __init__(self, room, name):
        super().__init__(room, name)
        self.connection, self.retry_at = None, 0
        self.views = []  # on this connection, each as its time, its round's key and its steps
        self.view_count, self.latest = 0, None
        self.seated_at, self.saved = math.inf, set()


class Crowd(threading.Thread):
    """All that a bot has seen before `doubtful_from` must outlast its connection."""

    def __init__(self, address, seats, seed, token_of):
        super().__init__(daemon=True)
        self.address, self.dice = address, random.Random(seed)
        self.bots = [Bot(*seat) for seat in seats]
        for bot in self.bots:
            bot.token = token_of(bot.name + "_")
        self.ledger, self.tally = Ledger(), Counter()
        self.doubtful_from = math.inf
        self.safe_steps = {}  # by a round's key and a bot's name
        self.selector, self.news = selectors.DefaultSelector(), threading.Condition()
        self.failure, self.is_over = None, False

    # On its own thread

    def hear_view(self, bot, view):
        safe = self.safe_steps.get((bot.key, bot.name))
        assert view["steps"] >= (safe or 0), f"{bot.name} had made {safe} steps in {bot.key}"
        assert bot.key not in bot.saved, f"{bot.name} plays the saved round {bot.key} again"
        self.tally["rounds that a bot went on with"] += safe is not None and not bot.views
        bot.views.append((time.monotonic(), bot.key, view["steps"]))
        bot.view_count += 1

    def hear(self, bot, event):
        """Returns what it says to that."""
        bot.latest = event
        if event["type"] == "welcome":
            bot.resume, bot.seated_at = event["resume"], min(bot.seated_at, time.monotonic())
        elif event["type"] == "error" and event["code"] == "bad_token" and bot.resume:
            assert bot.seated_at > self.doubtful_from, f"{bot.name} has lost its seat"
            bot.resume, bot.seated_at = None, math.inf
            return bot.enter()
        elif event["type"] == "error":
            assert event["code"] in HARMLESS, f"{bot.name} is told {event}"
        elif event["type"] == "bye":
            assert event.get("come_back"), f"{bot.name} is sent away: {event}"
        elif event["type"] == "round":
            bot.begin(event["key"])
        elif event["type"] == "view":
            self.hear_view(bot, event)
            return bot.move(event, self.dice)
        elif event["type"] == "result":
            self.ledger.note(event)
            bot.saved |= {event["key"]} if event["saved"] else set()
        return b""

    def connect(self, bot):
        bot.connection = Connection(self.address, first=bot.enter())
        self.selector.register(bot.connection.socket, selectors.EVENT_READ, bot)

    def hang_up(self, bot):
        self.selector.unregister(bot.connection.socket)
        bot.connection.close()
        self.safe_steps |= {(key, bot.name): steps for at, key, steps in bot.views
                            if at < self.doubtful_from}
        bot.connection, bot.views, bot.retry_at = None, [], time.monotonic() + RETRY_SECONDS

    def read(self, bot):
        connection, data = bot.connection, b""
        with contextlib.suppress(ConnectionError):
            data = connection.socket.recv(1 << 16)
            *lines, connection.unread = (connection.unread + data).split(b"\n")
            connection.send_bytes(b"".join(self.hear(bot, json.loads(line)) for line in lines))
        if not data:
            self.hang_up(bot)

    def run(self):
        while not self.is_over:
            ready = self.selector.select(RETRY_SECONDS)
            with self.news:
                try:
                    for key, _ in ready:
                        self.read(key.data)
                    for bot in self.bots:
                        if not bot.connection and bot.retry_at < time.monotonic():
                            self.connect(bot)
                except Exception as failure:
                    self.failure, self.is_over = failure, True
                self.news.notify()

    # On the caller's

    def wait_until(self, condition, seconds):
        """Returns whether it came about, and raises what a bot has found."""
        with self.news:
            holds = self.news.wait_for(lambda: self.failure or condition(), seconds)
        if self.failure:
            raise self.failure
        return holds

    def wait_until_all_play(self, views, seconds):
        goals = {bot: bot.view_count + views for bot in self.bots}

        def idle():
            return {bot.name: bot.latest for bot, goal in goals.items() if bot.view_count < goal}

        assert self.wait_until(lambda: not idle(), seconds), f"these do not play: {idle()}"

    def close(self):
        self.is_over = True
        self.join()
        for bot in self.bots:
            if bot.connection:
                self.hang_up(bot)
        self.selector.close()
