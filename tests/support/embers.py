"""Embers by the manual's rules, worked out apart from the server."""

import math
from dataclasses import dataclass, field

from support.client import pick
from support.mazes import STEPS, map_tiles, routes

SMALL = "gen:backtracker:13x9,loops=100%,treasures=0"
RULES = dict(mode="embers", clock="lockstep", turn_ms=0, pause_ms=60000, turns=60, ember_every=5,
             ember_life=40)


@dataclass
class Ember:
    id: int
    size: int
    lit: int
    out: int
    place: tuple
    takers: list = field(default_factory=list)

    def worth(self, turn):
        return self.size * (self.out - turn)


def scout(serve, maze, **rules):
    """The tiles and the whole schedule, from a server with the same seed and no fog."""
    rules = {**rules, "fog": "none", "min_players": 1, "alone": "false"}
    player = serve(maze, **rules).join("scout")
    player.wait_for("round")
    grid, view, embers = map_tiles(player.wait_for("map")), player.wait_for("view"), {}
    while view["type"] == "view":
        for each in view["embers"]:
            out = view["turn"] + each["worth"] // each["size"]
            embers.setdefault(each["id"], Ember(each["id"], each["size"], view["turn"], out,
                                                pick(each, "x", "y")))
        view = player.ask("move", dir="stay")
    return {place: tile if tile == "#" else " " for place, tile in grid.items()}, embers


class Referee:
    """Keeps the true state of a round."""

    def __init__(self, grid, embers, starts):
        self.grid, self.embers, self.places = grid, embers, dict(starts)
        self.turn, self.sums = 0, dict.fromkeys(starts, 0)

    def burning(self):
        """Those that rivals have taken too."""
        return [each for each in self.embers.values() if each.lit <= self.turn < each.out]

    def play(self, moves):
        """Returns the embers that are taken in this turn."""
        self.turn += 1
        for name, move in moves.items():
            (x, y), (dx, dy) = self.places[name], STEPS.get(move, (0, 0))
            if self.grid.get((x + dx, y + dy), "#") != "#":
                self.places[name] = x + dx, y + dy
        free = [each for each in self.burning() if not each.takers and each.lit < self.turn]
        for ember in free:
            ember.takers = [name for name in self.places if self.places[name] == ember.place]
            for name in ember.takers:
                self.sums[name] += ember.worth(self.turn) // len(ember.takers)
        return [each for each in free if each.takers]

    def greedy_move(self, name):
        ways = routes(self.grid, self.places[name])
        wanted = [ways[each.place] for each in self.burning() if not each.takers]
        return min(wanted, key=len, default="")[:1] or "stay"

    def as_listed(self, ember, name):
        return {"id": ember.id, "size": ember.size, "worth": ember.worth(self.turn),
                "distance": int(math.dist(ember.place, self.places[name]))}


def take_turn(players, moves):
    """Sends the moves in the order of players. Returns each one's events."""
    for name, player in players.items():
        player.send("move", dir=moves[name])
    return {name: player.drain() for name, player in players.items()}
