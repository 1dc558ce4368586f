"""The clients that play and watch, where they are paired."""

import os
from pathlib import Path

import pytest

from support.ladder import ARENA, GAME, Crowd, greedy, idle
from support.running import Puppet, maze, place, rows


@pytest.fixture
def host(hosted):
    return hosted(ARENA, ladder=True, **GAME)


def bots(host, *flags):
    return maze("bot", "warmer", "--server", place(host.server), "--room", "ladder", *flags)


def test_a_guest_is_told_how_to_get_an_account(host, visit):
    advice = f"maze register NAME --server {place(host.server)}"
    result = maze("run", "--server", place(host.server), "--room", "ladder", "--", "cat")
    assert result.returncode == 1 and advice in result.stderr
    screen = visit("play", host.server, "--room", "ladder")
    assert screen.wait() == 1 and advice in screen.last_words()
    result = bots(host, "--count", "3")
    assert result.returncode == 1 and result.stderr.count("--register") == 1


def test_bots_register_once_and_leave_the_owners_name_alone(host):
    maze("register", "ada", "--server", place(host.server))
    host.run("token", "warmer-2", "--create")
    for flags in ["--register"], []:
        result = bots(host, "--count", "2", "--rounds", "4", "--json", *flags)
        assert sorted(row["name"] for row in rows(result)) == ["warmer-1"] * 4 + ["warmer-4"] * 4
        assert result.stderr == "maze bot: Waiting for an opponent.\n"
    assert host.json("status")["accounts"] == 4
    [last] = Path(os.environ["XDG_STATE_HOME"]).glob("maze/accounts/*/name")
    assert last.read_text() == "ada\n"


def test_a_token_of_an_earlier_server_is_replaced_if_registration_is_open(hosted):
    host = hosted(ARENA, ladder=True, landmarks="collector", **GAME)
    maze("register", "warmer", "--token", "0" * 32, "--server", place(host.server))
    host.run("registration", "closed")
    assert "Registration is closed" in bots(host, "--register").stderr
    host.run("registration", "open")
    assert rows(bots(host, "--register", "--rounds", "1", "--json"))[0]["name"] == "warmer"


def test_maze_run_says_that_it_waits(host):
    maze("register", "ada", "--server", place(host.server))
    with Puppet("--server", place(host.server), "--room", "ladder") as program:
        assert program.wait_for("waiting")["why"] == "opponent"
        program.send("quit")
        assert "maze run: Waiting for an opponent.\n" in program.outcome().stderr


def test_the_screens_go_from_round_to_round_without_a_key(host, visit):
    crowd = Crowd(host)
    token = crowd.ask("token", name="ada", create=True)["token"]
    player = visit("play", host.server, "--room", "ladder", "--token", token)
    player.see("Waiting for an opponent")
    watcher = visit("watch", host.server, "--room", "ladder")
    player.press("r")
    player.see(r"ladder +ladder +embers")
    player.press("q")
    watcher.see("watching")
    for number, rival in enumerate(["bob", "cy"], 1):
        crowd.enter(**{rival: idle}).until(lambda rival=rival: crowd.seen(rival, "view"))
        player.see(f"Round {number}: find", rival)
        player.see_no("replay .*╮")
        watcher.see(f"round {number}", rival)
        crowd.players[rival].send("quit")
        player.see(f"Round {number} is over")


def test_text_mode_has_the_ratings_and_the_contested_wins(host):
    crowd = Crowd(host).enter(ada=greedy, bob=idle)
    crowd.until_matches(2)
    crowd.ask("pause", room="ladder")
    ada, wins = crowd.ratings()["ada"], crowd.read("scores", room="ladder")["scores"][0]["wins"]
    said = host.server.transcript("rooms", "ratings", "scores ladder", "ratings main",
                                  "register cy", "join cy ladder")
    for words in (" 2 players, a ladder\r\n", "Ratings of room ladder, season 1:",
                  f"   1. ada  {ada['rating']:6.2f}  won {ada['wins']} of {ada['matches']} matches",
                  f"ada  {wins} wins ({wins} against others)", "There is no ladder called main",
                  "Waiting for an opponent."):
        assert words in said
    assert "silence" not in said


def test_tab_shows_a_ladders_ratings(host, visit):
    crowd = Crowd(host).enter(ada=greedy, bob=idle)
    crowd.until_matches(1)
    crowd.ask("pause", room="ladder")
    ada = crowd.ratings()["ada"]
    screen = visit("watch", host.server, "--room", "ladder")
    screen.press("\t")
    screen.see("Ratings", f"1  ada +{ada['rating']:.2f} +{ada['wins']} +{ada['matches']} ")


def test_a_person_who_has_lost_by_silence_is_told_how_to_play_on(hosted, visit):
    crowd = Crowd(hosted(ARENA, ladder=True, landmarks="collector", turn_ms=10, **GAME))
    token = crowd.ask("token", name="ada", create=True)["token"]
    person = crowd.server.person()
    person.type(f"login {token} ladder")
    person.read_text("until you type stay")
    person.type("stay")
    person.read_text("Round 2:")
    person.read_text("until you type stay")
    person.quit()
    screen = visit("play", crowd.server, "--room", "ladder", "--token", token)
    screen.see("Round 3 is over", "enter plays again")
    screen.press("\r")
    screen.see("Round 4")
