"""The tick and lockstep clocks, as bots and people meet them."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.client import encode, pick, types
from support.mazes import LONG_WALK, THREE_TREASURES


@pytest.mark.parametrize("clock, turn_ms", [("tick", 200), ("lockstep", 1000)])
def test_each_clock_has_its_own_default_turn(serve, clock, turn_ms):
    rules = serve(clock=clock).join("ada").welcome["rules"]
    assert pick(rules, "clock", "turn_ms") == (clock, turn_ms)


def test_a_tick_that_would_never_come_is_refused(mazed):
    run = subprocess.run([mazed, "--port", "0", "--clock", "tick", "--turn-ms", "0"],
                         capture_output=True, text=True, timeout=15)
    assert run.returncode == 2
    assert "turn" in run.stderr


@pytest.mark.parametrize("clock", ["tick", "lockstep"])
def test_moves_sent_ahead_are_made_in_order_and_one_a_turn(serve, clock):
    ada = serve(LONG_WALK, clock=clock, turn_ms=5).play("ada")
    ada.send_bytes(b"".join(encode("move", dir=way, id=i) for i, way in enumerate("eenwee")))
    views = [ada.expect("view", id=i) for i in range(6)]
    assert [view["x"] for view in views] == [1, 2, 2, 1, 2, 3]
    turns = [view["turn"] for view in views]
    assert turns == sorted(set(turns))


@pytest.fixture
def lockstep(serve):
    """A room whose turns end only when everybody has moved."""
    return serve(THREE_TREASURES, clock="lockstep", turn_ms=0, min_players=2)


def pair(server):
    ada, bob = server.join("ada"), server.join("bob")
    return ada.start(), bob.start()


def test_requests_wait_behind_a_waiting_move_but_events_do_not(lockstep):
    ada, bob = pair(lockstep)
    ada.send_bytes(encode("move", dir="e", id=1) + encode("ping", id=2) + b"{\n")
    bob.ask("say", text="thinking")
    ada.expect("chat", text="thinking")
    bob.walk("e")
    ada.expect("view", id=1, turn=1)
    ada.expect("pong", id=2)
    ada.expect("error", code="bad_json")


def test_others_comes_before_the_view_of_its_turn(lockstep):
    ada, bob = lockstep.join("ada"), lockstep.join("bob")
    ada.wait_for("round")
    for x in (0, 1, 2):
        others, view = ada.receive(), ada.receive()
        assert others["players"] == ([{"name": "bob", "x": x, "y": 1}] if x < 2 else [])
        assert pick(view, "type", "turn") == ("view", x)
        ada.send("move", dir="stay")
        bob.walk("e")


@pytest.mark.parametrize("way_out", ["hang_up", "reset"])
def test_a_turn_ends_when_the_last_one_awaited_is_cut_off(lockstep, way_out):
    ada, bob = pair(lockstep)
    ada.send("move", dir="e")
    getattr(bob, way_out)()
    ada.expect("view", turn=1, x=1)
    assert ada.walk("e")["turn"] == 2


def test_moves_sent_before_the_end_of_input_still_get_their_turns(lockstep):
    ada, bob = pair(lockstep)
    ada.send_bytes(encode("move", dir="e") * 2)
    ada.half_close()
    assert bob.walk("nnn")["turn"] == 3
    assert types(ada.last_events()) == ["view", "view"]


def test_a_person_and_a_bot_take_turns_together(lockstep):
    bot, person = lockstep.join("bot"), lockstep.person()
    person.look_after("join ada")
    person.type("4e")
    assert pick(bot.start().walk("eeee"), "turn", "score") == (4, 2)
    assert "Treasures 2 of 3, steps 4" in person.read_text("steps 4")


def play_by_the_book(bot, path, dawdle):
    """Answers every view with one move, checks that each is answered in its place, and returns the
    rounds of the first fifty results."""
    results, unanswered, made, round = [], [], 0, None
    while len(results) < 50:
        event = bot.receive()
        if "id" in event:
            assert event["id"] == unanswered.pop(0)
            if event["type"] == "error":
                assert event["code"] in ("no_round", "stale_round")
                assert event["id"] in results, "a move of the running round was refused"
            else:
                assert event["id"] == round, "a move landed in another round"
        if event["type"] == "round":
            round, made = event["round"], 0
        elif event["type"] == "result":
            results.append(event["round"])
        elif event["type"] == "view":
            assert pick(event, "round", "steps") == (round, made)
            assert round not in unanswered, "two views for one move"
            dawdle()
            bot.send("move", dir=path[made], round=round, id=round)
            unanswered.append(round)
            made += 1
    return results


@pytest.mark.parametrize("mode", ["hunt", "race"])
@pytest.mark.parametrize("clock, turn_ms", [("free", None), ("tick", 2), ("lockstep", 2)])
def test_the_bot_loop_stays_in_step_through_fifty_rounds(serve, clock, turn_ms, mode):
    server = serve(clock=clock, turn_ms=turn_ms, mode=mode, pause_ms=0, min_players=2)
    slow, fast, elsewhere = server.join("slow"), server.join("fast"), server.connect()
    with ThreadPoolExecutor() as threads:
        rival = threads.submit(play_by_the_book, fast, "ee", lambda: None)
        assert play_by_the_book(slow, "nee", elsewhere.drain) == list(range(1, 51))
        assert rival.result() == list(range(1, 51))


@pytest.mark.parametrize("clock, shown", [("tick", True), ("lockstep", False)])
def test_a_person_is_shown_turns_where_they_decide_a_race(serve, clock, shown):
    text = serve(THREE_TREASURES, clock=clock, mode="race", turn_ms=5).transcript("join ada", "20e")
    row = next(line for line in text.splitlines() if "(you)" in line)
    assert (" turns" in row) == shown
