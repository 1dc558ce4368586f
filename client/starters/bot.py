"""A bot for mazed. It finishes mazes as it stands: change choose() to do it in fewer steps.

    python bot.py HOST[:PORT] NAME [TOKEN]    plays on a server, in the room MAZE_ROOM if set
    maze run --maze gen -- python3 bot.py     plays alone, over standard input and output

Print your own notes with log(): under maze run, standard output is for moves.
"""

from __future__ import annotations

import json
import os
import socket
import sys
from collections import Counter
from typing import IO, Any
from urllib.parse import urlsplit

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}  # x runs right, and y down

# What is known of this round's maze, by (x, y).
tiles: dict[tuple[int, int], str] = {}  # "#" wall, " " floor, "T" treasure, "E" exit
visits: Counter[tuple[int, int]] = Counter()


def choose(view: dict[str, Any]) -> str:
    """The next move: "n", "e", "s" or "w". This one takes the least trodden way.

    view["x"] and view["y"] are where you stand, and view["left"] counts the treasures to find.
    """
    around = {way: (view["x"] + dx, view["y"] + dy) for way, (dx, dy) in STEPS.items()}
    ways = [way for way in around if tiles[around[way]] != "#"]
    return min(ways, key=lambda way: visits[around[way]])


def log(*words: object) -> None:
    print(*words, file=sys.stderr)


def remember(left: int, top: int, rows: list[str]) -> None:
    for y, row in enumerate(rows, top):
        for x, tile in enumerate(row, left):
            if tile != "?":
                tiles[x, y] = " " if tile == "." else tile


def play(events: IO[bytes], requests: IO[bytes], name: str | None, token: str | None) -> None:
    def send(**request: object) -> None:
        requests.write(json.dumps(request).encode() + b"\n")
        requests.flush()

    send(type="join", name=name, token=token, room=os.environ.get("MAZE_ROOM"))
    key = None
    for line in events:
        if not line.startswith(b"{"):
            sys.exit("That is not the game's port (usually 4000). Is it the web page's?")
        event = json.loads(line)
        if event["type"] == "round" and event["key"] != key:
            key = event["key"]
            tiles.clear()
            visits.clear()
        elif event["type"] == "map":
            remember(event["x"], event["y"], event["rows"])
        elif event["type"] == "taken":
            remember(event["x"], event["y"], [" "])
        elif event["type"] == "view":
            radius = len(event["rows"]) // 2
            remember(event["x"] - radius, event["y"] - radius, event["rows"])
            visits[event["x"], event["y"]] += 1
            send(type="move", dir=choose(event), round=event["round"])
        elif event["type"] == "result" and "you" in event:
            log("rank {rank}, score {score}, steps {steps}".format(**event["you"]))
        elif event["type"] == "error" and event["code"] not in ("no_round", "stale_round"):
            sys.exit(event["message"])
        elif event["type"] == "bye":
            log(event["message"])
            return


def main(server: str = "", name: str | None = None, token: str | None = None) -> None:
    if not server and sys.stdin.isatty():
        sys.exit("Give HOST[:PORT] NAME, or play alone: maze run --maze lesson -- python3 bot.py")
    if not server:
        play(sys.stdin.buffer, sys.stdout.buffer, name, token)
        return
    try:
        address = urlsplit("//" + server)
        connection = socket.create_connection((address.hostname, address.port or 4000))
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot reach {server}: {error}")
    play(connection.makefile("rb"), connection.makefile("wb"), name, token)


if __name__ == "__main__":
    main(*sys.argv[1:4])
