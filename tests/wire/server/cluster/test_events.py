"""One contest and one cup for all nodes, and replays that any of them withholds."""

import pytest

from support.client import pick
from support.contest import SMALL, Course, scores, solve, way_out
from support.ladder import ARENA, GAME, Crowd, greedy, idle
from support.nodes import until
from support.web import Site

FIXED = "gen:11x9,seed=7"
ROOMS = {"main": {"maze": FIXED, "pause_ms": 0}, "attic": {"maze": SMALL, "spectate": "none"},
         "hall": {"maze": ARENA, "mode": "embers", **GAME}}


def agreed(cluster, ask):
    first, *rest = [ask(node) for node in cluster.nodes]
    assert rest == [first] * len(rest)
    return first


def start_at_once(cluster, op, **fields):
    """Returns the room of the one that began."""
    for room in ROOMS:
        node = cluster.owner(room)
        node.admin.send("admin", token=node.token, op=op, room=room, **fields)
    replies = [cluster.owner(room).admin.receive() for room in ROOMS]
    assert sorted(each.get("code", "") for each in replies) == ["", "forbidden", "forbidden"]
    return next(each["room"] for each in replies if "room" in each)


def check_contests(cluster):
    course = Course(cluster.owner("attic")).enrol("ada", "bob")
    ada, bob = course.seat("ada"), course.server.join(token=course.tokens["bob"], room="hall")
    for _ in range(2):
        status = agreed(cluster, lambda node: node.ask("contest_status"))
        assert [row.get("elsewhere") for row in status["players"]] == [None, "hall"]
        if status["state"] == "none":
            assert course.start(1)["players"][1]["elsewhere"] == "hall"
            way = way_out(ada)
    assert "running" in agreed(cluster, lambda node: node.ask("contest_publish"))["message"]
    # Two nodes have a reason to keep bob, and either may give it. Only one has for ada.
    assert course.refusal("delete_account", name="bob", confirm=True) == "forbidden"
    elsewhere = cluster.owner("hall").ask("delete_account", name="ada", confirm=True)
    assert "contest" in elsewhere["message"]
    ada.walk(way)
    key = ada.wait_for("result")["key"]
    assert agreed(cluster, lambda node: node.ask("contest_status"))["state"] == "finished"
    assert agreed(cluster, lambda node: Course(node).export())["ada"]["maze_1"]
    assert course.server.connect().refusal("rounds", key=key) == "forbidden"
    cluster.owner("hall").run("contest", "publish")
    assert agreed(cluster, lambda node: Site(node.server).api("contest"))["total"] == 2
    for player in ada, bob:
        player.ask("quit")

    room = start_at_once(cluster, "contest_start", mazes=2, maze=SMALL)
    assert pick(agreed(cluster, lambda node: node.ask("contest_status")), "contest", "room") == (
        2, room)
    cluster.others(room)[0].run("contest", "stop")
    assert agreed(cluster, lambda node: node.ask("contest_status"))["state"] == "stopped"


def check_cups(cluster):
    def cup(node):
        return Site(node.server).api("cup")

    assert agreed(cluster, cup)["state"] == "none"
    room = start_at_once(cluster, "cup_start", players=["ada", "bob"], by_hand=True, maze=SMALL)
    assert agreed(cluster, cup)["current"]["state"] == "ready"
    first, second = cluster.others(room)
    assert first.ask("cup_next")["current"]["state"] == "called"
    second.run("cup", "stop")
    assert agreed(cluster, cup)["state"] == "stopped"
    gone = first.ask("delete_account", name="bob", confirm=True)["stand_in"]
    assert gone in str(agreed(cluster, cup))
    assert second.ask("cup_start", players=["ada", "cy"])["code"] == "bad_request"


def play_round(node):
    player = node.server.play("walker")
    player.walk("e")
    node.ask("restart")
    assert player.wait_for("result", key=player.round["key"])["saved"]
    return player.round["key"]


def withheld(node, key):
    client = node.server.connect()
    return (client.ask("replay", key=key, to=0).get("code"),
            client.ask("rounds", key=key).get("code"),
            Site(node.server).fetch(f"/api/replays/{key}").status)


def check_replays(cluster):
    key = play_round(cluster.owner())
    for maze, verdict in [(FIXED, ("forbidden", "forbidden", 403)),
                          ("gen:11x9,seed=8", (None, None, 200))]:
        cluster.owner().run("load", maze, "--room", "attic")
        assert agreed(cluster, lambda node: withheld(node, key)) == verdict


