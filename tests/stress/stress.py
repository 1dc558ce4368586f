"""Mistreats servers of its own in one way after another, while a bot plays on them."""

import argparse
import os
import resource
import sys
import tempfile
from pathlib import Path

from archive import Archive
from blows import run_blows
from flooding import run_floods
from floods import FLOODS
from hogging import HEADING, try_hogs
from hogs import HOGS
from kills import run_kills
from victim import CORES, keep_off_the_loops_core

SIZES = [1, 10]
FLOOD_PARTS = {flood.__name__: flood for flood in FLOODS}
HOG_PARTS = {**{hog.__name__: [hog] for hog in HOGS}, "together": HOGS}
GROUPS = {"floods": list(FLOOD_PARTS), "hogs": list(HOG_PARTS), "kills": ["kills"],
          "nodes": ["nodes"]}


def read_arguments():
    known = [*GROUPS, *FLOOD_PARTS, *HOG_PARTS]
    parser = argparse.ArgumentParser("./dev stress", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(known))
    parser.add_argument("--size", type=int, choices=SIZES, help="of the hogs; else both")
    parser.add_argument("--blows", type=int, default=200, help="to the nodes")
    parser.add_argument("--seed", type=int, default=1, help="of those blows")
    arguments = parser.parse_args()
    for part in set(arguments.parts) - set(known):
        parser.error(f"no part {part}; choose from: {', '.join(known)}")
    parts = [name for part in arguments.parts or GROUPS for name in GROUPS.get(part, [part])]
    return parts, arguments


def run(folder, parts, arguments):
    """Yields what went wrong."""
    if floods := [FLOOD_PARTS[part] for part in parts if part in FLOOD_PARTS]:
        yield from run_floods(folder, floods)
    if names := [part for part in parts if part in HOG_PARTS]:
        archive = Archive(folder)
        print(HEADING)
        for name in names:
            for size in [arguments.size] if arguments.size else SIZES:
                yield from try_hogs(archive, name, HOG_PARTS[name], size)
    os.sched_setaffinity(0, CORES)
    if "kills" in parts:
        run_kills(folder / "kills")
    if "nodes" in parts:
        run_blows(folder / "nodes", arguments.blows, arguments.seed)


def main():
    parts, arguments = read_arguments()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    keep_off_the_loops_core()
    with tempfile.TemporaryDirectory() as folder:
        faults = list(run(Path(folder), parts, arguments))
    print("\n".join(f"FAILED: {fault}" for fault in faults) or "The server held up.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
