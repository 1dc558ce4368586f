"""The data folder: what is refused, what is recovered, a full disk, and the cap on replays."""

import resource
import shutil
import struct
import subprocess

import pytest

from support.client import types
from support.storage import DataFolder, dawdle, read_replay, verify, win


@pytest.fixture
def used(serve, data):
    """A server that has saved a round in the data folder."""
    server = serve(data=data)
    server.result = win(server.play("ada"))
    assert server.result["saved"]
    return server


@pytest.fixture
def refusal(mazed, data):
    """Why a server will not start on the data folder, which it must leave as it is."""
    def refusal(changes=()):
        before = data.contents()
        run = subprocess.run([mazed, "--port", "0", *data.flags()], capture_output=True,
                             text=True, timeout=15)
        after = data.contents()
        assert (run.returncode, run.stdout) == (1, "")
        assert str(data) in run.stderr and len(run.stderr.splitlines()) == 1, run.stderr
        assert {name for name in before | after
                if before.get(name) != after.get(name)} <= set(changes)
        return run.stderr

    return refusal


@pytest.mark.sqlite_only
def test_a_newer_database_is_refused(used, data, refusal):
    used.stop()
    data.query("PRAGMA user_version = 999")
    assert "from a newer mazed (schema 999" in refusal()


@pytest.mark.sqlite_only
def test_a_newer_database_is_refused_with_the_log_that_a_kill_left(used, data, refusal):
    data.query("PRAGMA user_version = 999")
    used.kill()
    assert data.contents()["mazed.db-wal"]
    # That file is only SQLite's index of the log, which every first reader makes anew.
    assert "from a newer mazed" in refusal(changes=["mazed.db-shm"])


