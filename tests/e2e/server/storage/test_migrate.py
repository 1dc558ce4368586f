"""mazed migrate: into PostgreSQL and out again with nothing lost, or not at all."""

import resource
import shutil

import pytest

from support.contest import Course
from support.hosting import Host
from support.mazes import LONG_WALK
from support.paths import ROOT
from support.storage import DataFolder, SharedData, migrate, win

SAMPLES = ROOT / "tests/samples"
ENDS = [sorted((SAMPLES / kind).iterdir())[end] for kind in ("data", "contests", "ladders")
        for end in (0, -1)]
DUMPS = sorted(SAMPLES.glob("postgresql/*/*.sql"))


@pytest.fixture
def source(tmp_path):
    return DataFolder(tmp_path / "source")


@pytest.fixture
def target(tmp_path):
    return DataFolder(tmp_path / "target")


def copy(source, target):
    done = migrate(source, target)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def complaint(source, target, status=1, **options):
    done = migrate(source, target, **options)
    assert (done.returncode, done.stdout) == (status, "")
    return done.stderr


def everything(folder):
    """With each value's type."""
    tables = folder.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    return ({name: sorted(map(repr, folder.query(f"SELECT * FROM {name}"))) for name, in tables},
            folder.query("SELECT rowid, key FROM accounts ORDER BY rowid"),
            {key: folder.replay(key).read_bytes() for key in folder.keys()})


@pytest.mark.parametrize("sample", ENDS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_sample_goes_in_and_comes_out_as_a_start_would_leave_it(serve, database, source, target,
                                                                  sample):
    source.fill_from(sample)
    before = source.contents()
    assert copy(source, database) == copy(database, target)
    assert source.contents() == before
    for folder in source, target:
        serve(data=folder).stop()
    assert everything(target) == everything(source)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_sample_dump_opens_with_all_of_the_folder_that_it_was_made_from(serve, database, source,
                                                                          target, dump):
    source.fill_from(SAMPLES.joinpath(*dump.stem.split(".")))
    database.query(dump.read_text())
    copy(database, target)
    for folder in source, target:
        serve(data=folder).stop()
    assert everything(target) == everything(source)


def test_the_first_dump_is_upgraded_to_todays_tables_and_one_of_those_is_kept(serve, database):
    fresh = database.server.create()
    database.query(DUMPS[0].read_text())
    for each in database, fresh:
        serve(database=each).stop()
    assert database.dump("--schema-only") == fresh.dump("--schema-only"), "a step has changed"
    assert DUMPS[-1].parent.name == f"schema-{fresh.version()}"
    fresh.drop()


def test_what_a_killed_server_left_goes_on_in_postgresql_and_back(hosted, serve, database, source,
                                                                  target, tmp_path):
    course = Course(hosted(LONG_WALK, data=source, pause_ms=0))
    course.enrol("zed", "gone", "Ämilia", bob={"Note": "a\ttab, a \\N and a\nline"})
    course.ask("delete_account", name="gone", confirm=True)
    course.ask("ban", name="eve", reason="\\.")
    course.ask("registration", on=False)
    ada = course.server.join("ada")
    growing, missing, _ = (win(ada.start(), "e" * 10)["key"] for _ in range(3))
    ada.start().walk("eee")
    source.wait_for("SELECT 1 FROM journal WHERE text LIKE '%0e 0e 0e %'")
    course.server.kill()
    shutil.move(source.replay(growing), source / "recording")
    source.replay(missing).rename(source.replay("stray"))
    before = source.contents()
    assert before["mazed.db-wal"]

    assert "Accounts: 3, rounds: 3, replays: 3." in copy(source, database)
    assert source.contents() == before
    copy(database, target)
    assert (target / "admin-token").read_text().strip() == course.host.token
    for data in SharedData(tmp_path / "scratch", database), source, target:
        host = Host(serve(LONG_WALK, data=data, pause_ms=0), data)
        assert host.token == course.host.token and not host.ask("status")["registration"]
        assert host.server.play("ada").view["steps"] == 3
        host.server.stop()
    assert everything(target) == everything(source)


def test_it_refuses_what_is_in_use_or_not_empty(serve, database, source, target):
    assert "nothing of mazed's" in complaint(database, target)
    assert "No such file" in complaint(source, database)
    server = serve(data=source)
    win(server.play("ada"))
    assert "a server is using" in complaint(source, database)
    server.stop()
    assert database.query("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []

    node = serve(database=database, data=target)
    assert "a server is using it" in complaint(source, database)
    assert "a server is using it" in complaint(database, source.with_name("other"))
    node.stop()
    copy(source, database)
    assert "not empty" in complaint(source, database)
    assert "not empty" in complaint(database, source)
    copy(database, target)  # a node's scratch place counts as empty
    for ends in (source, target), (database, database), ("mysql://x", database):
        assert "one must be a data folder" in complaint(*ends, status=2)


def test_a_failure_leaves_nothing_behind(serve, database, source, target, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    source.fill_from(ENDS[-1])
    shared = SharedData(tmp_path / "scratch", database)
    serve(data=shared).stop()
    with shared.refusing("replay_chunks"):
        assert "refused by the test" in complaint(source, database)
    copy(source, database)
    complaint(database, target, preexec_fn=limit_files)
    assert target.contents() == {}
