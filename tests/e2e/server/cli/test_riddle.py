"""mazed riddle, as a bot's author runs it."""

import subprocess

import pytest


@pytest.fixture
def riddle(mazed):
    def riddle(words, typed=""):
        return subprocess.run([mazed, "riddle", *words.split()], input=typed, capture_output=True,
                              text=True, timeout=60)

    return riddle


@pytest.mark.parametrize("words, start", [
    ("isbn 978-3-446-44073-2", "978-3-446-44073-2 should be 978-3-446-44073-9\n"),
    ("isbn 978-3-8274-1631-5", "978-3-8274-1631-5 is valid\n"),
    ("isbn 978 3827416315", "978 3827416315 is valid\n"),
    ("happy 5 30", "from 5 to 30: 7, 10, 13, 19, 23, 28\n7 -> 49 -> 97 -> 130 -> 10 -> 1\n"),
    ("happy 2 6", "from 2 to 6: none\n"),
    ("birthday 50", "23 for 50%, where the chance is 50.73%\n"),
    ("birthday 90", "41 for 90%"),
    ("birthday 99", "57 for 99%"),
])
def test_a_riddle_is_worked_out(riddle, words, start):
    run = riddle(words)
    assert (run.returncode, run.stderr, run.stdout[:len(start)]) == (0, "", start)


def test_happy_asks_for_missing_bounds(riddle):
    run = riddle("happy", "5\n30\n")
    assert (run.stderr, run.stdout) == ("From: To: ", riddle("happy 5 30").stdout)


def test_birthday_lists_the_chances_and_where_they_pass_a_half(riddle):
    _, *rows, last = riddle("birthday").stdout.splitlines()
    chances = dict(row.split() for row in rows)
    assert list(chances) == [str(people) for people in range(2, 61)]
    assert (chances["22"], chances["23"]) == ("47.57%", "50.73%")
    assert last.startswith("23 for 50%")


@pytest.mark.parametrize("words, complaint", [
    ("isbn 978-3", "13 digits"), ("isbn 1234567890128", "978 or 979"),
    ("happy 30 5", "the smaller first"), ("happy 5", "two whole numbers"),
    ("birthday 100", "1 to 99"), ("hapy", "did you mean happy?"),
])
def test_a_mistake_is_explained(riddle, words, complaint):
    run = riddle(words)
    assert run.returncode != 0 and complaint in run.stdout + run.stderr
