"""Accounts, bans and what the host does to a name hold on every node."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.client import pick
from support.contest import Course
from support.mazes import LONG_WALK
from support.nodes import LEASE_MS, until

ROOMS = {name: {"maze": LONG_WALK} for name in ("main", "attic", "cellar")}


def owners(cluster):
    found = [cluster.owner(room) for room in ROOMS]
    assert len(set(found)) == len(ROOMS)
    return found


def register(node, name):
    return node.server.connect().ask("register", name=name)["token"]


def check_tokens(main, attic, cellar):
    token = register(main, "Ada")
    ada = cellar.server.join(token=token, room="attic")
    assert main.server.connect().refusal("join", name="ada", room="cellar") == "name_taken"
    renewed = cellar.ask("token", name="ada")["token"]
    ada.wait_for("bye", reason="replaced")
    for room in ROOMS:
        assert main.server.connect().refusal("join", token=token, room=room) == "bad_token"
        assert attic.server.join(token=renewed, room=room).welcome["name"] == "Ada"

    rivals = [node.server.connect() for node in (main, attic, cellar)]
    for rival, name in zip(rivals, ["prize", "Prize", "PRIZE"]):
        rival.send("register", name=name)
    replies = [rival.receive() for rival in rivals]
    assert sorted(each.get("code", "") for each in replies) == ["", "name_taken", "name_taken"]
    [won] = [each for each in replies if "token" in each]
    for room in ROOMS:
        assert main.server.join(token=won["token"], room=room).welcome["name"] == won["name"]

    for is_on, node in (False, main), (True, attic):
        node.ask("registration", on=is_on)
        assert ("token" in cellar.server.connect().ask("register", name="late")) == is_on


def check_strangers(main, attic, cellar):
    pete = attic.server.join("pete", room="attic")
    for name in "pete", "p\u0435te":
        assert cellar.server.connect().ask("register", name=name) == attic.server.connect().ask(
            "register", name=name)
    assert "looks too much like pete" in main.ask("token", name="p\u0435te", create=True)["message"]
    with pytest.raises(AssertionError, match="looks like pete"):
        Course(main).enrol("p\u0435te")
    assert pete.ask("register", name="pete")["token"] and pete.ask("say", text="mine") == {
        "type": "ok"}

    guests = [attic.server.join(name, room="attic") for name in ("cy", "d\u0435e")]
    course = Course(cellar).enrol("cy", "dee")
    for guest in guests:
        guest.wait_for("bye", reason="replaced")
    assert course.seat("dee")


def check_all_rooms(main, attic, cellar):
    twins = [main.server.join("twin", room=room) for room in ("attic", "cellar")]
    main.run("announce", "Lunch!")
    main.run("mute", "twin")
    for twin in twins:
        assert [each["text"] for each in twin.drain() if "text" in each].count("Lunch!") == 1
        assert twin.refusal("say", text="hello") == "forbidden"
    main.run("kick", "twin")
    for twin in twins:
        twin.wait_for("bye", reason="kicked")
    assert "Nobody named" in main.complaint("kick", "twin")

    guests = [main.server.join(room=room) for room in ("attic", "cellar")]
    assert {guest.welcome["name"] for guest in guests} == {"guest1"}
    assert "Name the room" in main.complaint("kick", "guest1")


def check_bans(main, attic, cellar):
    seats = [main.server.join("eve", room=room) for room in ROOMS]
    assert attic.ask("ban", name="eve", reason="spam")["put_out"] == 3
    for seat, room in zip(seats, ROOMS):
        assert "spam" in seat.wait_for("bye", reason="name_banned")["message"]
        assert main.server.connect().refusal("join", name="eve", room=room) == "name_banned"
    cellar.run("unban", "eve")
    assert all(main.server.join("eve", room=room) for room in ROOMS)

    far = [main.server.connect(source="127.0.0.9").join(room="attic"),
           cellar.server.connect(source="127.0.0.9")]
    assert attic.ask("ban", address="127.0.0.9")["put_out"] == 2
    for each in far:
        each.wait_for("bye", reason="banned")


def check_deletion(cluster, main, attic, cellar):
    token = register(main, "zelda")
    zelda = main.server.join(token=token, room="cellar").start()
    zelda.walk("e")
    assert "room cellar" in main.ask("delete_account", name="zelda", confirm=True)["message"]
    zelda.ask("leave")
    main.ask("restart", room="cellar")
    until(lambda: "stand_in" in attic.ask("delete_account", name="zelda", confirm=True))
    assert "zelda" not in json.dumps(cluster.database.query(
        "SELECT key FROM changes UNION SELECT name FROM results"))
    for room in ROOMS:
        assert main.server.connect().refusal("join", token=token, room=room) == "bad_token"
    assert cellar.server.join(token=register(cellar, "zelda"))
    assert main.server.connect().refusal("join", name="late") == "name_taken"


def test_names_are_the_same_on_every_node(nodes):
    cluster = nodes(3, ROOMS, lease_ms=10000)
    three = owners(cluster)
    for check in check_tokens, check_strangers, check_all_rooms, check_bans:
        check(*three)
    check_deletion(cluster, *three)


@pytest.mark.long
def test_a_frozen_node_holds_up_nobody_for_long_and_catches_up(nodes):
    cluster = nodes(3, ROOMS)
    main, attic, cellar = owners(cluster)
    gone = register(main, "gone")
    pest = main.server.join("pest", room="cellar")
    until(lambda: "pest" in str(cluster.database.query("SELECT text FROM journal")))
    cellar.freeze()
    try:
        began = time.monotonic()
        token = register(main, "ada")
        assert time.monotonic() - began < 2 * LEASE_MS / 1000
        until(lambda: cluster.owners().get("cellar") in (main.address, attic.address))
        attic.run("kick", "pest")
        assert main.server.connect().refusal("join", resume=pest.welcome["resume"]) == "bad_token"
        main.run("ban", "eve")
        main.run("registration", "closed")
        assert attic.ask("delete_account", name="gone", confirm=True)["stand_in"]
    finally:
        cellar.thaw()
    cluster.settle()
    [room] = [room for room in ROOMS if cluster.owner(room) is cellar]
    assert cellar.server.join(token=token, room=room)
    assert [cellar.server.connect().refusal(type, room=room, **fields) for type, fields in [
        ("join", {"token": gone}), ("join", {"name": "eve"}), ("register", {"name": "bob"})]] == [
        "bad_token", "name_banned", "forbidden"]


@pytest.mark.long
def test_a_roster_that_is_longer_than_the_record_of_changes_arrives_whole(nodes):
    cluster = nodes(2, lease_ms=20000)
    course = Course(cluster.others()[0]).enrol(*(f"s{n}" for n in range(10050)))
    assert cluster.owner().server.join(token=course.tokens["s0"])
    assert {node.ask("status")["accounts"] for node in cluster.nodes} == {10050}
    assert cluster.database.query("SELECT count(*) FROM changes") == [(10000,)]


@pytest.mark.long
def test_accounts_are_followed_again_once_the_database_is_back(nodes):
    cluster = nodes(2)
    owner, [other] = cluster.owner(), cluster.others()
    old = register(other, "ada")
    cluster.database.server.stop()
    assert owner.server.join(token=old)
    assert pick(other.ask("token", name="ada"), "code") == ("unavailable",)
    cluster.database.server.start()
    token = until(lambda: other.ask("token", name="ada").get("token"))
    assert owner.server.join(token=token)
    assert owner.server.connect().refusal("join", token=old) == "bad_token"


@pytest.mark.long
def test_changes_on_all_nodes_at_once_end_the_same_everywhere(nodes):
    cluster = nodes(3, ROOMS, lease_ms=10000)
    names = [f"n{n}" for n in range(6)]

    def meddle(seed):
        dice, node = random.Random(seed), cluster.nodes[seed % 3]
        client, told = node.server.connect(), []
        for name in dice.choices(names, k=60):
            op = dice.choice(["register", "token", "token", "ban", "unban", "delete_account"])
            reply = (client.ask("register", name=name) if op == "register"
                     else node.ask(op, client, name=name, confirm=True))
            told += [reply["token"]] if "token" in reply else []
        return told

    with ThreadPoolExecutor(6) as pool:
        tokens = sum(pool.map(meddle, range(6)), [])
    accounts = {key for key, in cluster.database.query("SELECT key FROM accounts")}
    banned = {key for key, in cluster.database.query("SELECT key FROM bans")}
    for room, node in zip(ROOMS, owners(cluster)):
        assert node.ask("status")["accounts"] == len(accounts)
        assert [node.server.connect().ask("join", name=name, room=room).get("code")
                for name in names] == [
            "name_banned" if name in banned else "name_taken" if name in accounts else None
            for name in names]
    for name in banned:
        cluster.nodes[0].run("unban", name)
    for room, node in zip(ROOMS, owners(cluster)):
        clients = [node.server.connect() for _ in tokens]
        for client, token in zip(clients, tokens):
            client.send("join", token=token, room=room)
        replies = [client.receive() for client in clients]
        assert sorted(each["name"] for each in replies if "name" in each) == sorted(accounts)
