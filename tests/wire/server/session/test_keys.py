"""Text mode after `keys`, as it looks on a terminal."""

import pytest

from support.mazes import THREE_TREASURES, hall, items
from support.text import ARROWS, WONT


@pytest.fixture
def server(serve):
    return serve(THREE_TREASURES)


def sit_down(server, **size):
    terminal = server.terminal(**size)
    terminal.press("join ada\r\n")
    terminal.enter_keys()
    terminal.wait_to_see("@", "steps 0")
    return terminal


def test_arrows_move_at_once_and_the_map_is_redrawn_in_place(server):
    ada = sit_down(server)
    ada.press(ARROWS["e"])
    before = ada.wait_to_see(".@T", "steps 1")
    ada.press(ARROWS["e"] * 2 + ARROWS["w"])
    after = ada.wait_to_see("..@.T", "Treasures 1 of 3, steps 4")
    assert before.count("steps") == after.count("steps") == 1
    assert before[:before.index(".@T")].count("\n") == after[:after.index("..@.T")].count("\n")


def test_an_arrow_may_arrive_a_byte_at_a_time(server, client):
    ada = sit_down(server)
    for key in ARROWS["e"]:
        ada.press(key)
        client.ask("ping")
    ada.wait_to_see(".@T", "steps 1")


def test_other_special_keys_do_not_move(server):
    ada = sit_down(server)
    ada.press("\x1b[5~\x1b[H\x1bOP\x1b[15~" + ARROWS["e"])
    ada.wait_to_see(".@T", "steps 1")


def test_rivals_and_chat_appear_without_a_key_press(server):
    ada, bob = sit_down(server), server.play("bob")
    bob.walk("e")
    ada.wait_to_see("@b")
    bob.ask("say", text="after you")
    ada.wait_to_see("@b", "after you")


def test_the_map_fits_the_window_and_follows_a_resize(serve):
    ada = sit_down(serve(items(hall(201, 101))), columns=60, lines=16)
    ada.press(ARROWS["e"])
    assert ada.wait_to_see(" .@ ", "steps 1").count("steps") == 1
    ada.resize(120, 40)
    ada.press(ARROWS["e"])
    assert ada.wait_to_see(" ..@ ", "steps 2", "?" * 110).count("?" * 110) > 24


@pytest.mark.parametrize("key", ["\x03", "\x04"])
def test_ctrl_c_and_ctrl_d_give_the_terminal_back(server, key):
    ada = sit_down(server)
    ada.press(key)
    ada.wait_for_offers(WONT)


@pytest.mark.parametrize("key", "ad")
def test_a_letter_that_does_nothing_says_what_moves(server, key):
    ada = sit_down(server)
    ada.press(key)
    ada.wait_to_see(f"The key {key} does nothing. Use the arrows, or n e s w: w is west, not up.")


def test_a_question_mark_lists_the_keys(server):
    ada = sit_down(server)
    ada.press("?")
    ada.wait_to_see("n e s w", "h j k l", "/help lists them", "Ctrl-C", "T treasure", "steps 0")


@pytest.mark.parametrize("mode", ["hunt", "quest"])
def test_all_of_help_fits_the_screen(serve, mode):
    server = serve(items(hall(201, 101)), mode=mode, late_join=True, clock="lockstep", turn_ms=0)
    bob, ada = server.person(), server.terminal()
    bob.answer_to("join bob")
    *lines, _ = bob.answer_to("help")
    ada.press("join ada\r\n")
    ada.enter_keys()
    ada.press("/help\r")
    ada.wait_to_see(*lines, "come back with: resume", "q goes back to lines")


def test_only_netcat_is_told_that_it_needs_enter(server):
    netcat = server.terminal()
    netcat.press("keys\n")
    netcat.wait_to_see("netcat needs Enter", "q goes back.")
    assert "netcat" not in sit_down(server).wait_to_see("q goes back to lines")
