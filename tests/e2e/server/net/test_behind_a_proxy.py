"""The manual's recipes, run by a real nginx and a real HAProxy."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack

import pytest

from support.client import Client
from support.connection import PATIENCE
from support.haproxy import write_config
from support.hosting import Host
from support.manual import blocks
from support.paths import UNPACKED
from support.web import ACCEPT, UPGRADE, HttpClient, Site, WebSocket

NAME = "maze.example.org"
RECIPES = "docs/host/proxies.md"
STREAM_MODULE = UNPACKED / "usr/lib/nginx/modules/ngx_stream_module.so"
HERE = {"Host": NAME, "Origin": f"https://{NAME}"}


def nginx(folder, doors, backends):
    web, game = blocks(RECIPES, "nginx")
    scratch = "".join(f"{kind}_temp_path {folder}/scratch;"
                      for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    text = f"""daemon off; pid {folder}/pid; load_module {STREAM_MODULE};
               events {{}} http {{ access_log off; {scratch} {web} }} {game}"""
    listening = {f"listen {port} ": "listen %s:%d " % door.getsockname()
                 for port, door in doors.items()}
    return "-e", "stderr", "-c", write_config(folder / "nginx.conf", text, {
        **listening, **backends, f"/etc/letsencrypt/live/{NAME}": folder})


def haproxy(folder, doors, backends):
    [text] = blocks(RECIPES, "haproxy")
    (folder / "maze.pem").write_text("".join(
        (folder / file).read_text() for file in ("fullchain.pem", "privkey.pem")))
    listening = {f"bind :{port} ": f"bind fd@{door.fileno()} " for port, door in doors.items()}
    return "-db", "-n", "100", "-f", write_config(folder / "haproxy.cfg", text, {
        **listening, **backends, "/etc/haproxy": folder})


@pytest.fixture
def host(serve, data):
    _, *words = blocks(RECIPES, "sh")[0].split()
    flags = {flag[2:]: value for flag, value in zip(words[::2], words[1::2])}
    return Host(serve(data=data, **flags), data.path)


@pytest.fixture(params=[nginx, haproxy])
def through_proxy(request, host, authority):
    """Connects a client of some kind to port 443 or 4443 of a recipe."""
    program = UNPACKED / "usr/sbin" / request.param.__name__
    if not shutil.which(program):
        pytest.skip(f"./dev test fetches {program.name}")
    with ExitStack() as stack:
        # The proxy takes over these sockets, so they are ready before it is.
        doors = {port: stack.enter_context(socket.create_server(("127.0.0.1", 0)))
                 for port in (443, 4443)}
        for door in doors.values():
            door.setblocking(False)
        arguments = request.param(authority.issue(NAME)["tls_cert"].parent, doors, {
            "127.0.0.1:4080": "%s:%d" % Site(host.server).address,
            "127.0.0.1:4000": "%s:%d" % host.server.address})
        descriptors = [door.fileno() for door in doors.values()]
        proxy = subprocess.Popen([program, *arguments], pass_fds=descriptors,
                                 env={**os.environ, "NGINX": "%d;%d;" % tuple(descriptors)})
        stack.callback(proxy.wait, PATIENCE)
        stack.callback(proxy.terminate)

        def connect(kind, port, **options):
            client = kind(doors[port].getsockname(), **options).start_tls(authority.context, NAME)
            stack.callback(client.close)
            return client

        yield connect


def test_the_page_is_served_and_the_metrics_are_not(through_proxy):
    assert b"<title>" in through_proxy(HttpClient, 443).fetch("/", headers=HERE).body
    elsewhere = {**UPGRADE, "Host": NAME, "Origin": "https://other.example"}
    assert through_proxy(HttpClient, 443).fetch("/ws", headers=elsewhere).status == 403
    for path in ["/metrics", "//x/metrics", "//metrics", "/metrics?x", "/metrics#x", "/%6detrics",
                 "/x/../metrics", f"https://{NAME}/metrics"]:
        response = through_proxy(HttpClient, 443).fetch(path, headers=HERE)
        assert response.status in (400, 403, 404), path


def test_players_have_their_own_addresses_whatever_they_claim(host, through_proxy):
    ada = through_proxy(WebSocket, 443, source="127.0.0.2")
    response = ada.fetch("/ws", headers={**UPGRADE, **HERE, "X-Forwarded-For": "192.0.2.1"})
    assert response.headers["Sec-WebSocket-Accept"] == ACCEPT
    ada.join("ada").start()
    bob = through_proxy(Client, 4443, source="127.0.0.3").join("bob").start()
    assert {row["name"]: row["address"] for row in host.ask("players")["players"]} == {
        "ada": "127.0.0.2", "bob": "127.0.0.3"}
    assert bob.walk("ee")["why"] == "done" and ada.wait_for("result")["won_by"] == ["bob"]

    liar = through_proxy(Client, 4443, source="127.0.0.4")
    liar.send_bytes(b"PROXY TCP4 192.0.2.1 127.0.0.1 1 1\r\n")
    liar.wait_for("bye", reason="proxy")
