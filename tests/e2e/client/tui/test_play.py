"""maze play on a server, as a person at a terminal sees it."""

import signal

import pytest

from support.mazes import LONG_WALK, THREE_TREASURES, hall, items
from support.text import ARROWS


def walk(screen, keys, steps=0):
    for steps, key in enumerate(keys, steps + 1):
        screen.press(key)
        screen.see(rf"steps {steps} ")


@pytest.fixture
def playing(visit):
    def playing(server, *arguments, **options):
        screen = visit("play", server, *arguments, **options)
        screen.see("steps 0", "q quit")
        return screen

    return playing


@pytest.mark.parametrize("keys", ["wdsa", "kljh", "WDSA", [ARROWS[way] for way in "nesw"],
                                  ["\x1bOA", "\x1bOC", "\x1bOB", "\x1bOD"]])
def test_each_set_of_keys_moves_over_square_tiles(serve, playing, keys):
    screen = playing(serve(items(hall(21, 11))))
    x, y = screen.find("@ ·")
    for steps, (dx, dy) in enumerate([(0, -1), (2, -1), (2, 0), (0, 0)]):
        walk(screen, [keys[steps]], steps)
        screen.wait_until(lambda: screen.cell(x + dx, y + dy).data == "@")


def test_lit_remembered_and_unseen_tiles_differ_and_the_trail_shows(serve, playing):
    screen = playing(serve(LONG_WALK))
    x, y = screen.find("@ ·")
    walk(screen, "d" * 7)
    screen.see("(• ){7}@", "(?s)(██){9}.*(██){9}")
    remembered, lit, unseen = (screen.cell(x + 2 * tile, y - 1) for tile in (0, 7, 10))
    assert len({remembered.bg, lit.bg, unseen.bg}) == 3
    assert unseen.data == " " and "◆" not in screen.text.splitlines()[y][:60]


def test_a_key_against_a_wall_costs_no_step(serve, playing):
    screen = playing(serve(LONG_WALK))
    screen.press("wwwsd")
    screen.see("• @", "steps 1 ")


def test_a_held_key_does_not_pile_up_moves(serve, playing):
    server = serve(LONG_WALK, clock="lockstep", turn_ms=0)
    server.play("bob")
    screen = playing(server)
    screen.press("dddd")
    screen.see("keys ahead")
    # Each change of the screen brings another stroke, as the keyboard's repeat would.
    for number in range(1000):
        screen.press(f"dt{number}.")
        screen.see(rf"say › {number}\.")
        screen.press("\x15\r")
        if "keys ahead" not in screen.text:
            return
    pytest.fail("the repeats have piled up")


@pytest.mark.parametrize("rules", [{}, {"clock": "tick", "turn_ms": 20}])
def test_keys_that_are_typed_before_the_connection_are_played_in_order(serve, visit, rules):
    screen = visit("play", serve(LONG_WALK, **rules))
    screen.press("ddddw" + ARROWS["w"] + "thi\r")
    screen.see("@ •", "steps 5 ", "ada: hi")


def test_keys_wait_for_the_round_unless_they_are_dropped(serve, visit):
    server = serve(LONG_WALK, min_players=2)
    screen = visit("play", server)
    screen.see("1 of 2")
    screen.press("dd")
    screen.see("keys ahead")
    screen.press("\x1b")
    screen.see_no("keys ahead")
    screen.press("dda")
    screen.see("keys ahead")
    server.play("bob")
    screen.see("@ •", "steps 3 ")


def test_vowel_marks_reach_the_terminal(serve, playing):
    server = serve(THREE_TREASURES)
    screen = playing(server, "--name", "किरण")
    server.play("கவிதா").ask("say", text="தமிழ்")
    screen.press("tकुसुमी")
    # The screen of the tests does not keep such marks.
    for words in "किरण", "கவிதா:", "தமிழ்", "कुसुमी":
        screen.wait_until(lambda: words.encode() in screen.output, words)


def test_rivals_have_colours_and_places_in_the_standings(serve, playing):
    server = serve(THREE_TREASURES)
    bob, cy = server.play("bob"), server.play("cy")
    screen = playing(server)
    walk(screen, "d")
    bob.walk("ee")
    screen.see("cy@ bo", r"(?s)bo bob +1.*@  ada +0", "bob took a treasure", "◆ 2 left")
    x, y = screen.find("cy@ bo")
    assert len({screen.cell(x + dx, y).bg for dx in (0, 2, 4)}) == 3
    assert screen.cell(*screen.find("cy cy")).bg == screen.cell(x, y).bg
    cy.ask("leave")
    screen.see_no("cy")


