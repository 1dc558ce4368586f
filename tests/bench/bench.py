"""Measures mazed beside a bare epoll server and Redis, for the tables of docs/performance.md.

Within a part the servers take turns, run after run, so that a slow minute falls on all of them.
"""

import argparse
import json
import os
import resource
import socket
import statistics
import struct
import subprocess
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

import rig
from arena import arena
from journal import compare
from nodes import compare_nodes
from tables import heading, ratios, row, spread
from tls import compare_tls

RACE = {"mode": "race", "rivals": "hidden"}
HUGE = "gen:backtracker:4095x4095,treasures=0"
TURN_US = 250_000

# Title, load, rules, and the targets against the limit and Redis.
THROUGHPUT = [
    ("100 players, one move in flight", {"players": 100}, RACE, 0.95, 1.0),
    ("10,000 players, the same", {"players": 10_000}, RACE, 0.95, 1.0),
    ("100 players, 32 moves in flight", {"players": 100, "depth": 32}, RACE, 0.55, 1.5),
    ("1,000 players in one hunt, 20 watchers", {"players": 1000, "watchers": 20},
     {"mode": "hunt"}, 0.7, None),
    ("200 bots in one lockstep room", {"players": 200},
     {"mode": "race", "clock": "lockstep"}, 0.7, None),
]


@cache
def maze(side=511, treasures=0):
    """Large enough that nobody finishes within a run."""
    path = rig.BUILD / f"tests/bench/maze-{side}-{treasures}.txt"
    spec = f"gen:backtracker:{side}x{side},treasures={treasures},seed=bench"
    path.write_bytes(subprocess.run([rig.MAZED, "gen", spec], check=True,
                                    stdout=subprocess.PIPE).stdout)
    return str(path)


def rate(run):
    return run["replies"] / run["wall_us"] * 1000


def cost(run):
    return run["server_us"] / run["replies"]


def play(seconds, rules, path, *switches, more_rooms=None, prepare=None, **load):
    rooms = {f"r{i}": {"maze": path, **rules} for i in range(load.get("rooms", 1))}
    with rig.mazed(rooms | (more_rooms or {})) as server:
        rig.settle(server)
        if prepare:
            prepare(server)
        return server.load(path, seconds, *switches, **load)


def against(own, other, target):
    """Replies a second, and then CPU a reply: above 1 is better."""
    by_rate = ratios([*map(rate, own)], [*map(rate, other)])
    by_cost = ratios([*map(cost, other)], [*map(cost, own)])
    return f"{by_rate}; by CPU {by_cost}; target {target}"


def throughput(runs, seconds):
    measured = []
    heading("Work", "Of the limit", "Of Redis")
    for title, load, rules, of_limit, of_redis in THROUGHPUT:
        path = maze(treasures=5000 if rules["mode"] == "hunt" else 0)
        plain = {name: value for name, value in load.items() if name != "watchers"}
        results = defaultdict(list)
        for _ in range(runs):
            results["mazed"].append(play(seconds, rules, path, **load))
            for peer in [rig.limit, rig.redis] if of_redis else [rig.limit]:
                with peer() as server:
                    results[server.peer].append(server.load(path, seconds, **plain))
        row(title, against(results["mazed"], results["limit"], of_limit),
            against(results["mazed"], results["redis"], of_redis) if of_redis else "")
        measured.append((title, results))

    heading("Work", "Server", "Thousand replies a second", "CPU µs a reply", "Bytes a reply",
            "Load's core busy")
    for title, results in measured:
        for peer, each in results.items():
            row(title if peer == "mazed" else "", peer, spread([*map(rate, each)], ".0f"),
                spread([*map(cost, each)], ".2f"),
                f"{statistics.median(run['bytes'] / run['replies'] for run in each):.0f}",
                f"{statistics.median(run['load_us'] / run['wall_us'] for run in each):.0%}")


def lateness(run):
    """For each turn of each room, how long after its beat the first view came, in ms.

    The beat is set by the room's most punctual turn. Its first may have begun before the timing.
    """
    offsets = defaultdict(list)
    for room, turn, seen_at in run["turns"]:
        offsets[room].append(seen_at - turn * TURN_US)
    return sorted((offset - min(each[1:])) / 1000 for each in offsets.values()
                  for offset in each[1:])


