"""Hunts and races: scoring, finishing, ranking, and what players learn of each other."""

import time

from support.client import pick, types
from support.mazes import LONG_WALK, THREE_TREASURES, hall, items, map_tiles, routes


def ranking(result):
    """Rows of rank, name, score and steps. The order among equals is not promised."""
    ranks = [row["rank"] for row in result["ranking"]]
    assert ranks == sorted(ranks)
    return sorted(pick(row, "rank", "name", "score", "steps") for row in result["ranking"])


def test_in_a_hunt_a_treasure_is_gone_for_everyone(serve):
    server = serve(THREE_TREASURES)
    ada, bob = server.play("ada"), server.play("bob")
    assert pick(ada.walk("ee"), "score", "left", "rows") == (1, 2, ["###", "   ", "###"])
    assert pick(bob.walk("e"), "left", "rows") == (2, ["###", "   ", "###"])
    assert bob.walk("e")["score"] == 0
    assert ada.walk("we")["score"] == 1


def test_taken_reaches_only_rivals_who_had_seen_the_treasure(serve):
    server = serve(THREE_TREASURES)
    ada, bob, cy = (server.play(name) for name in ("ada", "bob", "cy"))
    bob.walk("ew")
    ada.walk("eeee")
    bob.expect("taken", x=2, y=1, by="ada")
    assert [types(player.drain()) for player in (ada, bob, cy)] == [[], [], []]
    assert bob.ask("map")["rows"] == ["###", ".. ", "###"]


def test_the_last_treasure_ends_a_hunt_for_everyone(serve):
    server = serve(THREE_TREASURES)
    ada, bob = server.play("ada"), server.play("bob")
    ada.walk("eeee")
    assert pick(bob.walk("e" * 10), "type", "why", "score") == ("finish", "done", 1)
    ada.expect("finish", why="ended", x=4, y=1, steps=4, score=2, id=None)
    for player, rank in [(ada, 1), (bob, 2)]:
        result = player.expect("result", players=2)
        assert ranking(result) == [(1, "ada", 2, 4), (2, "bob", 1, 10)]
        assert result["you"] == result["ranking"][rank - 1]
        assert player.refusal("move", dir="e") == "no_round"


def test_a_hunt_ranks_by_treasures_then_steps_and_the_empty_handed_share_last_place(serve):
    server = serve(THREE_TREASURES)
    ada, bob, cy, di, ed = (server.play(name) for name in ("ada", "bob", "cy", "di", "ed"))
    ed.walk("nnn")
    cy.walk("nnee")
    bob.walk("eeee")
    ada.walk("e" * 10)
    assert ranking(di.wait_for("result")) == [
        (1, "bob", 1, 4), (1, "cy", 1, 4), (3, "ada", 1, 10), (4, "di", 0, 0), (4, "ed", 0, 3)]


def test_in_a_race_everyone_has_their_own_treasures(serve):
    server = serve(THREE_TREASURES, mode="race")
    ada, bob = server.play("ada"), server.play("bob")
    assert ada.round["mode"] == "race"
    bob.walk("e")
    ada.walk("eeee")
    assert pick(bob.ask("move", dir="stay"), "left", "rows") == (3, ["###", "  T", "###"])
    assert pick(bob.walk("e"), "score", "left") == (1, 2)
    assert types(bob.drain()) == []


def test_a_race_goes_on_after_its_first_finisher(serve):
    server = serve(mode="race")
    ada, bob = server.play("ada"), server.play("bob")
    assert ada.walk("ee")["why"] == "done"
    assert ada.refusal("move", dir="e") == "no_round"
    assert types(ada.drain()) == types(bob.drain()) == []
    assert bob.walk("ee")["why"] == "done"
    assert types(ada.drain()) == types(bob.drain()) == ["result"]


def test_a_race_ranks_finishers_by_steps_and_then_the_rest_by_treasures(serve):
    server = serve(THREE_TREASURES, mode="race")
    paths = {"ada": "n" + "e" * 10, "bob": "e" * 10, "cy": "e" * 10, "di": "ee", "ed": "eeee"}
    players = {name: server.play(name) for name in paths}
    for name, path in paths.items():
        players[name].walk(path)
    players["di"].ask("leave")
    players["ed"].ask("leave")
    result = players["ada"].wait_for("result")
    assert ranking(result) == [
        (1, "bob", 3, 10), (1, "cy", 3, 10), (3, "ada", 3, 11), (4, "ed", 2, 4), (5, "di", 1, 2)]
    assert [row["finished"] for row in result["ranking"]] == [True] * 3 + [False] * 2


def test_a_maze_without_treasures_is_a_race_to_its_exit(serve):
    ada = serve("gen:backtracker:11x9,treasures=0", fog="none").join("ada")
    ada.expect("round", mode="race", treasures=0)
    grid = map_tiles(ada.expect("map"))
    paths = routes(grid, pick(ada.expect("view"), "x", "y"))
    path = next(path for place, path in paths.items() if grid[place] == "E")
    assert pick(ada.walk(path), "why", "steps") == ("done", len(path))


def test_a_result_lists_the_first_twenty_and_the_receiver(server):
    crowd = [server.join(f"p{number}") for number in range(25)]
    crowd[-1].walk("ee")
    for player in crowd:
        result = player.wait_for("result", players=25)
        assert len(result["ranking"]) == 20 and result["ranking"][0]["name"] == "p24"
        assert result["you"]["name"] == player.welcome["name"]


def test_others_follows_a_rival_into_and_out_of_the_torchlight(serve):
    server = serve(LONG_WALK)
    ada, bob = server.play("ada"), server.play("bob")
    ada.wait_for("others", players=[{"name": "bob", "x": 0, "y": 1}])
    bob.walk("e")
    ada.wait_for("others", players=[{"name": "bob", "x": 1, "y": 1}])
    bob.wait_for("others", players=[{"name": "ada", "x": 0, "y": 1}])
    bob.walk("e")
    ada.wait_for("others", players=[])
    bob.wait_for("others", players=[])
    ada.walk("e")
    ada.wait_for("others", players=[{"name": "bob", "x": 2, "y": 1}])
    bob.ask("leave")
    ada.wait_for("others", players=[])


def test_others_comes_at_most_ten_times_a_second(serve):
    server, began = serve(LONG_WALK), time.monotonic()
    ada, bob = server.play("ada"), server.play("bob")
    bob.walk("ew" * 200)
    assert len(ada.drain()) <= 2 + (time.monotonic() - began) * 10


def test_others_lists_the_nearest_eight_and_counts_the_rest(serve):
    server = serve(items(hall(9, 9)))
    for number in range(4):
        server.play(f"far{number}").walk("se")
    for number in range(8):
        server.play(f"near{number}")
    others = server.join("ada").wait_for("others", more=4)
    assert sorted(row["name"] for row in others["players"]) == [f"near{n}" for n in range(8)]


def test_players_are_never_drawn_and_never_block(serve):
    server = serve(LONG_WALK)
    ada, bob = server.play("ada"), server.play("bob")
    bob.walk("ee")
    assert ada.walk("e")["rows"] == ["###", "   ", "###"]
    assert pick(ada.walk("ee"), "x", "bump") == (3, None)
