"""No message ever shows a tile outside what the receiver's own torch has touched."""

import random

import pytest

from support.client import pick
from support.mazes import STEPS, items, map_tiles, routes, tiles, torch

# Events with nothing about tiles. A new type must be listed here or checked in Witness.
SAY_NOTHING_OF_TILES = {"welcome", "result", "waiting", "ok", "who", "error", "bye"}


def random_maze(rng):
    """Scattered walls, and treasures within reach. Returns the file, its tiles and the start."""
    while True:
        width, height = rng.randint(7, 80), rng.randint(7, 80)
        grid = {(x, y): rng.choices("# ", [3, 7])[0] for y in range(height) for x in range(width)}
        start = rng.choice([place for place, tile in grid.items() if tile == " "])
        reachable = list(routes(grid, start))[1:]
        if len(reachable) > 20:
            # Few treasures, close by, let rounds end; many make `taken` common.
            spread = rng.choice([reachable[:6], reachable])
            grid.update(dict.fromkeys(rng.sample(spread, len(spread) // 3), "T"))
            marks = {**{place: tile.replace("T", ".") for place, tile in grid.items()}, start: "@"}
            rows = ["".join(marks[x, y] for x in range(width)) for y in range(height)]
            return items(rows), grid, start


class Witness:
    """Works out a player's torch history from the maze and its moves, and holds events to it."""

    def __init__(self, server, name, grid, start):
        self.server, self.name, self.grid, self.start = server, name, grid, start
        self.key = None
        self.client = server.join(name)
        self.catch_up()

    def ask(self, type, **fields):
        self.client.send(type, **fields, id=1)
        self.catch_up(fields.get("dir"))

    def catch_up(self, direction=None):
        events = self.client.drain()
        for event in events:
            if "id" in event and direction and event["type"] != "error":
                self.step(direction)
            if event["type"] not in SAY_NOTHING_OF_TILES:
                getattr(self, "check_" + event["type"])(event)

    def come_back(self, by_token):
        token = self.client.welcome["resume"]
        if by_token:
            self.client.reset()
            self.client = self.server.join(resume=token)
        else:
            self.ask("leave")
            self.client.join(self.name)
        self.catch_up()

    def step(self, direction):
        dx, dy = STEPS[direction]
        ahead = self.place[0] + dx, self.place[1] + dy
        if self.grid.get(ahead, "#") != "#":
            self.place = ahead
            self.walked.add(ahead)
            self.lit |= torch(*ahead)

    def check_tiles(self, shown):
        for place, tile in shown.items():
            assert (tile != "?") == (place in self.lit), f"{self.name} is shown {tile!r} at {place}"
            truth = self.grid.get(place, "#")
            assert tile in {"#": "#?", " ": " .?", "T": "T .?"}[truth]
            assert tile != "." or place in self.walked

    def check_round(self, event):
        if event["key"] != self.key:
            self.key, self.place = event["key"], self.start
            self.walked, self.lit = {self.start}, torch(*self.start)

    def check_view(self, event):
        assert pick(event, "x", "y") == self.place
        self.check_tiles(tiles(event["rows"], event["x"] - 1, event["y"] - 1))

    def check_map(self, event):
        self.check_tiles(map_tiles(event))

    def check_finish(self, event):
        assert pick(event, "x", "y") == self.place

    def check_taken(self, event):
        assert pick(event, "x", "y") in self.lit

    def check_others(self, event):
        assert {pick(rival, "x", "y") for rival in event["players"]} <= self.lit


@pytest.mark.parametrize("mode", ["hunt", "race"])
@pytest.mark.parametrize("seed", range(5))
def test_random_walks_never_see_past_their_own_torch(serve, mode, seed):
    rng = random.Random(f"{mode} {seed}")
    text, grid, start = random_maze(rng)
    server = serve(text, mode=mode, pause_ms=0, max_steps=100)
    players = [Witness(server, name, grid, start) for name in ("ada", "bob", "cy")]
    for _ in range(200):
        player, chance = rng.choice(players), rng.random()
        if chance < 0.8:
            for direction in rng.choice("nesw") * rng.randint(1, 4):
                player.ask("move", dir=direction)
        elif chance < 0.87:
            player.ask("map")
        elif chance < 0.94:
            player.ask("map", x=rng.randint(0, start[0] + 3), y=rng.randint(0, start[1] + 3),
                       width=rng.randint(1, 80), height=rng.randint(1, 80))
        elif chance < 0.96:
            player.ask("who")
        else:
            player.come_back(by_token=chance < 0.98)


@pytest.mark.parametrize("seed", range(3))
def test_drawings_never_show_past_the_torch_either(serve, seed):
    rng = random.Random(seed)
    text, grid, start = random_maze(rng)
    server = serve(text, mode="race")
    witness, person = Witness(server, "Z", grid, start), server.person()
    person.look_after("join ada")
    untaken = {place for place, tile in grid.items() if tile == "T"}
    for direction in rng.choices("nesw", k=150):
        witness.step(direction)
        if untaken <= witness.walked:
            break
        drawn = tiles(person.look_after(direction)[:-1])
        [(x, y)] = [place for place, tile in drawn.items() if tile == "@"]
        dx, dy = witness.place[0] - x, witness.place[1] - y
        witness.check_tiles({(x + dx, y + dy): " " if tile in "@z" else tile
                             for (x, y), tile in drawn.items()})
