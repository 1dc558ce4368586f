"""What only a server with --database does. The rest is in the tests that take `data`."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.contest import Course
from support.hosting import Host
from support.storage import SharedData, dawdle, verify, win
from support.web import Site

PASSWORD = "plum42"
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


@pytest.fixture
def refusal(mazed):
    def refusal(url, status=1):
        run = subprocess.run([mazed, "--port", "0", "--database", str(url)], capture_output=True,
                             text=True, timeout=15)
        assert (run.returncode, run.stdout) == (status, ""), run.stderr
        return run.stderr

    return refusal


def test_nodes_that_start_together_make_the_tables_once_and_share_a_token(serve, database,
                                                                          tmp_path):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: serve("lesson", database=database, data=tmp_path / name), "abc"))
    assert len({(tmp_path / name / "admin-token").read_text() for name in "abc"}) == 1
    assert len(database.query("SELECT version FROM mazed_schema")) == 1
    assert database.query("SELECT count(DISTINCT application_name) FROM pg_stat_activity "
                          "WHERE application_name ~ '^mazed [0-9a-f]{16}$'") == [(3,)]


def test_a_newer_or_foreign_database_is_refused_and_left_as_it_is(serve, database, refusal):
    database.query("CREATE TABLE recipes (name TEXT)")
    assert "belongs to another program" in refusal(database)
    assert database.query(TABLES) == [("recipes",)]
    database.query("CREATE SCHEMA own")
    url = database.url + "?options=-csearch_path%3Down"
    serve(database=url).stop()
    database.query("UPDATE own.mazed_schema SET version = 999")
    assert "from a newer mazed (schema 999" in refusal(url)


def test_without_a_folder_it_saves_and_leaves_no_file(serve, database, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    server = serve(database=database, data="off")
    result = win(server.play("ada"))
    assert result["saved"] and server.connect().ask("replay", key=result["key"])["key"]
    assert "kept in PostgreSQL" in server.banner()
    server.stop()
    assert os.listdir(tmp_path / "tmp") == []


def test_a_folders_own_database_is_left_alone(serve, database, tmp_path):
    (tmp_path / "mazed.db").write_text("as it was")
    (tmp_path / "recording").mkdir()
    (tmp_path / "recording/key.jsonl").write_text("too")
    server = serve(database=database, data=tmp_path)
    assert win(server.play("ada"))["saved"] and "mazed migrate" in server.log()
    assert (tmp_path / "mazed.db").read_text() == "as it was"
    assert (tmp_path / "recording/key.jsonl").exists()


def test_a_backup_has_no_secret_and_no_journal(serve, database, tmp_path):
    host = Host(serve(database=database, data=tmp_path), tmp_path)
    database.query("INSERT INTO journal VALUES ('den', 'room/', 'a seed')")
    host.run("backup", tmp_path / "backup")
    secrets = [value for value, in database.query("SELECT value FROM secrets")]
    assert host.token in secrets and len(secrets) == 2
    assert not any(text.encode() in (tmp_path / "backup").read_bytes()
                   for text in [*secrets, "a seed"])


@pytest.mark.long
def test_a_replay_of_megabytes_comes_back_whole(serve, database, tmp_path):
    data = SharedData(tmp_path / "data", database)
    server = serve(data=data)
    ada = server.play("ada")
    dawdle(ada, 400_000)
    key = win(ada)["key"]
    body = Site(server).open().fetch("/api/replays/" + key).body
    assert len(body) > 1 << 20 and body == data.replay(key).read_bytes()
    assert verify(data.replay(key)).returncode == 0 and data.keys("recording") == set()


def test_a_name_that_another_node_has_just_registered_is_taken(serve, database, tmp_path):
    course = Course(Host(serve(database=database, data=tmp_path), tmp_path))
    database.query("INSERT INTO accounts VALUES ('ada', 'Ada', 'theirs', 0, NULL, 1)")
    assert course.server.connect().refusal("register", name="ADA") == "name_taken"
    assert database.query("SELECT name, token_hash FROM accounts") == [("Ada", "theirs")]


def test_the_cap_counts_what_another_node_adds(serve, database):
    ada = serve(database=database, pause_ms=0, replay_cap=100_000).join("ada")
    win(ada.start())
    database.query("INSERT INTO replays VALUES ('theirs', 1, 'den', 0, 200000)")
    win(ada.start())
    assert database.query("SELECT share, count(*) FROM replays GROUP BY 1") == [("main", 2)]


def test_the_journal_does_not_wait_for_the_lock_and_a_result_does(serve, database):
    server = serve(database=database)
    with subprocess.Popen(database.server.psql_command(database.name), stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as other:
        print("SELECT 1 FROM pg_advisory_lock(x'6d617a65'::int, 1);", file=other.stdin, flush=True)
        other.stdout.readline()
        ada = server.play("ada")
        database.wait_for("SELECT 1 FROM journal WHERE entry = 'seat/ada/'")
        ada.walk("ee")
        database.wait_for("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
    assert ada.wait_for("result")["saved"]


def test_a_password_may_come_from_anywhere_and_is_shown_nowhere(mazed, launch, database, refusal,
                                                                tmp_path):
    def start(*flags, **variables):
        server = launch(mazed, "--port", "0", *flags, env=os.environ | variables)
        assert server.connect().ask("scores")["total"] == 0
        shown = Path(f"/proc/{server.process.pid}/cmdline").read_text()
        assert PASSWORD not in server.banner() + server.log() + shown
        server.stop()

    database.query(f"CREATE ROLE guarded SUPERUSER LOGIN PASSWORD '{PASSWORD}'")
    bare = database.server.url(database.name, "guarded")
    whole = database.server.url(database.name, "guarded:" + PASSWORD)
    files = {"pgpass": f"*:*:*:guarded:{PASSWORD}\n", "config": json.dumps({"database": whole}),
             "services": f"[maze]\npassword={PASSWORD}\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o600)
    assert "no password supplied" in refusal(bare)
    wrong = refusal(whole.replace(PASSWORD, PASSWORD + "x"))
    assert "authentication failed" in wrong and PASSWORD not in wrong
    start("--database", whole)
    start(f"--database={bare}?password={PASSWORD}")
    start("--config", tmp_path / "config")
    start("--database", bare, PGPASSWORD=PASSWORD)
    start("--database", bare, PGPASSFILE=str(tmp_path / "pgpass"))
    start("--database", bare + "?service=maze", PGSERVICEFILE=str(tmp_path / "services"))


@pytest.mark.parametrize("url, status", [
    (f"postgresql://ada:{PASSWORD}%zz@%2Fnowhere/mazed", 1),
    (f"postgresql://ada:x@%2F{PASSWORD}@%2Fnowhere/mazed", 1),
    (f"postgresql://%2Fada:{PASSWORD}/x@%2Fnowhere/mazed", 1),
    (f"postgresql://ada:{PASSWORD}@[::1/mazed", 1),
    (f"postgresql://%2Fnowhere/mazed?password=x&{PASSWORD}", 1),
    (f"host=/nowhere password={PASSWORD}", 2)])
def test_a_malformed_url_is_not_quoted(refusal, url, status):
    complaint = refusal(url, status)
    assert "postgresql://" in complaint and PASSWORD not in complaint