def test_the_view_scrolls_and_survives_resizing(serve, playing):
    screen = playing(serve(items(hall(101, 61))))
    walk(screen, "d" * 25)
    for columns, lines in (40, 10), (3, 2), (132, 43), (80, 24):
        screen.screen.reset()
        screen.resize(columns, lines)
        if columns > 3:
            screen.see("• • • @", "steps 25 ")
            screen.wait_until(lambda: "move" in screen.text.splitlines()[-1])
    walk(screen, "d", 25)


def test_a_step_redraws_only_what_changed(serve, playing):
    screen = playing(serve(items(hall(21, 11))))
    before = len(screen.output)
    walk(screen, "d")
    screen.see("• @")
    assert b"\x1b[2J" not in screen.output[before:] and b"quit" not in screen.output[before:]


def test_a_lost_connection_is_resumed_in_place(serve, proxy, playing):
    line = proxy(serve(THREE_TREASURES))
    screen = playing(line)
    walk(screen, "ddd")
    line.cut()
    screen.see("Reconnecting")
    line.mend()
    screen.see("Connected again")
    screen.see_no("Reconnecting")
    walk(screen, "d", 3)
    screen.see("• • • • @", "◆ 2 of 3")


def test_chat_goes_both_ways_and_long_lines_wrap(server, playing):
    bob = server.play("bob")
    screen = playing(server)
    screen.press("tnever sent\x1b")
    screen.see("q quit")
    screen.press("twas qé\x7f\x7fgrüß\r")
    assert bob.wait_for("chat", name="ada")["text"] == "was grüß"
    bob.ask("say", text="first " + "word " * 37 + "last")
    screen.see("bob: first", "word last", "steps 0")


def test_help_comes_and_goes(server, playing):
    screen = playing(server)
    screen.press("?")
    screen.see("let the computer play", "◆ +treasure")
    screen.press("q")
    screen.see_no("let the computer play")
    walk(screen, "d")


def test_the_picker_changes_rooms_and_a_refusal_leads_back(server, playing):
    bob = server.connect()
    bob.ask("create", room="tiny", maze="lesson", rules={"max_players": 1})
    bob.ask("create", room="wide", maze="classic")
    bob.join("bob", room="tiny")
    screen = playing(server)
    screen.press("r")
    screen.see("› main", "tiny", "wide")
    screen.press("j\r")
    screen.see("limit of 1 players", "maze  main")
    screen.press("r")
    screen.see("› main", "wide")
    screen.press("k\r")
    screen.see("maze  wide", "0 of 124")


def test_a_server_without_a_main_room_opens_the_picker(mazed, launch, visit, tmp_path):
    (tmp_path / "config").write_text('{"rooms": {"attic": {"maze": "lesson"}}}')
    screen = visit("play", launch(mazed, "--port", "0", "--config", tmp_path / "config"))
    screen.see("› attic")
    screen.press("\r")
    screen.see("maze  attic", "steps 0")


def test_the_result_stays_until_a_key(serve, playing):
    server = serve(pause_ms=0)
    bob = server.play("bob")
    screen = playing(server)
    bob.walk("ee")
    screen.see("bob wins", r"1  bob +1 +2", r"› 2  ada", "round 2")
    screen.press("\r")
    screen.see_no("› 2  ada")
    walk(screen, "d")


def test_after_the_last_round_it_ends_by_itself_and_prints_the_result(serve, visit):
    screen = visit("play", serve(rounds=1), "--name", "किरण")
    screen.press("ddd")
    assert screen.wait() == 0
    for words in "You win", "› 1  किरण ", "That was the last round":
        assert words in screen.last_words()


def test_the_help_of_a_hunt_leaves_out_the_keys_of_a_quest(server, playing):
    screen = playing(server)
    screen.press("?")
    screen.see("enter +play again")
    screen.see_no("riddle|wizard")


def test_a_wait_for_players_is_explained(serve, visit):
    visit("play", serve(min_players=3)).see("Waiting for players: 1 of 3")


@pytest.mark.parametrize("login, name", [("cy", "cy"), ("bob", "bob2"), ("a b", "guest1")])
def test_the_name_comes_from_the_login(server, playing, login, name):
    server.play("bob")
    playing(server, LOGNAME=login).see(f"@  {name} ")


@pytest.mark.parametrize("flags, words", [(["--name", "bob"], "bob is taken"),
                                          (["--name", "b\u043eb"], "looks too much like bob"),
                                          (["--room", "attic"], "attic")])
def test_a_refusal_is_printed_once_the_terminal_is_back(server, visit, flags, words):
    server.play("bob")
    screen = visit("play", server, *flags)
    assert screen.wait() == 1 and words in screen.last_words()


def test_q_gives_up_the_seat_and_control_c_keeps_it(server, playing):
    bob = server.play("bob")
    for name, key, status in ("cy", "q", 0), ("di", "\x03", -signal.SIGINT):
        screen = playing(server, "--name", name)
        screen.press(key)
        assert screen.wait() == status
    assert {row["name"] for row in bob.ask("who")["players"]} == {"bob", "di"}
