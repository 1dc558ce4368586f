"""maze ratings and maze admin ladder, as a student and a teacher type them."""

import csv
import io
import json
import re
import socket
import threading

import pytest

from support.client import pick
from support.ladder import ARENA, GAME, Crowd, greedy, idle
from support.running import maze, place

pytestmark = pytest.mark.usefixtures("data")


def ratings(server, *arguments):
    result = maze("ratings", "--server", place(server), *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def halt(crowd):
    crowd.ask("pause", room="ladder")
    return crowd


@pytest.fixture
def crowd(hosted):
    crowd = Crowd(hosted(ARENA, ladder=True, **GAME)).enter(ada=greedy, bob=idle)
    crowd.until_matches(2)
    return halt(crowd)


def cells(text):
    return [re.split(r"\s\s+", line.strip()) for line in text.splitlines()]


def test_the_table_and_a_record_tell_what_the_server_has(crowd):
    ada, latest = crowd.ratings()["ada"], crowd.matches()[0]
    count, won = ada["matches"], latest["players"][0]
    assert ["1", "ada", *(f"{ada[key]:.2f}" for key in ("rating", "mu", "sigma")), str(count),
            f"{count}-0-0"] in cells(ratings(crowd.server))
    record = cells(ratings(crowd.server, "BOB"))
    assert ["ada", f"{ada['rating']:.2f}", "0", "0", str(count)] in record
    heading = record.index(["Against", "Result", "Change", "Replays"])
    rival, result, change, keys = record[heading + 1]
    assert (rival, result) == ("ada", f"lost {latest['players'][1]['score']}:{won['score']}")
    assert keys.split() == latest["rounds"]
    lost = latest["players"][1]
    assert float(change) == pytest.approx(
        lost["mu"] - lost["mu_before"] - 3 * (lost["sigma"] - lost["sigma_before"]), abs=0.006)
    whole = json.loads(ratings(crowd.server, "bob", "--json"))
    assert (whole["player"]["losses"], len(whole["matches"])) == (count, count)


def test_a_season_ends_and_stays_readable(crowd, tmp_path):
    assert crowd.host.run("ladder", "end-season") == (
        "Season 1 of room ladder has ended, and season 2 has begun.\n")
    assert "Nobody has played a match." in ratings(crowd.server)
    assert re.search(r"(?s)season 1, from .*1  ada", ratings(crowd.server, "--season", "1"))
    assert crowd.host.run("ladder", "export").count("\n") == 1
    crowd.host.run("ladder", "export", tmp_path / "old.csv", "--season", "1")
    rows = csv.DictReader(io.StringIO((tmp_path / "old.csv").read_text()))
    assert [pick(row, "rank", "name") for row in rows] == [("1", "ada"), ("2", "bob")]


def test_landmarks_are_marked_and_mistakes_are_named(hosted):
    host = hosted(ARENA, ladder=True, landmarks="warmer=30", **GAME)
    assert ["1", "warmer", "27.00", "30.00", "1.00", "0", "0-0-0", "landmark"] in cells(
        ratings(host.server))
    for arguments, words in [(["zed"], "zed has played no match"),
                             (["--season", "2"], "no season 2"),
                             (["--room", "main"], "There is no ladder called main")]:
        result = maze("ratings", "--server", place(host.server), *arguments)
        assert (result.returncode, result.stdout) == (1, "") and words in result.stderr
    assert "no ladder" in host.complaint("ladder", "end-season", "--room", "main")
    assert "for export" in host.complaint("ladder", "end-season", "--season", "1", status=2)
    assert "export" in host.complaint("ladder", "exprot", status=2)


def test_a_player_who_crosses_between_pages_is_listed_once():
    def page(*rows, **more):
        return {"type": "ratings", "room": "ladder", "season": 1, "total": 3, **more,
                "ratings": [{"rank": 1, "name": name, "rating": rating} for name, rating in rows]}

    # cy overtakes bob between the first two pages.
    pages = [page(("ada", 9.5), ("bob", 5.5), next=2), page(("bob", 5.5)),
             page(("ada", 9.5), ("cy", 7.5), next=2), page(("bob", 5.5))]

    def answer(listener):
        with listener.accept()[0] as connection, connection.makefile("rw") as stream:
            print('{"type":"hello"}', file=stream, flush=True)
            for reply, line in zip(pages, stream, strict=False):
                print(json.dumps({**reply, "id": json.loads(line)["id"]}), file=stream, flush=True)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, args=[listener], daemon=True).start()
        result = maze("ratings", "--json", "--server", "%s:%d" % listener.getsockname())
    assert [pick(row, "rank", "name") for row in json.loads(result.stdout)["ratings"]] == [
        (1, "ada"), (2, "cy"), (3, "bob")]
