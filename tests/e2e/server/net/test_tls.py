"""The manual's recipe for TLS, run by a real nginx."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack

import pytest

from support.client import Client
from support.connection import PATIENCE
from support.manual import blocks
from support.paths import UNPACKED
from support.running import finish
from support.web import ACCEPT, UPGRADE, HttpClient, Site, WebSocket

NAME = "maze.example.org"
NGINX = UNPACKED / "usr/sbin/nginx"
STREAM_MODULE = UNPACKED / "usr/lib/nginx/modules/ngx_stream_module.so"

pytestmark = pytest.mark.skipif(not shutil.which(NGINX), reason="./dev test fetches nginx")


def write_config(folder, ports):
    web, game = blocks("docs/hosting.md", "nginx")
    scratch = "".join(f"{kind}_temp_path {folder}/scratch;"
                      for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    text = f"""daemon off; pid {folder}/pid; load_module {STREAM_MODULE};
               events {{}} http {{ access_log off; {scratch} {web} }} {game}"""
    for written, real in {**ports, f"/etc/letsencrypt/live/{NAME}": folder}.items():
        assert written in text
        text = text.replace(written, str(real))
    (folder / "nginx.conf").write_text(text)


@pytest.fixture
def through_tls(serve, tmp_path):
    """Connects a client of some kind to port 443 or 4443 of the recipe."""
    server = serve(allow_host=NAME)
    certificate = tmp_path / "fullchain.pem"
    made = finish("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", f"/CN={NAME}",
                  "-keyout", tmp_path / "privkey.pem", "-out", certificate)
    assert made.returncode == 0, made.stderr
    with ExitStack() as stack:
        # nginx takes over sockets that are named in NGINX, so they are ready before it is.
        doors = {port: stack.enter_context(socket.create_server(("127.0.0.1", 0)))
                 for port in (443, 4443)}
        write_config(tmp_path, {
            **{f"listen {port} ": "listen %s:%d " % door.getsockname()
               for port, door in doors.items()},
            "127.0.0.1:4080": "%s:%d" % Site(server).address,
            "127.0.0.1:4000": "%s:%d" % server.address})
        for door in doors.values():
            door.setblocking(False)
        descriptors = [door.fileno() for door in doors.values()]
        nginx = subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"],
                                 env={**os.environ, "NGINX": "%d;%d;" % tuple(descriptors)},
                                 pass_fds=descriptors)
        stack.callback(nginx.wait, PATIENCE)
        stack.callback(nginx.terminate)

        def connect(kind, port):
            client = kind(doors[port].getsockname())
            context = ssl.create_default_context(cafile=certificate)
            client.socket = context.wrap_socket(client.socket, server_hostname=NAME)
            stack.callback(client.close)
            return client

        yield connect


def test_the_page_and_its_websocket(through_tls):
    here = {"Host": NAME, "Origin": f"https://{NAME}"}
    assert b"<title>" in through_tls(HttpClient, 443).fetch("/", headers=here).body
    elsewhere = {**UPGRADE, "Host": NAME, "Origin": "https://other.example"}
    assert through_tls(HttpClient, 443).fetch("/ws", headers=elsewhere).status == 403
    assert through_tls(HttpClient, 443).fetch("/metrics", headers=here).status == 403

    ada = through_tls(WebSocket, 443)
    assert ada.fetch("/ws", headers={**UPGRADE, **here}).headers["Sec-WebSocket-Accept"] == ACCEPT
    assert ada.join("ada").start().walk("ee")["why"] == "done"


def test_the_games_own_port(through_tls):
    assert through_tls(Client, 4443).join("ada").start().walk("ee")["why"] == "done"
