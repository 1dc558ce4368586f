"""Reading holds up neither saving nor a stop, and sees all that has been told."""

import base64
import socket
import sqlite3
import struct
from contextlib import closing

import pytest

from support.contest import Course
from support.storage import win


def make_ladders_endless(data):
    """From now on, no question about a ladder is ever answered."""
    data.query("DROP TABLE seasons")
    data.query("""CREATE VIEW seasons AS
        WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids)
        SELECT id, -id AS room_key, '' AS code_hash, id AS number, 0 AS began, 0 AS ended
        FROM ids""")


def ask_endlessly(host, who):
    client = host.server.connect()
    if who == "guest":
        client.send("ratings")
    else:
        client.send("admin", token=host.token, op="ladder_export")
    host.server.connect().ask("ping")  # by now the request has been read
    return client


def reset(client):
    client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.close()


def download(host, op, **fields):
    client = host.server.connect()
    parts = [host.ask(op, client, **fields)]
    while parts[-1]["more"]:
        parts.append(host.ask("download", client))
    return b"".join(base64.b64decode(part["data"]) for part in parts)


@pytest.mark.parametrize("who", ["guest", "host"])
@pytest.mark.sqlite_only
def test_an_endless_read_holds_up_neither_saving_nor_the_other_side_nor_a_stop(hosted, data, who):
    host = hosted()
    make_ladders_endless(data)
    ask_endlessly(host, who)
    ada = host.server.play("ada")
    result = win(ada)
    assert result["saved"] and ada.ask("register", name="ada")["token"]
    if who == "guest":
        assert result["key"] in Course(host).fetch("export")
    else:
        assert ada.ask("rounds")["rounds"][0]["key"] == result["key"]
    host.server.process.terminate()
    assert host.server.wait() == 0


@pytest.mark.sqlite_only
def test_a_read_is_called_off_when_its_client_has_gone(hosted, data):
    host = hosted()
    make_ladders_endless(data)
    for client in [ask_endlessly(host, "guest") for _ in range(3)]:
        reset(client)
    assert host.server.connect().ask("scores")["total"] == 0


def test_an_export_of_several_slices_has_each_row_once_and_in_order(hosted, data):
    host = hosted()
    data.query("""INSERT INTO rounds WITH RECURSIVE ids(id) AS (
            SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 4000)
        SELECT id, id, id % 2, id % 2, '', id, 0, 'race', 'free', 5, 5, 1, 1, '', 3, 0, 0
        FROM ids""")
    data.query("""INSERT INTO results SELECT id, column1, 1, column1, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0,
        NULL FROM rounds, (VALUES (0), (1), (2)) AS places""")
    for room, ids in ({}, range(1, 4001)), ({"room": "0"}, range(2, 4001, 2)):
        rows = [line.split(",") for line in download(host, "export", **room).decode().split()]
        assert [(row[0], row[9]) for row in rows] == [("key", "name")] + [
            (str(id), name) for id in ids for name in "012"]


@pytest.mark.sqlite_only
def test_a_backup_has_the_settings_and_no_trace_of_the_journal(hosted, data, tmp_path):
    host = hosted()
    result = win(host.server.play("ada"))
    with closing(sqlite3.connect(data.database)) as database:
        database.executescript("""PRAGMA secure_delete = OFF;
            INSERT INTO settings VALUES ('colour', 'red');
            INSERT INTO journal (room_key, entry, text) SELECT 'den', column1,
                replace(hex(zeroblob(3000)), '00', 'a secret') FROM (VALUES ('now'), ('earlier'));
            DELETE FROM journal WHERE entry = 'earlier';""")
    (tmp_path / "backup").write_bytes(backup := download(host, "backup"))
    assert b"a secret" not in backup
    with closing(sqlite3.connect(tmp_path / "backup")) as copy:
        assert copy.execute("""SELECT key, value, (SELECT count(*) FROM journal)
            FROM rounds, settings WHERE name = 'colour'""").fetchall() == [
            (result["key"], "red", 0)]
    assert data.query("SELECT entry FROM journal WHERE room_key = 'den'") == [("now",)]