@pytest.mark.parametrize("damage", [
    lambda whole: b"not a database, but a long enough letter\n" * 20,
    lambda whole: whole[:len(whole) // 2],
    lambda whole: whole[:-4096] + b"\xff" * 4096,
    lambda whole: whole.replace(b"CREATE TABLE rounds", b"CREATE FABLE rounds"),
], ids=["text", "cut", "last page", "schema"])
@pytest.mark.sqlite_only
def test_a_damaged_database_is_refused(used, data, refusal, damage):
    used.stop()
    data.database.write_bytes(damage(data.database.read_bytes()))
    assert "it is damaged" in refusal()


@pytest.mark.parametrize("version", [0, 1])
@pytest.mark.sqlite_only
def test_another_programs_database_is_refused(data, refusal, version):
    data.path.mkdir()
    data.query("CREATE TABLE recipes (name)")
    data.query(f"PRAGMA user_version = {version}")
    assert "belongs to another program" in refusal()


def test_a_folder_that_another_server_holds_is_refused(used, refusal):
    assert "another server is using it" in refusal()
    assert used.connect().ask("register", name="bob")["type"] == "registered"


@pytest.mark.sqlite_only
def test_a_database_that_cannot_be_read_is_not_called_damaged(used, data, refusal):
    used.stop()
    (data.path / "mazed.db-wal").mkdir()
    assert "damaged" not in refusal()


@pytest.mark.sqlite_only
def test_a_kill_while_the_database_was_being_made_is_survived(serve, data):
    data.path.mkdir()
    data.query("PRAGMA journal_mode = WAL")
    # The journal of that very first write: no pages to restore, and an empty file before it.
    journal = bytes.fromhex("d9d505f920a163d7") + struct.pack(">5I", 0, 0, 0, 512, 4096)
    (data.path / "mazed.db-journal").write_bytes(journal.ljust(512, b"\0"))
    assert win(serve(data=data).play("ada"))["saved"]


def test_a_folder_may_have_any_name(serve, tmp_path):
    data = DataFolder(tmp_path / "100% of ?mode=ro #é")
    for rounds in (1, 2):
        server = serve(data=data)
        ada = server.play("ada")
        assert win(ada)["saved"] and ada.ask("scores")["scores"][0]["rounds"] == rounds
        server.stop()


@pytest.mark.sqlite_only
def test_a_start_shelves_the_replays_that_have_a_row_and_removes_the_rest(used, serve, data):
    key = used.result["key"]
    used.kill()
    shutil.copy(data.replay(key), data.path / "recording/unfinished.jsonl")
    shutil.move(data.replay(key), data.path / "recording")
    serve(data=data)
    assert (data.keys(), data.keys("recording")) == ({key}, set())


def test_a_round_that_is_running_at_a_stop_leaves_nothing(serve, data):
    server = serve(data=data)
    dawdle(server.play("ada"), 7000)
    server.stop()
    assert (data.keys(), data.keys("recording")) == (set(), set())
    assert data.query("SELECT * FROM rounds") == []


def test_without_a_folder_nothing_is_said_to_be_saved_and_nobody_is_warned(server):
    ada = server.play("ada")
    assert win(ada)["saved"] is False
    assert types(ada.drain()) == [] and "SAVED" not in server.log()


def limit_files(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.sqlite_only
def test_on_a_full_disk_play_goes_on_and_everyone_is_told_once(serve, data):
    server = serve(data=data, pause_ms=0)
    ada = server.play("ada")
    before = win(ada)

    limit_files(server, 4096)  # enough for the log and a replay, but not for the database
    lost = win(ada.start())
    assert "not being saved" in ada.expect("notice")["text"]
    assert (lost["saved"], win(ada.start())["saved"]) == (False, False)
    ada.expect("round")
    refusal = ada.ask("register", name="ada")
    assert refusal["code"] == "unavailable" and "File too large" in refusal["message"]
    assert ada.ask("scores")["scores"] == [dict(name="ada", rounds=1, wins=1, contested_wins=0)]
    assert server.connect().refusal("replay", key=lost["key"]) == "no_such_replay"

    limit_files(server, resource.RLIM_INFINITY)
    after = win(ada)
    assert after["saved"] and ada.ask("register", name="ada")["type"] == "registered"
    assert server.log().count("RESULTS ARE NOT BEING SAVED") == 1
    assert server.log().count("results are being saved again") == 1
    server.kill()
    serve(data=data)
    assert data.query("SELECT key FROM rounds ORDER BY id") == [(before["key"],), (after["key"],)]
    assert (data.keys(), data.keys("recording")) == ({before["key"], after["key"]}, set())


def growing_replay(player, data):
    """The replay of the running round, once the disk has done all that it was given."""
    player.ask("scores")
    return data.growing_replay(player.round["key"])


@pytest.mark.parametrize("mishap", ["full disk", "removed"])
def test_a_round_whose_replay_has_a_hole_is_not_said_to_be_saved(serve, data, mishap):
    server = serve(data=data)
    ada = server.play("ada")
    limit_files(server, 4096 if mishap == "full disk" else resource.RLIM_INFINITY)
    dawdle(ada, 7000)
    replay = growing_replay(ada, data)
    if mishap == "removed":
        replay.unlink()
    limit_files(server, resource.RLIM_INFINITY)
    assert win(ada)["saved"] is False
    assert (data.keys(), data.keys("recording")) == (set(), set())


@pytest.mark.always_both
def test_a_long_round_goes_to_the_disk_while_it_is_played(serve, data):
    ada = serve(data=data).play("ada")
    dawdle(ada, 30000)
    written = [line["inputs"].split() for line in read_replay(growing_replay(ada, data))[2:]]
    assert sum(map(len, written)) > 30000 - 6000 and len(written) < 10
    result = win(ada)
    assert result["saved"] and "in 30002 turns" in verify(data.replay(result["key"])).stdout


@pytest.mark.always_both
def test_the_cap_removes_the_oldest_replays_and_keeps_their_results(serve, data):
    server = serve(data=data, pause_ms=0, replay_cap=3000)
    ada = server.join("ada")
    keys = [win(ada.start())["key"] for _ in range(8)]
    kept = 3000 // data.replay(keys[-1]).stat().st_size
    assert 1 < kept < 8 and data.keys() == set(keys[-kept:])
    assert server.connect().refusal("replay", key=keys[0]) == "no_such_replay"
    assert [key for key, in data.query("SELECT key FROM rounds ORDER BY id")] == keys

    server.stop()
    serve(data=data, replay_cap=1)
    assert data.keys() == {keys[-1]}


def test_a_round_that_outgrows_the_cap_is_given_no_replay(serve, data):
    ada = serve(data=data, replay_cap=3000).play("ada")
    dawdle(ada, 7000)
    assert not growing_replay(ada, data).exists()
    assert win(ada)["saved"] is False
    assert ada.ask("scores")["scores"] == [dict(name="ada", rounds=1, wins=1, contested_wins=0)]
