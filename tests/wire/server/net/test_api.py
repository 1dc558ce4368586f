"""/api and /metrics."""

import json
import shutil

import pytest

from support.client import encode, pick
from support.paths import UNPACKED
from support.running import finish
from support.storage import abandon_round, verify, win
from support.web import Site, request


def test_lists_are_the_protocols_replies(site, server, bystander):
    for type in "rooms", "scores", "rounds", "contest":
        assert site.api(type) == bystander.ask(type)
    assert json.loads(site.fetch("/api/server").body)["port"] == server.address[1]


def test_bad_parameters_are_refused(site):
    for query in "offset=-1", "offset=x", "offset=99999999999", "room=%ff", "room":
        assert site.api("rounds?" + query, 400)["code"] == "bad_request"
    assert site.api("scores?room=" + "x" * 5000, 400)["code"] == "line_too_long"
    assert site.api("rounds?room=nowhere", 404)["code"] == "no_such_room"


def test_rounds_come_newest_first_and_a_new_one_shifts_no_page(serve, data):
    server = serve(pause_ms=0, data=data)
    site, ada = Site(server), server.play("ada")

    def play():
        ada.send_bytes(encode("move", dir="e") * 2)
        ada.read_through(b'"type":"result"')
        ada.read_through(b'"type":"view"')

    for _ in range(103):
        play()
    first = site.api("rounds?room=main")
    play()
    second = site.api(f"rounds?room=main&offset={first['next']}")
    assert [row["round"] for row in first["rounds"] + second["rounds"]] == [*range(103, 0, -1)]
    assert second["next"] is None


@pytest.mark.always_both
def test_a_replay_is_served_only_once_its_round_has_ended(serve, data, tmp_path):
    server = serve(data=data)
    site, ada = Site(server), server.play("ada")
    key = ada.round["key"]
    assert site.api("rounds")["rounds"] == []
    assert site.api("replays/" + key, 404)["code"] == "no_such_replay"
    win(ada)
    assert pick(site.api("rounds")["rounds"][0], "key", "first", "replay") == (key, "ada", True)

    browser = site.open()
    assert browser.fetch("/api/replays/" + key, "HEAD").status == 200
    (tmp_path / "copy").write_bytes(browser.fetch(f"/api/replays/{key}.jsonl").body)
    assert (tmp_path / "copy").read_bytes() == data.replay(key).read_bytes()
    assert verify(tmp_path / "copy").returncode == 0
    data.change_replay(key, None)
    assert browser.fetch("/api/replays/" + key).status == 404


def test_a_private_room_needs_its_code_even_after_it_has_gone(serve, data):
    server = serve(data=data)
    site = Site(server)
    server.connect().ask("create", room="den", code="a b")
    key = abandon_round(server, "ada", room="den", code="a b")["key"]
    for query, total in ("", 1), ("?code=wrong", 1), ("?code=a+b", 2):
        assert site.api("rooms" + query)["total"] == total
    for path in "scores?room=den", "rounds?room=den", f"replays/{key}?room=den":
        assert site.api(path, 403)["code"] == "forbidden"
        assert site.fetch(f"/api/{path}&code=a%20b").status == 200
    server.stop()

    site = Site(serve(data=data))
    assert site.api("rounds?room=den&code=a+b")["rounds"][0]["key"] == key
    assert site.api("rounds?room=den&offset=999", 404)["code"] == "no_such_room"


@pytest.mark.parametrize("path", ["rooms?", "rounds?room=gone&", "rounds?room=gone&offset=999&"])
def test_a_wrong_code_is_answered_no_sooner_than_a_wrong_token(site, client, path):
    browser = site.open()
    client.send_bytes(encode("ping") + encode("watch", token="wrong"))
    client.expect("pong")
    browser.send_bytes(request(f"/api/{path}code=wrong"))
    browser.response()
    client.socket.setblocking(False)
    assert b"forbidden" in (client.unread or client.socket.recv(4096))


def test_metrics_count_what_happened(server):
    site, ada = Site(server), server.play("ada")
    site.connect()
    win(ada, "nee")
    rude = server.connect()
    rude.send_bytes(b"x" * 5000)
    rude.hang_up()
    ada.ask("ping")
    metrics = site.metrics()
    assert pick(metrics, "moves_total", "rounds_total", "connections", "rooms") == (3, 1, 2, 1)
    assert {name: count for name, count in metrics.items() if "drops" in name and count} == {
        'drops_total{reason="line_too_long"}': 1}
    buckets = [count for name, count in metrics.items() if "_bucket" in name]
    assert buckets == sorted(buckets) and buckets[-1] == metrics["event_loop_delay_seconds_count"]
    assert buckets[-1] > 0


def test_promtool_finds_no_fault_with_the_metrics(site):
    promtool = shutil.which("promtool") or UNPACKED / "usr/bin/promtool"
    if not shutil.which(promtool):
        pytest.skip("promtool is missing: ./dev test fetches it")
    result = finish(promtool, "check", "metrics", input=site.fetch("/metrics").body.decode())
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
