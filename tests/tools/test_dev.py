"""./dev, in a copy of its own with stand-ins for the tools that build and install."""

import os
import pty
import shutil
import subprocess

import pytest

from support.connection import PATIENCE
from support.paths import ROOT

REAL_TOOLS = "bash cat dirname env getconf grep mkdir mv rm".split()


class Machine:
    """A PATH on which everything that ./dev run needs is present, until a test removes it."""

    def __init__(self, folder):
        self.folder, self.path = folder, folder / "path"
        self.path.mkdir()
        (folder / "checkout/build/bin").mkdir(parents=True)
        shutil.copy(ROOT / "dev", folder / "checkout")
        for tool in REAL_TOOLS:
            (self.path / tool).symlink_to(shutil.which(tool))
        for tool in ("cc", "make", "pkg-config"):
            self.add(tool, "")
        self.add("cmake", "echo noise; cat")
        self.add("sudo", 'exec "$@"')
        self.add("../checkout/build/bin/mazed", 'pwd -P; printf "%s\\n" "$@"; cat; exit 7')

    def add(self, name, script):
        (self.path / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.path / name).chmod(0o755)

    def add_packaging(self):
        """The package holds the text of the checkout's file source, and apt-get notes its calls."""
        (self.folder / "checkout/build-package").mkdir()
        (self.folder / "checkout/source").write_text("first")
        for tool in ("dpkg-shlibdeps", "file"):
            self.add(tool, "")
        self.add("cpack", "cat ../source >mazed_1_all.deb")
        self.add("apt-cache", 'echo "$2 | 1"')
        self.add("apt-get", 'echo "$*" >>calls')

    def calls(self):
        return [line.split() for line in (self.folder / "calls").read_text().splitlines()]

    def dev(self, *arguments, stderr=subprocess.PIPE):
        return subprocess.run(["checkout/dev", *arguments], cwd=self.folder, input="the maze\n",
                              env={**os.environ, "PATH": str(self.path), "TERM": "xterm"},
                              text=True, stdout=subprocess.PIPE, stderr=stderr, timeout=PATIENCE)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path.resolve())


def test_run_hands_the_server_its_arguments_input_output_and_folder(machine):
    result = machine.dev("run", "-", "two words")
    assert result.stdout.splitlines() == [str(machine.folder), "-", "two words", "the maze"]
    assert (result.returncode, result.stderr) == (7, "")


def test_only_play_needs_curses(machine):
    machine.add("pkg-config", '[ "$2" != ncursesw ]')
    machine.add("apt-get", "")
    machine.add("../checkout/build/bin/maze", 'echo "$@"')
    assert machine.dev("run").stderr == ""
    result = machine.dev("play", "classic")
    assert result.stdout == "play classic\n" and "libncurses-dev" in result.stderr


def test_a_failed_build_is_shown_and_nothing_is_run(machine):
    machine.add("cmake", "echo no luck; exit 1")
    result = machine.dev("run")
    assert (result.returncode, result.stdout) == (1, "") and "no luck" in result.stderr


