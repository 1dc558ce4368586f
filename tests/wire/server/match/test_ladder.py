"""A ladder, as its players, its watchers and its host see it."""

import csv
import io
import json
import random

import pytest

from support.client import pick
from support.ladder import ARENA, GAME, Crowd, check_agreement, greedy, idle, outcome_of
from support.laps import CORNER, THERE
from support.running import finish
from support.storage import verify
from support.watching import Watcher
from support.web import Site

pytestmark = pytest.mark.usefixtures("data")


@pytest.fixture
def ladder(hosted):
    return lambda tokens=None, **rules: Crowd(hosted(ARENA, ladder=True, **{**GAME, **rules}),
                                              tokens=tokens)


def settled(crowd):
    crowd.ask("pause", room=crowd.room)
    crowd.ask("restart", room=crowd.room)
    return crowd.ratings(), crowd.matches()


def test_the_defaults_are_a_duel_of_embers_for_accounts(mazed, launch):
    server = launch(mazed, "--port", "0", "--ladder")
    client = server.connect()
    assert [pick(row, "name", "match") for row in client.ask("rooms")["rooms"]] == [
        ("main", None), ("ladder", "ladder")]
    assert client.ask("join", room="ladder")["advice"] == "use_account"
    client.join(room="ladder", token=client.ask("register", name="ada")["token"])
    assert pick(client.welcome["rules"], "mode", "clock", "spectate") == (
        "embers", "lockstep", "none")
    assert client.expect("waiting")["why"] == "opponent"
    assert client.ask("ratings")["ratings"] == client.ask("matches")["matches"] == []


def test_every_change_of_rating_is_openskills_ties_included(ladder):
    crowd = ladder(turns=4).enter(ada=greedy, bob=greedy, cy=idle, dee=idle, Zoë=idle)
    crowd.until_matches(130)
    ratings, matches = settled(crowd)
    check_agreement(ratings, matches)
    assert set(list(ratings)[:2]) == {"ada", "bob"}
    assert [row["rating"] for row in ratings.values()] == sorted(
        (row["rating"] for row in ratings.values()), reverse=True)
    assert any(a["rank"] == b["rank"] and a["mu"] != a["mu_before"]
               for a, b in (match["players"] for match in matches))
    assert [match["match"] for match in matches] == list(range(len(matches), 0, -1))

    own = crowd.matches(name="ZOË")
    record = crowd.read("record", name="zoë")
    assert own == [match for match in matches if "Zoë" in json.dumps(match, ensure_ascii=False)]
    assert record["player"] == ratings["Zoë"]
    assert [point["match"] for point in record["history"]] == [each["match"] for each in own[::-1]]
    for key in ("wins", "draws", "losses"):
        assert sum(rival[key] for rival in record["rivals"]) == ratings["Zoë"][key]
    assert Site(crowd.server).api("matches?room=ladder&name=Zo%C3%AB")["matches"] == own[:100]


def test_a_match_is_two_fresh_legs_with_the_starts_swapped(ladder, data):
    crowd = ladder().enter(ada=greedy, bob=idle)
    match = crowd.until_matches(1)[-1]
    crowd.until(lambda: len(crowd.seen("ada", "result")) >= 2)
    legs = crowd.seen("ada", "result")[:2]
    assert [leg["key"] for leg in legs] == match["rounds"] and legs[0]["seed"] != legs[1]["seed"]
    assert match["players"][0]["score"] == sum(leg["you"]["score"] for leg in legs)
    starts = [pick(view, "x", "y") for view in crowd.seen("ada", "view") if view["turn"] == 0]
    assert set(starts[:2]) == {(1, 1), (5, 5)}
    assert verify(*map(data.replay, match["rounds"])).returncode == 0
    shown = Watcher(crowd.server.connect(), request="replay", key=match["rounds"][0]).until_result()
    assert shown.place_of("bob") in starts


@pytest.mark.parametrize("mode, clock", [("race", "free"), ("hunt", "tick")])
def test_other_modes_give_a_point_a_leg(hosted, mode, clock):
    crowd = Crowd(hosted(ladder=True, mode=mode, clock=clock, turn_ms=20, pause_ms=0, max_steps=9))
    crowd.enter(ada=lambda _: "e", bob=lambda _: "n")
    rows = crowd.until_matches(1)[-1]["players"]
    assert [pick(row, "name", "rank", "score") for row in rows] == [("ada", 1, 2), ("bob", 2, 0)]


@pytest.mark.parametrize("rules, seconds", [
    ({"mode": "race"}, 120), ({"mode": "hunt", "round_seconds": 0}, 0), ({}, 0)])
