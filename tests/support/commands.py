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


def groups(text):
    """By heading, in order, the first word of each row."""
    return {heading: re.findall(r"^  ([\w-]+)", lines, re.MULTILINE)
            for heading, lines in re.findall(r"^(\S.*):\n((?:  .*\n)+)", text, re.MULTILINE)}


def rows(text, start):
    """The first word of each row, under all headings that start so."""
    return [row for heading, each in groups(text).items() if heading.startswith(start)
            for row in each]


def flags(text):
    """All of them, in whatever group."""
    return re.findall(r"^  (--[\w-]+)", text, re.MULTILINE)