def test_a_terminal_shows_how_far_the_build_is_and_all_of_a_failure(machine):
    machine.add("cmake", '[ $1 != --build ] || { echo "[ 50%] half"; printf "no luck"; exit 1; }')
    screen, terminal = pty.openpty()
    result = machine.dev("run", stderr=terminal)
    os.write(terminal, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    meanwhile, _, afterwards = shown.rpartition(b"\x1b[K")
    assert b"[ 50%] half\r" in meanwhile and b"\n" not in meanwhile
    assert (result.returncode, afterwards) == (1, b"[ 50%] half\r\nno luck\r\nend")


def test_play_installs_nothing_for_databases_packages_or_tests(machine):
    machine.add("pkg-config", "false")
    machine.add("apt-get", 'echo "$*" >>calls')
    machine.dev("play")
    [call] = machine.calls()
    assert "libevent-dev" in call
    assert not {"libpq-dev", "dpkg-dev", "libcmocka-dev", "bubblewrap"} & set(call)


def test_only_what_is_missing_is_installed_with_an_update_if_need_be(machine):
    machine.add("pkg-config", '[ "$2" != jansson ]')
    machine.add("apt-get", 'cat; echo "$*" >>calls; grep -q update calls')
    result = machine.dev("run")
    assert result.stdout.endswith("the maze\n") and "libjansson-dev" in result.stderr
    calls = machine.calls()
    assert [call[-1] for call in calls] == ["libjansson-dev", "update", "libjansson-dev"]
    assert calls[-1][-2] == "--no-install-recommends"


@pytest.mark.parametrize("on_offer, wanted", [
    ("chromium chromium-driver libclang-rt-dev clang", "chromium chromium-driver libclang-rt-dev"),
    ("chromium-browser chromium-chromedriver clang", "chromium-browser chromium-chromedriver")])
def test_a_package_is_taken_by_the_name_that_this_distribution_has(machine, on_offer, wanted):
    machine.add("apt-cache", f'for each in {on_offer}; do [ $each != $2 ] || echo "$2 | 1"; done')
    machine.add("apt-get", 'echo "$*" >>calls; [ "$5" = update ]')
    assert machine.dev("test").returncode == 1
    asked = (machine.folder / "calls").read_text().split()
    assert {word for word in asked if "chromium" in word or "-rt-" in word} == set(wanted.split())


def test_without_apt_what_is_missing_is_named(machine):
    (machine.path / "cmake").unlink()
    result = machine.dev("run")
    assert result.returncode == 1 and "cmake" in result.stderr and "jansson" not in result.stderr


def test_install_gives_apt_each_new_build_of_the_same_version(machine):
    machine.add_packaging()
    package = machine.folder / "checkout/build/mazed_1_all.deb"
    for source in "first", "second":
        (machine.folder / "checkout/source").write_text(source)
        result = machine.dev("install")
        assert result.returncode == 0 and "maze play" in result.stderr
        assert package.read_text() == source
    first, second = machine.calls()
    assert first == second and first[-1] == str(package)
    assert {"--reinstall", "--install-recommends", "Dpkg::Options::=--force-confold"} < set(first)


def test_install_fetches_the_lists_that_name_what_is_recommended(machine):
    machine.add_packaging()
    machine.add("apt-cache", "")
    assert machine.dev("install").returncode == 0
    assert [call[4] for call in machine.calls()] == ["update", "install"]


def test_install_without_apt_is_cmakes(machine):
    machine.add("cmake", 'echo "$*" >>calls')
    result = machine.dev("install")
    assert [call[0] for call in machine.calls()] == ["-S", "--build", "--install"]
    assert machine.calls()[-1][1:] == [f"{machine.folder}/checkout/build", "--prefix", "/usr/local"]
    assert result.returncode == 0
    assert "bubblewrap" in result.stderr and "maze play" in result.stderr


@pytest.mark.parametrize("tool", ["cmake", "cpack", "apt-get"])
def test_a_failed_install_is_shown_and_suggests_nothing(machine, tool):
    machine.add_packaging()
    machine.add(tool, "echo no luck; exit 1")
    result = machine.dev("install")
    assert result.returncode == 1
    assert "no luck" in result.stderr and "maze play" not in result.stderr


def test_install_names_another_maze_that_would_be_run_instead(machine):
    machine.add_packaging()
    assert "PATH" not in machine.dev("install").stderr
    machine.add("maze", "")
    assert f"first on your PATH: {machine.path}/maze" in machine.dev("install").stderr


@pytest.mark.parametrize("arguments", [["dance"], ["install", "--prefix"]])
def test_an_unknown_command_or_argument_is_wrong_usage(machine, arguments):
    assert machine.dev(*arguments).returncode == 2
