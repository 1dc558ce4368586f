"""Nothing tells an unseen ember's place, a future ember, or what a rival has taken in the dark."""

import random
from contextlib import closing

import pytest

from support.client import pick
from support.embers import RULES, SMALL, Referee, scout, take_turn
from support.mazes import map_tiles, tiles
from support.sight import Torch
from support.web import Site

NAMES = "ada", "bob", "cy"
# A new field could give something away, and so has to be thought about here.
FIELDS = {
    "view": {"round", "turn", "x", "y", "rows", "steps", "score", "left", "bump", "embers"},
    "taken": {"round", "x", "y", "by", "ember"},
    "others": {"players", "more"},
    "waiting": {"round", "turn", "for", "more", "ms"},
}


class Witness:
    """Holds all that one player is told to the referee's state and its own torch."""

    def __init__(self, server, name):
        self.server, self.name, self.client = server, name, server.join(name)
        self.written_off, self.seen, self.ghost_turns = set(), set(), 0

    def begin(self, referee, torch):
        self.referee, self.torch, self.key = referee, torch, self.client.round["key"]
        self.check_view(self.client.view)

    def light(self):
        return self.torch.bounds(*self.referee.places[self.name])

    def check(self, events, takes):
        for event in events:
            assert event.keys() - {"type"} <= FIELDS[event["type"]]
            if event["type"] == "view":
                self.check_view(event)
            elif event["type"] == "taken":
                assert pick(event, "x", "y") in self.light()[1]
                assert event["ember"] in [each.id for each in takes]
            elif event["type"] == "others":
                assert {key for each in event["players"] for key in each} <= {"name", "x", "y"}

    def check_view(self, view):
        (x, y), radius = self.referee.places[self.name], self.torch.radius
        must, may = self.light()
        self.seen |= may
        assert pick(view, "x", "y", "score") == (x, y, self.referee.sums[self.name])
        listed = {each["id"]: dict(each) for each in view["embers"]}
        assert view["left"] == len(listed)
        located = set()
        for ember in self.referee.burning():
            shown = listed.pop(ember.id, None)
            if shown is None:
                assert ember.id in self.written_off or (ember.takers and ember.place in may)
                self.written_off.add(ember.id)
                continue
            assert ember.id not in self.written_off
            assert not (ember.takers and ember.place in must)
            self.ghost_turns += bool(ember.takers)
            if "x" in shown or ember.place in must:
                assert (shown.pop("x"), shown.pop("y")) == ember.place and ember.place in may
                located.add(ember.place)
            assert shown == self.referee.as_listed(ember, self.name)
        assert not listed
        drawn = tiles(view["rows"], x - radius, y - radius)
        assert {place for place, tile in drawn.items() if tile == "T"} == located

    def check_map(self, parts):
        for place, tile in map_tiles(*parts).items():
            assert tile == "?" or (place in self.seen and tile in "# .")

    def come_back(self):
        token = self.client.welcome["resume"]
        self.client.reset()
        self.client = self.server.join(resume=token)
        events = self.client.drain()
        self.check([each for each in events if each["type"] in FIELDS], [])
        self.check_map([each for each in events if each["type"] == "map"])


def first_frames(server, **fields):
    with closing(server.connect()) as client:
        client.ask("watch", **fields)
        frames = [client.wait_for("frame")]
        while frames[-1].get("more"):
            frames.append(client.wait_for("frame"))
    return frames


def check_watchers(server, spectate, referee, witnesses):
    burning = {each.id: each for each in referee.burning()}
    seen = set().union(*(each.seen for each in witnesses))
    for frame in first_frames(server) + first_frames(server, follow="ada"):
        for shown in frame.get("embers", []):
            assert shown["id"] in burning
            assert "x" not in shown or spectate == "full" or pick(shown, "x", "y") in seen
        assert "T" not in map_tiles(*frame["tiles"]).values()
        if spectate == "none":
            assert "embers" not in frame and "takes" not in frame and not frame["tiles"]
            assert frame["left"] == len(burning)
            assert {pick(row, "score", "score_hidden") for row in frame["players"]} == {(0, True)}
            assert [row["name"] for row in frame["players"]] == list(NAMES)


def check_secrets(server, site, referee, ada, key):
    """Under spectate none: not even the order of a list tells who leads."""
    rows = ada.ask("who")["players"]
    assert [pick(row, "name", "score", "score_hidden") for row in rows] == [
        ("ada", referee.sums["ada"], None), ("bob", 0, True), ("cy", 0, True)]
    with closing(server.connect()) as outsider:
        assert {row["score"] for row in outsider.ask("who", room="main")["players"]} == {0}
        assert outsider.refusal("replay", key=key) == "no_such_replay"
    assert site.fetch(f"/api/replays/{key}").status == 404
    assert site.api("rounds")["rounds"] == site.api("scores")["scores"] == []


@pytest.mark.parametrize("radius, spectate", [(1, "none"), (2, "none"), (2, "explored"),
                                              (4, "explored"), (3, "full")])
def test_nobody_is_told_more_than_the_rules_allow(serve, data, radius, spectate):
    rng, rules = random.Random(radius), {**RULES, "seed": f"{radius} {spectate}"}
    grid, embers = scout(serve, SMALL, **rules)
    server = serve(SMALL, fog=radius, spectate=spectate, min_players=3, data=data, **rules)
    witnesses = [Witness(server, name) for name in NAMES]
    referee = Referee(grid, embers, {each.name: pick(each.client.start().view, "x", "y")
                                     for each in witnesses})
    assert "seed" not in witnesses[0].client.welcome["rules"]
    assert "seed" not in witnesses[0].client.round
    for witness in witnesses:
        witness.begin(referee, Torch(grid, radius))
    site, public = Site(server), set()
    for turn in range(1, rules["turns"]):
        moves = {"ada": rng.choice("nesw"), "bob": referee.greedy_move("bob"),
                 "cy": rng.choice([referee.greedy_move("cy"), "stay"])}
        takes = referee.play(moves)
        # Lockstep does not wait for one who has come back, until it has moved again.
        witness.client.send("move", dir=moves[witness.name])
        site.fetch("/healthz")
        told = take_turn({each.name: each.client for each in witnesses if each != witness}, moves)
        told[witness.name] = witness.client.drain()
        for each in witnesses:
            each.check(told[each.name], takes)
        ada = witnesses[0].client
        public.add(repr([site.api("rooms"), ada.ask("cast", spell="spark"),
                         ada.ask("move", dir="n", round=9)]))
        if takes or turn % 10 == 0:
            witness = rng.choice(witnesses)
            witness.check_map(witness.client.ask_in_parts("map"))
            check_watchers(server, spectate, referee, witnesses)
            if spectate == "none":
                check_secrets(server, site, referee, ada, witness.key)
            witness.come_back()
    assert len(public) <= 3, "only the count of watchers may differ"
    assert witnesses[0].ghost_turns > 0 and referee.sums["bob"] > 0


def test_rivals_are_listed_in_the_dark_but_only_the_nearest_eight(serve):
    server = serve(SMALL, min_players=10, **RULES)
    players = [server.join(name) for name in "abcdefghij"]
    others = players[0].wait_for("others")
    # The second and the tenth start in the far corner.
    assert {each["name"] for each in others["players"]} - {"b", "j"} == set("cdefghi")
    assert (len(others["players"]), others["more"]) == (8, 1)
