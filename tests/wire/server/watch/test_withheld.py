"""Replays and lists that would give away a hidden maze, or an unpublished contest's grades."""

import re

import pytest

from support.client import pick, types
from support.contest import Course, solve
from support.ladder import ARENA, GAME, Crowd, idle
from support.web import Site

pytestmark = pytest.mark.usefixtures("data")
FIXED = "gen:11x9,seed=7"
FRESH = "gen:11x9"
HIDDEN = dict(spectate="none", pause_ms=0)


def play_round(host, player, room="main"):
    """Has the host end the round after one step, and returns its key."""
    key = player.start().round["key"]
    player.walk("e")
    host.ask("restart", room=room)
    assert player.wait_for("result", key=key)["saved"]
    return key


def withheld(server, key, **fields):
    """Why, or None. All three ways to a replay must agree."""
    client = server.connect()
    advice = client.ask("replay", key=key, to=0, **fields).get("advice")
    assert client.ask("rounds", key=key, **fields).get("advice") == advice
    if not fields:
        assert Site(server).fetch(f"/api/replays/{key}").status == (403 if advice else 200)
    return advice


def projector_token(host):
    return re.search("projector=(\\w+)", host.ask("status")["projector"])[1]


@pytest.mark.parametrize("maze, rules, is_secret", [
    ("lesson", {}, True), (FIXED, {}, True), (FRESH, {}, False), (FIXED, {"fog": "none"}, False),
    (FIXED, {"spectate": "explored"}, False), (FIXED, {"spectate": "full"}, False),
])
def test_only_a_hidden_maze_that_comes_again_is_withheld(hosted, maze, rules, is_secret):
    host = hosted(maze, **{**HIDDEN, **rules})
    key = play_round(host, host.server.join("ada"))
    assert withheld(host.server, key) == ("await_other_maze" if is_secret else None)
    for token in (host.token, projector_token(host)):
        assert withheld(host.server, key, token=token) is None
    host.ask("load", maze="gen:11x9,seed=8")
    assert withheld(host.server, key) is None


def test_a_folder_hides_each_of_its_mazes(hosted, tmp_path):
    (folder := tmp_path / "mazes").mkdir()
    for name, row in {"a": "#S   T#", "b": "#S T###"}.items():
        (folder / f"{name}.txt").write_text(f"#######\n{row}\n#######\n")
    host = hosted(str(folder), **HIDDEN)
    ada = host.server.join("ada")
    keys = [play_round(host, ada) for _ in "ab"]
    assert [withheld(host.server, key) for key in keys] == ["await_other_maze"] * 2


def test_it_follows_the_walls_through_rooms_and_restarts(hosted):
    host = hosted(FRESH)
    host.ask("open", room="semi", maze=FIXED, rules=HIDDEN)
    key = play_round(host, host.server.join("ada", room="semi"), "semi")
    host.ask("close", room="semi")
    assert withheld(host.server, key) is None
    guest = host.server.connect()
    assert guest.ask("create", room="mine", maze=FIXED, rules={"spectate": "none"})["type"] == "ok"
    assert withheld(host.server, key) is None
    own = play_round(host, guest.join("bob", room="mine"), "mine")
    assert withheld(host.server, own) == "await_other_maze"
    host.server.stop()
    assert withheld(hosted(FIXED + ",treasures=1", data=host.data, **HIDDEN).server, key)


def test_a_seeded_series_that_begins_again_opens_round_by_round(hosted):
    host = hosted(FRESH, seed="again", **HIDDEN)
    ada = host.server.join("ada")
    keys = [play_round(host, ada) for _ in range(3)]
    host.server.stop()
    host = hosted(FRESH, seed="again", data=host.data, **HIDDEN)
    ada = host.server.join("ada")
    play_round(host, ada)
    ada.start()
    assert [bool(withheld(host.server, key)) for key in keys] == [False, True, True]


