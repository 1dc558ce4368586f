"""What text mode does for somebody who has not read the manual."""

import re

import pytest

from support.mazes import LONG_WALK, THREE_TREASURES, hall, items
from support.text import drawings

LOST = "I do not understand that. Move with n, e, s, w or 3n 2e, or type help."
NO_SPACES = "A name has no spaces: the word after it is taken for a room."


def token_of(server, name):
    return server.connect().ask("register", name=name)["token"]


@pytest.mark.parametrize("line", ["join pat", "join PAT main", "join", "e"])
def test_who_has_registered_joins_under_that_name(server, line):
    assert "Welcome, pat." in server.transcript("register pat", line)


def test_a_token_is_remembered_after_login_for_its_own_name_and_connection(server):
    token = token_of(server, "pat")
    token_of(server, "kim")
    person = server.person()
    person.answer_to("login " + token, "leave")
    assert person.answer_to("join kim") == [
        "The name kim is registered. Type login TOKEN, or pick another."]
    assert "The name pat is registered" in server.transcript("join pat")
    person.answer_to("join pat")
    assert server.connect().names() == ["pat"]


@pytest.mark.parametrize("line, answer", [
    ("who den", ["There is no room den. Type rooms for the list."]),
    ("join Ada Lovelace", ["There is no room Lovelace. Type rooms for the list.", NO_SPACES]),
    ("register Ada Lovelace",
     ["That is too many words. Type register NAME", "A name has no spaces."]),
    ("watch kim",
     ["There is no room kim. Type rooms for the list.", "To watch a player, type follow kim."]),
    ("follow kim", ["There is no such player to follow in room main. Type who for the list."]),
    ("login kim hunter2",
     ["Type login TOKEN: it takes only your token, not a name or a password."]),
    ("login kim", ["That token is wrong. Type login TOKEN, as register or the host gave it."]),
    ("resume 1", ["No seat is kept for that resume token any more. Type join NAME instead."]),
    ("say hi", ["You have no seat yet. Type join NAME first."]),
    ("play", ["I do not understand that. Type join NAME to play, or help."]),
    ("jion ada", ['I do not know "jion". Did you mean join?']),
])
def test_a_newcomer_is_told_what_to_type(server, line, answer):
    assert server.person().answer_to(line) == answer


def test_a_closed_room_says_what_opens_it(serve):
    server = serve(guests=False)
    server.connect().ask("create", room="den", code="sesame")
    assert server.person().answer_to("join ada", "watch den") == [
        "Room main takes no guests. Type login TOKEN, or register NAME first.",
        "Room den is private, and needs the right code. Type that after its name."]


@pytest.mark.parametrize("line, answer", [
    *((word, [LOST]) for word in ("play", "start", "yes", "no", "wasd", "cats", "jion", "heal")),
    ("nroth", ['I do not know "nroth". Did you mean north?']),
    ("sya hi", ['I do not know "sya". Did you mean say?']),
    ("way to go", [LOST, "To talk to the room, type say and then your words."]),
    ("go home", ["Which way? Type go north, or just n, e, s or w."]),
    ("attack", ["There is nothing to fight here. Only a quest has orcs."]),
    ("watch", ["You have a seat already. Type leave first."]),
    ("join ADA", ["You are playing as ada already."]),
    ("join bob", ["You are playing as ada. To start again, type leave and then:", "  join bob"]),
])
def test_a_player_is_offered_only_what_applies(server, line, answer):
    ada = server.person()
    ada.look_after("join ada")
    assert ada.answer_to(line) == answer


@pytest.mark.parametrize("line, x", [("go east", 1), ("MOVE e", 1), ("walk 3 right", 3)])
def test_a_move_may_start_with_a_verb(serve, line, x):
    assert drawings(serve(LONG_WALK).transcript("join ada", line))[-1][1].index("@") == x


def test_q_quits(server):
    person = server.person()
    person.type("q")
    assert person.read_to_end() == b"Goodbye.\r\n"


@pytest.mark.parametrize("before", [[], ["register Ada"]])
def test_who_moved_first_can_still_take_a_name(serve, before):
    person = (server := serve(LONG_WALK, pause_ms=0)).person()
    person.type("e", *before, "join Ada")
    person.read_text("Welcome, Ada.")
    assert server.connect().names() == ["Ada"]


@pytest.mark.parametrize("rules, moves, line, answer", [
    ({}, "e", "join bob", "The name bob is in use. Pick another."),
    ({}, "e", "join Ada Lovelace", NO_SPACES),
    ({}, "ee", "join Ada", "  join Ada"),
    ({"rounds": 1}, "e", "join Ada", "  join Ada"),
])
def test_a_guest_keeps_a_seat_that_it_would_be_sorry_to_lose(serve, rules, moves, line, answer):
    server = serve(THREE_TREASURES, **rules)
    server.play("bob")
    person = server.person()
    person.answer_to(moves)
    assert person.answer_to(line)[-1] == answer
    assert sorted(server.connect().names()) == ["bob", "guest1"]


@pytest.mark.parametrize("clock, measure", [("free", "steps"), ("tick", "turns")])
def test_a_race_says_that_it_is_one(serve, clock, measure):
    assert serve(THREE_TREASURES, mode="race", clock=clock).person().answer_to("join ada")[:2] == [
        "Welcome, ada. Room main, round 1: a race for 3 treasures.",
        f"Everyone has their own treasures; fewest {measure} wins. Move with n, e, s, w."]


def test_rows_far_from_all_that_was_seen_are_left_out(serve):
    ada = serve(items(hall(21, 21))).person()
    ada.look_after("join ada")
    assert ada.look_after("n")[:-1] == [
        middle.center(21, "?") for middle in ("???", "   ", " @ ", " . ", "   ", "???")]


def test_a_watcher_is_told_under_each_drawing_how_to_stop(serve):
    server = serve(LONG_WALK)
    ada, person = server.play("ada"), server.person()
    person.type("watch")
    for steps in range(2):
        person.read_text(f"ada 0/{steps}")
        assert person.read_text("Type") == (
            "Type leave and Enter to stop. That works even while this redraws.\r\n")
        ada.walk("e")


def test_a_result_shows_its_replay_key_if_it_was_saved(serve, data):
    [key] = re.findall(r"maze replay (\w+)", serve(data=data).transcript("join ada", "ee"))
    assert data.replay(key).exists()
    assert "replay" not in serve().transcript("join ada", "ee")
