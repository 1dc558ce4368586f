"""However an import is cut off, no account is left whose token is written nowhere."""

import base64
import csv
import json
import resource
import signal
import stat
import subprocess

import pytest

from support.connection import PATIENCE
from support.contest import Course
from support.paths import PROGRAMS
from support.running import environment, maze, place

NAMES = ["ada", "bob"]
# What is lost on the way, and how many accounts there are by then.
MOMENTS = {
    "check": (b'"op":"roster_check"', 0),
    "request": (b'"op":"roster","token"', 0),
    "reply": (base64.b64encode(b'[{"name":"ada","was":"new","token"')[:44], 2),
}


@pytest.fixture
def host(hosted):
    return hosted()


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "class").mkdir()
    path = tmp_path / "class/class.csv"
    path.write_text("Login,Note\n" + "".join(f"{name},{'x' * 500}\n" for name in NAMES))
    return path


def read(path):
    return {row["name"]: row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def tokens(roster):
    return read(roster.with_name("class-tokens.csv"))


def pending(roster):
    return roster.with_name("class-tokens.csv.pending")


def arguments(host, relay, roster):
    return "admin", "roster", roster, "--server", place(relay), "--data", host.data


def lose_reply(host, proxy, roster, *flags):
    relay = proxy(host.server)
    relay.drop_at(MOMENTS["reply"][0])
    result = maze(*arguments(host, relay, roster), *flags)
    assert result.returncode == 1 and "Run the same command again" in result.stderr


def assert_tokens_work(host, rows):
    assert list(rows) == NAMES
    for name, row in rows.items():
        host.server.join(name, token=row["token"]).ask("leave")


def assert_next_import_finishes(host, roster):
    assert "2 new, 0 already" in host.run("roster", roster)
    assert_tokens_work(host, tokens(roster))
    assert "old tokens" not in tokens(roster)["ada"]
    assert {file.name for file in roster.parent.iterdir()} == {"class.csv", "class-tokens.csv"}


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL, None])
def test_an_import_that_is_cut_off_is_finished_by_the_next(host, proxy, roster, moment, ending):
    text, accounts = MOMENTS[moment]
    relay = proxy(host.server)
    relay.stall_at(text)
    with subprocess.Popen([PROGRAMS / "maze", *arguments(host, relay, roster)], env=environment(),
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        try:
            assert relay.has_stalled.wait(PATIENCE)
            run.send_signal(ending) if ending else relay.drop()
            assert run.wait(PATIENCE) != 0
        finally:
            run.kill()
    assert host.json("status")["accounts"] == accounts
    if accounts:
        assert stat.S_IMODE(pending(roster).stat().st_mode) == 0o600
        assert_tokens_work(host, read(pending(roster)))
    assert_next_import_finishes(host, roster)


@pytest.mark.parametrize("free_bytes, accounts", [(0, 0), (500, 2)])
def test_a_full_disk_loses_no_token(host, roster, free_bytes, accounts):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (free_bytes, free_bytes))

    assert "cannot write" in host.complaint("roster", roster, preexec_fn=fill_disk)
    assert host.json("status")["accounts"] == accounts
    assert_next_import_finishes(host, roster)


def test_tokens_for_standard_output_are_not_lost_either(host, proxy, roster):
    lose_reply(host, proxy, roster, "--out", "-")
    printed = host.attempt("roster", roster, "--out", "-").stdout
    assert_tokens_work(host, {row["name"]: row for row in csv.DictReader(printed.splitlines())})


def test_a_student_who_is_left_out_of_the_next_import_keeps_a_token(host, proxy, roster):
    whole = roster.read_text()
    lose_reply(host, proxy, roster)
    roster.write_text("Login\nada\n")
    assert "unfinished import" in host.attempt("roster", roster).stderr
    roster.write_text(whole)
    host.run("roster", roster)
    assert_tokens_work(host, tokens(roster))


def test_an_import_into_another_server_keeps_what_was_pending(hosted, host, proxy, roster):
    other = hosted(data=host.data.with_name("other"))
    other.run("roster", roster)
    lose_reply(host, proxy, roster)
    other.run("roster", roster)
    assert_tokens_work(other, tokens(roster))
    host.server.join("ada", token=tokens(roster)["ada"]["old tokens"])


def upload(course, *entries):
    roster = [{"name": name, "details": {}, "token": token} for name, token in entries]
    course.ask("upload", data=base64.b64encode(json.dumps(roster).encode()).decode())


def test_the_server_takes_an_offered_token_only_for_a_new_account(host):
    course, first, second = Course(host), "a" * 32, "b" * 32
    for op, token, answer in [("roster_check", first, {"was": "new"}),
                              ("roster", first, {"was": "new", "token": first}),
                              ("roster", second, {"was": "listed"}),
                              ("roster", None, {"was": "listed"}),
                              ("roster", first, {"was": "listed", "token": first})]:
        upload(course, ("ada", token))
        assert json.loads(course.fetch(op)) == [{"name": "ada", **answer}]
    host.server.join("ada", token=first)


def test_the_server_refuses_a_token_that_is_malformed_or_taken(host):
    course = Course(host).enrol("ada")
    for token in "", "short", "G" * 32, 7, "a" * 32, course.tokens["ada"]:
        upload(course, ("bob", "a" * 32), ("cyd", token))
        assert course.refusal("roster") == "bad_request"
    assert host.json("status")["accounts"] == 1
