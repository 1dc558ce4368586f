"""How bytes become requests, however they are cut and whoever sends them."""

import contextlib
import ssl

import pytest

from support.client import encode, types
from support.text import DO, IAC, IP, NAWS, NEGOTIATION, SB, SE, TIMING_MARK, WILL, WONT

ENDINGS = [b"\n", b"\r\n", b"\r\0", b"\r"]

# PuTTY's opening: WILL NAWS, TSPEED, TTYPE and NEW-ENVIRON, DO ECHO, WILL and DO SGA.
PLINK = bytes.fromhex("fffb1f fffb20 fffb18 fffb27 fffd01 fffb03 fffd03")


def trickle(client, data, bystander):
    for byte in data:
        client.send_bytes(bytes([byte]))
        bystander.ask("ping")  # a turn of the server's loop, so that each byte is read alone


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_line_ending_ends_a_request(client, ending):
    for id in range(3):
        client.send_bytes(b'{"type":"ping","id":%d}' % id + ending)
        assert client.receive() == {"type": "pong", "id": id}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_request_may_come_a_byte_at_a_time(client, bystander, ending):
    lines = ['\ufeff{"type":"join","name":"zoë語"}', '{"type":"move","dir":"e"}']
    trickle(client, b"".join(line.encode() + ending for line in lines), bystander)
    assert types(client.drain()) == ["welcome", "round", "view", "view"]
    assert "zoë語" in client.names()


def test_many_requests_in_one_write_are_answered_in_order(server, bystander):
    ada = server.play("ada")
    kinds = [("move", "view"), ("ping", "pong"), ("dance", "error"), ("map", "map")] * 250
    ada.send_bytes(b"".join(encode(request, dir="n", id=id)[:-1] + ENDINGS[id % 3]
                            for id, (request, _) in enumerate(kinds)))
    for id, (_, reply) in enumerate(kinds):
        ada.expect(reply, id=id)


@pytest.mark.parametrize("prefix", [b"\n\r\n", b"  \t", b" \t\n", b"\xef\xbb\xbf"])
def test_blanks_and_a_byte_order_mark_are_ignored(client, prefix):
    client.send_bytes((prefix + encode("ping")) * 2)
    assert types(client.drain()) == ["pong", "pong"]


def test_json_lines_end_with_lf_alone(client):
    client.send("ping")
    assert client.read_through(b"\n").endswith(b"}\n")


@pytest.mark.parametrize("rate", [0, 20])
def test_after_a_half_close_all_is_answered_with_the_result(serve, rate):
    ada = serve(rate=rate).connect()
    ada.send_bytes(encode("join") + b"".join(encode("move", dir=letter) for letter in "nnee"))
    ada.half_close()
    events = [type for type in types(ada.last_events()) if type != "bye"]
    assert events == ["welcome", "round", *["view"] * 4, "finish", "result"]


def test_a_half_close_keeps_the_seat(server, bystander):
    ada = server.connect()
    ada.send_bytes(encode("join", name="ada") + encode("move", dir="e"))
    ada.hang_up()
    assert server.play("ada").view["x"] == 1


def test_the_end_of_input_ends_the_last_line(client):
    client.send_bytes(b'{"type":"ping"}')
    client.half_close()
    client.expect("pong")


def test_a_reset_at_any_point_harms_nobody(server, bystander):
    data = encode("join") + encode("map") + encode("quit")
    for length in range(0, len(data) + 1, 3):
        client = server.open()
        client.send_bytes(data[:length])
        client.reset()


@pytest.mark.parametrize("slowly", [False, True])
def test_telnet_negotiation_is_answered_and_is_no_part_of_a_line(server, bystander, slowly):
    person = server.person()
    data = PLINK + b"join " + IAC + SB + NAWS + b"\0\x50\0\x18" + IAC + SE + b"ada\r\n"
    if slowly:
        trickle(person, data, bystander)
    else:
        person.send_bytes(data)
    assert NEGOTIATION.search(person.read_through(b"Welcome, ada."))


def test_a_bot_may_speak_json_through_telnet(client):
    client.send_bytes(PLINK + encode("ping") + encode("quit"))
    client.unread = NEGOTIATION.sub(b"", client.read_to_end())
    assert types(client.last_events()) == ["pong", "bye"]


def test_ctrl_c_in_telnet_gets_the_answer_that_unfreezes_its_screen(server, bystander):
    person = server.person()
    person.look_after("join ada")
    person.send_bytes(IAC + IP + IAC + DO + TIMING_MARK)
    person.read_through(IAC + WONT + TIMING_MARK)


def test_broken_negotiation_harms_nobody(server, bystander):
    for data in [IAC, IAC + WILL, IAC + SB + NAWS + b"x" * 100_000, IAC + SB + NAWS + IAC + SE,
                 IAC + SB + b"\x18" + IAC + SE, IAC + SB + b"\x27\x01\x02" + IAC + SE,
                 IAC + SB + b"\x56" + IAC + SE + b"not compressed", bytes(range(256))]:
        person = server.person()
        with contextlib.suppress(OSError):
            person.send_bytes(data + b"\r\nhelp\r\n")
            person.hang_up()


def tls_hello():
    outgoing = ssl.MemoryBIO()
    with contextlib.suppress(ssl.SSLWantReadError):
        ssl.create_default_context().wrap_bio(
            ssl.MemoryBIO(), outgoing, server_hostname="localhost").do_handshake()
    return outgoing.read()


@pytest.mark.parametrize("opening", [
    b"GET / HTTP/1.1\r\n",
    b"POST /play HTTP/1.1\r\nhost: localhost\r\ncontent-type: text/plain\r\n\r\n",
    b"OPTIONS * HTTP/1.0\r\n\r\n",
    b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    b"help\r\nHost: localhost\r\n",
    b'{"type":"ping"}\nhost: localhost\r\n',
    pytest.param(tls_hello(), id="tls"),
])
def test_http_and_tls_are_closed_before_any_later_line(client, bystander, opening):
    client.send_bytes(opening + b"\n" + encode("join", name="smuggled"))
    assert b"smuggled" not in client.read_to_end()
    assert bystander.names() == ["bystander"]


def test_a_tls_handshake_is_closed_without_waiting_for_a_line(client):
    client.send_bytes(tls_hello()[:5])
    client.read_to_end()


def test_chat_about_http_is_only_chat(server):
    assert "GET / HTTP/1.1" in server.transcript("join ada", "say GET / HTTP/1.1")