def test_contests_cups_and_replays_are_the_same_from_every_node(nodes):
    cluster = nodes(3, ROOMS, http_port=0, lease_ms=10000)
    assert len(set(cluster.owners().values())) == 3
    for check in check_contests, check_cups, check_replays:
        check(cluster)


def lose(cluster, node, how):
    """Returns once its rooms are open elsewhere."""
    if how == "kill":
        cluster.kill(node)
    elif how == "drain":
        node.run("drain", node.address)
    else:
        node.freeze()
        try:
            until(lambda: node.address not in cluster.owners().values())
        finally:
            node.thaw()


@pytest.mark.long
@pytest.mark.parametrize("how", ["kill", "freeze", "drain"])
def test_a_contest_goes_on_on_another_node(nodes, how):
    cluster = nodes(3, ROOMS)
    old, course = cluster.owner(), Course(cluster.others()[0]).enrol("ada")
    ada = course.seat("ada")
    course.start(3)
    solve(ada)
    way = way_out(ada)
    ada.walk(way[0])
    lose(cluster, old, how)
    assert course.refusal("contest_start", room="attic", mazes=1) == "forbidden"
    assert pick(course.ask("contest_status"), "state", "played") == ("running", 1)
    ada = course.seat("ada")
    solve(ada)
    solve(ada)
    assert agreed(cluster, lambda node: node.ask("contest_status"))["state"] == "finished"
    assert all(scores(agreed(cluster, lambda node: Course(node).export())["ada"]))
    assert cluster.nodes[0].ask("contest_start", room="attic", mazes=1)["contest"] == 2


@pytest.mark.long
def test_a_contest_goes_on_where_it_was_put_away(nodes):
    cluster = nodes(1, ROOMS)
    course = Course(cluster.owner()).enrol("ada")
    ada = course.seat("ada")
    course.start(2)
    solve(ada)
    cluster.database.query("DELETE FROM nodes")
    ada.wait_for("bye", come_back=True)
    assert pick(course.ask("contest_status"), "state", "played") == ("running", 1)
    solve(course.seat("ada"))
    assert course.ask("contest_status")["state"] == "finished"


@pytest.mark.long
def test_a_question_outlasts_the_node_that_it_went_to(nodes):
    cluster = nodes(2, ROOMS)
    old, course = cluster.owner(), Course(cluster.others()[0]).enrol("ada")
    course.start(2)
    old.freeze()
    try:
        assert course.ask("contest_status")["state"] == "running"
    finally:
        old.thaw()


@pytest.mark.long
@pytest.mark.parametrize("how", ["kill", "freeze", "drain"])
def test_a_cup_goes_on_on_another_node(nodes, how):
    cluster = nodes(3, ROOMS)
    old, crowd = cluster.owner("hall"), Crowd(cluster.others("hall")[0], "hall")
    plans = dict(ada=greedy, bob=idle, cy=idle, dee=idle)
    crowd.enrol(*plans).ask("cup_start", room="hall", players=list(plans), by_hand=True, rules=GAME)
    crowd.enter(**plans)
    for match in 1, 2, 3:
        crowd.until(
            lambda: pick(crowd.read("cup")["current"], "match", "state") == (match, "ready"))
        if match == 2:
            until(lambda: cluster.database.query("SELECT * FROM cup_matches"))
            lose(cluster, old, how)
            assert crowd.refusal("cup_start", players=["ada", "bob"]) == "forbidden"
            crowd = Crowd(crowd.host, "hall", crowd.tokens).enter(**plans)
        crowd.ask("cup_next")
    crowd.until(lambda: crowd.read("cup")["state"] == "finished")
    assert agreed(cluster, lambda node: node.ask("cup_status")["winner"]) == "ada"


@pytest.mark.long
def test_a_replay_stays_withheld_while_the_room_that_hides_it_has_no_node(nodes):
    cluster = nodes(3, {**ROOMS, "attic": {"maze": FIXED, "spectate": "none"}}, http_port=0)
    key, hider = play_round(cluster.owner()), cluster.owner("attic")
    asker = cluster.owner().server.connect()
    hider.freeze()
    try:
        verdicts = set()
        until(lambda: verdicts.add(asker.refusal("rounds", key=key)) or "forbidden" in verdicts)
        assert verdicts <= {"unavailable", "forbidden"}
    finally:
        hider.thaw()
