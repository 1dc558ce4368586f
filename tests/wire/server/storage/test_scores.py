"""Leaderboards, and what a result says of each player."""

import pytest

from support.client import pick
from support.mazes import THREE_TREASURES
from support.storage import abandon_round, win

pytestmark = pytest.mark.always_both
COLUMNS = "bumps", "revisits", "missed_turns"


def board(client, **fields):
    return [pick(row, "name", "rounds", "wins") for row in client.ask("scores", **fields)["scores"]]


def test_scores_add_up_across_restarts_and_spellings(serve, data):
    for names in (["ada", "bob"], ["bob", "ADA"], ["Ada", "cy"]):
        server = serve(data=data)
        winner, _ = map(server.play, names)
        win(winner)
        server.stop()
    assert board(serve(data=data).connect()) == [("Ada", 3, 2), ("bob", 2, 1), ("cy", 1, 0)]


def test_without_a_folder_scores_last_as_long_as_the_server(server, client):
    assert board(client) == []
    win(server.play("ada"))
    assert board(client) == [("ada", 1, 1)]


def test_who_leaves_in_the_lead_has_played_a_round_and_not_won_it(serve):
    server = serve(THREE_TREASURES)
    ada, bob = server.play("ada"), server.play("bob")
    ada.walk("eeee")
    ada.ask("leave")
    ranking = win(bob, "e" * 10)["ranking"]
    assert pick(ranking[0], "name", "score", "finished") == ("ada", 2, False)
    assert board(ada)[0] == ("ada", 1, 0)


def test_scores_come_in_pages(server, client):
    names = [f"p{number:03}" for number in range(105)]
    players = [server.join(name) for name in names]
    win(players[-1])
    first = client.ask("scores")
    second = client.ask("scores", offset=first["next"])
    assert pick(first, "total", "next") == (105, 100) and "next" not in second
    assert [row["name"] for row in first["scores"] + second["scores"]] == names[-1:] + names[:-1]
    assert board(client, offset=2 ** 31 - 1) == []


def test_a_private_rooms_scores_need_its_code_even_after_it_has_gone(serve, data):
    server = serve(data=data)
    client = server.connect()
    client.ask("create", room="den", code="sesame")
    abandon_round(server, "ada", room="den", code="sesame")
    assert board(client, room="den", code="sesame") == [("ada", 1, 0)]
    assert client.refusal("scores", room="den") == "forbidden"
    assert board(client) == []
    server.stop()
    assert not any(b"sesame" in content for content in data.contents().values() if content)

    client = serve(data=data).connect()
    assert board(client, room="DEN", code="sesame") == [("ada", 1, 0)]
    assert client.refusal("scores", room="den") == "no_such_room"
    client.ask("create", room="den")
    assert board(client, room="den") == []


def test_a_person_reads_the_scores(server):
    assert "Room main has no scores yet." in server.transcript("scores")
    win(server.play("ada"))
    assert "  ada  1 win (0 against others) in 1 round\r\n" in server.transcript("scores")


def test_a_result_counts_bumps_and_steps_onto_visited_tiles(serve, data):
    result = win(serve(data=data).play("ada"), [*"nsewe", "stay", "n", "e"])
    assert pick(result["you"], "steps", *COLUMNS) == (7, 3, 2, 0)
    assert result["ranking"] == [result["you"]]
    assert data.query("SELECT bumps, revisits, missed_turns FROM results") == [(3, 2, 0)]


def test_a_result_counts_missed_turns_and_times_replies(serve, data):
    server = serve(data=data, clock="lockstep", turn_ms=30, min_players=2)
    ada, bob = server.join("ada"), server.join("bob")
    ada.start().walk(["stay", "stay"])  # each of these waits out bob's turn
    bob.start().walk("n")
    rows = {row["name"]: row for row in win(ada)["ranking"]}
    assert rows["ada"]["missed_turns"] == rows["ada"]["turns"] - 4
    assert rows["bob"]["missed_turns"] == rows["bob"]["turns"] - 1
    assert rows["bob"]["mean_reply_ms"] == rows["bob"]["worst_reply_ms"] >= 45
    assert 0 < rows["ada"]["mean_reply_ms"] <= rows["ada"]["worst_reply_ms"]
    stored = data.query("SELECT name, worst_reply_us FROM results")
    assert {name: time / 1000 for name, time in stored} == pytest.approx(
        {name: row["worst_reply_ms"] for name, row in rows.items()})


def test_wins_against_others_are_counted_apart_and_can_give_the_order(serve):
    server = serve(pause_ms=0)
    loner = server.play("loner")
    for _ in range(2):
        win(loner)
        loner.start()
    ada = server.play("ada")
    win(ada)
    rows = [[pick(row, "name", "wins", "contested_wins")
             for row in ada.ask("scores", **order)["scores"]]
            for order in ({}, {"order": "contested_wins"})]
    assert rows[0] == rows[1][::-1] == [("loner", 2, 0), ("ada", 1, 1)]
    assert ada.refusal("scores", order="name") == "bad_request"
