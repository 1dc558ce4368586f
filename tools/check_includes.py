"""Reject includes that run against the architecture: check_includes.py FILE...

Files are named from the repository root, as includes are.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each folder may include itself and those after it.
LAYERS = [
    "server/cli/",
    "server/net/",
    "server/commands/",
    "server/contest/",
    "server/rooms/",
    "server/replay/",
    "server/game/",
    "server/maze/",
]
LEAVES = ["server/store/", "server/jobs/", "protocol/"]
PLAIN_TYPES = "protocol/types.h"

# These take nothing from the leaves but the plain types, and nothing from outside but libc.
PURE = ("server/game/", "server/maze/", PLAIN_TYPES)
LIBC = {
    f"{name}.h"
    for name in """
        assert ctype errno float inttypes limits math stdalign stdarg stdbool stddef stdint stdio
        stdlib stdnoreturn string uchar wchar wctype
        dirent fcntl strings sys/stat sys/types unistd
    """.split()
}

NETWORKED = ("server/cli/", "server/net/", "client/", "tests/")
NETWORK_HEADER = re.compile(
    r"(arpa|event2|net|netinet|wslay)/|(event|evhttp|ifaddrs|libtelnet|netdb)\.h"
    r"|sys/(epoll|socket|un)\.h"
)

PROJECT = ("client/", "protocol/", "server/", "tests/")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')


def reachable_from(path: str) -> list[str]:
    """The folders and headers of ours that a file may include; none if its folder is unknown."""
    if path == PLAIN_TYPES:
        return [PLAIN_TYPES]
    if path.startswith("tests/"):
        return list(PROJECT)
    if path.startswith("client/"):
        return ["client/", "protocol/"]
    for index, layer in enumerate(LAYERS):
        if path.startswith(layer):
            return LAYERS[index:] + ([PLAIN_TYPES] if path.startswith(PURE) else LEAVES)
    for index, leaf in enumerate(LEAVES):
        if path.startswith(leaf):
            return LEAVES[index:]
    return []


def objection(path: str, header: str, quoted: bool) -> str | None:
    """Why the file at path may not include header, or None if it may."""
    if ".." in header.split("/") or (quoted and not header.startswith(PROJECT)):
        return "write our includes from the repository root, and others in <>"
    if header.startswith(PROJECT):
        allowed = reachable_from(path)
        if not allowed:
            return "this folder has no place in tools/check_includes.py"
        if not header.startswith(tuple(allowed)):
            return f"this file may include only {', '.join(allowed)}"
    elif path.startswith(PURE) and header not in LIBC:
        return "the rules use only libc, with no clock, threads or sockets"
    elif NETWORK_HEADER.match(header) and not path.startswith(NETWORKED):
        return "sockets and the event loop stop at server/net/"
    return None


def faults(path: str) -> Iterator[str]:
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), 1):
        include = INCLUDE.match(line)
        if include and (reason := objection(path, include[2], quoted=include[1] == '"')):
            yield f"{path}:{number}: cannot include {include[2]}: {reason}"


def main(paths: list[str]) -> int:
    found = [fault for path in paths for fault in faults(path)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
