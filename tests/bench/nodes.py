"""What PostgreSQL and a relay add to a move, and what the nodes ask of the database."""

import selectors
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from tempfile import NamedTemporaryFile

import rig
from postgres import fresh_database, postgres, work_during
from tables import heading, ratios, row, spread

WINDOW = 3  # times --seconds, since the journal is written only three times a second
SPRINT = "XXX\n TX\nXXX"


@contextmanager
def cluster(server, rooms, count=1, **settings):
    """Gives the database and the nodes. With one room, the first node has it."""
    with fresh_database(server) as database, ExitStack() as stack:
        nodes = [stack.enter_context(rig.mazed(rooms, database=database.url, **settings))
                 for _ in range(count)]
        database.wait_for("SELECT 1 FROM rooms HAVING min(open) = 1 AND count(DISTINCT fence) = ?",
                          min(count, len(rooms)))
        for node in nodes:
            rig.settle(node)
        yield database, nodes


def cost(run):
    return (run["server_us"] + run["relay_us"]) / run["replies"]


def compare_moves(server, room, runs, seconds):
    def on_sqlite(load):
        with rig.mazed({"r0": room}) as alone:
            rig.settle(alone)
            return alone.load(room["maze"], seconds, **load)

    def direct(load):
        with cluster(server, {"r0": room}) as (_, [owner]):
            return owner.load(room["maze"], seconds, **load)

    def relayed(load):
        with cluster(server, {"r0": room}, 2) as (_, [owner, entry]):
            return owner.load(room["maze"], seconds, port=entry.port, relay=entry.process.pid,
                              **load)

    heading("Work", "CPU µs a move: SQLite", "PostgreSQL", "Relayed", "The owner's part of that",
            "PostgreSQL over SQLite; target 1.1", "Relayed over direct; target 2.2")
    for title, load in [("100 players, one move in flight", {"players": 100}),
                        ("100 players, 32 moves in flight", {"players": 100, "depth": 32}),
                        ("1 player, one move in flight", {"players": 1})]:
        results = [[way(load) for way in (on_sqlite, direct, relayed)] for _ in range(runs)]
        costs = [[*map(cost, each)] for each in zip(*results)]
        row(title, *(spread(each, ".2f") for each in costs),
            spread([run["server_us"] / run["replies"] for *_, run in results], ".2f"),
            ratios(costs[1], costs[0]), ratios(costs[2], costs[1]))


def tabulate(first, cases, runs, columns):
    """Each column is a title, a form, and a function of what a case returns."""
    results = defaultdict(list)
    for _ in range(runs):
        for title, case in cases.items():
            results[title].append(case())
    heading(first, *(title for title, _, _ in columns))
    for title, each in results.items():
        row(title, *(spread([*map(figure, each)], form) for _, form, figure in columns))


def work_for(unit):
    """The columns of the database's work, for each `unit` or else for each second."""
    def share(name, scale=1):
        return lambda work: work[name] / work.get(unit, 1) / scale

    return [("Statements", ".1f", share("statements")),
            ("Transactions", ".1f" if not unit else ".2f", share("transactions")),
            ("WAL, kB", ".1f", share("wal", 1000)),
            ("Database's CPU, ms", ".2f", share("database_us", 1000))]


def weigh_moves(server, room, runs, seconds):
    def playing(rate, rooms=1, **load):
        def case():
            config = {f"r{i}": {**room, "rate": rate} for i in range(rooms)}
            with cluster(server, config) as (database, nodes), ThreadPoolExecutor() as pool:
                run = pool.submit(nodes[0].load, room["maze"], seconds + 2, rooms=rooms, **load)
                database.wait_for("SELECT 1 FROM journal WHERE entry LIKE 'seat/%' "
                                  "HAVING count(*) = ?", load["players"])
                time.sleep(1)
                work = work_during(database, nodes, lambda: time.sleep(seconds))
                return {**work, "moves": run.result()["replies"] / run.result()["wall_us"] * 1e6}

        return case

    tabulate("In a second", {
        "100 players in a room, at `rate` 5": playing(5, players=100),
        "the same, unpaced": playing(0, players=100),
        "the same, 32 moves in flight": playing(0, players=100, depth=32),
        "100 players in 100 rooms, at `rate` 5": playing(5, rooms=100, players=100),
    }, runs, [("Moves", ",.0f", lambda work: work["moves"]), *work_for(None)])


def sprint(lines, seconds):
    """The first move ends a round."""
    with selectors.DefaultSelector() as selector:
        for line in lines:
            selector.register(line, selectors.EVENT_READ)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for key, _ in selector.select(0.1):
                events = key.fileobj.recv(1 << 16)
                assert events and b'"saved":false' not in events
                if b'"type":"view"' in events.rpartition(b'"type":"finish"')[2]:
                    key.fileobj.sendall(b'{"type":"move","dir":"e"}\n')


def weigh_rounds(server, runs, seconds):
    def saving(rooms, count, players=1):
        def case():
            with NamedTemporaryFile("w") as maze, ExitStack() as stack:
                print(SPRINT, file=maze, flush=True)
                config = {f"r{i}": {"maze": maze.name, "pause_ms": 0, "min_players": players}
                          for i in range(rooms)}
                database, nodes = stack.enter_context(cluster(server, config, count))
                lines = [stack.enter_context(nodes[0].connect()) for _ in range(rooms * players)]
                for n, line in enumerate(lines):
                    line.sendall(b'{"type":"join","name":"p%d","room":"r%d"}\n' % (n, n % rooms))
                sprint(lines, 0.5)
                return work_during(database, nodes, lambda: sprint(lines, seconds))

        return case

    tabulate("For a saved round", {
        "1 room of 1 player": saving(1, 1),
        "60 such rooms": saving(60, 1),
        "60 such rooms on 3 nodes": saving(60, 3),
        "30 rooms of 10 players": saving(30, 1, players=10),
    }, runs, [("Rounds a second", ",.0f", lambda work: work["rounds"]), *work_for("rounds")])


def weigh_visits(server, runs, seconds):
    def idling(rooms):
        def case():
            config = {f"r{i}": {"maze": "lesson"} for i in range(rooms)}
            with cluster(server, config, lease_ms=1000) as (database, nodes):
                time.sleep(1)
                return work_during(database, nodes, lambda: time.sleep(seconds))

        return case

    tabulate("For a visit", {"1 room": idling(1), "1,000 rooms": idling(1000)}, runs,
             [*work_for("visits"),
              ("Node's CPU, ms", ".2f", lambda work: work["nodes_us"] / work["visits"] / 1000)])


def compare_nodes(room, runs, seconds):
    few = (runs + 3) // 4  # counts vary little
    with postgres() as server:
        compare_moves(server, room, runs, seconds)
        weigh_moves(server, room, few, WINDOW * seconds)
        weigh_rounds(server, few, WINDOW * seconds)
        weigh_visits(server, few, WINDOW * seconds)
