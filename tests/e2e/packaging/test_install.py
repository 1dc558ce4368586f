"""What cmake --install and the Debian package give, in a prefix of their own."""

import json
import os
import re
import shlex
import shutil
import sys

import pytest

from support.commands import flags, groups, helps
from support.grading import grades
from support.paths import PROGRAMS, ROOT
from support.running import finish, place
from support.web import Site

BUILD = PROGRAMS.parent
FILES = """bin/maze bin/mazed lib/systemd/system/mazed.service share/man/man1/maze.1
           share/man/man1/mazed.1 share/bash-completion/completions/maze
           share/bash-completion/completions/mazed share/mazed/config.json share/mazed/schema.json
           share/mazed/sshd-mazed.conf share/mazed/haproxy.cfg share/doc/mazed/README.md
           share/doc/mazed/docs/reference/protocol.md""".split()


def must(*command, **options):
    result = finish(*command, timeout=120, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(prefix):
    must("cmake", "--install", BUILD, "--prefix", prefix, "--strip")
    return prefix


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install(tmp_path_factory.mktemp("a prefix"))


def service_command(unit):
    return shlex.split(re.search("^ExecStart=(.*)", unit.read_text(), re.MULTILINE)[1])


def do_the_whole_job(launch, prefix, config, folder):
    """A game, a class's grades and a ladder, with no look at any file of the checkout."""
    empty, trace = folder / "empty", folder / "trace"
    empty.mkdir()
    traced = ["strace", "-D", "-f", "--seccomp-bpf", "-A", "-o", trace, "-e", "trace=%file"]
    env = {"PATH": f"{prefix}/bin:{os.defpath}", "ASAN_OPTIONS": "detect_leaks=0",
           "PWD": str(empty), "OLDPWD": ""}
    server = launch(*traced, "mazed", "lesson", "--config", config, "--port", "0",
                    "--http-port", "0", "--rate", "0", "--data", "data", cwd=empty, env=env)
    ladder = launch(*traced, "mazed", "--ladder", "--landmarks", "collector", "--turns", "10",
                    "--pause-ms", "0", "--port", "0", "--http-port", "off", "--data", "ladder",
                    cwd=empty, env=env)
    site = Site(server)
    for path in "/", "/main.js", "/docs/protocol.md", "/starters/bot.c":
        assert site.fetch(path).status == 200
    output = must(*traced, "sh", "-ec", f"""
        maze new python class/ada
        maze run --rounds 1 --name bob -- {sys.executable} class/ada/bot.py
        mazed verify data/replays/*.jsonl
        maze admin export --data data
        maze arena --bot collector --maze caves --mazes 1 --report report.html
        maze grade class --maze gen:11x9 --mazes 1 --zero-at 0 --full-at 1
        export MAZE_SERVER={place(ladder)}
        maze register ada
        maze run --room ladder --rounds 3 -- {sys.executable} class/ada/bot.py
        maze ratings
        """, cwd=empty, env={**env, "MAZE_SERVER": place(server)})
    assert "rank 1 of 1" in output and ",bob," in output
    assert "collector" in (empty / "report.html").read_text()
    assert grades(empty)["ada"]["status"] == "graded"
    # The third leg begins another match, so the first match has been rated.
    assert re.search(r"\d +ada .* \d-\d-\d", output), output
    assert "mazed.db" in trace.read_text() and f'"{ROOT}/' not in trace.read_text()


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's tools")
def test_the_package_does_the_whole_job_without_the_checkout(tmp_path, launch):
    must("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("mazed_*.deb")
    depends = must("dpkg-deb", "--field", package, "Depends")
    assert "libjansson4" in depends and "libarchive13" in depends and "-dev" not in depends
    assert {"bubblewrap", "python3"} < set(
        must("dpkg-deb", "--field", package, "Recommends").replace(",", "").split())
    root = tmp_path / "root"
    must("dpkg-deb", "--raw-extract", package, root)
    assert [name for name in FILES if not (root / "usr" / name).is_file()] == []
    program, _, config, *_ = service_command(root / "usr/lib/systemd/system/mazed.service")
    assert (program, config + "\n") == ("/usr/bin/mazed", (root / "DEBIAN/conffiles").read_text())
    do_the_whole_job(launch, root / "usr", f"{root}{config}", tmp_path)


def test_a_prefix_does_the_whole_job_without_the_checkout(prefix, tmp_path, launch):
    do_the_whole_job(launch, prefix, prefix / "etc/mazed/config.json", tmp_path)


def test_the_unit_runs_the_example_config_from_any_prefix(prefix, launch, tmp_path):
    assert [name for name in FILES if not (prefix / name).is_file()] == []
    unit = prefix / "lib/systemd/system/mazed.service"
    assert "\nDynamicUser=yes\n" in unit.read_text()
    command = [word.replace("%S", str(tmp_path)) for word in service_command(unit)]
    server = launch(*command, "--port", "0", "--http-port", "off")
    listed = json.loads((prefix / "share/mazed/config.json").read_text())["rooms"]
    assert {room["name"] for room in server.connect().ask("rooms")["rooms"]} == set(listed)
    assert server.address[0] == "127.0.0.1" and (tmp_path / "mazed/admin-token").exists()


def test_installing_again_keeps_the_hosts_config(tmp_path):
    config = install(tmp_path) / "etc/mazed/config.json"
    config.write_text('{"fog": 2}')
    install(tmp_path)
    assert config.read_text() == '{"fog": 2}'


def test_the_man_pages_have_every_command_group_and_flag(prefix):
    pages = {}
    for program in "mazed", "maze":
        result = finish("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
                        prefix / f"share/man/man1/{program}.1")
        assert result.stderr == "" and f"{prefix}/share/doc/mazed/" in result.stdout
        pages[program] = result.stdout
    for command, text in helps().items():
        usage = text.splitlines()[0].removeprefix("Usage: ")
        rest = pages[command.split()[0]].partition(usage)[2]
        for heading, rows in groups(text).items():
            shown = [row for row in rows if row != "--help"]
            for words in [heading, *shown] if shown else []:
                _, found, rest = rest.partition(words)
                assert found, (command, words)


@pytest.mark.parametrize("typed, offers", [
    ("maze re", "replay register"),
    ("maze admin unm", "unmute"),
    ("maze admin del", "delete-account"),
    ("maze admin contest st", "start status stop"),
    ("maze admin kick --ro", "--room"),
    ("maze bot tre", "tremaux"),
    ("maze play --role ", "hobbit wizard"),
    ("maze run --maze c", "classic caves citadel cellar.txt"),
    ("mazed c", "check convert classic caves citadel cellar.txt"),
    ("mazed check ce", "cellar.txt"),
    ("mazed --min", "--min-players"),
    ("mazed --clock ", "free tick lockstep"),
    ("mazed --mode ", "hunt race quest embers laps"),
    ("maze run --api ", "json mms"),
    ("mazed --chat f", "false"),
    ("mazed --port c", ""),
    ("mazed --clock = l", "lockstep"),
    ("maze admin registration ", "open closed"),
    ("maze admin kick c", ""),
    ("maze run -- python3 c", "cellar.txt"),
])
def test_bash_completes(prefix, tmp_path, typed, offers):
    (tmp_path / "cellar.txt").touch()
    assert complete(prefix, typed, tmp_path) == offers + "\n"


def test_bash_offers_every_flag(prefix, tmp_path):
    for command, text in helps().items():
        assert complete(prefix, f"{command} --", tmp_path).split() == [*flags(text), "--version"]


def complete(prefix, typed, folder):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _mazed "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}" """
    completion = prefix / "share/bash-completion/completions/maze"
    return must("bash", "-c", script, completion, *typed.split(" "), cwd=folder,
                env={"PATH": f"{prefix}/bin:{os.defpath}"})
