"""Runs the full-screen client in a pseudo-terminal, and reads what a person would see."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios

import pyte

from support.connection import PATIENCE, Deadline
from support.paths import PROGRAMS
from support.server import SANITIZER_REPORT

MAZE = PROGRAMS / "maze"
FULL_SCREEN, NORMAL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"
ENVIRONMENT = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "LOGNAME": "ada"}


class Console:
    """A command that leads a session of its own. `piped` is its standard input, if given."""

    def __init__(self, command, folder, columns=80, lines=24, piped=None, **environment):
        self.keyboard, self.device = os.openpty()
        self.modes = termios.tcgetattr(self.device)
        self.screen = pyte.Screen(columns, lines)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(columns, lines)
        self.process = subprocess.Popen(
            ["setsid", "sh", "-c", 'exec 3<>"$0" 3<&-; exec "$@"', os.ttyname(self.device),
             *map(str, command)],
            stdin=self.device if piped is None else subprocess.PIPE, stdout=self.device,
            stderr=self.device, cwd=folder,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), **ENVIRONMENT, **environment})
        self.ending = os.pidfd_open(self.process.pid)
        if piped is not None:
            self.process.stdin.write(piped.encode())
            self.process.stdin.close()

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def read(self, timeout):
        """False if nothing came, in time or before the command ended."""
        ready, _, _ = select.select([self.keyboard, self.ending], [], [], timeout)
        if ready and select.select([self.keyboard], [], [], 0)[0]:
            data = os.read(self.keyboard, 1 << 16)
            self.output += data
            self.stream.feed(data)
            return True
        return False

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def wait_until(self, condition, what="that"):
        deadline = Deadline()
        while not (found := condition()):
            assert deadline.left() and self.read(deadline.left()), (
                f"waited in vain for {what}:\n{self.text}")
        return found

    def see(self, *patterns):
        """Waits until all of these regular expressions are on the screen at once."""
        self.wait_until(lambda: all(re.search(each, self.text) for each in patterns), patterns)

    def see_no(self, pattern):
        self.wait_until(lambda: not re.search(pattern, self.text), f"{pattern} to go")

    def find(self, text):
        """The column and line at which text first appears."""
        self.see(re.escape(text))
        line, column = divmod(self.text.index(text), self.screen.columns + 1)
        return column, line

    def cell(self, column, line):
        return self.screen.buffer[line][column]

    def is_restored(self):
        output = self.output
        return (termios.tcgetattr(self.device) == self.modes
                and output.rfind(NORMAL_SCREEN) >= output.rfind(FULL_SCREEN)
                and output.rfind(SHOW_CURSOR) >= output.rfind(HIDE_CURSOR))

    def wait(self):
        """The exit status. The terminal must be as it was found."""
        deadline = Deadline()
        while deadline.left() and self.read(deadline.left()):
            pass
        status = self.process.wait(deadline.left())
        assert not SANITIZER_REPORT.search(self.output.decode(errors="replace")), self.last_words()
        assert self.is_restored()
        return status

    def last_words(self):
        return self.output.rpartition(NORMAL_SCREEN)[2].decode(errors="replace")

    def close(self):
        """A client that is still running has to end cleanly when it is asked to."""
        try:
            if self.process.returncode is None:
                self.process.terminate()
                assert self.wait() == -signal.SIGTERM, self.last_words()
        finally:
            self.process.kill()
            self.process.wait(PATIENCE)
            for descriptor in (self.keyboard, self.device, self.ending):
                os.close(descriptor)
