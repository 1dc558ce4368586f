"""Bans: who is put out, who is kept out, and who never is."""

import pytest

from support.client import pick
from support.contest import Course
from support.hosting import Host
from support.ladder import ARENA, GAME, Crowd, greedy
from support.web import UPGRADE, Site, WebSocket

pytestmark = pytest.mark.usefixtures("data")
PROXY, STRANGER = "127.0.0.5", "127.0.0.9"


def behind_proxy(server, address):
    family, own = ("TCP6", "::1") if ":" in address else ("TCP4", "127.0.0.1")
    return server.connect(source=PROXY, first=f"PROXY {family} {address} {own} 1 2\r\n".encode())


def is_kept_out(client):
    client.send("ping")
    return client.receive().get("reason") == "banned"


def test_a_banned_name_is_put_out_and_stays_out_after_a_kill(hosted):
    course = Course(hosted()).enrol("Zoë")
    zoe, bob = course.seat("Zoë"), course.server.join("bob")
    resume = bob.welcome["resume"]
    bob.reset()
    assert course.ask("ban", name="ZOË", reason="Spam")["put_out"] == 1
    bye = zoe.last_events()[-1]
    assert bye["reason"] == "name_banned" and bye["message"].endswith("Spam")
    assert course.ask("ban", name="bob")["put_out"] == 1
    course.server.kill()

    again = Course(hosted())
    client = again.server.connect()
    assert again.ask("players")["players"] == []
    assert client.refusal("join", resume=resume) == "bad_token"
    assert client.refusal("join", token=course.tokens["Zoë"]) == "name_banned"
    assert client.refusal("join", name="Bob") == client.refusal("register", name="bob") \
        == "name_banned"
    assert "banned the name bob" in again.server.transcript("join bob")
    assert [row.get("reason") for row in again.ask("bans")["bans"]] == ["Spam", None]
    again.ask("unban", name="zoë")
    assert client.ask("join", token=course.tokens["Zoë"])["name"] == "Zoë"


@pytest.mark.parametrize("has_tls", [False, True])
def test_a_banned_address_is_put_out_and_kept_out_at_every_door(serve, serve_tls, data, has_tls):
    server = (serve_tls if has_tls else serve)(data=data, trusted_proxy=PROXY, http_port=0)
    course, site = Course(Host(server, data.path)), Site(server)
    player, watcher, idler, away = (behind_proxy(server, f"192.0.2.{n}") for n in range(4))
    player.join("eve")
    watcher.ask("watch")
    idler.ask("ping")
    away.join("away").reset()
    neighbour = behind_proxy(server, "192.0.3.1").join("ada")
    assert pick(course.ask("ban", address="192.0.2.77/24"), "address", "put_out") == (
        "192.0.2.0/24", 4)
    for client in player, watcher, idler:
        assert client.last_events()[-1]["reason"] == "banned"
    assert [row["name"] for row in course.ask("players")["players"]] == ["ada"]
    assert neighbour.ask("ping")["type"] == "pong"

    course.ask("ban", address=STRANGER)
    behind_proxy(server, "::ffff:192.0.2.200").expect("bye", reason="banned")
    server.connect(source=STRANGER).expect("bye", reason="banned")
    for source, headers in (STRANGER, {}), (PROXY, {"X-Forwarded-For": "192.0.2.9"}):
        for path in "/", "/api/rooms":
            response = site.open(source=source).fetch(path, headers=headers)
            assert response.status == 403 and b"banned" in response.body
        socket = site.open(WebSocket, source=source)
        socket.fetch("/ws", headers={**UPGRADE, **headers})
        assert socket.last_messages()[0][-1]["reason"] == "banned"
    assert site.open(source=PROXY).fetch("/api/rooms").status == 200


def test_ranges_nest_and_keep_to_their_family(hosted):
    course = Course(hosted(trusted_proxy=PROXY))
    for address in "2001:DB8::/32", "2001:db8:0::7", "::8000:0:0/81":
        course.ask("ban", address=address)
    assert not is_kept_out(behind_proxy(course.server, "192.0.2.1"))
    assert not is_kept_out(behind_proxy(course.server, "2001:db9::7"))
    assert course.ask("unban", address="2001:db8::7")["within"] == "2001:db8::/32"
    assert "part of 2001:db8::/32" in course.host.ask("unban", address="2001:db8::7")["message"]
    behind_proxy(course.server, "2001:db8::7").expect("bye", reason="banned")
    course.ask("unban", address="2001:db8::/32")
    assert not is_kept_out(behind_proxy(course.server, "2001:db8::7"))


def test_the_host_can_lock_out_neither_itself_nor_all_behind_a_proxy(hosted):
    host = hosted(trusted_proxy=PROXY)
    afar = behind_proxy(host.server, "198.51.100.7")
    for address, words in [("0.0.0.0/0", "own machine"), ("127.0.0.1", "own machine"),
                           ("::/0", "own machine"), ("198.51.100.0/24", "your own address"),
                           (PROXY, "trusted proxy")]:
        refusal = host.ask("ban", afar, address=address)
        assert refusal["code"] == "forbidden" and words in refusal["message"]
    assert host.ask("ban", address="127.0.0.4/30")["spared"] == [PROXY]
    assert not is_kept_out(behind_proxy(host.server, "192.0.2.1"))
    host.server.connect(source="127.0.0.6").expect("bye", reason="banned")


def test_a_faulty_ban_changes_nothing(hosted):
    course = Course(hosted())
    for fields in ({}, {"name": "a", "address": "192.0.2.1"}, {"address": "192.0.2.0/33"},
                   {"address": 7}, {"name": "a", "reason": "\x1b[2J"}, {"name": "a", "reason": 1}):
        assert course.refusal("ban", **fields) == "bad_request"
    assert course.refusal("ban", name="a b") == course.refusal("ban", name="guest7") == "bad_name"
    assert course.refusal("unban", name="a") == "bad_request"
    assert pick(course.ask("bans"), "bans", "total") == ([], 0)


def test_a_ban_that_cannot_be_saved_is_not_confirmed(hosted, data):
    course = Course(hosted())
    with data.refusing("bans"):
        assert course.refusal("ban", name="bob") == "unavailable"
    assert course.server.connect().ask("join", name="bob")["type"] == "welcome"


def test_a_banned_name_loses_its_match_and_is_in_no_cup(hosted):
    crowd = Crowd(hosted(ARENA, ladder=True, **GAME)).enter(ada=greedy, bob=None)
    crowd.until(lambda: crowd.seen("bob", "view"))
    crowd.ask("ban", name="bob")
    [match] = crowd.until_matches(1)
    assert pick(match["players"][1], "name", "forfeited") == ("bob", True)
    assert "banned" in crowd.host.ask("cup_start", room="ladder", players=["ada", "bob"])["message"]
