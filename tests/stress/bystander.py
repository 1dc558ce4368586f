"""A well-behaved bot, in a process of its own so that the abuse does not slow its clock."""

import json
import multiprocessing
import time

from support.client import encode
from support.connection import PATIENCE, Connection

WAYS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def choose(view, visits):
    """The open neighbour that it has stood on least."""
    x, y = view["x"], view["y"]
    visits[x, y] = visits.get((x, y), 0) + 1
    ways = [way for way, (dx, dy) in WAYS.items() if view["rows"][1 + dy][1 + dx] != "#"]
    return min(ways, key=lambda way: visits.get((x + WAYS[way][0], y + WAYS[way][1]), 0))


def play(address, results):
    """Reports each round as whether it scored, whether that was saved, and its reply times."""
    server = Connection(address)
    server.send_bytes(encode("join", name="bystander"))
    visits, delays, sent = {}, [], 0
    while True:
        event = json.loads(server.read_through(b"\n"))
        if event["type"] in ("view", "finish") and "id" in event:
            delays.append(time.monotonic() - sent)
        if event["type"] == "round":
            visits, delays = {}, []
        elif event["type"] == "view":
            sent = time.monotonic()
            server.send_bytes(encode("move", dir=choose(event, visits), round=event["round"], id=1))
        elif event["type"] == "result":
            results.put((event["you"]["score"] > 0, event["saved"], delays))
        assert event["type"] not in ("error", "bye"), event


class Bystander:
    def __init__(self, address):
        self.results = multiprocessing.Queue()
        self.process = multiprocessing.Process(target=play, args=(address, self.results))
        self.process.start()

    def rounds(self):
        """Those that it has reported since the last call."""
        assert self.process.is_alive(), "the bystander has stopped playing"
        rounds = []
        while not self.results.empty():
            rounds.append(self.results.get())
        return rounds

    def wait_for_round(self, saved):
        end = time.monotonic() + PATIENCE
        while time.monotonic() < end:
            if self.results.get(timeout=PATIENCE)[1] == saved:
                return
        raise AssertionError(f"no result has saved={saved}")

    def close(self):
        self.process.kill()
        self.process.join()
