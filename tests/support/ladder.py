"""Many players on one thread, and what must hold of a ladder's lists."""

import json
import selectors
from pathlib import Path

import pytest

from support.client import pick
from support.connection import Deadline
from support.contest import Course
from support.mazes import hall, items
from support.running import finish
from support.schema import parse_event

ARENA = items(hall(7, 7))
GAME = dict(turns=12, ember_every=3, fog="none", pause_ms=0, seed=1)


def greedy(view):
    """Straight for an ember, in a maze with no inner walls and no fog."""
    x, y = next(((each["x"], each["y"]) for each in view["embers"]), (view["x"], view["y"]))
    ways = {"e": x > view["x"], "w": x < view["x"], "s": y > view["y"], "n": y < view["y"]}
    return next((way for way in ways if ways[way]), "stay")


def idle(_):
    return "stay"


class Crowd(Course):
    """Each answers every view by its plan. None, as a plan or from one, is silence."""

    def __init__(self, host, room="ladder", tokens=None):
        super().__init__(host)
        self.room, self.tokens, self.players = room, tokens or {}, {}
        self.selector = selectors.DefaultSelector()

    def enter(self, resume=None, **plans):
        for name, plan in plans.items():
            if name not in self.tokens:
                self.tokens[name] = self.ask("token", name=name, create=True)["token"]
            player = self.players[name] = self.server.connect()
            player.plan, player.events = plan, []
            way = {"resume": resume} if resume else {"room": self.room, "token": self.tokens[name]}
            player.send("join", **way)
            self.selector.register(player.socket, selectors.EVENT_READ, player)
        return self

    def drop(self, name):
        player = self.players.pop(name)
        self.selector.unregister(player.socket)
        player.reset()

    def answer(self, player, line):
        # Views are most of it, and checking them is slow.
        is_view = line.startswith(b'{"type":"view"')
        event = json.loads(line) if is_view else parse_event(line + b"\n")
        player.events.append(event)
        if event["type"] == "view" and player.plan and (way := player.plan(event)):
            player.send("move", dir=way, round=event["round"])

    def until(self, is_there):
        """Plays on. is_there is asked whenever something other than a view has come, or nothing."""
        deadline, progress = Deadline(), 0
        while not (outcome := is_there()):
            results = sum(len(self.seen(name, "result")) for name in self.players)
            deadline, progress = Deadline() if results > progress else deadline, results
            assert deadline.left() > 0, "the ladder has come to a halt"
            while self.play_a_little():
                pass
        return outcome

    def play_a_little(self, patience=0.05):
        """Whether the rounds in hand simply go on."""
        ready, kinds = self.selector.select(patience), set()
        for key, _ in ready:
            player = key.data
            if not player.read_more(Deadline()):
                self.selector.unregister(player.socket)
            *lines, player.unread = player.unread.split(b"\n")
            for line in lines:
                self.answer(player, line)
                kinds.add(player.events[-1]["type"])
        return bool(ready) and kinds <= {"view", "others", "taken"}

    def seen(self, name, type):
        return [each for each in self.players[name].events if each["type"] == type]

    def read(self, type, **fields):
        return self.teacher.ask(type, **fields)

    def pages(self, type, rows=None, **fields):
        page = self.read(type, **fields)
        found = page[rows or type]
        while "next" in page:
            page = self.read(type, **fields, offset=page["next"])
            found += page[rows or type]
        return found

    def matches(self, **fields):
        return self.pages("matches", room=self.room, **fields)

    def until_matches(self, count, **fields):
        self.until(lambda: self.read("matches", room=self.room, **fields)["total"] >= count)
        return self.matches(**fields)

    def ratings(self, **fields):
        return {row["name"]: row for row in self.pages("ratings", room=self.room, **fields)}


def outcome_of(match):
    return [pick(row, "name", "rank", "forfeited") for row in match["players"]]


def check_agreement(ratings, matches):
    """Each change is openskill's, starts where the last one ended, and leads to the table."""
    matches = matches[::-1]
    oracle = finish("node", Path(__file__).with_name("openskill.mjs"), input=json.dumps(matches))
    assert oracle.returncode == 0, oracle.stderr
    now = {name: pick(row, "mu", "sigma") if row["landmark"] else (25, 25 / 3)
           for name, row in ratings.items()}
    for match, after in zip(matches, json.loads(oracle.stdout), strict=True):
        for row, expected in zip(match["players"], after, strict=True):
            name = row["name"]
            assert pick(row, "mu_before", "sigma_before") == pytest.approx(now[name], abs=1e-9)
            now[name] = now[name] if ratings[name]["landmark"] else pick(expected, "mu", "sigma")
            assert pick(row, "mu", "sigma") == pytest.approx(now[name], abs=1e-6)
            now[name] = pick(row, "mu", "sigma")
    for name, row in ratings.items():
        assert pick(row, "mu", "sigma") == pytest.approx(now[name], abs=1e-9)
        assert row["rating"] == pytest.approx(row["mu"] - 3 * row["sigma"])
        assert row["matches"] == sum(each["name"] == name for match in matches
                                     for each in match["players"])
