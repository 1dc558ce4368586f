"""The rules of embers, as players are told them."""

import base64
import random

import pytest

from support.client import pick, untimed
from support.contest import Course
from support.embers import RULES, SMALL, Referee, scout, take_turn
from support.mazes import hall, items

NAMES = "ada", "bob", "cy"


def seat(server, names):
    players = {name: server.join(name) for name in names}
    return {name: player.start() for name, player in players.items()}


def starts_of(players):
    return {name: pick(player.view, "x", "y") for name, player in players.items()}


def test_the_defaults_are_those_of_the_manual(mazed, launch):
    server = launch(mazed, "--port", "0", "--mode", "embers", "--min-players", "9")
    players = seat(server, "abcdefghi")
    first = players["a"]
    assert pick(first.welcome["rules"], "clock", "fog", "turns") == ("tick", 2, 600)
    assert pick(first.welcome["rules"], "turn_ms", "pause_ms") == (400, 8000)
    assert pick(first.round, "mode", "width", "height", "turns") == ("embers", 41, 25, 600)
    assert list(starts_of(players).values()) == [
        (1, 1), (39, 23), (39, 1), (1, 23), (21, 1), (21, 23), (1, 13), (39, 13), (1, 1)]
    assert first.view["left"] == 3
    assert {each["worth"] / each["size"] for each in first.view["embers"]} == {120}


def test_embers_are_lit_on_time_and_never_on_one_that_burns(serve):
    rules = {**RULES, "turns": 600, "ember_every": 15, "ember_life": 120}
    grid, embers = scout(serve, "gen:backtracker:9x7", seed=1, **rules)
    assert [each.lit for each in embers.values()] == [0, 0, *range(0, 600, 15)]
    assert {each.size for each in embers.values()} == {1, 5}
    for ember in embers.values():
        assert grid[ember.place] == " "
        assert not [other for other in embers.values() if other.id < ember.id
                    and other.place == ember.place and other.out > ember.lit]


@pytest.mark.parametrize("seed", range(4))
def test_sums_follow_the_rules_and_takers_share(serve, seed):
    maze, rules = items(hall(7, 5)), {**RULES, "seed": seed}
    grid, embers = scout(serve, maze, **rules)
    players = seat(serve(maze, min_players=3, **rules), NAMES)
    referee = Referee(grid, embers, starts_of(players))
    for _ in range(rules["turns"]):
        moves = {name: referee.greedy_move(name) for name in NAMES}
        referee.play(moves)
        for name, player in players.items():
            player.send("move", dir=moves[name])
        for name, player in players.items():
            if referee.turn < rules["turns"]:
                assert player.wait_for("view")["score"] == referee.sums[name]
    result = players["ada"].wait_for("result")
    assert {row["name"]: row["score"] for row in result["ranking"]} == referee.sums
    assert [row["score"] for row in result["ranking"]] == sorted(referee.sums.values())[::-1]
    assert result["best_exact"] and result["best"] >= max(referee.sums.values())
    assert any(len(each.takers) > 1 for each in embers.values())


def test_the_order_of_joining_and_of_moves_decides_nothing(serve):
    maze, rules = items(hall(7, 7)), {**RULES, "seed": "order"}
    outcomes = []
    for order in range(3):
        rng = random.Random(order)
        grid, embers = scout(serve, maze, **rules)
        players = seat(serve(maze, min_players=3, **rules), NAMES[order:] + NAMES[:order])
        referee, told = Referee(grid, embers, starts_of(players)), []
        for _ in range(rules["turns"] - 1):
            moves = {name: referee.greedy_move(name) for name in NAMES}
            referee.play(moves)
            events = take_turn(dict(rng.sample(list(players.items()), 3)), moves)
            told.append({name: [each for each in events[name] if each["type"] != "waiting"]
                         for name in NAMES})
        for player in players.values():
            player.send("move", dir="stay")
        outcomes.append((told, untimed(players["ada"].wait_for("result")["ranking"])))
    assert outcomes[0] == outcomes[1] == outcomes[2]
    assert any(len(each.takers) > 1 for each in embers.values())


def test_those_who_play_alone_start_alike_and_take_nothing_from_each_other(serve):
    rules = {**RULES, "seed": "alone"}
    grid, embers = scout(serve, SMALL, **rules)
    players = seat(serve(SMALL, min_players=2, alone="true", **rules), NAMES[:2])
    assert set(starts_of(players).values()) == {(1, 1)}
    referee = Referee(grid, embers, {"ada": (1, 1)})
    for _ in range(rules["turns"]):
        move = referee.greedy_move("ada")
        referee.play({"ada": move})
        for player in players.values():
            player.send("move", dir=move)
    ranking = players["ada"].wait_for("result")["ranking"]
    assert [row["score"] for row in ranking] == [referee.sums["ada"]] * 2 != [0, 0]


def test_treasures_and_exits_are_floor(serve):
    player = serve("gen:9x9,treasures=5", fog="none", ember_first=0, **RULES).play("ada")
    assert set("".join(player.ask("map")["rows"])) <= set("# .")


def test_a_maze_with_nothing_in_it_suits_embers_alone(hosted):
    bare = "XXXXXXX\n      X\nXXXXXXX\n"
    course = Course(hosted(bare, **{**RULES, "turns": 3})).enrol("ada")
    player = course.server.play("bob")
    player.walk("eee")
    assert player.wait_for("result")["best"] > 0
    course.ask("upload", data=base64.b64encode(bare.encode()).decode())
    course.ask("load", uploaded=True)
    assert course.refusal("contest_start", room_mazes=True) == "bad_request"


@pytest.mark.parametrize("rules, words", [
    ({"mode": "embers", "clock": "free"}, "tick or lockstep"),
    ({"mode": "race", "turns": 10}, "only for the mode embers"),
    ({"mode": "embers", "ember_every": 1}, "At most 32 embers may burn at once"),
    ({"mode": "embers", "turns": 100000}, "at most 1000 embers"),
])
def test_rules_that_make_no_game_are_refused_with_the_reason(client, rules, words):
    reply = client.ask("create", room="mine", rules=rules)
    assert reply["code"] == "bad_request" and words in reply["message"]
