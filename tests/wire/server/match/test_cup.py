"""A knock-out on a server."""

import base64
import json
import resource

import pytest

from support.client import pick
from support.ladder import ARENA, GAME, Crowd, greedy, idle
from support.watching import Watcher
from support.web import Site

pytestmark = pytest.mark.usefixtures("data")


@pytest.fixture
def crowd(hosted):
    return Crowd(hosted(ARENA, ladder=True, **GAME))


def start(crowd, players, **fields):
    return crowd.ask("cup_start", room=crowd.room, players=list(players), **fields)


def until_over(crowd):
    crowd.until(lambda: crowd.read("cup")["state"] != "running")
    return crowd.read("cup"), crowd.pages("cup", "matches")


def until_current(crowd, match, state):
    crowd.until(lambda: pick(crowd.read("cup")["current"], "match", "state") == (match, state))


def names(match):
    return [player and player["name"] for player in match["players"]]


@pytest.mark.parametrize("count", [2, 3, 13, pytest.param(64, marks=pytest.mark.long)])
def test_a_bracket_is_played_to_its_end(hosted, count):
    """The last seed alone plays well. The others stand still, and so tie or win by luck."""
    crowd = Crowd(hosted(ARENA, ladder=True, min_players=100, **{**GAME, "turns": 6}))
    players = [f"p{n}" for n in range(1, count + 1)]
    crowd.enter(**dict.fromkeys(players[:-1], idle), **{players[-1]: greedy})
    start(crowd, players, rules={"seed": 1, "ember_every": 100})
    cup, matches = until_over(crowd)
    assert cup["winner"] == matches[-1]["winner"] == players[-1]
    byes = [match["winner"] for match in matches if match["decided"] == "bye"]
    assert sorted(byes) == sorted(players[:2 ** cup["stages"] - count])
    assert len(matches) - len(byes) == count - 1
    for stage in range(2, cup["stages"] + 1):
        assert [name for match in matches if match["stage"] == stage for name in names(match)] == [
            match["winner"] for match in matches if match["stage"] == stage - 1]
    for match in (match for match in matches if match["decided"] != "bye"):
        best = max(match["players"], key=lambda player: (player["score"], -player["seed"]))
        assert match["winner"] == best["name"]
        assert len(match["legs"]) == (6 if match["decided"] == "seeding" else 2)
    assert crowd.matches() == [] and Site(crowd.server).api("cup")["winner"] == players[-1]


def test_it_does_not_inherit_a_ladders_long_rest(hosted):
    crowd = Crowd(hosted(ladder=True, pause_ms=60000)).enrol("ada", "bob")
    assert start(crowd, ["ada", "bob"])["current"]["due_ms"] <= 3000


def test_by_hand_each_match_waits_and_then_the_ladder_goes_on(crowd):
    crowd.enter(ada=greedy, bob=idle, cy=idle).until_matches(1)
    assert start(crowd, ["bob", "cy", "ada"], by_hand=True)["current"]["state"] == "ready"
    assert crowd.refusal("cup_start", room="main", players=["ada", "bob"]) == "forbidden"
    rated = len(crowd.matches())
    for number in (2, 3):
        until_current(crowd, number, "ready")
        assert "due_ms" not in crowd.read("cup")["current"] and len(crowd.matches()) == rated
        crowd.ask("cup_next")
        assert crowd.refusal("cup_next") == "forbidden"
    assert until_over(crowd)[0]["winner"] == "ada"
    crowd.until_matches(rated + 1)


def test_an_absent_player_may_come_in_time_or_else_forfeits(crowd):
    crowd.enrol("ada", "bob", "cy", "dee").enter(dee=idle)
    start(crowd, ["ada", "dee"])
    until_current(crowd, 1, "called")
    current = crowd.read("cup")["current"]
    assert current["absent"] == ["ada"] and 0 < current["due_ms"] <= 60000
    assert pick(until_over(crowd.enter(ada=greedy))[1][0], "winner", "decided") == ("ada", "score")

    crowd.drop("ada")
    crowd.until(lambda: crowd.read("rooms")["rooms"][1]["match"] == "ladder")
    start(crowd, ["ada", "bob", "cy", "dee"], wait_seconds=0)
    assert [pick(match, "winner", "decided") for match in until_over(crowd)[1]] == [
        ("dee", "forfeit"), ("bob", "forfeit"), ("dee", "forfeit")]
    assert crowd.read("cup", cup=1)["winner"] == "ada"


