"""maze run, with programs that speak the protocol."""

import json
import re
import signal
import socket
import sys

import pytest

from support.connection import PATIENCE
from support.mazes import LONG_WALK, ONE_TREASURE
from support.running import Puppet, maze, place, rows

EAST = '{"type":"move","dir":"e"}'


def walker(on_view=f"print('{EAST}', flush=True)", on_result="pass"):
    return [sys.executable, "-c", "import sys\nfor line in sys.stdin:\n"
            f"    if '\"type\":\"view\"' in line: {on_view}\n"
            f"    if '\"type\":\"result\"' in line: {on_result}\n"]


def shell(script):
    return ["sh", "-c", script]


@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "corridor").write_text(ONE_TREASURE)
    return tmp_path / "corridor"


@pytest.fixture
def run(corridor):
    return lambda command, *flags: maze("run", "--maze", corridor, *flags, "--", *command)


def test_alone_it_plays_one_round_and_says_how_it_went(run):
    result = run(walker())
    assert (result.returncode, result.stdout) == (
        0, "Round 1: rank 1 of 1, score 1, steps 2, par 2\n")


def test_embers_are_played_in_lockstep_and_scored_against_the_best(tmp_path):
    # Both embers lie east of the start.
    (tmp_path / "long").write_text("X" * 22 + "\n" + " " * 20 + "TX\n" + "X" * 22 + "\n")
    result = maze("run", "--maze", tmp_path / "long", "--mode=embers", "--seed=4",
                  "--ember-first=2", "--ember-every=1000", "--", *walker())
    assert result.stdout == "Round 1: rank 1 of 1, score 675, best 675 (100%)\n"


def test_json_is_the_own_row_of_each_round(run):
    played = rows(run(walker(), "--rounds", "3", "--json", "--name", "ada"))
    assert [(row["name"], row["steps"]) for row in played] == [("ada", 2)] * 3


def test_room_rules_reach_the_private_server(run):
    result = run(walker(), "--max-steps", "1", "--mode", "race")
    assert result.returncode == 0 and result.stdout.endswith("steps 1, par 2, unfinished\n")


def test_the_log_has_both_sides_in_order(run, tmp_path):
    run(walker(), "--log", tmp_path / "log")
    lines = (tmp_path / "log").read_text().splitlines()
    assert [line[:2] + json.loads(line[2:])["type"] for line in lines if "waiting" not in line] == [
        "< hello", "< welcome", "< round", "< view", "> move", "< view", "> move", "< finish",
        "< result"]


def test_the_program_has_its_last_word_on_standard_error(run):
    result = run(shell(f"echo '{EAST}\n{EAST}'; cat >/dev/null; echo farewell >&2; exit 3"))
    assert result.returncode == 0 and result.stderr.endswith("farewell\n")


def test_moves_left_behind_by_a_program_that_has_exited_are_played(run):
    assert rows(run(["printf", f"{EAST}\r\n{EAST}"], "--json"))[0]["finished"]


def test_a_stray_line_is_quoted_once_and_play_goes_on(run):
    result = run(walker(f"print('thinking\\x1b[2J\\n{EAST}', flush=True)"), "--json")
    assert rows(result)[0]["finished"]
    assert result.stderr.count("'thinking?[2J', which is not a request") == 1


@pytest.mark.parametrize("debug", ["eval(line)", "line.strip()", """'{"x": 1}'""", "'here'"])
def test_a_debug_print_gets_advice_and_never_reaches_the_server(run, tmp_path, debug):
    result = run(walker(f"print({debug}); print('{EAST}', flush=True)"), "--json", "--log",
                 tmp_path / "log")
    assert rows(result)[0]["finished"] and '"error"' not in (tmp_path / "log").read_text()
    [said] = result.stderr.splitlines()
    assert "print anything else to standard error" in said


def test_a_request_that_a_newer_server_may_know_is_sent(run):
    result = run(walker(f"""print('{{"type":"dig"}}'); print('{EAST}', flush=True)"""))
    assert "The server says: There is no such type." in result.stderr


