"""SIGKILL under load loses nothing that anybody was told."""

import json
import random
import selectors
from contextlib import suppress

import pytest

from support.client import encode
from support.kills import Trial
from support.mazes import ONE_TREASURE
from support.storage import verify

SERIES, KILLS_EACH = 2, 20
ROOMS = {"main": "free", "b": "free", "c": "free", "d": "lockstep", "e": "lockstep"}


class Crowd:
    """Two players to a room who play as fast as they can, and remember what they are told."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.results, self.tokens = {}, {}

    def note(self, connection):
        """Takes in the whole lines that have come, and returns them."""
        *lines, connection.unread = connection.unread.split(b"\n")
        events = [json.loads(line) for line in lines]
        for event in events:
            if event["type"] == "result" and event["saved"]:
                self.results[event["key"]] = [
                    (row["rank"], row["name"], row["score"], row["steps"])
                    for row in event["ranking"]]
            elif event["type"] == "registered":
                self.tokens[event["name"]] = event["token"]
        return events

    def answer(self, connection, event):
        if event["type"] == "view":
            connection.send("move", dir=self.random.choice("eeen"), round=event["round"])
        elif event["type"] == "result" and self.random.random() < 0.1:
            connection.send("register", name="%016x" % self.random.getrandbits(64))

    def play_until_killed(self, server):
        left = self.random.randrange(1, 600)
        with selectors.DefaultSelector() as selector:
            for room in ROOMS:
                for name in ("ada", "bob"):
                    connection = server.open()
                    connection.send_bytes(encode("join", name=name, room=room))
                    selector.register(connection.socket, selectors.EVENT_READ, connection)
            while left > 0:
                ready = selector.select(15)
                assert ready, "the server fell silent"
                connection = self.random.choice(ready)[0].data
                connection.unread += connection.socket.recv(1 << 16)
                for event in self.note(connection):
                    self.answer(connection, event)
                    left -= 1
        server.process.kill()
        # What was already on its way has been told too.
        for connection in server.connections:
            with suppress(ConnectionResetError):
                connection.unread = connection.read_to_end()
            self.note(connection)
        server.kill()


def check_nothing_is_lost(data, crowd):
    stored = {}
    for key, *row in data.query("SELECT key, rank, name, score, steps FROM rounds "
                                "JOIN results ON results.round = id ORDER BY id, place"):
        stored.setdefault(key, []).append(tuple(row))
    assert {key: stored.get(key) for key in crowd.results} == crowd.results
    assert data.keys() == set(stored)
    assert data.keys("recording") == set()
    assert data.query("SELECT coalesce(sum(rounds), 0) FROM scores") == [
        (sum(map(len, stored.values())),)]
    assert {name for name, in data.query("SELECT name FROM accounts")} >= set(crowd.tokens)


@pytest.mark.parametrize("seed", range(SERIES))
def test_whatever_was_said_to_be_saved_survives_a_kill(mazed, launch, data, tmp_path, seed):
    (tmp_path / "maze").write_text(ONE_TREASURE)
    config = tmp_path / "config.json"
    config.write_text(json.dumps({"rooms": {
        room: {"maze": str(tmp_path / "maze"), "clock": clock, "rate": 0, "pause_ms": 0}
        for room, clock in ROOMS.items()}}))
    command = mazed, "--config", config, "--port", "0", *data.flags()

    crowd = Crowd(seed)
    server = launch(*command)
    for _ in range(KILLS_EACH):
        crowd.play_until_killed(server)
        server = launch(*command)
        check_nothing_is_lost(data, crowd)

    assert len(crowd.results) > KILLS_EACH and crowd.tokens
    verified = verify(*map(data.replay, data.keys()))
    assert verified.returncode == 0, verified.stdout
    for name, token in crowd.tokens.items():
        assert server.join(token=token).welcome["name"] == name


def test_every_mode_and_a_ladder_through_kills_and_a_bad_disk(tmp_path):
    """A little of ./dev stress kills."""
    trial = Trial(tmp_path, seed=1)
    for kind in ("restart", "kill", "full disk", "kill", "failing disk", "restart", "restart"):
        trial.live(kind, 0.6)
    figures = trial.check()
    assert figures["rounds that a bot went on with"] and figures["results told as saved"]
