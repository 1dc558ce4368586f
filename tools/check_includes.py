"""Reject includes that run against the architecture: check_includes.py FILE...

Files are named from the repository root, as includes are.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each folder may include itself and those after it.
SERVER = [f"server/{name}/" for name in
          ["cli", "net", "session", "cluster", "match", "watch", "room", "accounts", "storage"]]
ENGINE = [f"engine/{name}/" for name in
          ["strategies", "scoring", "replay", "events", "game", "maze"]]
SHARED = [*ENGINE, "protocol/", "base/"]
CHAINS = [[*SERVER, *SHARED], ["client/", *SHARED]]

# These take from the protocol only its plain types, and from outside only libc.
PLAIN_TYPES = "protocol/types.h"
PURE = ("engine/game/", "engine/maze/", PLAIN_TYPES)
LIBC = {
    f"{name}.h"
    for name in """
        assert ctype errno float inttypes limits math stdalign stdarg stdbool stddef stdint stdio
        stdlib stdnoreturn string uchar wchar wctype
        dirent fcntl strings sys/stat sys/types unistd
    """.split()
}

# The one exception, and the one file that may use it.
PNG_CODEC = ("engine/maze/formats/picture/codec.c", "png.h")

# The engine and the protocol have no threads, no clock and no chance.
TIMELESS = ("engine/", "protocol/")
UNREPEATABLE_HEADER = re.compile(
    r"base/(jobs|log|secrets|timers)\.h|(pthread|threads|time|sys/time|sys/random|openssl/rand)\.h"
)

NETWORKED = ("server/cli/", "server/net/", "client/", "tests/", "base/address_range.c")
NETWORK_HEADER = re.compile(
    r"(arpa|event2|net|netinet|wslay)/|(event|evhttp|ifaddrs|libtelnet|netdb)\.h"
    r"|sys/(epoll|socket|un)\.h"
)

# Headers that only the files of one folder may include. So is each state.h, for its own folder.
PRIVATE = {
    "sqlite3.h": "server/storage/sqlite/",
    "libpq-fe.h": "server/storage/postgresql/libpq/",
    "server/storage/postgresql/": "server/storage/",
    "server/storage/sql/": "server/storage/",
    "server/storage/sqlite/": "server/storage/",
    "server/storage/data_folder.h": "server/storage/",
    "server/storage/replay_folder.h": "server/storage/",
}

PROJECT = ("base/", "client/", "engine/", "protocol/", "server/", "tests/")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')


def reachable_from(path: str) -> list[str]:
    """The folders and headers of ours that a file may include; none if its folder is unknown."""
    if path.startswith("tests/unit/engine/"):
        return ["tests/", *SHARED]
    if path.startswith("tests/"):
        return list(PROJECT)
    for chain in CHAINS:
        for index, layer in enumerate(chain):
            if path.startswith(layer):
                return [PLAIN_TYPES if each == "protocol/" and path.startswith(PURE) else each
                        for each in chain[index:]]
    return []


def owner_of(header: str) -> str:
    """The folder to which a header is private, or "" if it is not."""
    if header.endswith("/state.h"):
        return header.removesuffix("state.h")
    return next((owner for start, owner in PRIVATE.items() if header.startswith(start)), "")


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
    elif path.startswith(PURE) and header not in LIBC and (path, header) != PNG_CODEC:
        return "the rules use only libc, with no clock, threads or sockets"
    if path.startswith(TIMELESS) and UNREPEATABLE_HEADER.match(header):
        return "the engine and the protocol have no threads, clock or chance"
    if NETWORK_HEADER.match(header) and not path.startswith(NETWORKED):
        return "sockets and the event loop stop at server/net/"
    if not path.startswith((owner_of(header), "tests/")):
        return f"it is private to {owner_of(header)}"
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
