"""What a host is told who sets a node up wrongly."""

import socket
import subprocess

import pytest


@pytest.mark.parametrize("address", ["4100", ":4100", ""])
def test_an_address_needs_a_host(mazed, address):
    result = subprocess.run([mazed, "--database", "postgresql://", "--node-address", address],
                            capture_output=True, text=True, timeout=15)
    assert result.returncode == 2 and "must be HOST:PORT" in result.stderr


def test_a_node_that_has_never_answered_is_in_the_log(nodes):
    cluster = nodes(1)
    server = cluster.owner().server
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        loopback = "%s:%d" % deaf.getsockname()
        for address in loopback, "undiallable:1":
            cluster.database.query("INSERT INTO nodes (address, process, expires) "
                                   "VALUES (?, 'other', now() + interval '1 hour')", address)
        server.wait_for_log(f"node {loopback} cannot be reached; if it is on another machine")
        server.wait_for_log("node undiallable:1 cannot be reached\n")