@pytest.mark.parametrize("way, steps, said", [
    ("n", 1000, []),
    ("n", 1001, ["1,000 moves in a row have bumped, north at 0,1"]),
    ("stay", 1001, ["1,000 moves in a row have gone nowhere, at 0,1"]),
])
def test_a_program_that_gets_nowhere_is_told_once(run, way, steps, said):
    """The last step of a round is answered by finish, and not by a view."""
    move = json.dumps({"type": "move", "dir": way})
    result = run(walker(f"print('{move}', flush=True)"), "--max-steps", str(steps), "--rounds", "2")
    assert result.returncode == 0 and re.findall(r"maze run: ([^.]*)", result.stderr) == said


def test_replays_are_added_to_a_folder_and_can_be_run_again(corridor, tmp_path):
    folder, temporary = tmp_path / "kept/here", tmp_path / "temporary"
    temporary.mkdir()
    said = "".join(maze("run", "--maze", corridor, "--name", "ada", "--rounds", "2", "--seed", "1",
                        "--replays", folder, "--", *walker(), env={"TMPDIR": str(temporary)}).stdout
                   for _ in range(2))
    files = re.findall(r", replay (.*)", said)
    assert len(files) == 4 and sorted(files) == sorted(map(str, folder.iterdir()))
    assert not list(temporary.iterdir())
    again = maze("run", "--replay", files[1], "--name", "ada", "--", *walker())
    assert again.stdout == "The program makes every move that ada made: 2 in round 2.\n"


def test_a_replay_that_cannot_be_kept_ends_the_run(run, tmp_path):
    folder = tmp_path / "kept"
    result = run(["sh", "-c", 'rmdir "$0" && exec "$@"', folder, *walker()], "--rounds", "0",
                 "--replays", folder)
    assert result.returncode == 1 and f"cannot write {folder}/001-" in result.stderr


@pytest.mark.parametrize("command, message", [
    (walker("1 / 0"), "ZeroDivisionError: division by zero\nmaze run: The program crashed: it "
                      "exited with status 1."),
    (shell("ulimit -c 0; kill -SEGV $$"), "signal 11"),
    (["true"], "exited before the round was over"),
    (["echo", EAST], "exited before the round was over"),
    (["no-such-bot"], "Cannot start no-such-bot: No such file"),
    (["no-such-bot"], "Is it installed"),
    ([__file__], "Put its interpreter first"),
    (["yes"], "prints no moves"),
    (walker("print('e', flush=True)"), "prints no moves"),
    (shell("echo wallLeft; cat >/dev/null"), "--api mms"),
    (walker("""print('{"type":"move","dir":null}', flush=True)"""), 'needs the field "dir"'),
    (shell("yes | tr -d '\\n'"), "more than 4096 bytes"),
])
def test_a_broken_program_is_told_what_is_wrong(run, command, message):
    result = run(command)
    assert (result.returncode, result.stdout) == (1, "") and message in result.stderr


def test_a_program_cannot_pile_up_requests_without_end(run):
    result = run(["yes", '{"type":"move","dir":"stay"}' + " " * 4000], "--rate", "1")
    assert result.returncode == 1 and "ahead of the server" in result.stderr


def test_leaving_between_rounds_fails_only_if_more_were_asked_for(run):
    once = walker(on_result="break")
    assert len(rows(run(once, "--rounds", "0", "--json"))) == 1
    result = run(once, "--rounds", "2")
    assert result.returncode == 1 and "after 1 of 2 rounds" in result.stderr


@pytest.mark.parametrize("on_view, message", [
    (f"print('{EAST}')", "seems not to flush"),
    (f"print('{EAST}', end='', flush=True)", "newline"),
])
def test_a_move_that_never_arrives_gets_a_hint(corridor, on_view, message):
    result = maze("run", "--maze", corridor, "--round-seconds", "4", "--", *walker(on_view))
    assert message in result.stderr