def turns(runs, seconds):
    rules = {"mode": "race", "clock": "tick", "turn_ms": TURN_US // 1000}
    results = [play(3 * seconds, rules, maze(101), "--turns", players=10_000, rooms=100)
               for _ in range(runs)]
    late = [each[len(each) * 99 // 100] for each in map(lateness, results)]
    heading("10,000 players in 100 tick rooms", "Measured", "Target")
    row("turns that a player missed", spread([run["turns_skipped"] for run in results], ".0f"), "0")
    row("99% of turns start within, ms", spread(late, ".1f"), "25")


def read_until(line, words):
    seen = b""
    while words not in seen:
        seen += line.recv(4096) or words


def memory_once(rooms, count=10_000):
    with rig.mazed(rooms) as server, ExitStack() as lines:
        def visit(requests):
            visitors = [lines.enter_context(server.connect()) for _ in requests]
            for line in visitors:
                line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                read_until(line, b"\n")
            idle = server.resident_bytes()
            for line, name in zip(visitors, requests):
                line.sendall(json.dumps({"type": "join", "name": name}).encode() + b"\n")
                read_until(line, b'"view"')
            return idle, server.resident_bytes()

        # The first player starts the round, and with it the making of the next maze.
        visit(["first"])
        rig.settle(server)
        before = server.resident_bytes()
        idle, joined = visit([f"p{i}" for i in range(count - 1)])
        return (idle - before) / count, (joined - before) / count


def memory(runs, _):
    heading("Memory", "Bytes", "Target")
    small = [memory_once({"main": {"maze": maze(101)}}) for _ in range(runs)]
    huge = [memory_once({"main": {"maze": maze(4095)}}) for _ in range(runs)]
    row("an idle connection", spread([idle for idle, _ in small], ".0f"), "512")
    row("a player who has just joined", spread([joined for _, joined in small], ".0f"), "2,048")
    row("the same on 4095x4095", spread([joined for _, joined in huge], ".0f"), "2,048")


def growth(runs, seconds):
    cases = {"base": (511, 1000, 1), "few": (511, 100, 1), "many": (511, 10_000, 1),
             "rooms": (511, 1000, 10), "more rooms": (511, 1000, 100), "tiles": (1615, 1000, 1)}
    costs = defaultdict(list)
    for _ in range(runs):
        for name, (side, players, rooms) in cases.items():
            costs[name].append(cost(play(seconds, RACE, maze(side), players=players, rooms=rooms)))
    heading("Ten times the", "CPU µs a move, before", "After", "Ratio; target 1.5")
    for title, before, after in [("players, 100 to 1,000", "few", "base"),
                                 ("players, 1,000 to 10,000", "base", "many"),
                                 ("rooms, 1 to 10", "base", "rooms"),
                                 ("rooms, 10 to 100", "rooms", "more rooms"),
                                 ("tiles, 511x511 to 1615x1615", "base", "tiles")]:
        row(title, spread(costs[before], ".2f"), spread(costs[after], ".2f"),
            ratios(costs[after], costs[before]))


def neighbours(runs, seconds):
    def be_measuring(server):
        # A join is answered once the maze is made, and par takes far longer than the run.
        server.admin("open", room="huge", maze="gen:4095x4095,treasures=100000,loops=50%,seed=1")
        with server.connect() as line:
            line.sendall(b'{"type":"join","room":"huge"}\n')
            read_until(line, b'"view"')

    cases = {
        "not there": {},
        "made": {"prepare": lambda server: server.admin("open", room="huge", maze=HUGE)},
        "measured": {"prepare": be_measuring},
        "sent as a map": {"more_rooms": {"huge": {"maze": maze(4095), "fog": "none"}},
                          "map": "huge"},
    }
    delays = defaultdict(list)
    for _ in range(runs):
        for name, case in cases.items():
            delays[name].append(play(seconds, RACE, maze(), players=100, **case)["p99_us"])
    heading("While a 4095x4095 maze is", "99th percentile of 100 other players, µs",
            "Ratio; target 2")
    alone = delays["not there"]
    for name, each in delays.items():
        row(name, spread(each, ".0f"), "" if each is alone else ratios(each, alone))


def play_blind(seconds, rules, players):
    """From round to round, on whatever maze the room has."""
    with rig.mazed({"r0": {"pause_ms": 0, **rules}}) as server, NamedTemporaryFile("w") as file:
        for n in range(players):
            print(server.admin("token", name=f"p{n}", create=True)["token"], file=file, flush=True)
        return server.load(maze(), seconds, players=players, tokens=file.name)


def play_embers(seconds, players):
    return play_blind(seconds, {"mode": "embers", "clock": "lockstep", "min_players": players},
                      players)


def embers(runs, seconds):
    """A run has whole rounds in it, so their mazes, best and results are counted too."""
    heading("Players in one room", "CPU µs a move: a race", "Embers", "Ratio; target 1.5")
    for players, length in (100, 2 * seconds), (1000, 5 * seconds):
        race, own = zip(*((cost(play(seconds, RACE, maze(), players=players)),
                           cost(play_embers(length, players))) for _ in range(runs)))
        row(f"{players:,}", spread(race, ".2f"), spread(own, ".2f"), ratios(own, race))


def ladder(runs, seconds):
    """A run is long enough for every match to end, be rated and be followed by another."""
    cases = {
        "on a ladder": lambda: play_blind(30 * seconds, {"ladder": True}, 1000),
        "in one room of embers": lambda: play_embers(30 * seconds, 1000),
        "in one race, on the free clock": lambda: play(5 * seconds, RACE, maze(), players=1000),
    }
    rates = defaultdict(list)
    for _ in range(runs):
        for name, case in cases.items():
            rates[name].append(rate(case()))
    heading("1,000 bots", "Thousand moves a second", "The ladder's share of that; target 0.6")
    own = rates["on a ladder"]
    for name, each in rates.items():
        row(name, spread(each, ".0f"), "" if each is own else ratios(own, each))


def journal(runs, seconds):
    compare(maze(), runs, seconds)


def tls(runs, seconds):
    compare_tls({"maze": maze(), **RACE}, runs, seconds)


def nodes(runs, seconds):
    compare_nodes({"maze": maze(), **RACE}, runs, seconds)


def main():
    parts = {part.__name__: part for part in [throughput, embers, turns, memory, growth,
                                              neighbours, arena, ladder, journal, tls, nodes]}
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--seconds", type=float, default=1, help="that each run is measured for")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if len(rig.CORES) < 2 or most < 10_200:
        parser.error("it needs two cores, and a hard limit of 10,200 descriptors or more")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    model = next((line.split(":")[1].strip() for line in Path("/proc/cpuinfo").open()
                  if line.startswith("model name")), "unknown processor")
    print(f"{model}, {len(rig.CORES)} cores, Linux {os.uname().release}; {options.runs} runs")
    for name in options.parts or parts:
        parts[name](options.runs, options.seconds)


if __name__ == "__main__":
    main()
