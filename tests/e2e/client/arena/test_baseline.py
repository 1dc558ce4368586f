"""maze arena --baseline."""

import json

import pytest

from support.mazes import ONE_TREASURE
from support.running import maze


@pytest.fixture
def before(tmp_path):
    result = maze("arena", "--bot", "me=random", "--maze", "gen:15x11", "--mazes", "12", "--seed",
                  "1", "--json")
    (tmp_path / "before.json").write_text(result.stdout)
    return tmp_path / "before.json"


def test_a_change_is_measured_on_the_same_mazes(before):
    result = maze("arena", "--bot", "me=collector", "--baseline", before, "--json")
    now, earlier = json.loads(result.stdout), json.loads(before.read_text())
    pairs = list(zip(earlier["rows"][0]["scores"], now["rows"][0]["scores"], strict=True))
    [change] = now["baseline"]
    assert now["mazes_digest"] == earlier["mazes_digest"] and change["significant"]
    assert change["change"] == pytest.approx(sum(new - old for old, new in pairs) / 12, abs=1e-4)
    assert 0 < change["low"] < change["change"] < change["high"]
    most = sorted(range(12), key=lambda index: -abs(pairs[index][1] - pairs[index][0]))
    assert [moved["maze"] - 1 for moved in change["moved"]] == most[:5]
    assert "The change helped." in result.stderr


def test_a_change_for_the_worse_is_called_that(before):
    before.write_text(maze("arena", "--bot", "me=collector", "--baseline", before, "--json").stdout)
    assert "made it worse" in maze("arena", "--bot", "me=random", "--baseline", before).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_no_change_is_called_that_however_a_shell_saved_the_file(before, encoding):
    before.write_text(before.read_text(), encoding=encoding, newline="\r\n")
    result = maze("arena", "--bot", "me=random", "--baseline", before)
    assert "me scored as in the baseline in every maze." in result.stdout


def test_a_table_of_the_first_release_needs_its_seed_again(before):
    old = json.loads(before.read_text())
    del old["settings"], old["mazes_digest"]
    before.write_text(json.dumps(old))
    flags = ["arena", "--bot", "me=random", "--baseline", before]
    assert "give the same --seed" in maze(*flags).stderr
    assert "as in the baseline" in maze(*flags, "--seed", "1", "--maze", "gen:15x11").stdout


def test_other_mazes_are_refused(before, tmp_path):
    result = maze("arena", "--bot", "me=random", "--baseline", before, "--seed", "2")
    assert result.returncode == 1 and "not the baseline's mazes" in result.stderr

    file = tmp_path / "one.txt"
    file.write_text(ONE_TREASURE)
    before.write_text(maze("arena", "--bot", "wall", "--maze", file, "--json").stdout)
    file.write_text("######\n#S  T#\n######\n")
    assert "not the baseline's" in maze("arena", "--bot", "wall", "--baseline", before).stderr


@pytest.mark.parametrize("text", ["", "rank,name\n", "[]", '{"rows":[]}'])
def test_another_kind_of_file_is_refused(before, text):
    before.write_text(text)
    result = maze("arena", "--bot", "wall", "--baseline", before)
    assert result.returncode == 1 and "is not what maze arena --json prints" in result.stderr
