"""Mistreats a server of its own in one way after another, while a bot plays on it."""

import argparse
import contextlib
import io
import json
import os
import re
import resource
import sys
import tempfile
import time
from pathlib import Path

from abuse import ABUSES, DESCRIPTORS
from bystander import Bystander
from support.connection import Deadline
from support.paths import PROGRAMS
from support.server import Server, flags

MIB = 1 << 20
MOST_REPLY_SECONDS = 1
MOST_PEAK_MEMORY = 256 * MIB
MOST_MEMORY_KEPT = 6 * MIB  # SQLite's cache is part of it
MOST_LOG_BYTES = 64 * 1024
CONFIG = {
    "rate": 0, "pause_ms": 20, "resume_seconds": 1, "max_steps": 0,
    "rooms": {
        "main": {"maze": "gen:prim:9x9,treasures=2"},
        "long": {"maze": "gen:prim:101x101,treasures=9", "round_seconds": 10},
        "wide": {"maze": "gen:prim:1023x1023,treasures=1", "round_seconds": 10, "fog": "none"},
    },
}


def start(folder, stack):
    (folder / "config.json").write_text(json.dumps(CONFIG))
    server = Server(
        [PROGRAMS / "mazed", *flags(port=0, config=folder / "config.json", data=folder / "data")],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS)))
    stack.callback(stop, server)
    server.wait_until_listening()
    server.web_address = server.address[0], int(re.search(r"http://\S+:(\d+)", server.banner())[1])
    server.bystander = stack.enter_context(contextlib.closing(Bystander(server.address)))
    server.bystander.wait_for_round(saved=True)
    return server


def stop(server):
    with contextlib.redirect_stdout(io.StringIO()):
        server.stop()


def memory(server, field="VmRSS"):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(field + r":\s*(\d+)", status)[1]) * 1024


def descriptors(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


def endure(server, abuse):
    """Prints a row, and yields what went wrong."""
    server.bystander.rounds()
    done = abuse(server)
    rounds = server.bystander.rounds()
    delays = sorted(delay for *_, delays in rounds for delay in delays) or [0]
    print(f"{abuse.__name__:15}{len(rounds):6}{delays[len(delays) // 2] * 1000:11.2f}"
          f"{delays[-1] * 1000:10.1f}{memory(server) / MIB:6.0f}  {done}", flush=True)
    if not rounds or not all(scored for scored, *_ in rounds):
        yield f"{abuse.__name__}: the bystander did not finish its rounds"
    if delays[-1] > MOST_REPLY_SECONDS:
        yield f"{abuse.__name__}: a reply took over {MOST_REPLY_SECONDS} s"
    server.bystander.wait_for_round(saved=True)


def recover(server, memory_before, descriptors_before):
    """Prints how the server is left, and yields what went wrong."""
    def faults():
        if memory(server) > memory_before + MOST_MEMORY_KEPT:
            yield "memory did not come back"
        if descriptors(server) > descriptors_before + 2:  # a replay may be being written
            yield "descriptors did not come back"

    deadline = Deadline()
    while any(faults()) and deadline.left():
        time.sleep(0.2)
    yield from faults()
    peak, log = memory(server, "VmHWM"), len(server.log())
    print(f"\nmemory: {memory_before / MIB:.1f} MiB before, {peak / MIB:.1f} at most, "
          f"{memory(server) / MIB:.1f} after\n"
          f"descriptors: {descriptors_before} before, {descriptors(server)} after\n"
          f"log: {log:,} bytes")
    if peak > MOST_PEAK_MEMORY:
        yield f"memory rose above {MOST_PEAK_MEMORY // MIB} MiB"
    if log > MOST_LOG_BYTES:
        yield f"the log is over {MOST_LOG_BYTES:,} bytes"


def choose_abuses():
    known = {abuse.__name__: abuse for abuse in ABUSES}
    parser = argparse.ArgumentParser("./dev stress", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(known))
    parts = parser.parse_args().parts
    for part in set(parts) - set(known):
        parser.error(f"no part {part}; choose from: {', '.join(known)}")
    return [known[part] for part in parts or known]


def main():
    abuses = choose_abuses()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        server = start(Path(folder), stack)
        before = memory(server), descriptors(server)
        print(f"{'':15}rounds  median ms  worst ms   MiB  what was done")
        faults = [fault for abuse in abuses for fault in endure(server, abuse)]
        faults += recover(server, *before)
    print("\n".join(f"FAILED: {fault}" for fault in faults) or "The server held up.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
