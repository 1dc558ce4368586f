"""A client that passes a limit is told so, and the others play on."""

import select
import socket

import pytest

from support.client import encode, pick, types
from support.mazes import items
from support.schema import parse_event


def ping_of_length(length):
    return b'{"type":"ping","pad":"'.ljust(length - 2, b"x") + b'"}'


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_line_of_4096_bytes_is_read(client, ending):
    client.send_bytes(ping_of_length(4096) + ending)
    client.expect("pong")


@pytest.mark.parametrize("line", [
    pytest.param(ping_of_length(4097) + b"\n" + encode("ping"), id="one byte over"),
    pytest.param(ping_of_length(5000), id="never ended"),
    pytest.param(ping_of_length(60_000) + b"\n", id="still arriving"),
])
def test_a_longer_line_is_refused_after_those_before_it(client, bystander, line):
    client.send_bytes(encode("ping") + line)
    client.expect("pong")
    message = client.expect("error", code="line_too_long")["message"]
    assert "4096" in message.replace(",", "")
    assert types(client.last_events()) in ([], ["bye"])


def can_send(client, bystander):
    """False only if the client's socket stays full while the server goes round its loop."""
    for _ in range(50):
        if select.select([], [client.socket], [], 0)[1]:
            return True
        bystander.ask("ping")
    return False


def test_a_client_that_never_reads_is_paused_and_loses_no_reply(server, bystander):
    hoarder = server.connect(receive_buffer=4096)
    hoarder.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 16)
    request, sent = encode("ping", id="x" * 64), 0
    while can_send(hoarder, bystander):
        sent += hoarder.socket.send((request * 100)[sent % len(request):])
        assert sent < 32 << 20, "the server reads without end"
    for _ in range(sent // len(request)):
        hoarder.expect("pong", id="x" * 64)


def test_a_player_who_falls_behind_on_events_is_dropped_and_may_resume(serve):
    width = 4096
    corridor = "#@" + "." * (width - 3) + "#"
    server = serve(items(["#" * width, corridor, "#" * width]), fog="none")
    sleeper = server.connect(receive_buffer=4096).join("sleeper").start()
    collector = server.play("𐐀" * 24)  # a long name makes each `taken` long
    for _ in range(40):
        collector.send_bytes(encode("move", dir="e") * 100)
        assert types(collector.drain()) == ["view"] * 100

    lines = sleeper.read_to_end().splitlines(keepends=True)
    assert len(lines) < 4000
    assert "too_slow" in [parse_event(line).get("code") for line in lines[-2:]]
    back = server.join(resume=sleeper.welcome["resume"]).start()
    assert pick(back.view, "x", "left") == (1, width - 3 - 4000)


def test_max_connections_refuses_the_next_until_one_closes(serve):
    server = serve(max_connections=3)
    ada, second, _ = server.play("ada"), server.connect(), server.connect()
    refused = server.open().last_events()
    assert "server_full" in [event.get("code") for event in refused]
    second.hang_up()
    assert ada.walk("e")["x"] == 1
    server.play("bob")


def test_loopback_is_exempt_from_max_per_address(serve):
    server = serve(max_per_address=1)
    assert len([server.join() for _ in range(4)][0].names()) == 4
