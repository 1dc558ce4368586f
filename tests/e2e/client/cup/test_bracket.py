"""maze arena --cup, with bots."""

import json
import signal
import socket
import subprocess

import pytest

from support.arena import entering, walker
from support.connection import PATIENCE
from support.offline_cup import SHORT, bracket, cup, field, names, scores
from support.paths import PROGRAMS
from support.running import environment, maze
from support.schema import check_event
from support.storage import read_replay, verify


def replay_of(folder, leg):
    [file] = (folder / "cup/replays").glob(f"*-{leg['key']}.jsonl")
    assert read_replay(file)[0]["key"] == leg["key"]
    return read_replay(file)


def check_match(match):
    first, second = match["players"]
    if not second:
        assert (match["decided"], match["winner"], match["legs"]) == ("bye", first["name"], [])
        return
    legs = scores(match)
    assert [first["score"], second["score"]] == [sum(side) for side in zip(*legs)]
    leads = [sum(a - b for a, b in legs[:count]) for count in range(2, len(legs) + 1, 2)]
    assert len(legs) in (2, 4, 6) and not any(leads[:-1])
    assert match["decided"] == ("score" if leads[-1] else "seeding")
    assert match["winner"] == max(first, second, key=lambda p: (p["score"], -p["seed"]))["name"]


