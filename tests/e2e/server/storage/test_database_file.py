"""A database that is deleted or replaced under its server, or lies on a network file system."""

import os
import shutil
import sqlite3
import subprocess

import pytest

from support.server import flags
from support.storage import DataFolder, win

pytestmark = pytest.mark.sqlite_only
SHIM = """
#include <errno.h>
#include <sys/vfs.h>
int statfs(const char *path, struct statfs *facts) { facts->f_type = 0x6969; return 0; }
int statfs64(const char *path, struct statfs *facts) { return statfs(path, facts); }
int flock(int file, int how) { errno = ENOLCK; return -1; }
"""


def stored_keys(serve, data):
    """What the next start finds."""
    return [row["key"] for row in serve(data=data).connect().ask("rounds")["rounds"]][::-1]


@pytest.mark.parametrize("names", [["mazed.db"], ["mazed.db-wal"],
                                   ["mazed.db", "mazed.db-wal", "mazed.db-shm"], []],
                         ids=["database", "log", "all three", "folder"])
def test_a_deleted_database_is_written_out_again(hosted, serve, mazed, data, names):
    host = hosted(pause_ms=0)
    ada = host.server.join("ada")
    results = [win(ada.start())]
    for name in names:
        (data.path / name).unlink()
    if not names:
        data.path.rename(data.path.with_name("gone"))
        shutil.rmtree(data.path.with_name("gone"))
    results += [win(ada.start()), win(ada.start())]
    assert all(result["saved"] for result in results)
    assert ada.ask("scores")["scores"][0]["rounds"] == 3
    assert host.server.log().count("has been written out again") == 1
    assert results[-1]["key"] in host.run("export")
    assert (data.path / "admin-token").read_text().strip() == host.token
    second = subprocess.run([mazed, *flags(port=0, data=data)], capture_output=True, timeout=15)
    assert b"another server is using it" in second.stderr
    host.server.kill()
    assert stored_keys(serve, data) == [result["key"] for result in results]


def test_a_database_that_is_deleted_just_before_a_stop_is_not_lost(serve, data):
    server = serve(data=data)
    key = win(server.play("ada"))["key"]
    data.database.unlink()
    server.stop()
    assert stored_keys(serve, data) == [key]


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile], ids=["mv", "cp"])
def test_a_replaced_database_stops_the_saving_and_is_left_unharmed(hosted, serve, data, put):
    host = hosted(pause_ms=0)
    ada = host.server.join("ada")
    backed_up = win(ada.start())["key"]
    host.run("backup", data.path.with_name("backup"))
    win(ada.start())
    put(data.path.with_name("backup"), data.database)
    assert win(ada.start())["saved"] is False
    assert "replaced" in ada.ask("register", name="ada")["message"]
    assert "NOT BEING SAVED: the database was replaced" in host.server.log()
    host.server.stop()
    assert stored_keys(serve, data) == [backed_up]
    assert data.query("PRAGMA integrity_check") == [("ok",)]


def test_saving_goes_on_once_the_file_that_replaced_the_database_is_removed(serve, data):
    server = serve(data=data, pause_ms=0)
    ada = server.join("ada")
    before = win(ada.start())
    data.path.with_name("other").write_text("another file")
    data.path.with_name("other").replace(data.database)
    assert win(ada.start())["saved"] is False
    ada.wait_for("notice")
    data.database.unlink()
    after = win(ada.start())
    server.kill()
    assert after["saved"] and stored_keys(serve, data) == [before["key"], after["key"]]


def test_another_programs_checkpoint_is_not_taken_for_a_replacement(serve, data):
    ada = serve(data=data, pause_ms=0).join("ada")
    win(ada.start())
    data.query("CREATE INDEX mine ON results (name)")
    assert data.query("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    assert win(ada.start())["saved"]


@pytest.fixture
def on_nfs(tmp_path, monkeypatch):
    """Makes every folder seem to be on NFS, and one that cannot be locked."""
    shim = tmp_path / "shim.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, "-xc", "-"], input=SHIM, text=True,
                   check=True)
    monkeypatch.setenv("LD_PRELOAD", str(shim))
    monkeypatch.setenv("ASAN_OPTIONS",
                       os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0")


def test_on_a_network_the_database_is_locked_and_shares_no_memory(on_nfs, hosted, serve, mazed,
                                                                  data, tmp_path):
    host = hosted(pause_ms=0)
    assert "on a network file system (NFS)" in host.server.log()
    ada = host.server.join("ada")
    keys = [win(ada.start())["key"]]
    (data.path / "mazed.db-wal").unlink()
    keys.append(win(ada.start())["key"])
    assert ada.ask("scores")["scores"][0]["rounds"] == 2
    backup = DataFolder(tmp_path)
    host.run("backup", backup.database)
    assert backup.query("SELECT count(*) FROM rounds") == [(2,)]
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        sqlite3.connect(data.database, timeout=0).execute("SELECT * FROM rounds")
    second = subprocess.run([mazed, *flags(port=0, data=data)], capture_output=True, timeout=15)
    assert b"another server is using it" in second.stderr
    host.server.kill()
    assert stored_keys(serve, data) == keys
    assert not (data.path / "mazed.db-shm").exists()
