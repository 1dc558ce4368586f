"""Taking a seat back on each clock, as a bot and as a person."""

import re

import pytest

from support.client import encode, pick, types
from support.mazes import THREE_TREASURES
from support.text import drawings

HOUR_MS = 3_600_000


@pytest.fixture(params=[("free", None), ("tick", 5), ("lockstep", 5)], ids=lambda pair: pair[0])
def server(serve, request):
    clock, turn_ms = request.param
    return serve(THREE_TREASURES, clock=clock, turn_ms=turn_ms, pause_ms=HOUR_MS)


def ask_for_token(person):
    person.type("resume")
    return re.search(r"resume (\w+)\r\n", person.read_text("come back with"))[1]


@pytest.mark.parametrize("is_ghost", [False, True])
def test_a_bot_gets_its_position_score_and_map_back(server, is_ghost):
    ada = server.play("ada")
    ada.walk("eee")
    if not is_ghost:
        ada.reset()
    back = server.join(resume=ada.welcome["resume"])
    back.expect("round", key=ada.round["key"])
    back.expect("map", x=0, y=0, rows=["#####", "....T", "#####"])
    back.expect("view", x=3, y=1, steps=3, score=1, left=2)
    assert pick(back.walk("e"), "steps", "score") == (4, 2)
    if is_ghost:
        assert [pick(event, "type", "reason") for event in ada.last_events()] == [
            ("bye", "replaced")]


@pytest.mark.parametrize("is_ghost", [False, True])
def test_a_person_asks_for_the_token_and_comes_back_with_it(server, is_ghost):
    ada = server.person()
    ada.look_after("join ada")
    before = ada.look_after("3e")
    token = ask_for_token(ada)
    if not is_ghost:
        ada.reset()
    back = server.person(source="127.0.0.2")
    back.type("resume " + token)
    shown = back.read_text("steps 3")
    assert "Welcome back, ada" in shown and drawings(shown) == [before]
    assert back.look_after("e")[-1] == "Treasures 2 of 3, steps 4"
    if is_ghost:
        assert b"taken back" in ada.read_to_end()


def test_a_bot_and_a_person_are_told_the_finish_and_result_that_they_missed(server):
    bot, person, winner = server.play("bot"), server.person(), server.play("winner")
    person.look_after("join ada")
    token = ask_for_token(person)
    bot.walk("ee")
    bot.reset()
    person.reset()
    winner.walk("e" * 10)

    back = server.join(resume=bot.welcome["resume"])
    back.expect("finish", why="ended", steps=2, score=1)
    assert back.expect("result")["you"]["rank"] == 2
    assert types(back.drain()) == []
    assert re.search(r"The round has ended.*Result of round 1.* 3\. ada [^\n]*\(you\)",
                     server.transcript("resume " + token), re.DOTALL)


def test_resume_without_a_seat_says_what_to_type(serve):
    shown = serve().transcript("resume", "resume nonsense")
    assert "Type resume TOKEN" in shown and "No seat is kept" in shown


def test_a_bot_killed_while_its_last_move_waits_is_told_the_result_on_resuming(serve):
    server = serve(clock="lockstep", turn_ms=0, pause_ms=HOUR_MS, rivals="hidden")
    ada, bob = server.play("ada"), server.play("bob")
    ada.send("move", dir="e")
    bob.walk("e")
    ada.expect("view")
    ada.send("move", dir="e")
    ada.half_close()  # to the server, the same as a close with nothing unread
    bob.drain()
    bob.drain()  # a pass for the move, and one for the end of input
    bob.walk("n")
    ada.read_to_end()
    back = server.join(resume=ada.welcome["resume"])
    assert types(back.drain()) == ["finish", "result"]


def test_a_script_that_is_piped_in_twice_is_not_told_its_first_result_again(serve):
    server = serve(clock="tick", turn_ms=5, pause_ms=HOUR_MS)
    script = server.connect()
    script.send_bytes(encode("join", name="ada") + encode("move", dir="e") * 2)
    script.half_close()
    assert types(script.last_events())[-2:] == ["finish", "result"]
    assert types(server.join("ada").drain()) == []
