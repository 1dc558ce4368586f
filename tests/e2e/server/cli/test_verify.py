"""mazed verify, on replays that are whole, cut and edited."""

import json

import pytest

from support.paths import ROOT
from support.storage import read_replay, signed, verify

SAMPLE = ROOT / "tests/samples/replay/race-lockstep-1.1.jsonl"
HEADER, MAZE, INPUTS, RANKING, END = range(5)
WHOLE = SAMPLE.read_bytes()


@pytest.fixture
def lines():
    return read_replay(SAMPLE)


@pytest.fixture
def verdict(tmp_path):
    """The line that is blamed and why, or None if the replay passes."""
    def verdict(content):
        if isinstance(content, list):
            content = "".join(json.dumps(line) + "\n" for line in content).encode()
        (tmp_path / "replay").write_bytes(content)
        run = verify("replay", cwd=tmp_path)
        assert run.stderr == "" and run.returncode == (0 if ": ok, " in run.stdout else 1)
        if run.returncode == 0:
            return None
        _, number, why = run.stdout.split(":", 2)
        return int(number), why.strip()

    return verdict


def test_each_file_gets_a_line_and_any_failure_fails_the_run(tmp_path):
    with SAMPLE.open() as sample:
        run = verify(SAMPLE, "absent", tmp_path, "-", stdin=sample)
    first, absent, folder, last = run.stdout.splitlines()
    assert run.returncode == 1
    assert ": ok, round 1 of room main, a race of 3 in " in first and ": ok, " in last
    assert absent.startswith("absent: cannot open it") and "cannot read it" in folder
    assert verify().returncode == 2


def test_the_checks_are_as_documented(lines):
    assert signed(lines) == lines


def test_layout_and_timings_do_not_matter(verdict, lines):
    assert verdict(b"\xef\xbb\xbf" + WHOLE.replace(b"\n", b"\r\n\r\n") + b"  ") is None
    assert verdict(WHOLE.rstrip()) is None
    lines[RANKING]["timings"] = [[1, 2]] * 3
    assert verdict([dict(reversed(line.items())) for line in lines]) is None


def test_a_replay_that_is_cut_anywhere_is_refused_at_that_line(tmp_path):
    ends = [place for place, byte in enumerate(WHOLE) if byte == ord("\n")]
    sizes = sorted({*range(0, len(WHOLE) - 1, 13), *(end + 1 for end in ends[:-1])} - set(ends))
    for size in sizes:
        (tmp_path / str(size)).write_bytes(WHOLE[:size])
    said = verify(*map(str, sizes), cwd=tmp_path).stdout.splitlines()
    assert [line.split(":")[:2] for line in said] == [
        [str(size), str(WHOLE[:size].count(b"\n") + 1)] for size in sizes]


def test_a_change_to_any_field_is_refused_at_its_line(verdict, lines):
    for number, line in enumerate(lines):
        for field in line.keys() - {"timings"}:
            edited = [*lines[:number], line | {field: "7"}, *lines[number + 1:]]
            assert verdict(edited)[0] == number + 1, field


def test_a_line_that_is_missing_or_repeated_is_refused(verdict, lines):
    for number in range(len(lines)):
        assert verdict(lines[:number] + lines[number + 1:])[0] == number + 1
        assert verdict(lines[:number + 1] + lines[number:])[0] == number + 2


@pytest.mark.parametrize("rest", [b"\0hidden", b" " * 300000 + b"hidden"], ids=["NUL", "long"])
def test_nothing_can_hide_at_the_end_of_a_line(verdict, rest):
    first, second, others = WHOLE.split(b"\n", 2)
    assert verdict(b"\n".join([first, second + rest, others])) == (2, "this line is cut or damaged")


@pytest.mark.parametrize("place, field, edit, blamed, why", [
    (HEADER, "version", lambda _: 99, HEADER, "from a newer mazed"),
    (HEADER, "rules_version", lambda _: 99, HEADER, "from a newer mazed"),
    (HEADER, "start", lambda _: [99, 0], HEADER, "out of range"),
    (HEADER, "rules", lambda rules: rules | {"fog": 99}, HEADER, "fog"),
    (HEADER, "rules", lambda rules: rules | {"clock": "free"}, INPUTS, "cannot have happened"),
    (MAZE, "rows", lambda rows: [*rows[:-1], "#"], MAZE, "row 5 of the maze"),
    (MAZE, "rows", lambda rows: rows * 2, MAZE, "does not have 5 rows"),
    (INPUTS, "inputs", lambda words: "+ada 0x " + words, INPUTS, "word 2 is not an input"),
    (INPUTS, "inputs", lambda words: "9n " + words, INPUTS, "input 1 of this line cannot"),
    (INPUTS, "inputs", lambda words: words + " /", INPUTS, "cannot have happened"),
    (INPUTS, "inputs", lambda words: words[:words.index(" /")], RANKING, "before the round"),
    (INPUTS, "inputs", lambda words: words.replace("0.", "0n", 1), RANKING, "another result"),
    (RANKING, "rows", lambda rows: rows[::-1], RANKING, "another result in place 1"),
    (RANKING, "rows", lambda rows: [rows[0], rows[1] | {"bumps": 999}], RANKING, "in place 2"),
    (RANKING, "rows", lambda rows: rows[:2], END, "lacks place 3"),
    (END, "players", lambda _: 2, END, "a round of 3"),
])
def test_an_edit_that_is_signed_anew_is_found_by_running_it(
        verdict, lines, place, field, edit, blamed, why):
    lines[place][field] = edit(lines[place][field])
    number, said = verdict(signed(lines))
    assert number == blamed + 1 and why in said
