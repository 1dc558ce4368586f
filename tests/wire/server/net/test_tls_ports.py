"""The game, the page and its WebSocket over TLS, and the handshakes before them."""

import json
import random
import resource
import shutil
import signal
import socket
import ssl
import subprocess

import pytest

from support.client import Client, encode
from support.connection import PATIENCE, Connection
from support.mazes import THREE_TREASURES
from support.paths import ROOT
from support.server import flags
from support.storage import win
from support.tls import Authority, openssl
from support.web import HttpClient, Site, request


def client_hello(context):
    out = ssl.MemoryBIO()
    with pytest.raises(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), out, server_hostname="localhost").do_handshake()
    return out.read()


def test_json_text_and_websocket_share_a_round_and_end_in_good_order(serve_tls):
    server = serve_tls(THREE_TREASURES, pause_ms=60000)
    ada, bob = server.play("ada"), Site(server).connect().join("bob").start()
    bob.walk("e")
    ada.walk("ee")
    bob.wait_for("taken", by="ada")
    assert "bob" in server.transcript("who")
    # The context raises an error at an end that TLS has not announced.
    ada.send("quit")
    assert b'"bye"' in ada.read_to_end()
    bob.send("quit")
    assert bob.last_messages()[1] == 1000


def test_the_page_the_api_and_a_replay_come_whole(serve_tls, data):
    server = serve_tls(data=data)
    key = win(server.play("ada"))["key"]
    browser = Site(server).open()
    browser.send_bytes((request("/") + request(f"/api/replays/{key}") + request("/api/server")) * 9)
    for _ in range(9):
        assert browser.response().body == (ROOT / "client/web/index.html").read_bytes()
        assert browser.response().body == data.replay(key).read_bytes()
        facts = json.loads(browser.response().body)
    assert (facts["port"], facts["tls_port"]) == (None, server.address[1])
    assert browser.fetch("/healthz", headers={"Connection": "close"}).status == 200
    assert browser.read_to_end() == b""


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
def test_megabytes_come_whole_to_a_browser_with_a_small_window(serve_tls, data, connection):
    server = serve_tls(data=data)
    key = win(server.play("ada"))["key"]
    content = random.Random(1).randbytes(5_000_001)
    data.change_replay(key, content)
    browser = Site(server).open(receive_buffer=4096)
    assert browser.fetch(f"/api/replays/{key}", headers={"Connection": connection}).body == content


def test_much_in_both_directions_arrives_in_order_for_one_who_reads_late(serve_tls):
    server = serve_tls("gen:backtracker:201x201,seed=1", fog="none")
    for ada in server.connect(receive_buffer=4096), Site(server).connect(receive_buffer=4096):
        ada.join(None).start()
        for number in range(30):
            ada.send("map", id=number)
        for number in range(30):
            while ada.wait_for("map", id=number).get("more"):
                pass
    ada = server.connect()
    ada.send_bytes(b"".join(encode("ping", id=number) for number in range(1500)))
    assert [ada.receive()["id"] for _ in range(1500)] == list(range(1500))


def test_a_record_may_come_a_byte_at_a_time_and_a_forged_one_ends_it(serve_tls, authority):
    server = serve_tls()
    wire, incoming, outgoing = server.open(Connection, tls=None), ssl.MemoryBIO(), ssl.MemoryBIO()
    stream = authority.context.wrap_bio(incoming, outgoing, server_hostname="localhost")

    def until_done(step):
        while True:
            try:
                return step()
            except ssl.SSLWantReadError:
                for byte in outgoing.read():
                    wire.send_bytes(bytes([byte]))
                incoming.write(wire.socket.recv(1 << 16))

    until_done(stream.do_handshake)
    assert b'"hello"' in until_done(stream.read)
    stream.write(encode("ping"))
    assert b'"pong"' in until_done(stream.read)
    stream.write(encode("ping"))
    sealed = outgoing.read()
    wire.send_bytes(sealed[:-1] + bytes([sealed[-1] ^ 1]))
    with pytest.raises(ssl.SSLError, match="BAD_RECORD_MAC"):
        until_done(stream.read)
    assert wire.read_to_end() == b""


