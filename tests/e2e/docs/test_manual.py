"""The manual: that its examples run, and that it leaves nothing out."""

import json
import os
import re
import shlex
import sys

import pytest

from support.commands import flags, helps, rows
from support.console import MAZE
from support.manual import PAGES, blocks, page
from support.mazes import ONE_TREASURE
from support.paths import PROGRAMS, ROOT
from support.running import finish
from support.schema import SCHEMA

# ./dev itself is the subject of test_dev.py, and installing that of test_install.py.
TESTED_ELSEWHERE = ("./dev test", "./dev install")


def test_the_readmes_commands_run(launch, console, mazed, tmp_path):
    said = ""
    for block in blocks("README.md", "sh"):
        words = shlex.split(block.splitlines()[0], comments=True)
        if words[1] == "play":
            assert all(line.startswith(TESTED_ELSEWHERE) for line in block.splitlines()[1:])
            # With rivals it is private, whatever may be listening on the usual port.
            console(MAZE, *words[1:], *["--bots", "2"] * ("--bots" not in words)).see("q quit")
        elif words[0] == "mazed":
            server = launch(mazed, *[word for word in words[1:] if word != "--public"], "--port=0")
        else:
            script = block.replace(" 4000", f" {server.address[1]}") if words[0] == "nc" else block
            result = finish("sh", "-ec", script, input="join ada\ne\nquit\n", cwd=tmp_path,
                            timeout=120, env={"PATH": f"{PROGRAMS}:{os.environ['PATH']}"})
            assert result.returncode == 0, block + result.stderr
            said += result.stdout
    for words in "rank 1 of 1", "tremaux", "2 graded on 30 mazes, 1 missing.", "Welcome, ada":
        assert words in said
    assert re.search(r"<li>.*ada.*ben|<li>.*ben.*ada", (tmp_path / "trial/report.html").read_text())


def test_the_teachers_guide_begins_with_the_readmes_trial():
    [trial] = [block for block in blocks("docs/teach/class.md", "sh") if "maze new" in block]
    assert trial in blocks("README.md", "sh")


def test_the_protocol_pages_bot_finishes_a_maze(serve):
    [bot] = blocks("docs/reference/protocol.md", "python")
    seeded = "import random; random.seed(1)\n" + bot
    result = finish(sys.executable, "-c", seeded, *map(str, serve("lesson").address))
    assert re.fullmatch(r"rank 1 after \d+ steps\n", result.stdout), result.stderr


def test_the_protocol_pages_exchange_is_what_happens(serve):
    client = serve(ONE_TREASURE).open()
    for line in blocks("docs/reference/protocol.md", "text")[0].splitlines():
        speaker, text = line.split(" ", 1)
        if speaker == "C":
            client.send_bytes(text.encode() + b"\n")
        elif text.endswith(",...}"):
            client.expect(**json.loads(text.replace(",...", "")))
        else:
            assert client.read_event() == json.loads(text)


def test_the_hosting_pages_config_opens(mazed, launch, tmp_path):
    [config] = blocks("docs/host/first-server.md", "json")
    (tmp_path / "rooms.json").write_text(config)
    server = launch(mazed, "--config", tmp_path / "rooms.json", "--bind", "127.0.0.1", "--port=0")
    assert [room["name"] for room in server.connect().ask("rooms")["rooms"]] == ["main", "bots"]


def test_every_command_and_flag_is_in_the_manual():
    missing = []
    for command, text in helps().items():
        # The admin's commands are rows of one table.
        names = [command, *("`" + row for row in command.split()[2:])]
        pages = "".join(each for each in map(page, PAGES) if any(name in each for name in names))
        own = [flag for flag in flags(text) if flag not in rows(text, "Room rules")]
        missing += [f"{command} {flag}" for flag in ["", *own]
                    if flag != "--help" and not re.search(rf"{flag}(?![\w-])\b", pages)]
    assert missing == []


def first_cells(name, heading):
    """The words in code font in the first column of the tables under a heading."""
    section = page(name).partition(heading)[2].partition("\n## ")[0]
    cells = re.findall(r"^\|(.*?)\|", section, re.MULTILINE)
    return {word for cell in cells for word in re.findall(r"`(\w+)", cell)}


def test_every_rule_is_in_the_table_of_rules():
    rules = set(re.findall(r"\{NAMED\((\w+)\)", page("protocol/rules.c")))
    assert rules <= {flag[2:].replace("-", "_") for flag in flags(helps()["mazed"])}
    assert rules == first_cells("docs/reference/rules.md", "## Room rules")


@pytest.mark.parametrize("source, pattern, heading, kind", [
    ("protocol/request.c", r'\[REQUEST_\w+\] = \{\.type = "(\w+)"', "## Requests", "request."),
    ("protocol/event.c", r'OPENING\("(\w+)"\)', "## Events", "event."),
    ("protocol/error.c", r'\[ERROR_\w+\] = "(\w+)"', "## Errors", None),
])
def test_the_protocol_page_and_schema_list_what_the_code_does(source, pattern, heading, kind):
    names = set(re.findall(pattern, page(source)))
    assert names == first_cells("docs/reference/protocol.md", heading)
    if kind:
        assert {kind + name for name in names} == {each for each in SCHEMA["$defs"]
                                                   if each.startswith(kind)}


@pytest.mark.parametrize("source, pattern, name", [
    ("server/session/admin/admin.c", r'\{"(\w+)", admin_', "docs/reference/maze-admin.md"),
    ("server/session/text/input.c", r'^    \{"(\w+)", "', "docs/reference/text-mode.md"),
    ("server/net/routes.c", r'^    \{"(/[^"]*)"', "docs/reference/http.md"),
])
def test_the_other_tables_are_whole(source, pattern, name):
    words = re.findall(pattern, page(source), re.MULTILINE)
    assert words and [word for word in words if f"`{word}" not in page(name)] == []


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", path.read_text()):
        target = path.parent / file if file else path
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)


def test_the_readme_lists_every_page():
    assert [path for path in PAGES[1:] if f"({path.relative_to(ROOT)})" not in page(PAGES[0])] == []
