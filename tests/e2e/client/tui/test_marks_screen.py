"""A followed player's marks, in maze watch and maze replay."""

import pytest

from support.mazes import LONG_WALK

DEEP_RED = "870000"


@pytest.fixture
def server(serve, tmp_path):
    return serve(LONG_WALK, fog="none", data=tmp_path / "data", pause_ms=60000)


def mark(player, **fields):
    assert player.ask("mark", **fields) == {"type": "ok"}


def test_colours_labels_and_walls_are_drawn_for_a_follower_only(server, visit):
    ada = server.play("ada")
    mark(ada, x=2, y=1, color="red", text="42")
    mark(ada, x=6, y=1, walls="e")
    screen = visit("watch", server, "--follow", "ada")
    screen.see("ad· 42(· |  ){4}▌")
    assert screen.cell(*screen.find("42")).bg == DEEP_RED
    screen.press("b")
    screen.see("watching", "ad· · ")
    screen.press("f")
    screen.see("following ada", "42")
    mark(ada, clear=True)
    screen.see_no("42|▌")


def test_a_label_is_only_text_and_hides_no_piece(server, visit):
    ada = server.play("ada")
    mark(ada, x=1, y=1, text="%s%n[31m")
    mark(ada, x=8, y=1, text="overlong")
    mark(ada, x=0, y=1, text="under")
    visit("watch", server, "--follow", "ada").see(r"ad%s%n\[31m.*ove…◆")


def test_without_colours_a_marked_tile_is_shaded(server, visit):
    mark(server.play("ada"), x=2, y=1, color="red")
    visit("watch", server, "--follow", "ada", NO_COLOR="1").see("ad· ░░")


def test_a_replay_shows_the_marks_of_its_turn(server, visit):
    ada = server.play("ada")
    for step in range(10):
        mark(ada, clear=True, x=1, y=2, text=f"at{step}")
        ada.walk("e")
    key = ada.wait_for("result", saved=True)["key"]
    screen = visit("replay", server, key, "--follow", "ada", "--from", "5", "--paused")
    screen.see("turn +5 of", "at5")
    screen.press(",,")
    screen.see("turn +3 of", "at3")
    screen.press("b")
    screen.see_no("at3")
