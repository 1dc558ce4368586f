"""A real HAProxy on loopback, with the configuration that is shipped for several nodes."""

import csv
import shutil
import socket
import subprocess

from support.connection import PATIENCE
from support.paths import ROOT, UNPACKED

PROGRAM = shutil.which("haproxy", path=UNPACKED / "usr/sbin") or shutil.which("haproxy")
SHIPPED = ROOT / "packaging/haproxy.cfg"
GAME, PAGE = 4000, 4080  # as the file has them


def write_config(path, text, replacements):
    for written, real in replacements.items():
        assert written in text
        text = text.replace(written, str(real))
    path.write_text(text)
    return path


class Balancer:
    """`doors` are listening sockets and each of `nodes` its ports, both by GAME and PAGE."""

    def __init__(self, folder, doors, nodes):
        self.address, self.page = doors[GAME].getsockname(), doors[PAGE].getsockname()
        # In the abstract namespace, since the folder's path may be too long for a socket.
        self.control = "mazed-haproxy-%d" % self.address[1]
        for door in doors.values():
            door.setblocking(False)
        config = write_config(folder / "haproxy.cfg", SHIPPED.read_text(), {
            "maxconn 20000": f"maxconn 400\n    stats socket abns@{self.control} level user",
            **{f"bind :{port}": f"bind fd@{door.fileno()}" for port, door in doors.items()},
            **{f"10.0.0.{number}:{port} ": f"127.0.0.1:{real} "
               for number, ports in enumerate(nodes, 1) for port, real in ports.items()}})
        assert "10.0.0." not in config.read_text()
        self.log = folder / "haproxy.log"
        with open(self.log, "wb") as log:
            self.process = subprocess.Popen(
                [PROGRAM, "-db", "-f", config], stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                pass_fds=[door.fileno() for door in doors.values()])

    def in_use(self):
        """The names of the game's servers that it takes to be up. None before it has started."""
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket(socket.AF_UNIX) as line:
            line.settimeout(PATIENCE)
            if line.connect_ex(f"\0{self.control}".ljust(108, "\0")):
                return None
            line.sendall(b"show stat game 4 -1\n")
            with line.makefile() as table:
                return {row["svname"] for row in csv.DictReader(table)
                        if row["status"].startswith("UP")}

    def close(self):
        self.process.terminate()
        self.process.wait(PATIENCE)
