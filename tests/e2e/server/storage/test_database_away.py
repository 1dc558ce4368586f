"""While PostgreSQL is away, saves wait for it, and are then stored once each and in order."""

import socket
from contextlib import closing, suppress

import pytest

from support.connection import PATIENCE
from support.contest import SMALL, Course
from support.hosting import Host
from support.mazes import LONG_WALK
from support.postgresql import DatabaseProxy
from support.storage import SharedData, verify, win

# In PostgreSQL's answers to a receipt, and to the commit that follows it.
SIGNED, COMMITTED = b"transaction\0", b"\x0bCOMMIT\0"


@pytest.fixture
def shared(database, tmp_path):
    return SharedData(tmp_path / "data", database)


def rounds(database):
    return [key for key, in database.query("SELECT key FROM rounds ORDER BY id")]


@pytest.mark.parametrize("crash", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_restart_of_the_database_costs_nothing(serve, database, crash):
    server = serve(database=database)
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
    """Loses the commit, or its answer, of the first transaction that inserts into the table.

    Only mazed's end of that connection is closed, so PostgreSQL does not know.
    """

    def __init__(self, database, table, loses_answer):
        self.mark, self.loses_answer = b"INSERT INTO " + table, loses_answer
        self.client, self.is_signed = None, False
        super().__init__(database)

    def is_lost(self, data, are_requests):
        if self.loses_answer:
            return COMMITTED in data
        self.is_signed |= not are_requests and SIGNED in data
        return self.is_signed and are_requests

    def relay(self, source, sink, are_requests):
        client = source if are_requests else sink
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if not self.client and self.mark in data:
                    self.client = client
                if client is self.client and self.is_lost(data, are_requests):
                    self.has_stalled.set()
                    return
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def hang_up(self):
        assert self.has_stalled.wait(PATIENCE)
        with suppress(OSError):
            self.client.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize("lost", ["answer", "commit", "commit, in a crash"])
def test_a_commit_in_doubt_counts_once(serve, database, lost):
    with closing(Interceptor(database, b"scores", lost == "answer")) as proxy:
        server = serve(database=proxy.url)
        ada = server.play("ada")
        ada.walk("ee")
        if "crash" in lost:
            assert proxy.has_stalled.wait(PATIENCE)
            database.server.restart(crash=True)
        proxy.hang_up()
        assert ada.wait_for("result")["saved"] and "IS AWAY" in server.log()
        assert database.query("SELECT rounds FROM scores") == [(1,)]
        server.stop()


@pytest.mark.parametrize("lost, reply", [("answer", "registered"), ("commit", "error")])
def test_an_account_in_doubt_is_told_of_as_it_is(serve, database, lost, reply):
    with closing(Interceptor(database, b"accounts", lost == "answer")) as proxy:
        server = serve(database=proxy.url)
        client = server.connect()
        client.send("register", name="ada")
        proxy.hang_up()
        client.expect(reply)
        assert len(database.query("SELECT * FROM accounts")) == (reply == "registered")
        server.stop()
