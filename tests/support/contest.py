"""A class of accounts, and its teacher on the wire."""

import base64
import csv
import io
import json

from support.mazes import map_tiles, routes

SMALL = "gen:11x9,treasures=0"


class Course:
    def __init__(self, host):
        self.host, self.server = host, host.server
        self.teacher = host.server.connect()

    def ask(self, op, **fields):
        reply = self.host.ask(op, self.teacher, **fields)
        assert reply["type"] == "admin", reply
        return reply

    def refusal(self, op, **fields):
        return self.host.ask(op, self.teacher, **fields)["code"]

    def fetch(self, op, **fields):
        parts = [self.ask(op, **fields)]
        while parts[-1].get("more"):
            parts.append(self.ask("download"))
        return b"".join(base64.b64decode(part["data"]) for part in parts).decode()

    def enrol(self, *names, **details):
        """Imports a roster, and keeps the `tokens`. A keyword is a student with these columns."""
        roster = {**dict.fromkeys(names, {}), **details}
        file = json.dumps([{"name": name, "details": roster[name]} for name in roster]).encode()
        for offset in range(0, len(file), 2400):
            self.ask("upload", offset=offset, data=base64.b64encode(file[offset:][:2400]).decode())
        self.tokens = {row["name"]: row.get("token")
                       for row in json.loads(self.fetch("roster"))}
        return self

    def seat(self, name):
        return self.server.join(token=self.tokens[name])

    def start(self, mazes, maze=SMALL, **rules):
        rules = {"fog": "none", "pause_ms": 0, "seed": "course", **rules}
        return self.ask("contest_start", mazes=mazes, maze=maze, rules=rules)

    def export(self):
        rows = csv.DictReader(io.StringIO(self.fetch("contest_table", format="csv")))
        return {row["name"]: row for row in rows}


def scores(row):
    return [row[column] for column in row if column.startswith("maze_")]


def way_out(player):
    """Reads on into the next race, keeps its `maze`, and returns the shortest way to its exit."""
    player.wait_for("round", mode="race")
    player.maze = map_tiles(player.wait_for("map"))
    view = player.wait_for("view")
    ways = routes(player.maze, (view["x"], view["y"]))
    return next(ways[place] for place in ways if player.maze[place] == "E")


def solve(*players):
    """Each plays the next maze in par. Returns the first one's result."""
    for player in players:
        player.walk(way_out(player))
    return [player.wait_for("result") for player in players][0]


def play_embers(*players, idle=()):
    """They walk to the nearest ember, and the idle stay. Returns the first one's result."""
    for player in (*players, *idle):
        player.round = player.wait_for("round", mode="embers")
        player.maze = map_tiles(player.wait_for("map"))
    for _ in range(players[0].round["turns"]):
        for player in (*players, *idle):
            view = player.wait_for("view")
            ways = routes(player.maze, (view["x"], view["y"]))
            way = min((ways[each["x"], each["y"]] for each in view["embers"]), key=len, default="")
            player.send("move", dir="stay" if player in idle else way[:1] or "stay")
    return [player.wait_for("result") for player in (*players, *idle)][0]
