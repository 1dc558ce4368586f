"""A watcher that keeps the picture which maps and frames add up to."""

from support.client import pick
from support.mazes import map_tiles


def known(tiles):
    return {place: tile for place, tile in tiles.items() if tile != "?"}


class Watcher:
    def __init__(self, client, request="watch", **fields):
        self.client = client
        self.reply = client.ask(request, **fields)
        assert self.reply["type"] == "watching", self.reply
        self.round, self.result, self.frame = None, None, None
        self.tiles, self.players, self.others = {}, {}, []

    def apply(self, event):
        if event["type"] == "round":
            self.round, self.result = event, None
            self.tiles, self.players, self.others = {}, {}, []
        elif event["type"] == "map":
            self.tiles.update(known(map_tiles(event)))
        elif event["type"] == "frame":
            assert event["round"] == self.round["round"] and not self.result
            self.frame = event
            self.tiles.update(known(map_tiles(*event["tiles"])))
            self.players.update({row["name"]: row for row in event["players"]})
        elif event["type"] == "others":
            self.others = event["players"]
        elif event["type"] == "result":
            assert event["key"] == self.round["key"] and not self.result
            self.result = event

    def until(self, is_there):
        while not is_there():
            self.apply(self.client.receive())
        return self

    def until_steps(self, name, steps):
        return self.until(lambda: self.steps_of(name) == steps)

    def until_result(self):
        return self.until(lambda: self.result)

    def steps_of(self, name):
        """-1 until a frame has told of the player."""
        return self.players[name]["steps"] if name in self.players else -1

    def place_of(self, name):
        return pick(self.players[name], "x", "y")

    def row(self, y):
        return "".join(self.tiles.get((x, y), "?") for x in range(self.round["width"]))


class Follower(Watcher):
    def __init__(self, client, name, **fields):
        super().__init__(client, follow=name, **fields)
        self.marks, self.events = {}, []

    def apply(self, event):
        super().apply(event)
        if event["type"] == "marks":
            self.events.append(event)
            if event.get("clear"):
                self.marks = {}
            for tile in map(dict, event["tiles"]):
                self.marks[tile.pop("x"), tile.pop("y")] = tile
            self.marks = {place: look for place, look in self.marks.items() if look}

    def until_marks(self, marks):
        return self.until(lambda: self.marks == marks)

    def still(self, turn, name="ada"):
        self.frame = None
        self.client.ask("replay", follow=name, to=turn, **{"from": turn})
        return self.until(lambda: self.frame).marks
