"""Moves that come many at a time are played as a batch, and nobody can tell."""

import json
import random

import pytest

from support.client import untimed
from support.mazes import LONG_WALK
from support.storage import read_replay, verify

ODD_LINES = ['{"type":"move","dir":"x"}', '{"type":"move","dir":"e","round":7}', '{"type":"ping"}',
             '{"type":"move","dir":"e","id":5}', '{"type":"move","dir":"e', '{"type":"reset"}',
             '{"type":"mark","x":1,"y":1,"color":"red"}', ""]
SPELLINGS = ['{"type":"move","dir":"%s"}', '{"round": 1, "dir": "%s", "type": "move"}']
DIRECTIONS = [*"neswNESW", "stay", "north", "left", "Down"]


def script(dice):
    lines = []
    while len(lines) < 400:
        spelling = dice.choice(SPELLINGS)
        lines += [spelling % each for each in dice.choices(DIRECTIONS, k=dice.choice([1, 3, 90]))]
        lines += dice.choices(ODD_LINES, k=dice.choice([1, 2]))
    return lines


def play(server, data, text):
    """What the player and a bystander are told, and what is recorded."""
    ada, bob = server.play("ada"), server.play("bob")
    ada.send_bytes(text.encode())
    told = [ada.wait_for("view")]
    while told[-1]["type"] != "finish":
        told.append(ada.receive())
    heard = bob.drain()
    bob.ask("leave")
    result = ada.wait_for("result")
    replay = data.replay(result["key"])
    assert verify(replay).returncode == 0
    server.stop()
    return ([event for event in told + heard if event["type"] not in ("others", "result")],
            untimed(result["ranking"]), [line.get("inputs") for line in read_replay(replay)])


@pytest.mark.parametrize("seed, mode, rules", [
    (1, "hunt", {}), (2, "hunt", {"fog": 8}), (3, "race", {"fog": 2}), (4, "laps", {})])
def test_a_batch_is_played_as_its_moves_are_one_by_one(serve, data, seed, mode, rules):
    dice = random.Random(seed)
    lines, ending = script(dice), dice.choice(["\n", "\r\n"])
    # No line is like the one before it, so none is read as part of a walk.
    apart = [" " * (number % 2) + line for number, line in enumerate(lines)]
    maze = f"gen:9x9,treasures={12 * (mode != 'laps')},loops=50%,seed={seed}"
    games = [play(serve(maze, mode=mode, rate=0, max_steps=300, seed=seed, data=data, **rules),
                  data, "".join(line + ending for line in each)) for each in (lines, apart)]
    assert games[0] == games[1]
    assert len(games[0][0]) > 100 and any(games[0][2])


def test_what_follows_the_last_move_of_a_round_is_refused_and_not_played_in_the_next(serve):
    ada = serve(LONG_WALK, rate=0, pause_ms=0).play("ada")
    ada.send_bytes((json.dumps({"type": "move", "dir": "e"}) + "\n").encode() * 13)
    assert [ada.expect("view")["x"] for _ in range(9)] == [*range(1, 10)]
    ada.expect("finish", steps=10)
    assert [ada.wait_for("error")["code"] for _ in range(3)] == ["no_round"] * 3
