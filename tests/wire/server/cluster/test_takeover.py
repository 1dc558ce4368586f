"""Rooms outlive their nodes, and the database's absence."""

import signal

import pytest

from support.client import pick
from support.mazes import LONG_WALK, ONE_TREASURE
from support.nodes import until
from support.storage import win
from support.web import Site

ROOMS = {"main": {"maze": LONG_WALK, "pause_ms": 60000}}


def walk_until_journaled(cluster, player, path):
    player.walk(path)
    until(lambda: "".join(text for text, in cluster.database.query(
        "SELECT '_' || text FROM journal WHERE entry LIKE '%inputs%'")).count("0e") == len(path))


def come_back(node, player):
    back = node.server.join(resume=player.welcome["resume"]).start()
    assert back.round["key"] == player.round["key"]
    return back


def test_a_killed_nodes_rounds_go_on_elsewhere(nodes):
    cluster = nodes(3, ROOMS)
    owner, (entry, third) = cluster.owner(), cluster.others()
    assert owner.ask("open", room="club", maze="lesson", code="plum")["type"] == "admin"
    ada = entry.server.play("ada")
    walk_until_journaled(cluster, ada, "eeee")
    cluster.kill(owner)
    ada.wait_for("bye", come_back=True)
    ada = come_back(third, ada)
    assert ada.view["steps"] == 4
    ada.walk("e" * 6)
    assert pick(ada.wait_for("result"), "key", "saved") == (ada.round["key"], True)
    assert entry.server.connect().refusal("join", resume="0" * 32) == "bad_token"
    club = cluster.owner("club")
    cluster.kill(club)
    assert cluster.nodes[0].server.join(room="club", code="plum")


def test_a_node_that_was_frozen_saves_nothing_and_joins_again(nodes):
    cluster = nodes(2, ROOMS, http_port=0)
    old, [new] = cluster.owner(), cluster.others()
    ada = old.server.play("ada")
    walk_until_journaled(cluster, ada, "e" * 9)
    old.freeze()
    try:
        ada.send("move", dir="e")  # which ends the round, as soon as the node wakes
        again = come_back(new, ada)
    finally:
        old.thaw()
    assert not any(event.get("saved") for event in ada.last_events())
    until(lambda: Site(old.server).metrics()["leases_lost_total"] == 1)
    cluster.settle()
    assert cluster.owner() is new and cluster.database.query("SELECT key FROM rounds") == []
    assert again.walk("we")["steps"] == 11 and again.walk("e") and again.wait_for("result")["saved"]
    assert cluster.database.query("SELECT steps FROM results") == [(12,)]


def test_a_node_between_two_leases_calls_no_token_wrong(nodes):
    cluster = nodes(2, ROOMS, http_port=0)
    ada, [other] = cluster.owner().server.play("ada"), cluster.others()
    cluster.database.query("""
        CREATE TABLE gate ();
        CREATE FUNCTION await_gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            WHILE NOT EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.01); END LOOP;
            RETURN NULL; END $$;
        CREATE TRIGGER gate BEFORE INSERT ON nodes EXECUTE FUNCTION await_gate();
        DELETE FROM nodes WHERE address = ?""", other.address)
    until(lambda: Site(other.server).metrics()["leases_lost_total"] == 1)
    back = other.server.connect()
    back.send("join", resume=ada.welcome["resume"])
    other.server.connect().drain()  # by when it has asked all the nodes that it knows of: none
    cluster.database.query("INSERT INTO gate DEFAULT VALUES")
    back.expect("welcome", name="ada")


def test_every_write_checks_the_fence(nodes):
    cluster = nodes(1, {"main": {"maze": ONE_TREASURE}}, lease_ms=600000)
    ada = cluster.owner().server.play("ada")
    cluster.database.query("DELETE FROM nodes")  # with no word to the node
    assert "lease" in ada.ask("register", name="ada")["message"]
    assert not win(ada)["saved"]
    assert cluster.database.query("SELECT key FROM rounds UNION SELECT key FROM accounts") == []


