"""Runs the real server on a free port, and holds it to a clean exit."""

import os
import re
import select
import signal
import subprocess
import tempfile

from support.client import Client
from support.connection import PATIENCE, Deadline
from support.storage import DataFolder
from support.text import Person, Terminal

LISTENING = re.compile(r"^Listening on .*?\[?([\da-f.:]+?)\]?:(\d+)\b(?!:).*\n", re.MULTILINE)
SANITIZER_REPORT = re.compile(r"Sanitizer|runtime error:")


def flags(**rules):
    """Rules as flags: late_join=False is --late-join false, and None leaves the default."""
    words = []
    for name, value in rules.items():
        if name in ("ladder", "public") or name.startswith("no_"):
            words += ["--" + name.replace("_", "-")] * value
        elif isinstance(value, DataFolder):
            words += value.flags()
        elif value is not None:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            words += ["--" + name.replace("_", "-"), text]
    return words


class Server:
    def __init__(self, command, stdin=subprocess.DEVNULL, **options):
        self.connections = []
        self.tls = None  # the context for its connections, if `address` is a port for TLS
        self.output = b""
        self.log_file = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, stderr=self.log_file, **options)

    def wait_until_listening(self):
        deadline = Deadline()
        while not (listening := LISTENING.search(self.output.decode(errors="replace"))):
            assert self.read_output(deadline.left()), f"no banner: {self.output} {self.log()}"
        self.address = listening[1], int(listening[2])

    def door(self, use):
        """The address of its port for TLS, HTTP or HTTPS, if the banner lists that."""
        line = re.compile(rf"^Listening on \[?(\S+?)\]?:(\d+) for {use}\n", re.MULTILINE)
        while not (found := line.search(self.output.decode())):
            assert self.read_output(Deadline().left()), f"no port for {use}: {self.output}"
        return found[1], int(found[2])

    def read_output(self, timeout):
        ready, _, _ = select.select([self.process.stdout], [], [], timeout)
        data = os.read(self.process.stdout.fileno(), 1 << 16) if ready else b""
        self.output += data
        return bool(data)

    def banner(self):
        self.connect().close()  # a server that answers has finished starting
        while self.read_output(0):
            pass
        return self.output.decode()

    def log(self):
        return os.pread(self.log_file.fileno(), 1 << 24, 0).decode()

    def wait_for_log(self, words):
        deadline = Deadline()
        while words not in self.log():
            assert deadline.left(), f"the log lacks {words}: {self.log()}"
            self.read_output(0.01)

    def open(self, kind=Client, **options):
        """A connection from which nothing has been read."""
        self.connections.append(kind(self.address, **{"tls": self.tls, **options}))
        return self.connections[-1]

    def connect(self, **options):
        client = self.open(Client, **options)
        client.expect("hello")
        return client

    def join(self, name=None, **fields):
        return self.connect().join(name, **fields)

    def play(self, name):
        """A client that has joined the running round and read its first view."""
        return self.join(name).start()

    def person(self, kind=Person, **options):
        person = self.open(kind, **options)
        person.read_through(b"\n")  # the hello, which is JSON for everyone
        return person

    def terminal(self, **size):
        return self.person(Terminal, **size)

    def transcript(self, *lines):
        """All that a person is shown who types these lines and quits."""
        person = self.person()
        person.type(*lines)
        return person.quit()

    def wait(self):
        """The exit status of a server that is stopping by itself."""
        return self.process.wait(PATIENCE)

    def stop_for_restart(self):
        """SIGUSR2. The last lines of its connections can still be read afterwards."""
        self.process.send_signal(signal.SIGUSR2)
        self.connections, left_open = [], self.connections
        for connection in left_open:
            if connection.socket.fileno() >= 0:
                connection.unread = connection.read_to_end()
                connection.close()
        assert self.wait() == 0
        self.stop()

    def kill(self):
        self.process.kill()
        self.stop(-signal.SIGKILL)

    def stop(self, expected_status=0):
        if self.log_file.closed:
            return
        for connection in self.connections:
            connection.close()
        self.process.send_signal(signal.SIGTERM)
        try:
            status = self.wait()
        finally:
            self.process.kill()
            self.process.stdout.close()
            log = self.log()
            self.log_file.close()
            print(log)  # shown by pytest beside a failure
        assert not SANITIZER_REPORT.search(log), log
        assert status == expected_status, f"the server exited with {status}:\n{log}"
