"""Rooms of every kind, and simple bots to keep them busy while their server is mistreated."""

from collections import Counter

from support.client import encode
from support.mazes import STEPS

EMBERS = {"mode": "embers", "maze": "gen:11x9,loops=0.5", "turns": 30, "ember_every": 5}
ROOMS = {
    "hunt": {"maze": "gen:11x9,treasures=3", "rate": 200},
    "race": {"maze": "gen:9x7,treasures=0", "clock": "tick", "turn_ms": 5, "grace_seconds": 1},
    "quest": {"maze": "gen:11x9,treasures=2", "mode": "quest", "orcs": 2, "clock": "lockstep",
              "turn_ms": 50, "max_steps": 80},
    "embers": {**EMBERS, "clock": "tick", "turn_ms": 5},
    "long": {"maze": "gen:61x61,treasures=0", "rate": 100, "max_steps": 1500},
    "ladder": {**EMBERS, "ladder": True, "landmarks": "warmer", "turn_ms": 200},
    "contest": {"maze": "gen:9x7,treasures=0"},
}
GUESTS_ROOM = {"room": "den", "code": "plum", "maze": "gen:9x7,treasures=2",
               "rules": {"rate": 100, "pause_ms": 500}}
CONTEST = {"room": "contest", "mazes": 4, "maze": "gen:11x9,treasures=0", "rules": {"pause_ms": 50}}
SEATS = [(room, f"{room}{n}") for room in [*ROOMS, "den"] for n in range(2)] + [("ladder", "third")]


class Walker:
    """Walks to where it has been least."""

    def __init__(self, room, name):
        self.room, self.name, self.token, self.resume = room, name, None, None
        self.key, self.visits = None, Counter()

    def begin(self, key):
        self.key, self.visits = key, self.visits if key == self.key else Counter()

    def enter(self):
        if self.resume:
            return encode("join", resume=self.resume)
        if self.room == "den":
            return encode("create", **GUESTS_ROOM) + encode("join", room="den", code="plum",
                                                            name=self.name)
        return encode("join", room=self.room, token=self.token)

    def move(self, view, dice):
        x, y, middle = view["x"], view["y"], len(view["rows"]) // 2
        self.visits[x, y] += 1
        ways = [(self.visits[x + dx, y + dy], dice.random(), way) for way, (dx, dy) in STEPS.items()
                if view["rows"][middle + dy][middle + dx] != "#"]
        return encode("move", dir=min(ways)[2], round=view["round"])