@pytest.mark.parametrize("how", ["drain", "stop"])
def test_a_node_that_goes_in_good_order_loses_no_move(nodes, how):
    cluster = nodes(2, ROOMS, http_port=0, lease_ms=600000)
    old, [new] = cluster.owner(), cluster.others()
    ada = new.server.play("ada")
    ada.walk("eeeee")
    if how == "stop":
        cluster.stop(old)
    else:
        assert "no rooms now" in new.run("drain", old.address)
        assert cluster.owners() == {"main": new.address}
        assert Site(old.server).fetch("/healthz").status == 503
        assert "draining" in old.run("nodes") and "No other node" in old.complaint(
            "drain", new.address)
        assert old.server.connect().ask("create", room="den") and cluster.owner("den") is new
        assert "There is no node" in old.complaint("drain", "nowhere:1")
    ada.wait_for("bye", come_back=True)
    assert come_back(new, ada).view["steps"] == 5


def test_play_goes_on_without_the_database_and_all_mends(nodes):
    cluster = nodes(2, ROOMS, http_port=0)
    owner, [entry] = cluster.owner(), cluster.others()
    leases = cluster.database.query("SELECT fence FROM nodes ORDER BY 1")
    ada, site = entry.server.play("ada"), Site(entry.server)
    cluster.database.server.stop()
    until(lambda: site.fetch("/healthz").status == 503)
    assert site.metrics()["database_away"] == 1
    assert ada.refusal("create", room="den") == "unavailable"
    assert entry.server.play("bob").names() == ["ada", "bob"]
    ada.walk("e" * 10)
    result = ada.wait_for("result", saved=False)
    cluster.database.server.start()
    until(lambda: cluster.database.query("SELECT key FROM rounds") == [(result["key"],)])
    until(lambda: all(Site(node.server).fetch("/healthz").status == 200 for node in cluster.nodes))
    assert cluster.database.query("SELECT fence FROM nodes ORDER BY 1") == leases
    assert cluster.owner() is owner and ada.ask("create", room="den") == {"type": "ok"}


@pytest.mark.long
def test_rooms_halt_when_the_database_stays_away(nodes, monkeypatch):
    monkeypatch.setattr("support.connection.PATIENCE", 45)
    cluster = nodes(1, ROOMS)
    ada = cluster.owner().server.play("ada")
    cluster.database.server.stop()
    assert "waits" in ada.wait_for("notice")["text"]
    ada.send("move", dir="e")
    assert cluster.nodes[0].server.connect().ask("who")["players"][0]["steps"] == 0
    cluster.database.server.start()
    ada.wait_for("view", steps=1)


def test_a_room_that_only_one_config_has_stays_with_that_node(nodes):
    cluster = nodes(1, {name: {"maze": ONE_TREASURE} for name in ("main", "attic", "den")},
                    http_port=0)
    [first] = cluster.nodes
    cluster.configure({"main": {"maze": ONE_TREASURE}})
    second = cluster.add()
    assert until(lambda: cluster.owners().get("main") == second.address)
    assert cluster.owner("attic") is cluster.owner("den") is first
    assert Site(first.server).metrics()["rooms_adopted_total"] == 3 + 2

    cluster.configure({name: {"maze": LONG_WALK} for name in ("main", "loft")})
    second.server.process.send_signal(signal.SIGHUP)
    assert cluster.owner("loft") is second
    assert first.server.join(room="loft").start().walk("e" * 9)["type"] == "view"


def test_a_drain_is_refused_that_would_lose_a_room(nodes):
    rooms = {**ROOMS, "attic": {"maze": LONG_WALK}}
    cluster = nodes(1, rooms)
    [old] = cluster.nodes
    ada = old.server.join("ada", room="attic").start()
    ada.walk("ee")
    cluster.configure(ROOMS)
    new = cluster.add()
    cluster.settle()
    assert "Room attic would be lost" in new.complaint("drain", old.address)
    assert "draining" not in old.run("nodes")

    cluster.configure(rooms)
    new.server.process.send_signal(signal.SIGHUP)
    until(lambda: new.attempt("drain", old.address).returncode == 0)
    assert come_back(new, ada).view["steps"] == 2
