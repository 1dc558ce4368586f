"""Deals blows to three nodes and their database while bots play, and audits what is kept."""

import math
import random
import signal
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from support.balanced import Balanced
from support.connection import PATIENCE
from support.crowd import Crowd
from support.nodes import LEASE_MS, until
from support.walkers import CONTEST, ROOMS, SEATS

# Only a long round can show that too many moves were lost, so each node should have one.
MORE_ROOMS = dict.fromkeys(["longer", "longest"], {**ROOMS["long"], "rate": 30})
# With these, the ladder has matches to spread over the nodes.
MORE_SEATS = [(room, room) for room in MORE_ROOMS] + [("ladder", f"climber{n}") for n in range(5)]
BLOWS = ["kill", "freeze", "drain", "restart_database", "crash_database"]
MAY_BE_LOST = 1  # the seconds of moves before a node's sudden end
OPENING_SECONDS = 2  # for rooms that have no owner to be open again, on a busy machine
DEFAULT_LEASE_MS = 5000


def install_audit(database):
    database.query(Path(__file__).with_name("ownership.sql").read_text())


def audit_faults(database):
    return [fault for fault, in database.query("SELECT DISTINCT fault FROM audit.faults")]


class Chaos(Balanced):
    def begin(self, database, folder, seed, lease_ms=LEASE_MS):
        """With None for the lease, the nodes are left to their default."""
        self.database, self.folder, self.dice = database, folder, random.Random(seed)
        self.lease = (lease_ms or DEFAULT_LEASE_MS) / 1000
        self.tally, self.takeovers = Counter(), defaultdict(list)
        self.start(database, folder, {"pause_ms": 10, "rooms": ROOMS | MORE_ROOMS},
                   lease_ms=lease_ms)
        install_audit(database)
        self.crowd = Crowd(
            self.balancer.address, SEATS + MORE_SEATS, seed,
            lambda name: self.ask(self.members[0], "token", create=True, name=name)["token"])
        self.crowd.start()
        self.enter_context(closing(self.crowd))
        self.mend()
        return self

    # The nodes, as the database has them

    def fences(self):
        return dict(self.database.query("SELECT address, fence FROM nodes"))

    def choose_victim(self):
        """One that has players to lose."""
        busy = until(lambda: self.database.query(
            "SELECT address FROM nodes JOIN rooms USING (fence) WHERE players > 0"))
        victim = self.dice.choice([each for each in self.members if (each.address,) in busy])
        print("to", victim.address)
        return victim

    def await_takeover(self, kind, victim, strike):
        """Calls `strike`, and holds the time until all its rooms are open again to the lease."""
        rooms = self.database.query("SELECT key, fence FROM rooms JOIN nodes USING (fence) "
                                    "WHERE address = ?", victim.address)
        began = time.time()
        strike()
        # An annex may close instead.
        keys = ", ".join(f"'{key}'" for key, _ in rooms) or "NULL"
        until(lambda: not self.database.query(
            f"SELECT 1 FROM rooms WHERE key IN ({keys}) AND (fence = ? OR open = 0)",
            rooms[0][1] if rooms else 0))
        [(opened,)] = self.database.query(
            "SELECT max(first) FROM (SELECT min(at) first FROM audit.openings "
            f"WHERE key IN ({keys}) AND at > ? GROUP BY key) openings", began)
        took = (opened or began) - began
        self.takeovers[kind].append(took)
        # Another node looks at the leases five times in each.
        allowed = (0 if kind == "drain" else self.lease * 1.2) + OPENING_SECONDS
        assert took < allowed, f"the takeover after a {kind} took {took:.1f} s"

    def mend(self):
        """Waits until all nodes are in use and all bots play, and has a contest going."""
        until(lambda: all([row["state"] for row in self.ask(member, "nodes")["nodes"]] == ["up"] * 3
                          for member in self.members))
        self.wait_until_all_are_in_use()
        self.ask(self.dice.choice(self.members), "contest_start", **CONTEST)  # unless one runs
        self.crowd.wait_until_all_play(3, 3 * PATIENCE)
        self.crowd.doubtful_from = math.inf

    def ask(self, member, op, **fields):
        with closing(member.server.connect()) as client:
            return member.ask(op, client, **fields)

    def play(self, most_seconds):
        """Lets the bots play on, so that the next step falls anywhere in their rounds."""
        self.crowd.wait_until(lambda: False, self.dice.uniform(0, most_seconds))

    # The blows

    def stun(self, victim, number):
        assert victim.server.process.poll() is None, "a node has ended by itself"
        self.crowd.doubtful_from = time.monotonic() - MAY_BE_LOST
        victim.server.process.send_signal(number)

    def kill(self):
        victim = self.choose_victim()
        self.await_takeover("kill", victim, lambda: self.stun(victim, signal.SIGKILL))
        victim.end()
        victim.start()

    def kill_and_start(self):
        """As a supervisor does, well within the lease."""
        victim = self.choose_victim()
        self.stun(victim, signal.SIGKILL)
        victim.end()
        victim.start()

    def freeze(self):
        """Its clients' moves wait for it, so it wakes with rounds to go on with and to save."""
        victim = self.choose_victim()
        fence = self.fences()[victim.address]
        self.await_takeover("freeze", victim, lambda: self.stun(victim, signal.SIGSTOP))
        self.play(0.5)
        victim.server.process.send_signal(signal.SIGCONT)
        until(lambda: self.fences().get(victim.address, fence) != fence)

    def drain(self):
        victim = self.choose_victim()
        host = self.dice.choice(self.members)
        self.await_takeover("drain", victim, lambda: self.ask(host, "drain", node=victim.address))
        victim.server.stop()
        victim.start()

    def restart_database(self, crash=False):
        self.database.server.stop(crash)
        self.play(self.lease * 1.5)
        self.database.server.start()
        # Until its journal has caught up, a node has more than a second to lose.
        until(lambda: all(log.rfind("the database is back") >= log.rfind("THE DATABASE IS AWAY")
                          for member in self.members for log in [member.server.log()]))

    def crash_database(self):
        self.restart_database(crash=True)

    def deal(self, blow):
        self.play(1.5)
        print(time.strftime("%H:%M:%S"), "blow:", blow)
        getattr(self, blow)()
        self.mend()
        self.tally[blow] += 1
        assert not (faults := audit_faults(self.database)), faults

    # What is stored

    def fetch_replays(self, keys):
        rows = self.database.query(
            "SELECT key, string_agg(bytes, '' ORDER BY place) FROM replay_chunks "
            "WHERE key = ANY (string_to_array(?, ' ')) GROUP BY key", " ".join(keys))
        for key, content in rows:
            (self.folder / f"{key}.jsonl").write_bytes(bytes.fromhex(content[2:]))
        return [self.folder / f"{key}.jsonl" for key in keys]

    def finish(self):
        """Stops the nodes as for a restart, which keeps the running rounds. Returns figures."""
        self.crowd.close()
        self.crowd.wait_until(lambda: True, 0)
        for member in self.members:
            member.server.stop_for_restart()
        query, safe = self.database.query, self.crowd.safe_steps
        assert not (faults := audit_faults(self.database)), faults
        for key, name, steps in query("SELECT key, name, steps FROM rounds "
                                      "JOIN results ON results.round = id"):
            assert steps >= safe.get((key, name.rstrip("_")), 0), f"{name} has lost moves in {key}"
        return {**self.tally, **self.crowd.tally,
                **self.crowd.ledger.check(query, {key for key, _ in safe}, self.fetch_replays),
                "rounds in annexes": query("SELECT count(*) FROM audit.annexed")[0][0],
                "writes that were audited": query("SELECT last_value - 1 FROM audit.writes")[0][0]}
