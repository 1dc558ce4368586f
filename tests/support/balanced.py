"""Three nodes behind HAProxy, each of which comes back on its own ports."""

import io
import json
import socket
from contextlib import ExitStack, closing, redirect_stdout

from support.haproxy import GAME, PAGE, Balancer
from support.hosting import Host
from support.nodes import until
from support.paths import PROGRAMS
from support.server import Server, flags

NODE = 4100


class Member(Host):
    """A node through all its lives. Its `address` is the one that `maze admin nodes` lists."""

    def __init__(self, stack, data, settings):
        self.data, self.server, self.ports = data, None, {}
        for use in GAME, PAGE, NODE:
            # Bound but not listening, it keeps the port from others while the node is down.
            holder = stack.enter_context(socket.socket())
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(("127.0.0.1", 0))
            self.ports[use] = holder.getsockname()[1]
        self.address = f"127.0.0.1:{self.ports.pop(NODE)}"
        self.command = [PROGRAMS / "mazed", *flags(
            port=self.ports[GAME], http_port=self.ports[PAGE], node_address=self.address,
            data=data, trusted_proxy="127.0.0.1", **settings)]
        stack.callback(self.end)

    def start(self):
        server = self.server = Server(self.command)
        server.wait_until_listening()
        super().__init__(server, self.data)

    def end(self):
        """By SIGKILL, if it is still running. Its log is printed."""
        if self.server:
            self.server.process.kill()
            self.server.stop(self.server.process.wait())

    def end_quietly(self):
        with redirect_stdout(io.StringIO()):
            self.end()


class Balanced(ExitStack):
    """To be entered, and then started. `config` is what a config file holds."""

    def start(self, database, folder, config, ports=(0, 0), **settings):
        (folder / "config.json").write_text(json.dumps(config))
        settings |= {"config": folder / "config.json", "database": database}
        self.members = [Member(self, folder / f"node{n}", settings) for n in (1, 2, 3)]
        with ExitStack() as stack:
            doors = {use: stack.enter_context(socket.create_server(("127.0.0.1", port)))
                     for use, port in zip((GAME, PAGE), ports)}
            for member in self.members:
                member.start()
            self.balancer = self.enter_context(closing(
                Balancer(folder, doors, [member.ports for member in self.members])))
        self.wait_until_all_are_in_use()
        return self

    def wait_until_all_are_in_use(self):
        until(lambda: (self.balancer.in_use() or set()) >= {"node1", "node2", "node3"})
