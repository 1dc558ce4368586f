"""While PostgreSQL is away, saves wait for it, and are then stored once each and in order."""

import socket
from contextlib import closing

import pytest

from support.contest import SMALL, Course
from support.hosting import Host
from support.mazes import LONG_WALK
from support.postgresql import DatabaseProxy
from support.storage import SharedData, verify, win

COMMITTED = b"\x0bCOMMIT\0"  # in PostgreSQL's answer


@pytest.fixture
def shared(database, tmp_path):
    return SharedData(tmp_path / "data", database)


def rounds(database):
    return [key for key, in database.query("SELECT key FROM rounds ORDER BY id")]


@pytest.mark.parametrize("crash", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_restart_that_nobody_has_noticed_costs_nothing(serve, database, crash):
    server = serve(database=database, no_journal=True)
    ada = server.play("ada")
    ada.ask("scores")
    database.server.restart(crash)
    assert ada.ask("scores")["total"] == 0 and win(ada)["saved"]


def test_a_result_waits_and_the_rest_fails_at_once(serve, database, shared):
    course = Course(Host(serve(data=shared), shared)).enrol("bob")
    server, ada = course.server, course.server.play("ada")
    database.server.stop()
    for refusal in server.connect().ask("scores"), server.connect().ask("register", name="cyd"):
        assert refusal["code"] == "unavailable" and "the database is away" in refusal["message"]
    assert course.refusal("contest_start", maze=SMALL) == "unavailable"
    assert course.ask("status")["storage"] == "failing"
    ada.walk("ee")
    database.server.start()
    result = ada.wait_for("result")
    assert result["saved"] and rounds(database) == [result["key"]]
    assert verify(shared.replay(result["key"])).returncode == 0
    assert course.ask("status")["storage"] == "ok"
    assert database.query("SELECT * FROM contests") == []
    assert [server.log().count(words) for words in ("IS AWAY", "is back")] == [1, 1]


def test_the_journal_has_no_gap_afterwards(serve, database, shared):
    server = serve(LONG_WALK, data=shared)
    ada = server.play("ada")
    ada.walk("ee")
    database.wait_for("SELECT 1 FROM journal WHERE entry LIKE '%inputs%'")
    database.server.stop()
    ada.walk("ee")
    server.wait_for_log("IS AWAY")
    ada.walk("ee")
    database.server.start()
    server.wait_for_log("is back")
    server.stop_for_restart()
    ada = serve(LONG_WALK, data=shared).play("ada")
    assert ada.view["steps"] == 6
    assert verify(shared.replay(win(ada, "eeee")["key"])).returncode == 0


@pytest.mark.long
def test_a_result_that_has_waited_five_seconds_is_not_called_saved_but_is_stored(serve, database):
    server = serve(database=database, pause_ms=0)
    ada = server.play("ada")
    database.server.stop()
    late = win(ada)
    assert not late["saved"] and "the database is away" in ada.wait_for("notice")["text"]
    database.server.start()
    after = win(ada.start())
    assert after["saved"] and rounds(database) == [late["key"], after["key"]]


@pytest.mark.parametrize("stop", ["stop", "stop_for_restart"])
@pytest.mark.parametrize("mishap", ["stop", pytest.param("freeze", marks=pytest.mark.long)])
def test_a_stop_does_not_wait_for_it(serve, database, mishap, stop):
    server = serve(database=database)
    ada = server.play("ada")
    getattr(database.server, mishap)()
    ada.walk("ee")
    getattr(server, stop)()


class Interceptor(DatabaseProxy):
    """Keeps back the commit that follows the next receipt."""

    is_armed = False

    def amend(self, replies):
        if self.is_armed and b"transaction\0" in replies:
            self.is_armed = False
            self.stall_at(b"\0")
        return replies


@pytest.mark.parametrize("lost", ["answer", "commit", "commit, in a crash"])
def test_a_commit_in_doubt_counts_once(serve, database, lost):
    with closing(Interceptor(database)) as proxy:
        server = serve(database=proxy.url, no_journal=True)
        ada = server.play("ada")
        ada.ask("scores")  # which comes after all that the start has written
        if lost == "answer":
            proxy.drop_at(COMMITTED)
        proxy.is_armed = lost != "answer"
        ada.walk("ee")
        if lost != "answer":
            assert proxy.has_stalled.wait(15)
            if "crash" in lost:
                database.server.restart(crash=True)
            else:
                proxy.sockets[0].shutdown(socket.SHUT_RDWR)  # the writer's, on its side only
        assert ada.wait_for("result")["saved"] and "IS AWAY" in server.log()
        assert database.query("SELECT rounds FROM scores") == [(1,)]
        server.stop()


def test_an_account_whose_commit_went_unanswered_gets_its_token(serve, database):
    with closing(DatabaseProxy(database)) as proxy:
        server = serve(database=proxy.url, no_journal=True)
        client = server.connect()
        client.ask("scores")
        proxy.drop_at(COMMITTED)
        assert client.ask("register", name="ada")["type"] == "registered" and not proxy.fatal
        server.stop()
