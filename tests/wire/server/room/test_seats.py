"""Losing a connection, and taking the seat back."""

import pytest

from support.client import encode, pick, types
from support.mazes import THREE_TREASURES

ELSEWHERE = "127.0.0.2"


@pytest.fixture
def server(serve):
    return serve(THREE_TREASURES, pause_ms=3_600_000)


def expect_restored(client):
    """Checks for the seat of ada, who had walked three steps east."""
    assert client.welcome["name"] == "ada"
    client.expect("round", round=1)
    client.expect("map", x=0, y=0, rows=["#####", "....T", "#####"])
    client.expect("view", x=3, y=1, steps=3, score=1, left=2)


def test_the_token_takes_a_seat_back_from_any_address(server):
    ada = server.play("ada")
    ada.walk("eee")
    ada.reset()
    back = server.connect(source=ELSEWHERE).join(resume=ada.welcome["resume"])
    expect_restored(back)
    assert pick(back.walk("e"), "steps", "score") == (4, 2)


def test_the_name_takes_a_seat_back_only_from_the_same_address(server):
    ada = server.play("ada")
    ada.walk("eee")
    ada.hang_up()
    assert server.connect(source=ELSEWHERE).refusal("join", name="ada") == "name_taken"
    expect_restored(server.join("ada"))


def test_a_wrong_token_is_refused(server, client):
    token = server.play("ada").welcome["resume"]
    for wrong in (token[:-1], token[:-1] + "10"[token[-1] == "1"], "nonsense"):
        assert client.refusal("join", resume=wrong) == "bad_token"


def test_a_connection_that_still_holds_the_seat_gets_bye(server):
    ghost = server.play("ada")
    ghost.walk("eee")
    expect_restored(server.join(resume=ghost.welcome["resume"]))
    assert types(ghost.last_events()) == ["bye"]


def test_the_waiting_moves_of_a_replaced_connection_are_discarded(serve):
    server = serve(rate=2)
    ghost = server.play("ada")
    ghost.send_bytes(encode("move", dir="n") * 100)
    ghost.expect("view")
    back = server.join(resume=ghost.welcome["resume"]).start()
    assert types(ghost.last_events())[-1] == "bye"
    assert back.walk(["stay"])["steps"] == back.view["steps"]


def test_a_finished_player_comes_back_finished(serve):
    server = serve(mode="race")
    ada, _ = server.play("ada"), server.play("bob")
    ada.walk("ee")
    ada.hang_up()
    back = server.join(resume=ada.welcome["resume"])
    assert types(back.drain()) == ["round", "map", "view", "finish"]
    assert back.refusal("move", dir="e") == "no_round"


def test_coming_back_brings_a_missed_finish_and_result(server):
    ada, bob = server.play("ada"), server.play("bob")
    ada.walk("eee")
    ada.hang_up()
    bob.walk("e" * 10)
    back = server.join(resume=ada.welcome["resume"])
    back.wait_for("finish", why="ended", steps=3, score=1)
    assert pick(back.expect("result")["you"], "name", "rank") == ("ada", 2)


def test_a_seat_is_kept_for_resume_seconds(serve):
    server = serve(resume_seconds=1, max_players=2, late_join=False, pause_ms=0)
    ada, bob, cy = server.play("ada"), server.join("bob"), server.connect()
    ada.hang_up()
    assert cy.refusal("join", name="cy") == "room_full"
    assert bob.wait_for("view")["round"] == 2  # the first ended when its only seat was let go
    assert cy.refusal("join", resume=ada.welcome["resume"]) == "bad_token"
    assert cy.join("cy").names() == ["bob", "cy"]


@pytest.mark.parametrize("request_type", ["leave", "quit"])
def test_giving_up_a_seat_ends_its_token_and_gains_nothing(server, request_type):
    ada, _ = server.play("ada"), server.play("bob")
    ada.walk("eee")
    ada.ask(request_type)
    assert server.connect().refusal("join", resume=ada.welcome["resume"]) == "bad_token"
    expect_restored(server.join("ada"))


def test_another_spelling_of_the_name_gains_nothing_either(server):
    ada, _ = server.play("ada"), server.play("bob")
    ada.walk("eee")
    ada.ask("leave")
    assert ada.join("ADA").start().view["steps"] == 3


def test_leaving_does_not_undo_running_out_of_steps(serve):
    server = serve(max_steps=1)
    ada, _ = server.play("ada"), server.play("bob")
    ada.walk("n")
    ada.ask("leave")
    ada.join("ada").wait_for("finish", why="steps")
    assert ada.refusal("move", dir="e") == "no_round"


def test_who_leaves_stays_in_the_result(server):
    ada, bob = server.play("ada"), server.play("bob")
    ada.walk("eeee")
    ada.ask("quit")
    bob.walk("e" * 10)
    assert pick(bob.expect("result", players=2)["ranking"][0], "name", "score") == ("ada", 2)


def test_leaving_and_joining_again_does_not_beat_the_rate(serve):
    server = serve(rate=1, round_seconds=1, pause_ms=3_600_000)
    bob, ada = server.play("bob"), server.connect()
    ada.send_bytes((encode("join", name="ada") + encode("move", dir="n") + encode("leave")) * 10)
    assert max(row["steps"] for row in bob.wait_for("result")["ranking"]) < 10