def test_it_goes_on_after_a_kill_and_not_after_a_stop(crowd, hosted):
    def restarted(crowd):
        crowd.server.kill()
        return Crowd(hosted(ARENA, ladder=True, **GAME), tokens=crowd.tokens)

    crowd.enter(ada=idle, bob=None, cy=idle, dee=greedy)
    start(crowd, ["ada", "bob", "cy", "dee"], rules={"turn_ms": 0})
    until_current(crowd, 2, "playing")
    first = crowd.read("cup")["matches"][0]
    crowd = restarted(crowd).enter(bob=idle, cy=idle, dee=greedy)
    cup, matches = until_over(crowd)
    assert matches[0] == first and cup["winner"] == "dee"

    crowd.until(lambda: crowd.read("rooms")["rooms"][1]["match"] == "ladder")
    crowd.players["bob"].plan = None
    start(crowd, ["bob", "dee"], rules={"turn_ms": 0})
    until_current(crowd, 1, "playing")
    assert crowd.ask("cup_stop")["state"] == "stopped"
    start(crowd, ["cy", "dee"], by_hand=True)
    crowd.ask("cup_stop")
    assert pick(restarted(crowd).read("cup"), "cup", "state") == (3, "stopped")


def test_a_match_that_the_disk_lost_is_stored_with_the_winner(hosted):
    def limit_files(size):
        resource.prlimit(crowd.server.process.pid, resource.RLIMIT_FSIZE,
                         (size, resource.RLIM_INFINITY))

    crowd = Crowd(hosted(), room="main").enrol("ada", "bob", "cy")
    start(crowd, ["ada", "bob", "cy"], by_hand=True, wait_seconds=0)
    limit_files(0)
    crowd.ask("cup_next")
    until_current(crowd, 3, "ready")
    crowd.read("scores")  # The disk works in order, so the save has failed by now.
    limit_files(resource.RLIM_INFINITY)
    crowd.ask("cup_next")
    crowd.until(lambda: "match" not in crowd.read("rooms")["rooms"][0])
    told = crowd.read("cup")
    crowd.read("scores")
    crowd.server.kill()
    assert Crowd(hosted()).read("cup") == told and told["winner"] == "ada"


def test_a_private_cup_goes_on_only_in_a_room_that_the_host_has_given(hosted, tmp_path):
    crowd = Crowd(hosted(), room="den").enrol("ada", "bob")
    crowd.ask("open", room="den", code="plum")
    start(crowd, ["ada", "bob"], by_hand=True)
    crowd.server.kill()
    crowd = Crowd(hosted())
    assert [row["name"] for row in crowd.read("rooms")["rooms"]] == ["main"]
    crowd.server.kill()
    (tmp_path / "rooms.json").write_text(json.dumps({"rooms": {"den": {"code": "plum"}}}))
    crowd = Crowd(hosted(config=tmp_path / "rooms.json"))
    assert crowd.read("cup", code="plum")["state"] == "running"


def test_a_room_that_closes_when_it_is_deserted_has_none(crowd):
    crowd.enrol("ada", "bob").read("create", room="den")
    assert crowd.refusal("cup_start", room="den", players=["ada", "bob"]) == "forbidden"


def test_guests_in_open_play_can_have_one_which_a_watcher_sees_whole(hosted):
    crowd = Crowd(hosted(pause_ms=0), room="main")
    ada, bob = crowd.server.play("ada"), crowd.server.play("bob")
    watcher = Watcher(crowd.server.connect())
    crowd.ask("upload", data=base64.b64encode(json.dumps(["bob", "ada"]).encode()).decode())
    crowd.ask("cup_start", uploaded=True, rules={"turns": 2, "ember_first": 0, "pause_ms": 0})
    keys = []
    for _ in range(6):
        keys.append([player.wait_for("round", mode="embers") for player in (ada, bob)][0]["key"])
        for player in (ada, bob) * 2:
            player.send("move", dir="stay")
    assert "bob has won" in ada.wait_for("notice")["text"]
    assert ada.wait_for("round")["mode"] == "hunt"
    assert [leg["key"] for leg in crowd.read("cup")["matches"][0]["legs"]] == keys
    assert [each["key"] for each in watcher.client.drain() if each["type"] == "result"][1:] == keys


@pytest.mark.parametrize("fields, words", [
    ({"players": ["ada"]}, "2 to 10000"), ({"players": ["ada", "ADA"]}, "twice"),
    ({"players": ["ada", "eve"]}, "eve has no account"), ({"players": ["ada", 7]}, "A name"),
    ({"rules": {"mode": "quest"}}, "no ladder or cup"), ({"wait_seconds": -1}, "wait_seconds"),
    ({"maze": "nowhere"}, "must be a spec"),
])
def test_a_cup_that_cannot_be_is_refused_with_the_reason(crowd, fields, words):
    crowd.enrol("ada", "bob")
    reply = crowd.host.ask("cup_start", crowd.teacher, **{"players": ["ada", "bob"], **fields})
    assert reply["type"] == "error" and words in reply["message"]
    assert crowd.read("cup")["state"] == "none"
