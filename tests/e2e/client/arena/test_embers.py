"""maze arena --mode embers, and --duel."""

import csv
import json
import re
import shlex

import pytest

from support.arena import entering, table, walker
from support.connection import PATIENCE
from support.grading import STARTER
from support.running import maze
from support.storage import read_replay, verify

SHORT = ("--maze", "gen:backtracker:15x11,loops=100%", "--turns", "60", "--seed", "1")
RUNGS = ["random", "collector", "patrol", "warmer", "triangulate", "value"]


@pytest.fixture
def starter(tmp_path):
    (tmp_path / "bot.py").write_text(STARTER)
    return shlex.join(["/usr/bin/python3", str(tmp_path / "bot.py")])


def arena(*flags, **options):
    return maze("arena", *flags, timeout=10 * PATIENCE, **options)


def duels(*flags, **options):
    result = arena("--duel", "--json", *flags, **options)
    assert result.returncode == 0, result.stderr
    return {(row["a"], row["b"]): (row["wins"], row["draws"], row["losses"])
            for row in json.loads(result.stdout)["duels"]}


def sums(replay):
    return {row["name"]: row["score"] for row in read_replay(replay)[-2]["rows"]}


def test_each_rung_scores_above_the_one_before_and_none_above_best():
    rows = table(arena("--mode", "embers", "--mazes", "24", "--seed", "1", "--json",
                       *entering(*RUNGS)))
    assert list(rows) == RUNGS[::-1]
    assert rows["value"]["score"] >= 2 * rows["collector"]["score"]
    assert max(score for row in rows.values() for score in row["scores"]) < 1


@pytest.mark.long
def test_rival_beats_value():
    found = duels(*entering("rival", "value"), "--mazes", "24", "--seed", "1")
    wins, _, losses = found["rival", "value"]
    assert wins > losses


def test_a_score_is_the_replays_sum_over_its_best_whoever_else_plays(tmp_path, starter):
    flags = ("--mode", "embers", *SHORT, "--mazes", "3", "--json", "--bot", f"me={starter}")
    alone = table(arena(*flags))["me"]
    assert table(arena(*flags, "--bot", "value", "--replays", tmp_path / "r", "--report",
                       tmp_path / "report.html"))["me"]["scores"] == alone["scores"]
    replays = sorted((tmp_path / "r").iterdir())
    assert verify(*replays).returncode == 0
    bests = [next(line["best"] for line in read_replay(each) if "best" in line) for each in replays]
    assert alone["scores"] == pytest.approx(
        [sums(each)["me"] / best for each, best in zip(replays, bests)], abs=1e-4)
    assert alone["score"] > 0 and "<svg" in (tmp_path / "report.html").read_text()


def test_a_baseline_of_embers_is_played_as_embers(tmp_path):
    before = arena("--mode", "embers", *SHORT, "--mazes", "12", "--json", "--bot", "me=random")
    (tmp_path / "before.json").write_text(before.stdout)
    after = json.loads(arena("--baseline", tmp_path / "before.json", "--json", "--bot",
                             "me=value").stdout)
    assert after["mode"] == "embers"
    assert after["mazes_digest"] == json.loads(before.stdout)["mazes_digest"]


@pytest.mark.parametrize("before, after, words", [
    ("--mode embers", "--mode race", "is of embers: leave out --mode"),
    ("--mode race", "--mode embers", "is of races: leave out --mode"),
    ("--mode embers --turns 9", "--turns 10", "leave out --seed, --turns and --maze"),
    ("--duel --bot rival --turns 9", "", "has duels"),
])
def test_a_baseline_of_another_game_is_refused_for_that(tmp_path, before, after, words):
    file = tmp_path / "before.json"
    file.write_text(arena("--bot", "value", "--mazes", "1", "--json", *before.split()).stdout)
    result = arena("--bot", "value", "--baseline", file, *after.split())
    assert result.returncode == 1 and words in result.stderr


def test_copies_tie_and_every_pair_meets(starter):
    found = duels(*SHORT, "--mazes", "3",
                  *entering(f"a={starter}", f"b={starter}", "c=random", "d=random", "e=rival",
                            "f=rival"))
    assert len(found) == 15 and {sum(counts) for counts in found.values()} == {3}
    assert found["a", "b"] == found["c", "d"] == found["e", "f"] == (0, 3, 0)
    assert found["a", "e"] == found["b", "f"]


