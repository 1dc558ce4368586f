"""The protocol over /ws, with TCP's limits, whatever frames a client makes."""

import select
import socket

import pytest

from support.client import encode, pick, types
from support.mazes import LONG_WALK, items
from support.web import (BINARY, CLOSE, CONTINUATION, PING, PONG, UPGRADE, Site, WebSocket, frame,
                         message)

GOODBYE = frame(b"\x03\xe8", CLOSE)


def ping_of_length(length):
    return frame(b'{"type":"ping","pad":"'.ljust(length - 2, b"x") + b'"}')


def test_a_round_is_played_beside_a_tcp_bot(server):
    bot, ada = server.play("bot"), Site(server).connect().join("ada").start()
    bot.walk("e")
    ada.ask("say", text="zoë <b>")
    bot.wait_for("chat", name="ada", text="zoë <b>")
    assert ada.walk("ee")["type"] == "finish"
    for player in ada, bot:
        assert [row["name"] for row in player.wait_for("result")["ranking"]] == ["ada", "bot"]


def test_a_message_is_one_request_and_never_text_mode(site):
    client = site.connect()
    client.send_bytes(frame(b"help") + frame(b'{\r\n"type":\n"ping"}') + frame(encode("ping") * 2))
    client.expect("error", code="bad_json")
    client.expect("pong")
    client.expect("error", code="bad_json")


def test_fragments_may_split_a_character_and_have_a_ping_between_them(site, bystander):
    client, line = site.connect(), '{"type":"ping","id":"語"}'.encode()
    for byte in (frame(line[:-3], final=False) + frame(b"there?", PING) + frame(b"", PONG)
                 + frame(line[-3:], CONTINUATION)):
        client.send_bytes(bytes([byte]))
        bystander.ask("ping")  # a turn of the server's loop, so that each byte is read alone
    assert client.read_frame() == (PONG, b"there?")
    client.expect("pong", id="語")


def test_messages_right_behind_the_handshake_are_answered(site):
    client = site.connect(behind=b"".join(message("ping", id=id) for id in range(500)))
    for id in range(500):
        client.expect("pong", id=id)


def test_a_bad_frame_closes_with_its_status(site):
    piece = frame(b" " * 4000, CONTINUATION, final=False)
    for data, statuses in [
        (frame(b"{}", masked=False), (0, 1002)),
        (frame(b"{}", CONTINUATION), (0, 1002)),
        (frame(b"{}", opcode=3), (0, 1002)),
        (frame(b"x" * 126, PING), (0, 1002)),
        (frame(b"{}", BINARY), (1003,)),
        (frame(b'{"type":"\xff"}'), (1007,)),
        (ping_of_length(70_000), (1009,)),
        (frame(b"{", final=False) + piece * 5, (1009,)),
        (b"\x81\xff\x7f" + b"\xff" * 12, (1009,)),
    ]:
        client = site.connect()
        client.send_bytes(data + message("join", name="late"))
        messages, status = client.last_messages()
        assert messages == [] and status in statuses, data[:20]
    assert site.connect().names() == ["bystander"]


def test_a_message_may_be_as_long_as_a_line(site):
    client = site.connect()
    client.send_bytes(ping_of_length(4096) + ping_of_length(4097))
    client.expect("pong")
    client.expect("error", code="line_too_long")
    client.expect("bye")
    assert client.last_messages() == ([], 1000)


def test_a_close_is_answered_and_keeps_the_seat(site):
    ada = site.connect().join("ada").start()
    ada.walk("e")
    ada.send_bytes(GOODBYE)
    assert ada.last_messages()[1] == 1000
    assert site.connect().join(resume=ada.welcome["resume"]).start().view["x"] == 1


def test_a_request_just_before_a_close_is_carried_out(site):
    ada = site.connect().join("ada").start()
    ada.send_bytes(message("quit") + GOODBYE)
    ada.last_messages()
    assert site.connect().refusal("join", resume=ada.welcome["resume"]) == "bad_token"


def test_a_stopping_server_says_goodbye(server):
    client = Site(server).connect()
    server.process.terminate()
    client.expect("bye", reason="shutdown")
    assert client.last_messages() == ([], 1000)


def test_a_wrong_handshake_is_refused(site):
    for change, status in [({"Upgrade": "h2c"}, 400), ({"Sec-WebSocket-Key": "c2hvcnQ="}, 400),
                           ({"Sec-WebSocket-Version": "8"}, 426),
                           ({"Origin": "http://elsewhere.example"}, 403)]:
        assert site.fetch("/ws", headers=UPGRADE | change).status == status
    assert site.fetch("/ws", "HEAD", UPGRADE).status == 400


def test_websockets_count_towards_max_connections(serve):
    server = serve(max_connections=2)
    site = Site(server)
    ada, _ = server.play("ada"), site.connect()
    refused, _ = site.open(WebSocket).shake_hands().last_messages()
    assert "server_full" in [event.get("code") for event in refused]
    assert "server_full" in [event.get("code") for event in server.open().last_events()]
    assert ada.walk("e")["x"] == 1


@pytest.mark.parametrize("data", [message("ping", id="x" * 64), frame(b"x" * 100, PING)],
                         ids=["requests", "pings"])
def test_a_client_that_never_reads_is_paused_and_loses_no_reply(site, bystander, data):
    hoarder, sent, idle = site.connect(receive_buffer=4096), 0, 0
    hoarder.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 16)
    while idle < 50:
        if select.select([], [hoarder.socket], [], 0)[1]:
            sent, idle = sent + hoarder.socket.send((data * 100)[sent % len(data):]), 0
            assert sent < 8 << 20, "the server reads without end"
        else:
            bystander.ask("ping")
            idle += 1
    assert len({hoarder.read_frame() for _ in range(sent // len(data))}) == 1


def test_a_player_who_falls_behind_is_dropped(serve):
    width = 4096
    server = serve(items(["#" * width, "#@" + "." * (width - 3) + "#", "#" * width]), fog="none")
    sleeper = Site(server).connect(receive_buffer=4096).join("sleeper").start()
    collector = server.play("𐐀" * 24)  # a long name makes each `taken` long
    for _ in range(40):
        collector.send_bytes(encode("move", dir="e") * 100 + encode("ping"))
        collector.read_through(b'"pong"}\n')
    messages, _ = sleeper.last_messages()
    assert pick(messages[-2], "type", "code") == ("error", "too_slow")


def test_only_the_projectors_token_shows_all_and_it_is_not_the_admins(hosted):
    host = hosted(LONG_WALK, spectate="none")
    site = Site(host.server)
    host.server.play("ada")
    projector, guest = site.connect(), site.connect()
    projector.ask("watch", token=site.projector_token)
    assert "T" in "".join(projector.wait_for("map")["rows"])
    assert guest.refusal("watch", token=site.projector_token[::-1]) == "forbidden"
    assert guest.refusal("admin", op="status", token=site.projector_token) == "forbidden"
    assert types(guest.drain()) == []
    host.server.stop()
    assert Site(hosted().server).projector_token == site.projector_token