def test_a_leg_that_nobody_finishes_has_an_end(hosted, rules, seconds):
    crowd = Crowd(hosted(ladder=True, **rules)).enter(ada=None)
    [welcome] = crowd.until(lambda: crowd.seen("ada", "welcome"))
    assert welcome["rules"]["round_seconds"] == seconds


def test_leaving_loses_at_once_even_with_the_lead(ladder):
    crowd = ladder(turn_ms=0).enter(ada=greedy, bob=idle)
    crowd.until(lambda: crowd.seen("ada", "result"))
    crowd.players["ada"].plan = None
    crowd.players["ada"].send("leave")
    assert outcome_of(crowd.until_matches(1)[-1]) == [("bob", 1, False), ("ada", 2, True)]


def test_leaving_between_the_legs_loses_too(ladder):
    crowd = ladder(pause_ms=3000).enter(ada=greedy, bob=idle)
    crowd.until(lambda: crowd.seen("ada", "result"))
    crowd.players["ada"].send("leave")
    [match] = crowd.until_matches(1)
    assert outcome_of(match) == [("bob", 1, False), ("ada", 2, True)] and len(match["rounds"]) == 1


def test_silence_loses_one_match_and_holds_up_no_other(ladder):
    crowd = ladder(turn_ms=0).enter(mute=None, ada=greedy)
    crowd.until(lambda: crowd.seen("mute", "view"))
    crowd.enter(bob=greedy, cy=idle)
    [lost] = crowd.until_matches(1, name="mute")
    assert outcome_of(lost) == [("ada", 1, False), ("mute", 2, True)]
    assert lost["match"] > 1
    crowd.until_matches(lost["match"] + 10)
    assert len(crowd.matches(name="mute")) == 1
    assert "until it sends a move" in crowd.seen("mute", "notice")[0]["text"]

    crowd.players["mute"].plan = idle
    crowd.players["mute"].send("move", dir="stay")
    assert not any(row["forfeited"] for row in crowd.until_matches(2, name="mute")[0]["players"])


def test_who_misses_a_whole_leg_loses_though_it_was_short(ladder):
    crowd = ladder(clock="tick", turn_ms=20).enter(mute=None, ada=idle)
    assert outcome_of(crowd.until_matches(1)[-1]) == [("ada", 1, False), ("mute", 2, True)]


def laps_with_a_resting_mouse(hosted, rival_moves, **rules):
    """ada runs once in each leg, and then is silent. So is bob, after that many moves."""
    crowd = Crowd(hosted(CORNER, ladder=True, mode="laps", clock="tick", turn_ms=20, pause_ms=0,
                         **rules))
    moves = iter(["stay"] * rival_moves)
    crowd.enter(ada=lambda view: None if view["score"] else THERE[view["steps"]],
                bob=lambda _: next(moves, None))
    return outcome_of(crowd.until_matches(1)[-1])


def test_a_mouse_with_a_run_may_rest_for_longer(hosted):
    assert laps_with_a_resting_mouse(hosted, 30) == [("ada", 1, False), ("bob", 2, True)]


def test_a_mouse_with_a_run_may_rest_until_the_leg_ends(hosted):
    assert laps_with_a_resting_mouse(hosted, 1000, round_seconds=1) == [
        ("ada", 1, False), ("bob", 2, False)]


def test_a_lost_connection_may_come_back_to_its_match(ladder):
    crowd = ladder(turn_ms=0).enter(ada=None, bob=idle)
    [first] = crowd.until(lambda: crowd.seen("ada", "round"))
    crowd.drop("ada")
    match = crowd.enter(ada=greedy).until_matches(1)[-1]
    assert match["rounds"][0] == first["key"]
    assert outcome_of(match) == [("ada", 1, False), ("bob", 2, False)]


def test_a_connection_that_is_lost_as_a_leg_ends_may_come_back_for_the_next(hosted):
    crowd = Crowd(hosted(ladder=True, mode="race", clock="tick", round_seconds=1))
    crowd.enter(ada=idle, bob=idle)
    while len(crowd.seen("ada", "view")) < 3:
        crowd.play_a_little()
    crowd.drop("ada")
    crowd.until(lambda: crowd.seen("bob", "result"))
    crowd.enter(ada=idle).until(lambda: crowd.seen("ada", "round"))
    assert crowd.seen("ada", "welcome")[0]["resumed"] and crowd.matches() == []