@pytest.mark.parametrize("how, status", [(signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_nothing_that_the_program_started_outlives_the_run(corridor, how, status):
    """The grandchild holds a connection open for as long as it lives."""
    with Puppet("--maze", corridor, program='nc -d "$@" & wait') as puppet:
        puppet.process.send_signal(how)
        assert puppet.process.wait(PATIENCE) == status
        assert puppet.read_to_end() == b""


def test_the_programs_own_join_is_swallowed(server):
    with Puppet("--server", place(server), "--name", "ada") as puppet:
        puppet.send("join", name="bob")
        puppet.send("ping")
        welcome = puppet.wait_for("welcome")
        assert welcome["name"] == "ada" and "id" not in welcome
        puppet.wait_for("pong")
        puppet.send("quit")
        assert rows(puppet.outcome()) == []


def test_a_wait_for_players_is_explained(serve):
    server = serve(min_players=2)
    with Puppet("--server", place(server)) as puppet:
        puppet.wait_for("waiting")
        puppet.send("quit")
        assert "Waiting for players: a round needs 2." in puppet.outcome().stderr


def test_a_result_that_comes_with_the_seat_is_not_the_programs(serve):
    server = serve(pause_ms=0)
    earlier = server.play("ada")
    earlier.walk("nee")
    earlier.wait_for("view", round=2)
    earlier.reset()
    server.connect().ask("ping")
    result = maze("run", "--server", place(server), "--name", "ada", "--rounds", "1", "--json",
                  "--", *walker())
    assert [row["steps"] for row in rows(result)] == [2]


def test_without_a_server_it_says_how_to_play_alone():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        result = maze("run", "--server", "%s:%d" % reserved.getsockname(), "--", *walker())
    assert result.returncode == 1 and "put --maze lesson before" in result.stderr


def test_a_refused_join_is_a_failure(server):
    server.join("ada")
    result = maze("run", "--server", place(server), "--name", "ada", "--", *walker())
    assert result.returncode == 1 and "The name ada is taken" in result.stderr


def test_the_end_of_the_servers_rounds_is_an_orderly_end(serve):
    server = serve(rounds=2, pause_ms=0)
    assert len(rows(maze("run", "--server", place(server), "--json", "--", *walker()))) == 2
    server.wait()


@pytest.mark.parametrize("fields", [{}, {"round": 1}])
def test_a_move_that_answers_a_view_from_before_a_loss_is_dropped(serve, proxy, fields):
    line = proxy(serve(LONG_WALK))
    with Puppet("--server", place(line)) as puppet:
        puppet.wait_for("view")
        line.drop()
        assert puppet.wait_for("view")["x"] == 0
        puppet.send("move", dir="n", **fields)
        puppet.send("move", dir="e", **fields)
        view = puppet.wait_for("view")
        assert (view["x"], view["steps"]) == (1, 1)


@pytest.mark.parametrize("lost, x", [(b'"move"', 0), (b'"view"', 1)])
def test_a_move_or_a_view_that_is_lost_costs_no_later_move(serve, proxy, lost, x):
    line = proxy(serve(LONG_WALK))
    with Puppet("--server", place(line)) as puppet:
        puppet.wait_for("view")
        line.drop_at(lost)
        puppet.send("move", dir="e")
        assert puppet.wait_for("view")["x"] == x
        puppet.send("move", dir="e")
        assert puppet.wait_for("view")["x"] == x + 1


@pytest.mark.parametrize("flags, status, message", [
    (["--maze", "lesson", "--api", "xml"], 2, "json or mms"),
    (["--maze", "lesson", "--room", "den"], 2, "takes no --room"),
    (["--maze", "no-such-maze"], 1, "no-such-maze"),
    (["--maze", "lesson", "--log", "/dev/null/log"], 1, "cannot write /dev/null/log"),
    (["--maze", "lesson", "--replays", "/dev/null/x"], 1, "cannot write replays to /dev/null/x"),
    (["--maze", "lesson", "--replays", ""], 1, "is empty"),
    (["--replays", "/dev/null/x"], 2, "rounds of --maze"),
])
def test_a_mistake_in_the_flags_is_named(flags, status, message):
    result = maze("run", *flags, "--", "true")
    assert result.returncode == status and message in result.stderr


def test_rules_are_refused_on_a_shared_server(server):
    result = maze("run", "--server", place(server), "--fog", "none", "--", "true")
    assert result.returncode == 2 and "--maze" in result.stderr