def test_an_account_keeps_its_own_views_and_no_more(hosted):
    course = Course(hosted(FIXED, **HIDDEN)).enrol("ada", "bob", "cy")
    bob, ada, guest = course.seat("bob"), course.seat("ada"), course.server.join("dee")
    key = play_round(course.host, ada)
    viewer, own = course.server.connect(), dict(token=course.tokens["ada"], views=True)
    assert viewer.ask("replay", key=key, follow="ADA", **own)["type"] == "watching"
    assert viewer.wait_for("view") == ada.view
    viewer.wait_for("result")
    for wish in [{}, dict(key=key), dict(follow="bob", **own), dict(follow="ada", views=True),
                 dict(follow="ada", token=own["token"]), dict(follow="cy", views=True,
                                                              token=course.tokens["cy"])]:
        assert viewer.refusal("replay", **wish) == "forbidden", wish
    assert types(viewer.drain()) == [] and len(viewer.ask("map")["rows"]) <= 3
    assert viewer.ask("replay", follow="ada", to=0, **own)["type"] == "watching"

    # Who registers a guest's name afterwards was never shown that guest's views.
    course.host.data.query("UPDATE rounds SET ended = ended - 60")
    guest.ask("leave")
    token = bob.ask("register", name="dee")["token"]
    assert viewer.refusal("replay", key=key, follow="dee", views=True, token=token) == "forbidden"


def test_a_ladder_hides_a_fixed_maze(hosted):
    host = hosted(ARENA, ladder=True, **{**GAME, "fog": 2})
    crowd = Crowd(host).enter(ada=idle, bob=idle)
    key = crowd.until_matches(1)[0]["rounds"][0]
    assert withheld(host.server, key) == "await_other_maze"
    assert withheld(host.server, key, token=projector_token(host)) is None


def test_a_cup_hides_a_fixed_maze(hosted):
    host = hosted(FIXED, pause_ms=0)
    key = play_round(host, host.server.join("ada"))
    host.server.join("bob")
    host.ask("cup_start", players=["ada", "bob"], maze=FIXED, by_hand=True)
    assert withheld(host.server, key) == "await_other_maze"
    host.ask("cup_stop")
    assert withheld(host.server, key) is None


def test_a_contest_hides_the_rooms_own_mazes(hosted):
    course = Course(hosted(FIXED, pause_ms=0)).enrol("ada")
    key = play_round(course.host, course.seat("ada"))
    course.ask("contest_start", room_mazes=True)
    assert withheld(course.server, key) == "await_other_maze"
    course.ask("contest_stop")
    assert withheld(course.server, key) is None


def test_a_contest_is_withheld_until_it_is_published(hosted):
    course = Course(hosted(min_players=9)).enrol("ada", "bob")
    course.ask("open", room="exam", rules={"min_players": 9})
    players = [course.server.join(token=token, room="exam") for token in course.tokens.values()]
    course.ask("contest_start", room="exam", mazes=2, maze="gen:11x9,treasures=0",
               rules={"fog": "none", "pause_ms": 0})
    keys = [solve(*players)["key"]]
    assert withheld(course.server, keys[0]) == "await_publishing"
    keys.append(solve(*players)["key"])
    course.server.stop()
    tokens, course = course.tokens, Course(hosted(data=course.host.data))

    def told(**fields):
        rows = course.teacher.ask("rounds", room="exam", name="ada", **fields)["rounds"]
        return [(*pick(row, "withheld", "first", "winners", "won_by"), "player" in row)
                for row in rows]

    whole = [(None, "ada", 2, ["ada", "bob"], True)] * 2
    for is_published in (False, True, False):
        course.ask("contest_publish", on=is_published)
        assert told() == (whole if is_published else [(True, None, None, None, False)] * 2)
        for key in keys:
            assert withheld(course.server, key) == (None if is_published else "await_publishing")
    assert told(token=course.host.token) == whole
    assert "ada" not in str(Site(course.server).api("rounds?room=exam"))
    assert withheld(course.server, keys[0], token=course.host.token) is None
    assert withheld(course.server, keys[0], token=projector_token(course.host))
    own = course.teacher.ask("replay", key=keys[0], follow="bob", views=True, token=tokens["bob"])
    assert own["type"] == "watching"
