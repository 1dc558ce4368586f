"""Bots and flags for maze arena."""

import json
import shlex

SMALL = ("--maze", "gen:11x9")
EAST = '{"type":"move","dir":"e"}'


def walker(on_view="pass", on_result="pass", at_start="pass"):
    """Walks east, which solves the corridor in par."""
    return shlex.join(["/usr/bin/python3", "-Sc", f"""
import json, os, signal, sys, time
{at_start}
for line in sys.stdin:
    event = json.loads(line)
    if event["type"] == "view":
        {on_view}
        print('{EAST}', flush=True)
    if event["type"] == "result":
        {on_result}
"""])


def entering(*bots):
    return [word for bot in bots for word in ("--bot", bot)]


def table(result):
    assert result.returncode == 0, result.stderr
    return {row["name"]: row for row in json.loads(result.stdout)["rows"]}