def test_a_match_that_is_cut_short_or_that_both_forfeit_counts_for_nobody(ladder):
    crowd = ladder(turn_ms=0).enter(ada=None, bob=idle)
    crowd.until(lambda: crowd.seen("ada", "view"))
    crowd.ask("restart", room="ladder")
    crowd.until(lambda: len(crowd.seen("ada", "round")) == 2)
    assert crowd.seen("ada", "result") and crowd.ratings() == {}
    crowd.server.process.terminate()
    assert crowd.players["ada"].last_events()[-1]["come_back"]
    crowd.server.wait()

    crowd = ladder(clock="tick", turn_ms=20).enter(cy=None, dee=None)
    crowd.until(lambda: crowd.seen("cy", "result"))
    assert crowd.matches() == []


def test_landmarks_are_opponents_whose_ratings_stand_still(ladder):
    crowd = ladder(landmarks="Value=40, random").enter(ada=idle)
    assert [pick(row, "name", "mu", "landmark") for row in crowd.ratings().values()][0] == (
        "value", 40, True)
    crowd.until_matches(6)
    ratings, matches = settled(crowd)
    check_agreement(ratings, matches)
    assert ratings["value"]["mu"] == 40 and ratings["value"]["wins"] > 0
    assert ratings["ada"]["matches"] == len(matches) > ratings["random"]["matches"] > 0
    assert crowd.read("register", name="value")["code"] == "name_taken"


def test_a_landmark_that_is_dropped_is_not_seeded_and_leaves_its_rating_to_nobody(ladder):
    crowd = ladder(landmarks="value,random").enter(ada=idle)
    for name in ("value", "random"):
        crowd.until_matches(1, name=name)
    crowd.server.kill()
    crowd = ladder(crowd.tokens)
    assert crowd.ratings()["value"]["landmark"]
    earlier = len(crowd.matches())
    first = crowd.enter(ada=idle, value=idle).until_matches(earlier + 1)[-earlier - 1]
    assert {row["name"]: row["mu_before"] for row in first["players"]}["value"] == 25
    settled(crowd)
    assert crowd.host.json("cup", "start", "--by-hand")["entrants"] == 2
    crowd.ask("ladder_end_season")
    assert crowd.ratings() == {}


def test_an_ended_season_stays_readable_and_is_exported_with_the_roster(ladder):
    crowd = ladder(landmarks="value").enrol(ada={"Full name": "=Ada"}).enter(ada=greedy)
    crowd.until_matches(3)
    ratings, matches = settled(crowd)
    assert pick(crowd.ask("ladder_end_season"), "ended_season", "season") == (1, 2)
    assert list(crowd.ratings()) == ["value"] and crowd.matches() == []
    crowd.ask("resume", room="ladder")
    crowd.until_matches(2)
    check_agreement(*settled(crowd))
    assert (crowd.ratings(season=1), crowd.matches(season=1)) == (ratings, matches)
    assert "ended" in crowd.read("ratings", season=1)
    assert crowd.read("ratings", season=3)["code"] == "no_such_room"
    rows = {row["name"]: row
            for row in csv.DictReader(io.StringIO(crowd.fetch("ladder_export", season=1)))}
    assert float(rows["ada"]["rating"]) == pytest.approx(ratings["ada"]["rating"], abs=1e-4)
    assert (rows["ada"]["Full name"], rows["value"]["landmark"]) == ("'=Ada", "yes")


def test_kills_leave_ratings_and_matches_in_agreement(ladder, data):
    rng, tokens, told = random.Random(1), {}, set()
    for _ in range(12):
        crowd = ladder(tokens, turns=3)
        tokens = crowd.enter(**dict.fromkeys("abc", greedy), **dict.fromkeys("def", idle)).tokens
        wanted = rng.randint(2, 9)
        crowd.until(lambda: len(crowd.seen("a", "result")) >= wanted)
        crowd.server.kill()
        results = crowd.seen("a", "result")
        told |= {result["key"] for result in results[1::2] if result["saved"]}
    crowd = ladder(tokens)
    matches = crowd.matches()
    check_agreement(crowd.ratings(), matches)
    keys = [key for match in matches for key in match["rounds"]]
    assert told <= set(keys) <= {key for key, in data.query("SELECT key FROM rounds")}
    assert len(keys) == len(set(keys)) == 2 * len(matches)


