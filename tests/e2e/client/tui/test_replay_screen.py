"""maze replay, and what the other screens show of stored rounds."""

import re

import pytest

from support.console import FULL_SCREEN, MAZE
from support.mazes import THREE_TREASURES
from support.running import maze, place


@pytest.fixture
def server(serve, tmp_path):
    return serve(THREE_TREASURES, data=tmp_path / "data", pause_ms=60000)


@pytest.fixture
def key(server):
    """Of a round of 11 turns. bob joins after the first, and takes one treasure."""
    ada = server.play("ada")
    ada.walk("e")
    server.play("bob").walk("eew")
    ada.walk("e" * 9)
    return ada.wait_for("result", saved=True)["key"]


@pytest.fixture
def file(key, tmp_path):
    return tmp_path / "data/replays" / f"{key}.jsonl"


def test_a_file_plays_to_its_result_and_can_be_left_again(file, console):
    screen = console(MAZE, "replay", file, "--speed", "1000")
    screen.see("ada wins", r"2  bob +1 +3", "the end ━+ turn 11 of 11")
    screen.press(",")
    screen.see("paused +━+─+ turn 10 of 11", "◆ 1 left", "ada +1", "ad◆")
    assert "wins" not in screen.text and "only the standings" not in screen.text
    screen.press(" ")
    screen.see("ada wins")
    screen.press("q")
    assert screen.wait() == 0


def test_keys_step_seek_and_set_the_speed(server, key, visit):
    screen = visit("replay", server, key, "--paused")
    screen.see("paused +─+ turn +0 of 11 +10/s", "ad· ◆   ◆ +◆")
    screen.press("\x1bOC" * 7 + "\x1bOD" + "]]][" + "\x1bOA")
    screen.see("turn +8 of 11 +20/s", "• bo(• ){5}ad", "bob +1")
    screen.press("g0\r--")
    screen.see("turn +0 of 11 +5/s", "ad· ◆   ◆ +◆", "◆ 3 left")
    screen.see_no("bob")
    screen.press("gx\r")
    screen.see("A turn is a number from 0 to 11")
    screen.press("g999\r")
    screen.see("ada wins")


def test_a_key_looks_through_each_players_fog_in_turn(server, key, visit):
    screen = visit("replay", server, key, "--paused", "--from", "8")
    screen.see("turn +8", "bob")
    for title, wall in ("following ada", 9), ("following bob", 4), ("replay", 12):
        screen.press("f")
        screen.see(title, f" (██){{{wall}}} ", "turn +8")


def test_a_replay_goes_on_from_where_it_was_after_a_lost_connection(server, key, proxy, visit):
    line = proxy(server)
    screen = visit("replay", line, key, "--paused", "--from", "7")
    screen.see("turn +7", "bob")
    line.cut()
    screen.see("Reconnecting")
    screen.press(".")
    screen.see("turn +8")
    line.mend()
    screen.see("• bo(• ){5}ad")


def test_refusals_are_printed_without_taking_the_screen(server, key, file, console):
    cut = file.with_name("cut.jsonl")
    cut.write_text("".join(file.read_text().splitlines(keepends=True)[:2]))
    for arguments, words in [([cut], r"cut.jsonl: .* line \d"),
                             (["gone.jsonl"], "cannot open gone.jsonl"),
                             ([file.parent], "not a regular file"),
                             (["abc123"], "abc123: No replay has that key"),
                             ([key, "--follow", "zed"], "Nobody named zed")]:
        screen = console(MAZE, "replay", "--server", place(server), *arguments)
        assert screen.wait() == 1
        assert re.search(words, screen.last_words()) and FULL_SCREEN not in screen.output


def test_a_saved_result_gives_its_key_and_counts_on_the_leaderboard(server, visit):
    screen = visit("watch", server)
    screen.see("main")
    screen.press("\t")
    screen.see("No round has ended here yet")
    screen.press("x")
    line = maze("bot", "--server", place(server), "--name", "ada", "--rounds", "1").stdout
    key = re.search(r", replay (\w+)$", line)[1]
    screen.see(f"Round 1 · replay {key}", f"maze replay {key}")
    screen.press("\t")
    screen.see("Leaderboard", "1  ada +1 +1")
    screen.press("xq")
    assert screen.wait() == 0
    assert f"maze replay {key} --server {place(server)}" in screen.last_words()


def test_a_notice_is_shown(serve, visit, monkeypatch):
    monkeypatch.setenv("MAZED_ADMIN_TOKEN", "the-token-of-this-test")
    server = serve()
    screen = visit("play", server)
    screen.see("Round 1")
    server.connect().ask("admin", token="the-token-of-this-test", op="announce", text="Lunch!")
    screen.see("Notice: .*Lunch!")
