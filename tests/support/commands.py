"""Every command of both programs, found through --help as a user finds them."""

import re
from functools import cache

from support.paths import PROGRAMS
from support.running import finish


def run(command, *arguments, **options):
    program, *words = command.split()
    return finish(PROGRAMS / program, *words, *arguments, **options)


@cache
def helps():
    """By command, such as "maze admin kick"."""
    found, commands = {}, ["mazed", "maze"]
    for command in commands:
        result = run(command, "--help")
        assert (result.returncode, result.stderr) == (0, ""), command
        found[command] = result.stdout
        commands += [f"{command} {name}" for name in rows(result.stdout, "Commands")]
    return found


def rows(text, heading):
    """The first word of each row under a heading."""
    section = re.search(rf"^{heading}.*:\n((?:  .*\n)+)", text, re.MULTILINE)
    return re.findall(r"^  ([\w-]+)", section[1], re.MULTILINE) if section else []