def test_watchers_go_from_match_to_match_and_learn_no_score(ladder):
    crowd = ladder(turn_ms=0).enter(ada=None, bob=idle)
    crowd.until(lambda: crowd.seen("ada", "view"))
    anybody = Watcher(crowd.server.connect(), room="ladder")
    follower = Watcher(crowd.server.connect(), room="ladder", follow="ada")
    assert {row["score_hidden"] for row in anybody.until_steps("bob", 0).players.values()} == {True}
    assert {row["score_hidden"] for row in crowd.read("who", room="ladder")["players"]} == {True}
    crowd.enter(cy=idle, dee=idle)
    crowd.players["ada"].plan = greedy
    crowd.players["ada"].send("move", dir="stay")
    crowd.until(lambda: len(crowd.seen("ada", "result")) >= 6)
    followed = [each["key"] for each in follower.client.drain() if each["type"] == "result"]
    assert followed[:6] == [each["key"] for each in crowd.seen("ada", "result")[:6]]
    assert sum(each["type"] == "result" for each in anybody.client.drain()) >= 4
    crowd.ask("close", room="ladder")
    assert follower.client.last_events()[-1]["reason"] == "room_closed"
    assert crowd.ratings()


def meddle(crowd, rng, name):
    def host(op, **fields):
        crowd.host.ask(op, crowd.teacher, room="ladder", **fields)

    player = crowd.players.get(name)
    deed = rng.choice(["leave", "drop", "ask", "ask", "watch", "host", "host", "cup"])
    if not player:
        crowd.enter(**{name: rng.choice([greedy, idle, idle, None])})
    elif deed in ("leave", "drop"):
        player.send("leave" if deed == "leave" else "map")
        crowd.drop(name)
    elif deed == "ask":
        player.send(rng.choice(["who", "map", "say", "mark"]), text="hi")
    elif deed == "watch":
        crowd.server.connect().send("watch", room="ladder", follow=rng.choice([None, name]))
    elif deed == "host":
        host(rng.choice(["pause", "resume", "resume", "step", "restart", "players", "mute",
                         "announce", "ladder_end_season", "kick"]), name="value", text="hi")
    else:
        host(rng.choice(["cup_start", "cup_next", "cup_stop"]), wait_seconds=0, pace_ms=1,
             players=[*rng.sample(list(crowd.tokens), min(3, len(crowd.tokens))), "value"])


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2))])
def test_whatever_happens_the_ladder_goes_on_and_adds_up(ladder, data, seed):
    rng = random.Random(seed)
    crowd = ladder(landmarks="value,random", turns=4, turn_ms=20, resume_seconds=seed,
                   spectate=["none", "full", "explored"][seed])
    for _ in range(400):
        meddle(crowd, rng, rng.choice("abcdefg"))
        for _ in range(rng.randint(0, 4)):
            crowd.play_a_little(patience=0.002)
    crowd.host.ask("cup_stop", crowd.teacher)
    crowd.ask("resume", room="ladder")
    crowd.enter(x=greedy, y=idle).until_matches(3, name="x")
    settled(crowd)
    for season in range(1, crowd.read("ratings")["seasons"] + 1):
        check_agreement(crowd.ratings(season=season), crowd.matches(season=season))
    assert verify(*map(data.replay, data.keys())).returncode == 0


def test_the_config_file_opens_ladders_with_rules_of_their_own(hosted, tmp_path):
    rooms = {"quick": {"ladder": True, "landmarks": "value", "turns": 5, "pause_ms": 0},
             "secret": {"ladder": True, "code": "plum"}}
    (tmp_path / "rooms.json").write_text(json.dumps({"rooms": rooms}))
    crowd = Crowd(hosted(config=tmp_path / "rooms.json"), room="quick").enter(ada=idle)
    crowd.until_matches(1)
    assert crowd.seen("ada", "round")[0]["turns"] == 5
    assert crowd.read("ratings", room="secret")["code"] == "forbidden"
    assert crowd.read("ratings", room="secret", code="plum")["ratings"] == []
    assert crowd.read("ratings", room="main")["code"] == "no_such_room"
    assert crowd.refusal("contest_start", room="quick") == "forbidden"
    assert crowd.refusal("load", room="quick", maze="lesson") == "forbidden"


@pytest.mark.parametrize("flags, words", [
    ("--ladder --mode quest", "makes no ladder"), ("--landmarks value", "for --ladder"),
    ("--ladder --landmarks valu", "no built-in bot"), ("--ladder --landmarks value,VALUE", "twice"),
    ("--ladder --landmarks value=high", "whole number"),
])
def test_a_ladder_that_cannot_be_is_refused_with_the_reason(mazed, flags, words):
    result = finish(mazed, "--port", "0", *flags.split())
    assert result.returncode != 0 and words in result.stderr
