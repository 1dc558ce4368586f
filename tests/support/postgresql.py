"""A private PostgreSQL, in which each test gets a fresh database."""

import csv
import io
import itertools
import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from support.connection import PATIENCE, Deadline
from support.paths import UNPACKED
from support.proxy import Proxy
from support.storage import Queried

USER = "mazed"
# A killed process loses nothing without fsync, and no test cuts the power.
SETTINGS = {"listen_addresses": "", "fsync": "off", "shared_buffers": "16MB",
            "max_connections": "200", "dynamic_shared_memory_type": "mmap"}
ACCESS = f"local all {USER} trust\nlocal all all scram-sha-256\n"
NULL = "\x01"


def find_programs():
    """The folder of the newest initdb and postgres, or None."""
    found = [program.parent for root in (Path("/"), UNPACKED)
             for program in root.glob("usr/lib/postgresql/*/bin/initdb")
             if (program.parent / "psql").exists()]
    return max(found, key=lambda folder: float(folder.parent.name), default=None)


def literal(value):
    if value is None:
        return "NULL"
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else repr(value)


def typed(text):
    """What psql printed, as sqlite3 would give it. Text that reads as a number is one."""
    for kind in int, float:
        try:
            if str(kind(text)) == text:
                return kind(text)
        except ValueError:
            pass
    return {NULL: None, "t": True, "f": False}.get(text, text)


class PostgreSQL:
    """One server, which listens only on a Unix socket in its own folder."""

    def __init__(self, programs, **settings):
        self.folder = Path(tempfile.mkdtemp(prefix="mazed-pg-"))
        self.programs, self.settings = programs, SETTINGS | settings
        self.process, self.is_frozen = None, False
        self.numbers = itertools.count(1)
        self.options = {"cwd": self.folder}
        if os.geteuid() == 0:  # which it refuses
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            self.bring_within_reach()
        # As on most hosts, its own order of names is not that of their bytes.
        icu = ["--locale-provider=icu", "--icu-locale=en"] * (float(programs.parent.name) >= 15)
        subprocess.run([self.programs / "initdb", "--no-sync", "--auth=trust", "--username", USER,
                        "--encoding=UTF8", "--locale=C", *icu, "data"],
                       check=True, stdout=subprocess.DEVNULL, **self.options)
        (self.folder / "data/pg_hba.conf").write_text(ACCESS)
        self.start()

    def bring_within_reach(self):
        """The checkout may be in a home that only root can enter."""
        if UNPACKED in self.programs.parents:
            for part in "usr/lib/postgresql", "usr/share/postgresql":
                shutil.copytree(UNPACKED / part, self.folder / part, symlinks=True,
                                ignore=shutil.ignore_patterns("bitcode", "man"))
            self.programs = self.folder / self.programs.relative_to(UNPACKED)

    def start(self):
        """Returns once it takes connections. Does nothing if it is running."""
        if self.process:
            return
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(
                [self.programs / "postgres", "-D", "data", "-k", self.folder, "-p", "5432",
                 *settings], stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options)
        deadline = Deadline()
        while self.psql("postgres", "SELECT").returncode != 0:
            assert self.process.poll() is None and deadline.left() > 0, self.log()

    def stop(self, crash=False):
        """Cuts its connections. After a crash, the next start recovers from the log."""
        if self.process:
            self.thaw()
            self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self.process.wait(PATIENCE)
            self.process = None

    def restart(self, crash=False):
        self.stop(crash)
        self.start()

    def signal_all(self, number):
        self.process.send_signal(number)
        for file in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(file.read_text().rpartition(")")[2].split()[1]) == self.process.pid:
                    os.kill(int(file.parent.name), number)

    def freeze(self):
        """Its connections stay open, and nothing is answered."""
        self.signal_all(signal.SIGSTOP)
        self.is_frozen = True

    def thaw(self):
        if self.is_frozen:
            self.signal_all(signal.SIGCONT)
        self.is_frozen = False

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder)

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def url(self, name, user=USER):
        return f"postgresql://{user}@{quote(str(self.folder), safe='')}:5432/{name}"

    def psql_command(self, name):
        return [self.programs / "psql", "-X", "-q", "--csv", "-t", "-P", f"null={NULL}",
                "-v", "ON_ERROR_STOP=1", self.url(name) + "?client_encoding=UTF8"]

    def psql(self, name, statement):
        return subprocess.run(self.psql_command(name), input=statement, capture_output=True,
                              encoding="utf-8", timeout=10 * PATIENCE)

    def create(self):
        name = f"test{next(self.numbers)}"
        Database(self, "postgres").query(f"CREATE DATABASE {name}")
        return Database(self, name)


class Database(Queried):
    """Give its `url` as `database`. Its `server` can be stopped, started, restarted and frozen."""

    def __init__(self, server, name):
        self.server, self.name, self.url = server, name, server.url(name)

    def __str__(self):
        return self.url

    def query(self, statement, *values):
        """The rows, as tuples. Each ? stands for a value."""
        parts = statement.split("?") if values else [statement]
        text = "".join(part + value for part, value in zip(parts, [*map(literal, values), ""]))
        done = self.server.psql(self.name, text)
        assert done.returncode == 0, done.stderr
        csv.field_size_limit(1 << 30)
        return [tuple(map(typed, row or [""])) for row in csv.reader(io.StringIO(done.stdout))]

    def version(self):
        return self.query("SELECT version FROM mazed_schema")[0][0]

    def dump(self, *flags):
        """As statements, without the lines that differ from one pg_dump to the next."""
        text = subprocess.run([self.server.programs / "pg_dump", "--no-owner", *flags, self.url],
                              check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        return re.sub(r"(?m)^(--.*|\\(un)?restrict .*|)\n", "", text)

    def drop(self):
        self.server.start()
        self.server.thaw()
        Database(self.server, "postgres").query(f"DROP DATABASE {self.name} WITH (FORCE)")


class DatabaseProxy(Proxy):
    """Give its `url` in place of the database's."""

    def __init__(self, database):
        super().__init__(str(database.server.folder / ".s.PGSQL.5432"))
        self.url = "postgresql://%s@%s:%d/%s?sslmode=disable" % (USER, *self.address, database.name)

    def dial(self):
        server = socket.socket(socket.AF_UNIX)
        server.connect(self.target)
        return server
