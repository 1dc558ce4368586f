"""Looks into a server's data folder, and checks and signs replays."""

import hashlib
import json
import sqlite3
import subprocess
from contextlib import closing

from support.paths import PROGRAMS


class DataFolder:
    def __init__(self, path):
        self.path = path
        self.database = path / "mazed.db"

    def __str__(self):
        return str(self.path)

    def replay(self, key):
        return self.path / "replays" / f"{key}.jsonl"

    def keys(self, folder="replays"):
        return {file.stem for file in (self.path / folder).iterdir()}

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def contents(self):
        return {str(file.relative_to(self.path)): file.is_file() and file.read_bytes()
                for file in self.path.rglob("*")}


def verify(*files, **options):
    return subprocess.run([PROGRAMS / "mazed", "verify", *files], capture_output=True, text=True,
                          timeout=60, **options)


def read_replay(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def signed(lines):
    """The lines with the checks that docs/storage.md describes."""
    check, result = "", []
    for line in lines:
        facts = {key: value for key, value in line.items() if key != "timings"} | {"check": check}
        text = json.dumps(facts, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        check = hashlib.sha256(text.encode()).hexdigest()[:16]
        result.append(line | {"check": check})
    return result


def win(player, path="ee"):
    """Walks a player to the end of its round, and returns the result."""
    player.walk(path)
    return player.wait_for("result")


def abandon_round(server, name, **room):
    """Has a player join a room and leave at once, and returns the result when it is out."""
    watcher = server.connect()
    watcher.ask("watch", **room)
    server.join(name, **room).start().ask("leave")
    return watcher.wait_for("result")


def dawdle(player, moves):
    """Stays put that many times, a thousand to a breath, and reads the views unchecked."""
    for _ in range(moves // 1000):
        player.send_bytes(b'{"type":"move","dir":"stay"}\n' * 1000 + b'{"type":"ping"}\n')
        player.read_through(b'"pong"}\n')
