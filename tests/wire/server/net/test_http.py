"""Who may ask the HTTP server, how much, and for which files."""

import contextlib
import re
import resource
import select
import signal
import socket
import urllib.request

import pytest

from support.paths import ROOT
from support.running import finish
from support.web import Site, request


def is_closed(browser, wait=0):
    try:
        return bool(select.select([browser.socket], [], [], wait)[0]) and not browser.socket.recv(1)
    except ConnectionResetError:
        return True


def test_a_request_sent_a_byte_a_second_is_cut_off(site, bystander):
    browser = site.open()
    for byte in request("/healthz")[:15]:
        browser.send_bytes(bytes([byte]))
        if is_closed(browser, wait=1):
            return
        bystander.ask("ping")
    pytest.fail("the server is still listening")


def test_a_connection_that_says_nothing_is_counted_and_then_cut_off(server):
    site = Site(server)
    silent = site.open()
    assert site.metrics()["http_connections"] == 2
    assert is_closed(silent, wait=15)
    assert site.metrics()["http_connections"] == 1


@pytest.mark.parametrize("sent", [b"", b"GET / HT", b"nonsense\r\n\r\n"])
def test_a_connection_that_ends_before_a_request_is_no_longer_counted(site, sent):
    browser = site.open()
    browser.send_bytes(sent)
    browser.socket.shutdown(socket.SHUT_WR)
    browser.read_to_end()
    assert site.metrics()["http_connections"] == 1


def test_files_come_whole_with_their_type_and_a_strict_policy(site):
    browser = site.open()
    for path, file, type in [("/", "client/web/index.html", "text/html"),
                             ("/starters/bot.py", "client/starters/bot.py", "text/plain"),
                             ("/docs/rules.md?x=1", "docs/reference/rules.md", "text/plain")]:
        head, got = browser.fetch(path, "HEAD"), browser.fetch(path)
        assert (got.status, got.body) == (200, (ROOT / file).read_bytes())
        assert (head.status, int(head.headers["Content-Length"])) == (200, len(got.body))
        assert got.headers["Content-Type"] == type + "; charset=utf-8"
        policy = got.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and not re.search(r"unsafe|\*|http", policy)


def test_requests_in_one_write_are_answered_in_order(site):
    browser = site.open()
    browser.send_bytes((request("/api/scores") + request("/healthz")) * 20)
    for _ in range(20):
        assert b'"scores"' in browser.response().body
        assert browser.response()[::2] == (200, b"ok\n")


def test_no_path_leads_out(site):
    for path in ["/../README.md", "/docs/../README.md", "/docs/%2e%2e/README.md", "/docs/",
                 "/starters/../../dev", "/api/replays/../admin-token", "/api/replays/",
                 "/api/replays/..%2fadmin-token", "/api/replays/" + "é" * 100, "/healthz/", "/%00"]:
        assert site.fetch(path).status in (400, 404), path


def test_only_get_and_head_are_taken(site):
    for method in "POST", "DELETE", "OPTIONS":
        response = site.fetch("/healthz", method, {"Content-Length": 0})
        assert (response.status, response.headers["Allow"]) == (405, "GET, HEAD")


def test_foreign_hosts_and_origins_are_refused_unless_allowed(serve):
    site = Site(serve(allow_host="maze.example,other.example:8443"))
    for host, origin, status in [
        ("127.0.0.1:1", None, 200), ("[::1]:1", None, 200), ("LOCALHOST", None, 200),
        ("localhost:1", "http://localhost:1", 200), ("localhost:1", "http://localhost:2", 403),
        ("localhost", "null", 403), ("localhost", "http://foreign.example", 403),
        ("foreign.example", None, 403), ("foreign.example", "http://foreign.example", 403),
        ("127.0.0.1.foreign.example", None, 403), ("maze.example.foreign.example", None, 403),
        ("maze.example:80", None, 200), ("localhost", "https://maze.example", 200),
        ("other.example:8443", None, 200), ("other.example:1", None, 403),
    ]:
        headers = {"Host": host} | ({"Origin": origin} if origin else {})
        assert site.fetch("/healthz", headers=headers).status == status, headers


def test_oversize_and_broken_requests_are_refused(site):
    for data in [request("/", headers={"Padding": "x" * 9000}), request("/" + "x" * 9000),
                 request("/", "POST", {"Content-Length": 2000}) + b"x" * 2000,
                 request("/", "POST", {"Transfer-Encoding": "chunked"}) + b"800\r\n" + b"x" * 2048,
                 request("/", "DANCE"), b"\x16\x03\x01\r\n\r\n"]:
        browser = site.open()
        browser.send_bytes(data)
        assert browser.response().status in (400, 413, 501), data[:40]


def test_the_longest_idle_connections_make_way_even_for_a_burst(server, site):
    first = site.open()
    first.fetch("/healthz")
    server.process.send_signal(signal.SIGSTOP)
    try:
        for _ in range(530):
            site.open()
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert first.read_to_end() == b""
    metrics = site.metrics()
    assert (metrics["http_connections"], metrics['drops_total{reason="http_limit"}']) == (512, 20)


@pytest.mark.parametrize("browsers_first", [True, False])
def test_idle_connections_make_way_when_descriptors_are_short(mazed, launch, browsers_first):
    server = launch(mazed, "lesson", "--port", "0",
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))
    site = Site(server)
    arrivals = [lambda: site.open().fetch("/healthz")] * 150 + [server.connect] * 150
    for arrive in arrivals if browsers_first else reversed(arrivals):
        arrive()
    metrics = site.metrics()
    assert (metrics["connections"], metrics["http_connections"]) == (150, 16)
    assert "cannot take a connection" not in server.log()


def test_hanging_up_before_the_answer_harms_nobody(site):
    slow = "/api/scores?room=gone&code=wrong"
    for path in ["/api/rounds", slow, "/"] * 5:
        for leave, more in ("reset", b""), ("close", b""), ("close", b"x" * 100_000):
            browser = site.open()
            with contextlib.suppress(ConnectionError):
                browser.send_bytes(request(path) + more)
            getattr(browser, leave)()
    assert site.fetch(slow).status == 404


def test_the_server_stops_cleanly_with_answers_owed(server):
    site = Site(server)
    site.open().send_bytes(request("/api/scores?room=gone&code=wrong"))
    site.fetch("/healthz")
    server.process.terminate()
    assert server.wait() == 0


def test_the_banners_links_work(server):
    Site(server)
    links = re.findall(r"http://\S+", server.banner())
    assert len(links) == 2
    for link in links:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link) as page:
            assert page.read() == (ROOT / "client/web/index.html").read_bytes()


def test_http_can_be_turned_off(serve):
    server = serve(http_port="off")
    server.play("ada")
    assert "http://" not in server.banner()


def test_a_busy_port_that_was_asked_for_is_an_error(mazed):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = str(holder.getsockname()[1])
        result = finish(mazed, "--port", "0", "--http-port", port)
    assert result.returncode == 1 and f"port {port} is in use" in result.stderr


def test_a_busy_default_port_is_only_a_warning(mazed, launch):
    alone = "unshare", "--map-root-user", "--net"
    if finish(*alone, "true").returncode != 0:
        pytest.skip("no network namespace to be had, and the default port is not ours to take")
    server = launch(*alone, mazed, "--public", "--port", "4080", "--data", "off")
    assert "port 4080 is in use" in server.log() and "without the web page" in server.log()