@pytest.mark.parametrize("version", ["-tls1_2", "-tls1_3"])
def test_openssl_stands_in_for_netcat(serve_tls, authority, version):
    server = serve_tls()
    [command] = [line.split() for line in server.banner().splitlines() if "s_client" in line]
    done = subprocess.run([*command, version, "-CAfile", authority.file], timeout=PATIENCE,
                          input="join ada\nee\nquit\n", capture_output=True, text=True)
    assert done.returncode == 0 and "You win" in done.stdout, done


def test_a_client_without_tls_is_told_so_in_the_clear(serve_tls):
    server = serve_tls()
    bot = server.open(Client, tls=None, first=encode("join"))
    assert "tls://" in bot.expect("bye", reason="tls")["message"]
    browser = Site(server).open(HttpClient, tls=None)
    assert browser.fetch("/").status == 400 and b"https://" in browser.read_to_end()


def test_a_handshake_has_ten_seconds(serve_tls, authority):
    server = serve_tls()
    site, hello = Site(server), client_hello(authority.context)
    silent = server.open(Client, tls=None)
    stuck = [opener.open(Connection, tls=None, first=hello[:length])
             for opener in (server, site) for length in (9, len(hello))]
    assert win(server.play("ada"))
    silent.expect("bye", reason="tls")
    for each in stuck:
        each.read_to_end()
    metrics = site.metrics()
    assert (metrics["handshakes"], metrics['drops_total{reason="handshake"}']) == (0, 5)


@pytest.mark.parametrize("use", ["TLS", "HTTPS"])
def test_a_flood_of_handshakes_evicts_only_its_own(mazed, launch, authority, certificate, use):
    server = launch(mazed, "lesson", *flags(port="off", tls_port=0, https_port=0, **certificate),
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))
    server.tls = authority.context
    site, hello = Site(server), client_hello(authority.context)
    opener = server if use == "TLS" else site
    patient = opener.open(HttpClient, tls=None, source="127.0.0.2")
    for _ in range(300):
        last = opener.open(Connection, tls=None, first=hello, source="127.0.0.3")
    assert last.socket.recv(1)
    patient.start_tls(authority.context).send_bytes(request("/healthz") if use == "HTTPS" else b"")
    patient.read_through(b"200 OK" if use == "HTTPS" else b'"hello"')
    metrics = site.metrics()
    assert metrics["handshakes"] <= 80 and metrics['drops_total{reason="handshake_limit"}'] > 200


def test_the_server_stops_cleanly_amid_handshakes(serve_tls, authority):
    server = serve_tls()
    site, hello = Site(server), client_hello(authority.context)
    server.connect()
    for opener in [server, site] * 30:
        opener.open(Connection, tls=None, first=hello)
    server.process.terminate()
    assert server.wait() == 0


def test_sighup_takes_a_renewed_certificate_and_never_a_bad_one(serve_tls, authority, tmp_path):
    files = authority.issue("localhost")
    server, other = serve_tls(**files), Authority(tmp_path)
    site, ada = Site(server), server.play("ada")

    def renew(new, *keys):
        for key in keys:
            shutil.copy(new[key], files[key])
        count = server.log().count("the config has been read again")
        server.process.send_signal(signal.SIGHUP)
        while server.log().count("the config has been read again") == count:
            ada.ask("ping")
        return [line for line in server.log().splitlines() if "certificate" in line][-1]

    renewed = other.issue("localhost", key=["rsa:2048"])
    assert "does not belong" in renew(renewed, "tls_cert")
    assert "the new one expired on" in renew(other.issue("localhost", days=-1), *files)
    server.connect()
    assert "is good until" in renew(renewed, *files)
    with pytest.raises(ssl.SSLCertVerificationError):
        server.connect()
    server.tls = other.context
    assert server.connect() and site.fetch("/healthz").status == 200
    assert win(ada)


def test_a_session_is_resumed_and_old_versions_are_refused(serve_tls, authority):
    server = serve_tls()
    session = server.connect().socket.session
    with authority.context.wrap_socket(socket.create_connection(server.address, PATIENCE),
                                       server_hostname="localhost", session=session) as again:
        assert again.session_reused and b'"hello"' in again.recv(1024)
    with pytest.raises(AssertionError, match="protocol version"):
        openssl("s_client", "-tls1_1", "-cipher", "ALL@SECLEVEL=0", "-connect",
                "%s:%d" % server.address)
