"""Text mode, as a person on netcat or telnet meets it."""

import re

import pytest

from support.client import encode, pick
from support.mazes import LONG_WALK, THREE_TREASURES, hall, items
from support.schema import parse_event
from support.text import ARROWS, IAC, NAWS, WILL, drawings, window_size

HALL = items(hall(201, 101))


def position_of(server, name):
    """Where the server has a player who has hung up or quit."""
    return pick(server.play(name).view, "x", "y")


def test_the_sample_session(server):
    ada = server.person()
    ada.send_bytes(b"join ada\n")
    assert ada.read_text("steps 0").split("\r\n") == [
        "Welcome, ada. Room main, round 1: find 1 treasure. Move with n, e, s, w.",
        "##?????",
        "@ ?????",
        "##?????",
        "Treasures 0 of 1, steps 0",
        "",
    ]
    ada.send_bytes(b"e\n")
    assert ada.read_text("steps 1").split("\r\n") == [
        "###????",
        ".@T????",
        "###????",
        "Treasures 0 of 1, steps 1",
        "",
    ]


def test_a_whole_session_is_plain_lines_that_end_in_crlf(server):
    shown = server.transcript("help", "who", "join ada", "n", "look", "map", "say hi", "x", "2e")
    assert shown.endswith("\r\n")
    for line in shown.split("\r\n"):
        assert line.isprintable() and not line.startswith("{") and len(line) <= 80, line


def test_help_names_the_commands(server):
    words = set(re.findall(r"\w+", server.transcript("help")))
    assert {"join", "look", "map", "who", "say", "resume", "keys", "quit"} <= words


def test_commands_come_in_any_letter_case_and_names_keep_theirs(server):
    shown = server.transcript("JOIN Ada MAIN", "E", "Look")
    assert "Welcome, Ada." in shown
    assert [drawing[1] for drawing in drawings(shown)] == ["@ ?????", ".@T????", ".@T????"]


@pytest.mark.parametrize("line, dx, dy", [
    ("north", 0, -1), ("East", 1, 0), ("down", 0, 1), ("left", -1, 0), ("nnee", 2, -2),
    ("3n 2e", 2, -3), ("12W", -12, 0), ("2s3e", 3, 2), ("  s  s ", 0, 2),
    (ARROWS["n"] * 2 + ARROWS["w"], -1, -2), (ARROWS["s"] + ARROWS["e"], 1, 1), ("\x1bOA", 0, -1),
])
def test_a_line_of_moves_is_walked_and_drawn_once(serve, line, dx, dy):
    server = serve(HALL)
    server.play("bob")
    assert len(drawings(server.transcript("join ada", line))) == 2
    assert position_of(server, "ada") == (100 + dx, 50 + dy)


def test_a_bump_stops_a_run(serve):
    shown = drawings(serve(LONG_WALK).transcript("join ada", "2e n 5e", "e"))
    assert [drawing[-1] for drawing in shown[1:]] == [
        "Treasures 0 of 1, steps 3", "Treasures 0 of 1, steps 4"]


def test_a_run_is_paced_and_holds_back_the_next_line(serve):
    shown = drawings(serve(LONG_WALK, rate=50).transcript("join ada", "8e", "w"))
    assert [drawing[1].index("@") for drawing in shown] == [0, 8, 7]


def test_a_run_does_not_spill_into_the_next_round(serve):
    ada = serve(pause_ms=0).person()
    ada.type("join ada", "5e")
    ada.read_text("ound 2")
    ada.read_text("steps 0")
    assert ada.look_after("look")[-1] == "Treasures 0 of 1, steps 0"


def test_a_move_before_join_joins_as_a_guest(server):
    ada = server.person()
    ada.type("e")
    assert drawings(ada.read_text("steps 1"))[-1][1] == ".@T????"
    assert len(server.connect().names()) == 1


@pytest.mark.parametrize("typo, command", [("hlep", "help"), ("jion", "join"), ("lok", "look")])
def test_an_unknown_word_gets_the_nearest_command(server, typo, command):
    assert command in server.transcript(typo)
    assert server.connect().names() == []


def test_a_refusal_is_the_message_that_a_bot_would_get(server, client):
    server.play("ada")
    assert client.ask("join", name="ada")["message"] in server.transcript("join ada")


def test_a_line_that_starts_with_a_brace_switches_to_json_for_good(server):
    ada = server.person()
    ada.look_after("join ada")
    ada.send_bytes(encode("move", dir="e") + b"look\n")
    assert parse_event(ada.read_through(b"\n"))["x"] == 1
    assert parse_event(ada.read_through(b"\n"))["code"] == "bad_json"


def test_people_and_bots_hear_and_list_each_other(server):
    bot, ada = server.play("robot"), server.person()
    ada.look_after("join ada")
    ada.type("say Hello,  Zoë!")
    bot.expect("chat", name="ada", text="Hello,  Zoë!")
    bot.ask("say", text="beep")
    assert "robot" in ada.read_text("beep").splitlines()[-1]
    ada.type("who")
    assert "robot" in ada.quit()


def test_a_rival_is_the_first_letter_of_its_name_in_lower_case(serve):
    server = serve(LONG_WALK)
    bob, ada = server.play("Bob"), server.person()
    bob.walk("ee")
    ada.look_after("join ada")
    ada.look_after("e")
    bob.wait_for("others", players=[{"name": "ada", "x": 1, "y": 1}])
    assert ada.look_after("look")[1] == ".@b?????????"


def test_a_treasure_that_a_rival_took_leaves_the_drawing(serve):
    server = serve(THREE_TREASURES)
    bob, ada = server.play("bob"), server.person()
    ada.look_after("join ada")
    assert "@T?" in ada.look_after("e")[1]
    bob.walk("eee")
    assert "@ ?" in ada.look_after("look")[1]


@pytest.mark.parametrize("window, columns, lines", [
    (None, 78, 20), ((40, 12), 38, 8), ((120, 50), 118, 46)])
def test_the_drawing_scrolls_inside_the_window(serve, window, columns, lines):
    ada = serve(items(hall(301, 301))).person()
    if window:
        ada.send_bytes(IAC + WILL + NAWS + window_size(*window))
    for line, height in [
            ("join ada", 5), ("99e", 5), ("60e", 5), ("99s", lines // 2 + 3), ("60s", lines)]:
        rows = ada.look_after(line)[:-1]
        assert "".join(rows).count("@") == 1
        assert (len(rows[0]), len(rows)) == (columns, height)


@pytest.mark.parametrize("window", [(0, 0), (1, 1), (255, 255), (65535, 65535)])
def test_an_absurd_window_still_gets_a_drawing(serve, window):
    ada = serve(items(hall(901, 901))).person()
    ada.send_bytes(IAC + WILL + NAWS + window_size(*window))
    ada.type("join ada")
    assert "@" in ada.read_text("steps 0")


def test_map_draws_what_has_scrolled_out_of_sight(serve):
    ada = serve(HALL).person()
    ada.type("join ada", "30n")
    ada.read_text("steps 30")
    ada.type("map")
    assert sum(bool(re.fullmatch(r"\?* \. \?*", line)) for line in ada.quit().split("\r\n")) == 30


def test_resume_takes_a_seat_back(server):
    bot = server.play("ada")
    bot.walk("e")
    assert server.person().look_after("resume " + bot.welcome["resume"])[1] == ".@T????"


def test_joining_again_after_ctrl_c_takes_the_seat_back(server):
    ada = server.person()
    ada.look_after("join ada")
    ada.look_after("e")
    ada.hang_up()
    assert server.person().look_after("join ada")[1] == ".@T????"
