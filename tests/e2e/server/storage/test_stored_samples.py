"""What earlier versions stored, every later one must open.

A sample that has been released never changes. To add those of a new version:

    ./dev test tests/e2e/server/storage/test_stored_samples.py
    cd tests && /usr/bin/python3 -m support.make_stored

While a schema step is still unreleased and changes, remove its tests/samples/*/schema-N first.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.client import pick
from support.contest import Course
from support.ladder import Crowd
from support.paths import ROOT
from support.storage import DataFolder, read_replay, verify, win

REPLAYS = sorted((ROOT / "tests/samples/replay").iterdir())
FOLDERS = sorted((ROOT / "tests/samples/data").iterdir())
CONTESTS = sorted((ROOT / "tests/samples/contests").iterdir())
LADDERS = sorted((ROOT / "tests/samples/ladders").iterdir())
TABLES = "SELECT name, sql FROM sqlite_master ORDER BY name"


@pytest.mark.parametrize("file", REPLAYS, ids=lambda file: file.stem)
def test_a_sample_replay_verifies_and_is_shown(serve, file):
    assert verify(file).returncode == 0
    header, *_, ranking, _ = read_replay(file)
    client = serve(replay=file).connect()
    assert client.ask("replay")["rules"].items() >= header["rules"].items()
    result = client.wait_for("result", key=header["key"], seed=header["seed"])
    for shown, recorded in zip(result["ranking"], ranking["rows"], strict=True):
        assert shown.items() >= recorded.items()


def test_the_replays_of_the_pinned_games_verify():
    files = sorted((ROOT / "tests/samples/rules-1").glob("*.jsonl"))
    outcome = verify(*files)
    assert (outcome.returncode, outcome.stdout.count(": ok, ")) == (0, len(files))


@pytest.mark.sqlite_only
def test_the_samples_cover_todays_versions_and_each_mode_and_clock(serve, data):
    today = read_replay(data.replay(win(serve(data=data).play("ada"))["key"]))[0]
    versions = "version", "rules_version"
    headers = [read_replay(file)[0] for file in REPLAYS]
    rules = [each["rules"] for each in headers if pick(each, *versions) == pick(today, *versions)]
    definitions = json.loads((ROOT / "protocol/schema.json").read_text())["$defs"]
    assert {each["mode"] for each in rules} == set(definitions["mode"]["enum"])
    assert {each["clock"] for each in rules} == set(
        definitions["rules"]["properties"]["clock"]["enum"])
    [(schema,)] = data.query("PRAGMA user_version")
    assert f"schema-{schema}" in [folder.name for folder in FOLDERS]
    assert f"schema-{schema}" in [folder.name for folder in CONTESTS]
    assert f"schema-{schema}" in [folder.name for folder in LADDERS]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_sample_data_folder_still_holds_what_clients_were_told(serve, data, folder):
    data.fill_from(folder)
    told = json.loads((folder / "told.json").read_text())
    server = serve(data=data)
    client = server.connect()
    for shown, row in zip(client.ask("scores")["scores"], told["scores"], strict=True):
        assert shown.items() >= row.items()
        assert shown["contested_wins"] == row["wins"]
    [stored] = client.ask("rounds", key=told["result"]["key"])["rounds"]
    assert pick(stored, "winners", "won_by") == (1, ["Ada"])
    client.ask("replay", key=told["result"]["key"], follow="ada", views=True)
    assert client.wait_for("result")["you"].items() >= told["result"]["you"].items()
    assert win(server.join(token=told["token"]).start())["saved"]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_an_upgrade_leads_to_todays_tables(serve, data, tmp_path, folder):
    data.fill_from(folder)
    serve(data=data)
    fresh = DataFolder(tmp_path / "fresh")
    serve(data=fresh)
    assert data.query(TABLES) == fresh.query(TABLES), "a schema step has changed"


@pytest.mark.sqlite_only
def test_a_release_that_saw_many_guests_is_brought_up_to_date(serve, data):
    """Were each name compared with every other, the server would take minutes to start."""
    shutil.copytree(FOLDERS[0], data.path)
    with closing(sqlite3.connect(data.path / "mazed.db")) as database:
        database.executescript("""
            CREATE TEMP TABLE guests AS WITH RECURSIVE ids(id) AS (
                SELECT 100 UNION ALL SELECT id + 1 FROM ids WHERE id < 30099)
                SELECT id, 'Guest' || id AS name FROM ids;
            INSERT INTO rounds SELECT id, id, 'old', 'old', '', id, 0, 'race', 'free', 5, 5, 1, 1,
                '', 1 + id % 2, 0 FROM guests;
            INSERT INTO results SELECT id, 0, 1, name, 0, 1, 1, 1, 0, 0, 0, 0, 0 FROM guests;
            INSERT INTO scores SELECT 'old', '', lower(name), name, 1, 1 FROM guests;""")
    serve(data=data).stop()
    assert data.query("SELECT sum(contested_wins) FROM scores WHERE room_key = 'old'") == [(15000,)]


@pytest.mark.parametrize("folder", CONTESTS, ids=lambda folder: folder.name)
def test_sample_contests_export_as_they_did_whatever_is_imported_later(hosted, data, folder):
    def exports():
        return [course.fetch("contest_table", format="csv", contest=n)
                for n in range(1, len(told) + 1)]

    data.fill_from(folder)
    told = json.loads((folder / "told.json").read_text())["exports"]
    course = Course(hosted(data=data))
    assert exports() == told
    course.enrol(bob={"Group": "Z"}, eve={})
    assert exports()[:-1] == told[:-1]
    running = course.export()
    assert running["bob"]["Group"] == "Z" and "eve" in running


@pytest.mark.parametrize("folder", LADDERS, ids=lambda folder: folder.name)
def test_a_sample_ladder_has_its_seasons_and_its_cup_goes_on(hosted, data, folder):
    data.fill_from(folder)
    told = json.loads((folder / "told.json").read_text())
    crowd = Crowd(hosted(data=data, ladder=True, landmarks="value=52"))
    for season, (ratings, matches) in enumerate(told["seasons"], 1):
        assert (crowd.ratings(season=season), crowd.matches(season=season)) == (ratings, matches)
    assert pick(crowd.read("cup"), "state", "matches") == ("running", told["cup"])
