"""Looks into what a server has stored, and checks and signs replays."""

import hashlib
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

from support.connection import Deadline
from support.paths import PROGRAMS


class Queried:
    def wait_for(self, statement, *values):
        """The rows of `query`, once there are any."""
        deadline = Deadline()
        while not (rows := self.query(statement, *values)):
            assert deadline.left(), f"no row for {statement}"
        return rows


class DataFolder(Queried):
    """To give as `data`. It can stand in for its path."""

    def __init__(self, path):
        self.path = path
        self.database = path / "mazed.db"

    def __str__(self):
        return str(self.path)

    __fspath__ = __str__

    def __truediv__(self, name):
        return self.path / name

    def with_name(self, name):
        return self.path.with_name(name)

    def flags(self):
        return ["--data", str(self)]

    def fill_from(self, folder):
        shutil.copytree(folder, self.path, ignore=shutil.ignore_patterns("told.json"))

    def replay(self, key):
        return self.path / "replays" / f"{key}.jsonl"

    def change_replay(self, key, content):
        """None removes it."""
        self.replay(key).unlink()
        if content is not None:
            self.replay(key).write_bytes(content)

    def growing_replay(self, key):
        return self.path / "recording" / f"{key}.jsonl"

    @contextmanager
    def refusing(self, table, event="INSERT"):
        self.query(f"CREATE TRIGGER refuse BEFORE {event} ON {table} "
                   "BEGIN SELECT RAISE(ABORT, 'refused by the test'); END")
        yield
        self.query("DROP TRIGGER refuse")

    def keys(self, folder="replays"):
        return {file.stem for file in (self.path / folder).iterdir()}

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def contents(self):
        return {str(file.relative_to(self.path)): file.is_file() and file.read_bytes()
                for file in self.path.rglob("*")}


class SharedData(DataFolder):
    """The same for a server with --database, whose folder is only a scratch place."""

    CHUNK = 256 * 1024

    def __init__(self, path, database):
        self.path, self.database, self.query = path, database, database.query

    def flags(self):
        return [*super().flags(), "--database", self.database.url]

    def fill_from(self, folder):
        done = migrate(folder, self.database)
        assert done.returncode == 0, done.stderr

    def replay(self, key):
        """A copy, which is not there if the replay is not."""
        file = self.path.with_name("fetched") / f"{key}.jsonl"
        file.parent.mkdir(exist_ok=True)
        file.unlink(missing_ok=True)
        if chunks := self.query("SELECT bytes FROM replay_chunks WHERE key = ? ORDER BY place",
                                key):
            file.write_bytes(b"".join(bytes.fromhex(chunk[2:]) for chunk, in chunks))
        return file

    def change_replay(self, key, content):
        self.query("DELETE FROM replay_chunks WHERE key = ?", key)
        for start in range(0, len(content or b""), self.CHUNK):
            self.query("INSERT INTO replay_chunks VALUES (?, ?, ?)", key, start // self.CHUNK,
                       "\\x" + content[start:start + self.CHUNK].hex())

    def growing_replay(self, key):
        return self.path / "scratch" / f"{key}.jsonl"

    @contextmanager
    def refusing(self, table, event="INSERT"):
        self.query("CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql "
                   "AS $$ BEGIN RAISE 'refused by the test'; END $$; "
                   f"CREATE TRIGGER refuse BEFORE {event} ON {table} EXECUTE FUNCTION refuse()")
        yield
        self.query("DROP FUNCTION refuse CASCADE")

    def keys(self, folder="replays"):
        if folder == "recording":
            return super().keys("scratch")
        return {key for key, in self.query("SELECT DISTINCT key FROM replay_chunks")}

    def contents(self):
        tables = self.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        rows = self.query(" UNION ALL ".join(f"SELECT '{name}', string_agg(t::text, ' ') "
                                             f"FROM {name} t" for name, in tables))
        return (super().contents() | {name: text and text.encode() for name, text in rows}
                | {key: self.replay(key).read_bytes() for key in self.keys()})


def migrate(source, target, **options):
    return subprocess.run([PROGRAMS / "mazed", "migrate", str(source), str(target)],
                          capture_output=True, text=True, timeout=60, **options)


def verify(*files, **options):
    return subprocess.run([PROGRAMS / "mazed", "verify", *files], capture_output=True, text=True,
                          timeout=60, **options)


def read_replay(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def signed(lines):
    """The lines with the checks that docs/reference/storage.md describes."""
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