def test_a_duel_adds_two_legs_with_the_starts_swapped(tmp_path):
    [counts] = duels(*SHORT, "--mazes", "5", *entering("patrol", "warmer"), "--replays",
                     tmp_path / "r", "--csv", tmp_path / "d.csv").values()
    assert verify(*(tmp_path / "r").iterdir()).returncode == 0
    leads = []
    for number in range(1, 6):
        legs = [sums(file) for pair in ("patrol-v-warmer", "warmer-v-patrol")
                for file in (tmp_path / "r").glob(f"00{number}-{pair}-*")]
        assert len(legs) == 2
        leads.append(sum(leg["patrol"] - leg["warmer"] for leg in legs))
    assert counts == (sum(lead > 0 for lead in leads), leads.count(0),
                      sum(lead < 0 for lead in leads))
    [row] = csv.DictReader((tmp_path / "d.csv").read_text().splitlines())
    assert tuple(int(row[key]) for key in ("wins", "draws", "losses")) == counts


def test_each_leg_has_a_fresh_process(tmp_path):
    bot = walker(on_result="print(os.getpid(), file=open('pids', 'a'))")
    duels(*SHORT, "--mazes", "2", *entering(f"me={bot}", "value"), cwd=tmp_path)
    assert len(set((tmp_path / "pids").read_text().split())) == 4


@pytest.mark.parametrize("confinement", [(), ("--sandbox",)])
def test_a_crash_forfeits_the_leg_and_the_rival_plays_on(tmp_path, starter, confinement):
    crasher = walker(on_view="assert event['turn'] < 50")
    result = arena("--duel", *SHORT, "--mazes", "2", "--json", "--replays", "r", *confinement,
                   *entering(f"bad={crasher}", f"good={starter}"), cwd=tmp_path)
    assert re.search(r"bad: In maze [12]: The program crashed", result.stderr)
    assert "good:" not in result.stderr
    assert [(row["name"], row["wins"], row["forfeits"])
            for row in json.loads(result.stdout)["ranking"]] == [("good", 2, 0), ("bad", 0, 4)]
    assert verify(*(tmp_path / "r").iterdir()).returncode == 0


def test_the_table_of_one_pair_counts_forfeits():
    crasher = walker(on_view="assert False")
    lines = arena("--duel", *SHORT, "--mazes", "2", *entering(f"bad={crasher}", "value")).stdout
    assert "Legs forfeited" in lines
    assert "2 bad 0 0 2 0.0% 4".split() in [line.split() for line in lines.splitlines()]


def test_a_program_that_never_moves_is_given_up():
    result = arena("--duel", *SHORT, "--mazes", "30", "--jobs", "1", "--start-seconds", "1",
                   "--move-seconds", "1", *entering("mute=sh -c 'cat >/dev/null'", "value"))
    assert result.stderr.count("hung") == 2 and "is not started again" in result.stderr
    assert result.stdout.splitlines()[1].split()[:5] == ["value", "mute", "30", "0", "0"]


def test_the_table_puts_the_winner_first_with_its_interval():
    lines = arena("--duel", *SHORT, "--mazes", "10", *entering("random", "value")).stdout
    assert lines.splitlines()[1].split() == "value random 9 0 1 90.0% 59.6% to 98.2% clear".split()


@pytest.mark.parametrize("flags, words", [
    ("--duel", "two bots"),
    ("--duel --bot rival --mode race", "--duel is for --mode embers"),
    ("--duel --bot rival --report r.html", "not --duel"),
    ("--mode hunt", "race or embers"),
    ("--turns 9", "--turns is for --mode embers"),
    ("--mode embers --max-steps 9", "embers has --turns"),
    ("--mode embers --turns 100000", "at most 1000 embers"),
])
def test_wrong_usage_is_explained(tmp_path, flags, words):
    result = arena("--bot", "value", *flags.split(), cwd=tmp_path)
    assert result.returncode == 2 and words in result.stderr
