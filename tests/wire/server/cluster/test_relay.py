"""A client at one node plays in a room that another has."""

import socket
import ssl

import pytest

from support.client import encode, pick, types
from support.mazes import LONG_WALK, ONE_TREASURE, hall, items
from support.nodes import until
from support.web import Site

ROOMS = {"main": {"maze": LONG_WALK}, "attic": {"maze": ONE_TREASURE},
         "vault": {"maze": ONE_TREASURE, "code": "plum"}}


def test_every_way_in_reaches_every_room(nodes, certificate, authority):
    cluster = nodes(3, ROOMS, http_port=0, tls_port=0, pause_ms=60000, **certificate)
    assert len(set(cluster.owners().values())) == 3
    first, second = (node.server for node in cluster.others())
    ada, bob = first.play("ada"), Site(second).connect().join("bob").start()
    second.address, second.tls = second.door("TLS"), authority.context
    cy, dee = second.play("cy"), cluster.owner().server.play("dee")
    assert first.connect().refusal("join", name="Bob") == "name_taken"
    assert second.connect().names() == ["ada", "bob", "cy", "dee"]
    ada.walk("e" * 10)
    results = [each.wait_for("result") for each in (ada, bob, cy, dee)]
    assert {(each["key"], each["saved"], each["ranking"][0]["name"]) for each in results} == {
        (results[0]["key"], True, "ada")}

    # From node to node, with requests sent ahead, and a look into a room on a third.
    ada.send_bytes(encode("leave") + encode("join", room="vault", code="pear")
                   + encode("join", room="attic", name="ada") + encode("who", room="main")
                   + encode("leave") + encode("join", room="vault", code="plum", id=7)
                   + encode("move", dir="e"))
    ada.expect("ok")
    ada.expect("error", code="forbidden")
    ada.expect("welcome", room="attic")
    assert len(ada.wait_for("who")["players"]) == 3
    ada.wait_for("welcome", room="vault", id=7)
    assert ada.wait_for("view", steps=1)
    assert ada.refusal("who", room="cellar") == "no_such_room"
    for server in first, cluster.owner().server:
        assert Site(server).api("scores")["scores"][0]["name"] == "ada"
    assert ada.ask("quit")["type"] == "bye" and ada.read_to_end() == b""


def test_a_person_is_taken_along_with_the_line_and_the_terminal(nodes):
    cluster = nodes(3, ROOMS)
    server, stayer = cluster.owner("attic").server, cluster.owner().server.play("stayer")
    person = server.person()

    def answer(*lines):
        return "\n".join(person.answer_to(*lines))

    assert "@" in answer("3e")
    assert {row["steps"] for row in stayer.ask("who")["players"]} == {0, 3}
    assert "attic" in answer("rooms") and "guest1" in answer("who")
    assert "code" in answer("who vault")
    assert "type leave" in answer("join ada attic")
    assert "attic" in answer("leave", "join ada attic")
    assert "Goodbye" in person.quit()

    terminal = server.terminal(columns=100, lines=30)
    terminal.enter_keys()
    terminal.press("\x1b[C\x1b[C")
    terminal.wait_to_see("@", "steps 2")
    terminal.press("q")
    terminal.wait_to_see("Back to typing")

    script = server.connect()
    script.send_bytes(encode("join", name="piped") + encode("move", dir="e") * 3)
    script.half_close()
    assert [event["steps"] for event in script.last_events() if event["type"] == "view"] == [
        0, 1, 2, 3]


def test_a_terminal_leaves_the_keys_when_its_rooms_node_dies(nodes):
    cluster = nodes(2)
    terminal = cluster.others()[0].server.terminal(columns=200, lines=30)
    terminal.press("join ada\r\n")
    terminal.wait_to_see("Welcome, ada")
    terminal.enter_keys()
    terminal.wait_to_see("lists the keys")
    cluster.kill(cluster.owner())
    assert "lists the keys" not in terminal.wait_to_see("The room is moving")


def test_a_reader_that_is_behind_is_held_back_by_its_rooms_node(nodes):
    cluster = nodes(2, {"main": {"maze": items(hall(401, 401)), "fog": "none"}})
    ada = cluster.others()[0].server.connect(receive_buffer=4096).join("ada").start()
    whole = ada.ask_in_parts("map")
    ada.send_bytes(encode("map") * 20 + encode("move", dir="e"))
    owner = cluster.owner().server.connect()
    for _ in range(50):
        assert owner.ask("who")["players"][0]["steps"] == 0
    assert types(ada.drain()) == ["map"] * 20 * len(whole) + ["view"]


def test_rooms_go_to_the_least_busy_node_under_the_same_limits(nodes):
    cluster = nodes(3)
    busy, *idle = cluster.owner(), *cluster.others()
    players = [busy.server.join() for _ in range(5)]
    until(lambda: cluster.database.query("SELECT players FROM rooms") == [(len(players),)])
    ada = busy.server.connect()
    for count, room in enumerate(["den", "cave", "nook"], 2):
        assert ada.ask("create", room=room) == {"type": "ok"}
        assert ada.ask("rooms")["total"] == count
    assert {cluster.owner("den"), cluster.owner("cave")} == set(idle)
    assert "limit of 3" in ada.ask("create", room="loft")["message"]
    for node in cluster.nodes:
        guest = node.server.connect()
        until(lambda: guest.ask("rooms") == ada.ask("rooms"))
        assert {guest.refusal("create", room=name) for name in ("DEN", "dеn")} == {"room_exists"}

    rivals = [node.server.connect() for node in cluster.nodes]
    for each in rivals:
        each.send("create", room="prize")
    assert sorted(each.receive()["type"] for each in rivals) == ["error", "error", "ok"]

    guest = idle[0].server.join(room="cave")
    busy.ask("open", room="cave", maze="lesson")
    guest.wait_for("bye", reason="room_closed")
    busy.run("close", "cave")
    until(lambda: sorted(cluster.owners()) == ["den", "main", "nook", "prize"])
    assert idle[1].server.connect().refusal("join", room="cave") == "no_such_room"


def test_the_hosts_files_follow_its_requests(nodes, tmp_path):
    cluster = nodes(2)
    (tmp_path / "long.txt").write_text(LONG_WALK)
    host = cluster.others()[0]
    host.run("load", tmp_path / "long.txt")
    ada = host.server.play("ada")
    assert ada.walk("e" * 10)["type"] == "finish" and ada.wait_for("result")["saved"]
    assert pick(host.json("players")["players"][0], "name", "address") == ("ada", "127.0.0.1")
    assert f"on {cluster.owner().address}" in host.run("status")
    assert ",ada," in host.run("export", "--room", "main")


def test_the_nodes_port_is_of_no_use_without_the_key(nodes):
    host, port = nodes(1).owner().address.split(":")
    with socket.create_connection((host, port), 15) as plain:
        plain.sendall(encode("join"))
        assert b"{" not in plain.recv(4096)
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with socket.create_connection((host, port), 15) as sealed, pytest.raises(OSError):
        context.wrap_socket(sealed)
