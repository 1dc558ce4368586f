"""maze arena --cup SUBMISSIONS."""

import shutil

import pytest

from support.arena import walker
from support.grading import SCALE, STARTER, grade, grades, hand_in
from support.offline_cup import SHORT, bracket, cup, names

CLASS = {
    "abe/maze.txt": "run: false\n",
    "bad/maze.txt": "build: echo 'error: no luck'; false\nrun: true\n",
    "odd/notes.pdf": "",
    "red/maze.txt": "build: mv source built.py\nrun: python3 -S built.py\n",
    "red/source": STARTER,
}
ROSTER = "name,group\nabe,\nbad,\nodd,\nnil,\nyan,red\nzoe,red\n"


def test_a_class_is_seeded_as_it_is_graded_and_those_left_out_are_named(tmp_path):
    shutil.make_archive(tmp_path / "class", "zip", hand_in(tmp_path / "class", CLASS))
    hand_in(tmp_path, {"roster.csv": ROSTER})
    flags = ("--roster", "roster.csv", "--mazes", "2")
    result = cup(tmp_path, "class.zip", *flags, "--json", "--bot", "random")
    found = bracket(result)
    graded = grades(tmp_path, grade(tmp_path, *flags, *SHORT, *SCALE, "--mode", "embers"))
    assert found["seeding"] == [{"seed": 1, "name": "random"},
                                {"seed": 2, "name": "yan", "score": float(graded["yan"]["score"])},
                                {"seed": 3, "name": "abe", "score": 0}]
    assert [(row["name"], row["reason"]) for row in found["left_out"]] == [
        ("bad", "not built"), ("nil", "no submission"), ("odd", "not understood")]
    assert "error: no luck" in result.stderr and "zoe is in a group" in result.stderr
    semi_final = found["matches"][1]
    assert names(semi_final) == ["yan", "abe"] and semi_final["players"][0]["score"] > 0
    page = (tmp_path / "cup/bracket.html").read_text()
    assert "each alone on 2 mazes" in page and "Left out: bad, nil, odd." in page


@pytest.mark.parametrize("flags, is_loose", [((), False), (("--no-sandbox",), True)])
def test_each_is_built_once_and_confined_unless_it_is_let_loose(tmp_path, flags, is_loose):
    log, scratch = tmp_path / "log", tmp_path / "scratch"
    scratch.mkdir()
    commands = f"build: echo built >>{log}; touch made\nrun: sh go\n"
    script = f"test -e made || exit 1\necho started >>{log}\nexec {walker()}\n"
    hand_in(tmp_path / "class", {"ada/maze.txt": commands, "ada/go": script,
                                 "ben/maze.txt": commands, "ben/go": script})
    result = cup(tmp_path, "class", "--mazes", "1", *flags, env={"TMPDIR": str(scratch)})
    assert result.returncode == 0 and "crashed" not in result.stderr, result.stderr
    assert "after 6 legs, by seeding" in result.stdout and "each alone on 1 maze." in result.stdout
    assert log.exists() == is_loose and not list(scratch.iterdir())
    if is_loose:
        assert sorted(log.read_text().split()) == ["built"] * 2 + ["started"] * 2 * (1 + 6)


@pytest.mark.parametrize("flags, words", [
    ((), "A cup takes 2 to 10000 players, and there is 1."),
    (("--bot", "ABE=value"), "abe is the name of a --bot and of a submission"),
])
def test_a_cup_that_cannot_be_drawn_is_refused(tmp_path, flags, words):
    hand_in(tmp_path / "class", {name: CLASS[name] for name in ("abe/maze.txt", "bad/maze.txt")})
    result = cup(tmp_path, "class", "--mazes", "1", *flags)
    assert result.returncode == 1 and words in result.stderr
    assert not (tmp_path / "cup/bracket.html").exists()


def test_an_earlier_cup_in_the_folder_is_no_submission(tmp_path):
    hand_in(tmp_path, {"ada/maze.txt": "run: false\n", "ben/maze.txt": "run: false\n",
                       "cup/replays/old.jsonl": "{}\n"})
    found = bracket(cup(tmp_path, ".", "--mazes", "1", "--json"))
    assert (found["entrants"], found["left_out"]) == (2, [])
