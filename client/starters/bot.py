"""A bot for mazed. It finishes mazes as it stands: change choose() to do it in fewer steps.

    python3 bot.py HOST[:PORT] NAME [TOKEN]   plays on a server, in the room MAZE_ROOM if set
    maze run --maze gen -- python3 bot.py     plays alone, over standard input and output

For a server with TLS, write tls://HOST[:PORT].
Under maze run standard output is for moves, so there print() goes to standard error.
"""

from __future__ import annotations

import json
import os
import sys
import time
from collections import Counter
from typing import IO, Any, cast

PATIENCE_SECONDS = 300  # how long to look for a server that has gone
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}  # x runs right, and y down

# What is known of this round's maze, by (x, y).
tiles: dict[tuple[int, int], str] = {}  # "#" wall, " " floor, "T" treasure, "E" exit
visits: Counter[tuple[int, int]] = Counter()
this_round: dict[str, Any] = {}  # its "mode", "width" and "height", among other things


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


class Seat:
    """What outlasts a connection, so that the bot can go on where it was."""

    def __init__(self, name: str | None, token: str | None) -> None:
        self.join = dict(type="join", name=name, token=token, room=os.environ.get("MAZE_ROOM"))
        self.resume: str | None = None
        self.lost_at: float | None = None
        self.round_key = self.result_key = ""
        self.steps = -1


def send(requests: IO[bytes], **request: object) -> None:
    try:
        requests.write(json.dumps(request).encode() + b"\n")
        requests.flush()
    except OSError:
        pass  # the next read finds that the connection is lost


def read_event(events: IO[bytes]) -> Any:
    """None when the connection has ended, perhaps in the middle of a line."""
    try:
        line = events.readline().decode(errors="replace")
    except OSError:
        return None
    if not line.endswith("\n"):
        return None
    if not line.startswith("{"):
        sys.exit("That is not the game's port (usually 4000). Is it the web page's?")
    return json.loads(line)


def look(seat: Seat, view: dict[str, Any]) -> None:
    radius = len(view["rows"]) // 2
    remember(view["x"] - radius, view["y"] - radius, view["rows"])
    if view["steps"] != seat.steps:  # a view may come again after a lost connection
        seat.steps = view["steps"]
        visits[view["x"], view["y"]] += 1


def handle(seat: Seat, event: dict[str, Any], requests: IO[bytes]) -> None:
    kind = event["type"]
    if kind == "view":
        look(seat, event)
        send(requests, type="move", dir=choose(event), round=event["round"])
    elif kind == "round" and event["key"] != seat.round_key:
        seat.round_key, seat.steps = event["key"], -1
        this_round.update(event)
        tiles.clear()
        visits.clear()
    elif kind == "map":
        remember(event["x"], event["y"], event["rows"])
    elif kind == "taken":
        remember(event["x"], event["y"], [" "])
    elif kind == "result" and "you" in event and event["key"] != seat.result_key:
        seat.result_key = event["key"]
        log("rank {rank}, score {score}, steps {steps}".format(**event["you"]))
    elif kind == "welcome":
        seat.resume, seat.lost_at = event.get("resume"), None
        tiles.clear()  # a map follows, and a crash may have undone some moves
    elif kind == "error" and event.get("advice") == "join_by_name":
        send(requests, **seat.join)  # the seat has lapsed, or the server has restarted
    elif kind == "error" and event["code"] not in ("no_round", "stale_round"):
        sys.exit(event["message"])


def play(seat: Seat, events: IO[bytes], requests: IO[bytes]) -> bool:
    """Plays until the connection ends. Returns whether to come back."""
    send(requests, **seat.join, resume=seat.resume)
    while event := read_event(events):
        if event["type"] == "bye":
            log(event["message"])
            return bool(event.get("come_back"))
        handle(seat, event, requests)
    return True


def connect(server: str) -> Any:
    import socket  # here, since these slow the start of a bot that plays alone
    from urllib.parse import urlsplit

    is_tls = server.startswith("tls://")
    address = urlsplit(server if is_tls else "//" + server)
    port = address.port or (4443 if is_tls else 4000)
    connection = socket.create_connection((address.hostname, port), timeout=5)
    if not is_tls:
        return connection
    import ssl

    try:  # this checks the certificate and its name, and trusts SSL_CERT_FILE
        trust = ssl.create_default_context()
        return trust.wrap_socket(connection, server_hostname=address.hostname)
    except ssl.SSLCertVerificationError as error:
        sys.exit(f"The certificate of {server} is refused: {error.verify_message}")
    except ssl.SSLError as error:
        raise OSError(f"no TLS answers on that port ({error.reason})")


def play_on(server: str, seat: Seat) -> bool:
    """Connects once, and plays. Returns whether to come back."""
    try:
        connection = connect(server)
    except (OSError, ValueError) as error:
        if not seat.resume:
            sys.exit(f"Cannot reach {server}: {error}")
        return True
    connection.settimeout(None)
    with connection, connection.makefile("rb") as events, connection.makefile("wb", 0) as requests:
        return play(seat, events, cast("IO[bytes]", requests))


def wait_to_retry(seat: Seat) -> None:
    if not seat.resume:
        sys.exit("The server hung up before it gave a seat.")
    if seat.lost_at is None:
        seat.lost_at = time.monotonic()
        log("The connection is lost. Trying to get it back.")
    waited = time.monotonic() - seat.lost_at
    if waited > PATIENCE_SECONDS:
        sys.exit("The server did not come back.")
    time.sleep(min(0.1 + waited, 1))  # doubles each time, up to a second


def main(server: str = "", name: str | None = None, token: str | None = None) -> None:
    seat = Seat(name, token)
    if server:
        try:
            while play_on(server, seat):
                wait_to_retry(seat)
        except KeyboardInterrupt:
            sys.exit(130)  # the usual status after Ctrl-C
    elif sys.stdin.isatty():
        sys.exit("Give HOST[:PORT] NAME, or play alone: maze run --maze lesson -- python3 bot.py")
    else:
        moves, sys.stdout = sys.stdout.buffer, sys.stderr  # so that no print() cuts into a move
        play(seat, sys.stdin.buffer, moves)


if __name__ == "__main__":
    main(*sys.argv[1:4])
