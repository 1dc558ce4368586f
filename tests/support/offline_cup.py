"""Runs maze arena --cup on short games."""

import json

from support.connection import PATIENCE
from support.running import maze

SHORT = ("--maze", "gen:backtracker:11x9,loops=100%", "--turns", "30", "--seed", "1")
STRATEGIES = ["collector", "value", "random", "patrol", "warmer"]


def field(count):
    return [f"p{i + 1}={STRATEGIES[i % len(STRATEGIES)]}" for i in range(count)]


def cup(folder, *flags, **options):
    return maze("arena", "--cup", *SHORT, *flags, cwd=folder, timeout=10 * PATIENCE, **options)


def bracket(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def names(match):
    return [player and player["name"] for player in match["players"]]


def scores(match):
    return [leg["scores"] for leg in match["legs"]]
