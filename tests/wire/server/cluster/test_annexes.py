"""A ladder's matches are spread over the nodes, and its players notice nothing."""

import pytest

from support.client import pick
from support.ladder import ARENA, GAME, Crowd, check_agreement, greedy, idle
from support.nodes import until
from support.web import Site

ROOMS = {"ladder": {"maze": ARENA, "ladder": True, **GAME}}
NAMES = "ada", "bob", "cy", "dee", "eve", "fay"


@pytest.fixture
def ladder(nodes):
    """A cluster with an annex on each node but the first, and a crowd that comes by the second."""
    def ladder(count, **rules):
        cluster = nodes(1, {"ladder": {**ROOMS["ladder"], **rules}}, http_port=0)
        hall = cluster.owner("ladder")
        tokens = {name: hall.ask("token", name=name, create=True)["token"] for name in NAMES}
        for _ in range(count - 1):
            cluster.add()
        until(lambda: len(cluster.settle().owners()) == count)
        return cluster, Crowd(cluster.nodes[1], tokens=tokens)

    return ladder


def abroad(cluster, crowd):
    """Seats four who do not move, and returns the two whose match is at the annex."""
    crowd.enter(**dict.fromkeys(NAMES[:4]))
    crowd.until(lambda: all(crowd.seen(name, "view") for name in NAMES[:4]))
    query = "SELECT entry FROM journal WHERE room_key LIKE '%@%' AND entry LIKE 'seat/%'"
    return [entry.split("/")[1] for entry, in until(lambda: cluster.database.query(query))]


def test_matches_are_played_on_every_node_and_add_up(ladder):
    cluster, crowd = ladder(3)
    crowd.enter(**dict(zip(NAMES, [greedy, idle] * 3)))
    crowd.until_matches(40)
    assert all(Site(node.server).metrics()["rounds_total"] > 0 for node in cluster.nodes)
    assert [row["name"] for row in crowd.read("rooms")["rooms"]] == ["ladder"]
    for name in NAMES:
        assert len(crowd.seen(name, "welcome")) == 1 and not crowd.seen(name, "bye")
        rounds = [each["round"] for each in crowd.seen(name, "round")]
        assert rounds == sorted(set(rounds))
        assert all(each["saved"] for each in crowd.seen(name, "result"))
    crowd.ask("pause", room="ladder")
    until(lambda: len(crowd.matches()) * 2 == sum(
        row["matches"] for row in crowd.ratings().values()))
    check_agreement(crowd.ratings(), crowd.matches())
    assert sorted(row["name"] for row in crowd.read("who", room="ladder")["players"]) == [*NAMES]
    seeds = cluster.database.query("SELECT seed FROM rounds WHERE room_key = 'ladder'")
    assert len(set(seeds)) == len(seeds) >= 80

    # Whoever is watched plays where that can be seen.
    watcher = cluster.nodes[2].server.connect()
    watcher.ask("watch", room="ladder", follow="ada")
    crowd.ask("resume", room="ladder")
    played = len(crowd.seen("ada", "result"))
    crowd.until(lambda: len(crowd.seen("ada", "result")) > played + 8)
    watcher.wait_for("result", key=crowd.seen("ada", "result")[played + 4]["key"])


def test_the_host_and_a_token_reach_a_match_at_an_annex(ladder):
    cluster, crowd = ladder(2, turn_ms=60000)
    first, second = abroad(cluster, crowd)
    key = crowd.seen(first, "round")[0]["key"]
    rows = crowd.read("who", room="ladder")["players"]
    assert [row["state"] for row in rows] == ["playing"] * 4
    crowd.ask("announce", room="ladder", text="Hello all")
    crowd.ask("pause", room="ladder")
    crowd.ask("mute", name=first, room="ladder")
    crowd.until(lambda: len(crowd.seen(first, "notice")) == 2)

    again = cluster.nodes[0].server.join(room="ladder", token=crowd.tokens[first]).start()
    assert again.round["key"] == key and again.refusal("say", text="hi") == "forbidden"
    crowd.until(lambda: crowd.seen(first, "bye"))
    crowd.ask("resume", room="ladder")
    crowd.ask("kick", name=second, room="ladder")
    assert again.wait_for("result")["key"] == key
    [match] = crowd.until_matches(1, name=first)
    assert [pick(row, "name", "forfeited") for row in match["players"]] == [
        (first, False), (second, True)]
    until(lambda: {row["name"]: row["state"] for row in crowd.read("who", room="ladder")[
        "players"]}.items() >= {(first, "waiting")})
    crowd.ask("close", room="ladder")
    again.wait_for("bye", reason="room_closed")
    until(lambda: cluster.database.query("SELECT key FROM rooms UNION SELECT room_key FROM journal")
          == [])


@pytest.mark.parametrize("victim", ["annex", "hall"])
def test_every_match_goes_on_when_a_node_dies(ladder, victim):
    cluster, crowd = ladder(2, turn_ms=60000)
    abroad(cluster, crowd)
    until(lambda: len(cluster.database.query(
        "SELECT entry FROM journal WHERE entry LIKE '%inputs/0000000000/'")) == 2)
    dead, living = cluster.nodes if victim == "hall" else cluster.nodes[::-1]
    cluster.kill(dead)
    after = Crowd(living, tokens=crowd.tokens)
    for name in NAMES[:4]:
        after.enter(**{name: greedy}, resume=crowd.seen(name, "welcome")[0]["resume"])
    played = {key for match in after.until_matches(6) for key in match["rounds"]}
    assert {crowd.seen(name, "round")[0]["key"] for name in NAMES[:4]} <= played
    assert not any(row["forfeited"] for match in after.matches() for row in match["players"])
    after.until(lambda: [*cluster.owners()] == ["ladder"])


def test_a_seat_is_kept_when_its_annex_ends_on_the_halls_node(ladder):
    cluster, crowd = ladder(2, turn_ms=60000)
    absent, _ = abroad(cluster, crowd)
    hall, annex = cluster.nodes
    cluster.kill(annex)
    until(lambda: [*cluster.owners().values()] == [hall.address] * 2)
    hall.ask("restart", room="ladder")
    until(lambda: cluster.database.query("SELECT key FROM rooms") == [("ladder",)])
    back = hall.server.join(resume=crowd.seen(absent, "welcome")[0]["resume"])
    assert back.welcome["name"] == absent


def test_a_drain_counts_no_annex_among_the_rooms(ladder):
    cluster, _ = ladder(2)
    hall, annex = cluster.nodes
    assert hall.ask("drain", node=annex.address)["handed_over"] == 0
