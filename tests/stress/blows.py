"""Deals blows to three nodes behind HAProxy and to their database, while bots play."""

import contextlib
import statistics
import sys

from support.chaos import BLOWS, Chaos
from support.paths import PROGRAMS
from support.postgresql import PostgreSQL, find_programs

PROMISED_SECONDS = 10
TELL_EVERY = 25
LOGS = PROGRAMS.parent / "stress-nodes.log"


def run_series(server, folder, seed, choose_blows, **lease):
    """Returns the longest takeover."""
    folder.mkdir(parents=True)
    out = sys.stdout
    with open(LOGS, "a", buffering=1) as logs, contextlib.redirect_stdout(logs), Chaos() as chaos:
        chaos.begin(server.create(), folder, seed, **lease)
        for count, blow in enumerate(choose_blows(chaos.dice), 1):
            chaos.deal(blow)
            if count % TELL_EVERY == 0:
                print(f"{count} blows", file=out, flush=True)
        figures = chaos.finish()
    for what, count in figures.items():
        print(f"{count:10,}  {what}")
    for kind, times in chaos.takeovers.items():
        print(f"takeover after a {kind}, with a lease of {chaos.lease} s: "
              f"median {statistics.median(times):.2f} s, longest {max(times):.2f} s", flush=True)
    return max(map(max, chaos.takeovers.values()), default=0)


def run_blows(folder, count, seed):
    """Fails by an assertion."""
    LOGS.unlink(missing_ok=True)
    print(f"The blows and the nodes' logs go to {LOGS}", flush=True)
    with contextlib.closing(PostgreSQL(find_programs())) as server:
        run_series(server, folder / "many", seed,
                   lambda dice: dice.choices([*BLOWS, "kill_and_start"], k=count))
        assert run_series(server, folder / "default", seed, lambda _: ["kill", "freeze"],
                          lease_ms=None) < PROMISED_SECONDS
