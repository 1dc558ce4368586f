"""maze register, the commands that use what it keeps, and notices for bots."""

import os
import resource
import signal
import stat
import subprocess
import sys
from pathlib import Path

from support.connection import PATIENCE
from support.mazes import LONG_WALK
from support.paths import PROGRAMS, ROOT
from support.running import Puppet, environment, maze, place, rows

STARTER = [sys.executable, ROOT / "client/starters/bot.py"]


def register(server, *arguments, **options):
    return maze("register", "--server", place(server), *arguments, **options)


def kept_file(server, name):
    return Path(os.environ["XDG_STATE_HOME"]) / "maze/accounts" / place(server) / f"{name}.token"


def one_round(command, server, *flags):
    program = ["--", *STARTER] if command == "run" else []
    return maze(command, "--server", place(server), "--rounds", "1", "--json", *flags, *program)


def name_played(*arguments):
    [row] = rows(one_round(*arguments))
    return row["name"]


def test_the_token_is_kept_where_only_its_owner_can_read_it(server):
    result = register(server, "Ada", umask=0)
    file = kept_file(server, "ada")
    token = file.read_text().strip()
    assert result.returncode == 0 and str(file) in result.stdout and token not in result.stdout
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]
    assert server.join(token=token).welcome["name"] == "Ada"

    again = register(server, "ADA")
    assert again.returncode == 1 and "You have a token for it already" in again.stderr
    assert file.read_text() == token + "\n"
    assert sorted(os.listdir(file.parent)) == ["ada.token", "name"]


def test_no_name_is_claimed_unless_its_token_can_be_kept(server, tmp_path):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    (tmp_path / "file").touch()
    for options in [{"env": {"XDG_STATE_HOME": str(tmp_path / "file")}}, {"preexec_fn": fill_disk},
                    {"env": {"XDG_STATE_HOME": "", "HOME": ""}}]:
        assert register(server, "ada", **options).returncode == 1
    assert register(server, "../ada").returncode == 2
    assert register(server, "ada").returncode == 0


def test_bot_and_run_use_the_token_of_their_name_and_run_the_last_name(serve):
    server = serve(pause_ms=0)
    register(server, "ada")
    register(server, "Bob")
    assert name_played("bot", server, "--name", "ADA") == "ada"
    assert name_played("run", server, "--name", "ada") == "ada"
    assert name_played("run", server) == "Bob"
    assert name_played("run", server, "--name", "cy") == "cy"
    assert name_played("bot", server) == "collector"
    kept_file(server, "bob").unlink()
    assert name_played("run", server).startswith("guest")


def test_play_takes_the_kept_name_and_token(serve, visit):
    server = serve(guests=False)
    register(server, "adalind")
    visit("play", server, XDG_STATE_HOME=os.environ["XDG_STATE_HOME"]).see("adalind")
    assert server.connect().names() == ["adalind"]


def test_a_token_goes_to_no_other_server(server, proxy):
    register(server, "ada")
    other = proxy(server)
    assert "is registered" in one_round("run", other, "--name", "ada").stderr
    assert b'"token"' not in other.requests_through(b"join")

    alone = maze("run", "--maze", "lesson", "--name", "ada", "--json", "--", *STARTER,
                 env={"MAZE_SERVER": place(server)})
    assert rows(alone)[0]["finished"]


def test_a_token_that_was_reset_is_explained_and_can_be_replaced(hosted):
    host = hosted()
    register(host.server, "ada")
    token = host.run("token", "ada").strip()
    assert "maze register NAME --token" in one_round("bot", host.server, "--name", "ada").stderr
    assert register(host.server, "ada", "--token", token).returncode == 0
    assert name_played("run", host.server) == "ada"


def test_run_shows_a_notice_and_passes_it_on(hosted):
    host = hosted()
    with Puppet("--server", place(host.server)) as puppet:
        puppet.wait_for("view")
        host.ask("announce", text="é" * 200)
        puppet.wait_for("notice")
        host.ask("close", room="main")
        assert f"maze run: {'é' * 200}\n" in puppet.outcome().stderr


def test_a_team_of_bots_shows_a_notice_once(hosted):
    host = hosted(LONG_WALK, min_players=4, clock="lockstep", turn_ms=0)
    ada = host.server.join("ada")
    team = subprocess.Popen([PROGRAMS / "maze", "bot", "--count", "3", "--server",
                             place(host.server)], env=environment(), stderr=subprocess.PIPE)
    try:
        ada.start()
        host.ask("announce", text="Lunch")
        host.ask("close", room="main")
        assert team.communicate(timeout=PATIENCE)[1].count(b"maze bot: Lunch\n") == 1
    finally:
        team.kill()
