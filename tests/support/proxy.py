"""A relay on loopback, whose connections a test can cut and listen in on."""

import socket
import threading
from contextlib import suppress

from support.connection import PATIENCE


class Proxy:
    def __init__(self, target):
        self.target = target
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = self.listener.getsockname()
        self.sockets, self.requests, self.fatal = [], b"", None
        self.news, self.is_open = threading.Condition(), threading.Event()
        self.stalling, self.has_stalled = None, threading.Event()
        self.silenced = set()
        self.is_open.set()
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                self.sockets.append(client)
                self.is_open.wait()
                try:
                    server = self.dial()
                except (ConnectionRefusedError, FileNotFoundError):
                    client.close()
                    continue
                self.sockets.append(server)
                for ends in (client, server, True), (server, client, False):
                    threading.Thread(target=self.relay, args=ends, daemon=True).start()

    def dial(self):
        return socket.create_connection(self.target)

    def relay(self, source, sink, are_requests):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source in self.silenced:
                    return
                if self.fatal and self.fatal in data:
                    self.fatal = None
                    self.drop()
                    return
                if self.stalling and self.stalling in data:
                    self.stalling = None
                    self.has_stalled.set()
                    return
                sink.sendall(data if are_requests else self.amend(data))
                with self.news:
                    self.requests += data if are_requests else b""
                    self.news.notify_all()
            if source not in self.silenced:
                sink.shutdown(socket.SHUT_WR)

    def amend(self, replies):
        return replies

    def requests_through(self, mark):
        """All that clients have sent, once that holds `mark`."""
        with self.news:
            assert self.news.wait_for(lambda: mark in self.requests, PATIENCE), self.requests
            return self.requests

    def drop(self):
        """Drops every connection."""
        dropped, self.sockets = self.sockets, []
        for each in dropped:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def drop_at(self, text):
        """The next bytes that hold this text, going either way, are lost with the connection."""
        self.fatal = text

    def stall_at(self, text):
        """The next bytes that hold this text never arrive, and `has_stalled` is set."""
        self.stalling = text

    def cut(self):
        """Drops every connection. New ones hang until `mend`."""
        self.is_open.clear()
        self.drop()

    def silence(self):
        """The connections that there are stay open, and carry nothing any more."""
        self.silenced.update(self.sockets)

    def mend(self):
        self.is_open.set()

    def close(self):
        self.sockets.append(self.listener)
        self.cut()