@pytest.mark.parametrize("count, stages", [(2, 1), (3, 2), (13, 4), (64, 6)])
def test_a_bracket_finishes_with_one_who_never_lost(tmp_path, count, stages):
    found = bracket(cup(tmp_path, "--json", *entering(*field(count))))
    matches, lines = found["matches"], 2 ** stages
    assert (found["state"], found["entrants"], found["stages"]) == ("finished", count, stages)
    assert found["total"] == len(matches) == lines - 1
    drawn = [player for match in matches[:lines // 2] for player in match["players"] if player]
    assert sorted((player["seed"], player["name"]) for player in drawn) == [
        (seed, f"p{seed}") for seed in range(1, count + 1)]
    assert {match["winner"] for match in matches if match["decided"] == "bye"} == {
        f"p{seed + 1}" for seed in range(lines - count)}
    for match in matches:
        check_match(match)
    assert [name for match in matches[lines // 2:] for name in names(match)] + [
        found["winner"]] == [match["winner"] for match in matches]
    keys = [leg["key"] for match in matches for leg in match["legs"]]
    assert len(set(keys)) == len(keys) == len(list((tmp_path / "cup/replays").iterdir()))


def test_the_json_is_the_servers_event_and_the_replays_agree_with_it(tmp_path):
    found = bracket(cup(tmp_path, "--json", *entering(*field(3))))
    check_event(json.dumps({key: value for key, value in found.items()
                            if key not in ("seeding", "left_out", "settings")}))
    assert verify(*(tmp_path / "cup/replays").iterdir()).returncode == 0
    for match in found["matches"]:
        for leg in match["legs"]:
            sums = {row["name"]: row["score"] for row in replay_of(tmp_path, leg)[-2]["rows"]}
            assert sums == dict(zip(names(match), leg["scores"]))


def test_copies_tie_on_three_mazes_and_the_better_seed_goes_on(tmp_path):
    [final] = bracket(cup(tmp_path, "--json", *entering("zoe=value", "abe=value")))["matches"]
    assert (final["winner"], final["decided"], len(final["legs"])) == ("zoe", "seeding", 6)
    assert scores(final)[::2] == [leg[::-1] for leg in scores(final)[1::2]]
    seeds = [replay_of(tmp_path, leg)[0]["seed"] for leg in final["legs"]]
    assert seeds[::2] == seeds[1::2] and len(set(seeds)) == 3


def test_the_outcome_does_not_depend_on_the_jobs(tmp_path):
    def outcome(jobs):
        found = bracket(cup(tmp_path, "--json", "--jobs", jobs, *entering(*field(11))))
        return [(names(match), scores(match)) for match in found["matches"]]

    assert outcome("1") == outcome("5")


def test_the_text_has_each_match_and_the_winner(tmp_path):
    result = cup(tmp_path, *entering("value", "value", "random"))
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert rows[1] == "1 Semi-finals value (1) bye"
    assert rows[2].startswith("2 Semi-finals value-2 (2) random (3) ")
    assert rows[3].startswith("3 Final value (1) value-2 (2) ")
    assert rows[3].endswith("after 6 legs, by seeding") and rows[-1] == "The winner is value."
    assert "cup/bracket.html" in result.stderr and "cup/replays/" in result.stderr


@pytest.mark.parametrize("confinement", [(), ("--sandbox",)])
def test_a_crash_makes_the_legs_sum_0(tmp_path, confinement):
    crasher = walker(on_view="assert event['turn'] < 25")
    result = cup(tmp_path, "--json", *confinement, *entering(f"bad={crasher}", "value"))
    [final] = bracket(result)["matches"]
    assert "bad: In match 1: The program crashed" in result.stderr
    assert (final["winner"], final["decided"], final["players"][0]["score"]) == (
        "value", "score", 0)


@pytest.mark.parametrize("flags, made", [
    ("", "cup cup/bracket.html cup/replays"),
    ("--out a/b", "a a/b a/b/bracket.html a/b/replays"),
    ("--report r.html", "r.html"),
    ("--report -", ""),
    ("--replays r", "r"),
    ("--replays r --out a", "a a/bracket.html r"),
])
def test_files_go_where_they_are_asked_for(tmp_path, flags, made):
    assert cup(tmp_path, *entering("value", "random"), *flags.split()).returncode == 0
    assert sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*")
                  if path.suffix != ".jsonl") == made.split()


def test_only_a_page_that_a_cup_wrote_is_replaced(tmp_path):
    page = tmp_path / "cup/bracket.html"
    for winner in "ada", "ben":
        assert cup(tmp_path, *entering(f"{winner}=value", "random")).returncode == 0
        assert f"{winner} wins the cup" in page.read_text()
    page.write_text("mine")
    result = cup(tmp_path, *entering("value", "random"))
    assert result.returncode == 1 and "Give another --out" in result.stderr
    assert page.read_text() == "mine" and len(list((tmp_path / "cup/replays").iterdir())) == 4


def test_ctrl_c_keeps_what_was_decided(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        # It has the bye, and so is first started for the final.
        late = "late=nc -d %s %d" % listener.getsockname()
        arena = subprocess.Popen(
            [PROGRAMS / "maze", "arena", "--cup", "--json", *SHORT,
             *entering(late, "value", "random")],
            cwd=tmp_path, text=True, env=environment(), stdout=subprocess.PIPE,
            stderr=subprocess.PIPE)
        with listener.accept()[0]:
            arena.send_signal(signal.SIGINT)
            output, errors = arena.communicate(timeout=PATIENCE)
    found = json.loads(output)
    assert arena.returncode == 1 and "Interrupted" in errors
    assert found["state"] == "stopped" and "winner" not in found
    assert [match.get("winner") for match in found["matches"]] == ["late", "value", None]
    assert "The cup was stopped" in (tmp_path / "cup/bracket.html").read_text()
    assert len(list((tmp_path / "cup/replays").iterdir())) == 2


@pytest.mark.parametrize("flags, words", [
    ("--cup", "two bots or more"),
    ("--cup --bot rival --mode race", "--cup is for --mode embers"),
    ("--cup --bot rival --csv c.csv", "not for --cup"),
    ("--cup --bot rival --roster r.csv", "for --cup SUBMISSIONS"),
    ("--cup class --column id", "--column is for a --roster"),
    ("--cup class --sandbox --no-sandbox", "either"),
    ("--cup class --out a --report b --replays c", "nothing for --out"),
    ("--out a", "--out is for --cup"),
    ("class", "did not expect 'class'"),
])
def test_wrong_usage_is_explained(tmp_path, flags, words):
    result = maze("arena", "--bot", "value", *flags.split(), cwd=tmp_path)
    assert result.returncode == 2 and words in result.stderr
    assert not list(tmp_path.iterdir())
