"""The starters, built as maze new says. Tests name this module in `pytest_plugins`.

PYTEST_DONT_REWRITE, since they have imported it by then.
"""

import json
import re
import shlex

import pytest

from support.compilers import needs
from support.connection import PATIENCE
from support.paths import ROOT
from support.running import finish, maze

STARTERS = {row["language"]: row
            for row in json.loads((ROOT / "client/starters/starters.json").read_text())}


def build_starter(language, folder, edit=lambda text: text):
    """Does what maze new says, and returns the command that runs the starter from anywhere."""
    row = STARTERS[language]
    programs = [command.split()[0] for command in (row.get("build"), row["run"]) if command]
    env = needs(*(program for program in programs if "/" not in program))
    said = maze("new", language, folder).stdout
    (folder / row["file"]).write_text(edit((folder / row["file"]).read_text()))
    *preparing, running, _ = re.findall(r"^  (.*)", said, re.MULTILINE)
    built = finish("sh", "-ec", "\n".join(preparing), env=env, timeout=8 * PATIENCE)
    assert (built.returncode, built.stderr) == (0, ""), built.stderr
    # In the C locale, Java and Mono garble a name such as Zoë.
    settings = f"PATH={shlex.quote(env['PATH'])} LC_ALL=C.UTF-8"
    command = running.partition(" -- ")[2]
    return ["sh", "-c", f'{preparing[0]} && export {settings} && exec {command} "$@"', "sh"]


def python_starter(choose=None, after_look=""):
    """Its text, edited as the tutorials say."""
    text = (ROOT / "client/starters/bot.py").read_text()
    if choose:
        text = text[:text.index("def choose")] + choose + text[text.index("def log"):]
    return text.replace("look(seat, event)\n", "look(seat, event)\n" + after_look)


@pytest.fixture(scope="session")
def built_starters():
    return {}


@pytest.fixture(params=STARTERS)
def starter(request, built_starters, tmp_path_factory):
    """The command of each starter in turn."""
    if request.param not in built_starters:
        folder = tmp_path_factory.mktemp("new") / "Ada's bots" / request.param
        built_starters[request.param] = build_starter(request.param, folder)
    return built_starters[request.param]
