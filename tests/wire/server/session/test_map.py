"""What a player remembers, and how a large map travels."""

import pytest

from support.client import encode, pick, types
from support.mazes import THREE_TREASURES, hall, items, map_tiles, tiles
from support.schema import parse_event


def test_the_first_map_is_the_torch_within_the_maze(server):
    assert pick(server.play("ada").ask("map"), "x", "y", "rows") == (0, 0, ["##", ". ", "##"])


def test_the_map_is_the_smallest_rectangle_around_what_was_seen(serve):
    ada = serve(items(hall(21, 21))).play("ada")
    ada.walk("eenn")
    assert pick(ada.ask("map"), "x", "y", "rows") == (9, 7, [
        "??   ",
        "?? . ",
        "   . ",
        " ... ",
        "     ",
    ])


def test_a_region_cuts_the_map(serve):
    ada = serve(items(hall(21, 21))).play("ada")
    ada.walk("eenn")
    for region, expected in [
        (dict(x=10, y=9, width=3, height=2), (10, 9, ["  .", "..."])),
        (dict(x=0, y=0, width=11, height=11), (9, 9, ["  ", " ."])),
        (dict(x=12, y=10, width=4000, height=4000), (12, 10, [". ", "  "])),
        (dict(y=10), (9, 10, [" ... ", "     "])),
    ]:
        assert pick(ada.ask("map", **region), "x", "y", "rows") == expected, region


def test_a_region_with_nothing_known_has_no_rows(serve):
    ada = serve(items(hall(21, 21))).play("ada")
    assert ada.ask("map", x=0, y=0, width=3, height=3)["rows"] == []
    assert ada.ask("map", x=100, y=100, width=3, height=3)["rows"] == []


def test_each_player_has_its_own_fog(serve):
    server = serve(THREE_TREASURES, mode="race")
    ada, bob = server.play("ada"), server.play("bob")
    ada.walk("eee")
    assert ada.ask("map")["rows"] == ["#####", "....T", "#####"]
    assert bob.ask("map")["rows"] == ["##", ". ", "##"]


def test_a_new_round_brings_new_fog(serve):
    ada = serve(pause_ms=0).play("ada")
    ada.walk("ee")
    assert ada.start().ask("map")["rows"] == ["##", ". ", "##"]


def test_without_fog_each_round_starts_with_the_whole_map(serve):
    ada = serve(fog="none", pause_ms=0).join("ada")
    assert ada.welcome["rules"]["fog"] == "none"
    for round in (1, 2):
        ada.wait_for("round", round=round)
        ada.expect("map", x=0, y=0, rows=["#######", ". T   #", "#######"], more=None, id=None)
        ada.expect("view", rows=["###", "#  ", "###"])
        ada.walk("ee")


@pytest.mark.parametrize("width, height", [(701, 701), (4096, 41), (5, 4096)])
def test_a_large_map_comes_in_parts_that_fit_together(serve, width, height):
    rows = hall(width, height)
    ada = serve(items(rows), fog="none").connect(receive_buffer=4096)
    ada.send_bytes(encode("join") + encode("map", id=1) + encode("ping", id=2))
    lines = ada.read_through(b'"pong"').splitlines(keepends=True)[:-1]
    assert max(map(len, lines)) <= 32 * 1024

    events = [parse_event(line) for line in lines]
    count = types(events).count("map") // 2
    assert types(events) == ["welcome", "round", *["map"] * count, "view", *["map"] * count]
    pushed, asked = events[2:2 + count], events[-count:]
    assert [part.get("more") for part in pushed] == [True] * (count - 1) + [None]
    assert asked == [{**part, "id": 1} for part in pushed]
    expected = {**tiles(rows), (1, 1): "T", (width // 2, height // 2): "."}
    assert map_tiles(*pushed) == expected
    assert sum(len(row) for part in pushed for row in part["rows"]) == width * height
