"""Fixtures for every Python test."""

import pytest

from support.paths import PROGRAMS


@pytest.fixture(scope="session")
def mazed():
    """The path of the server program."""
    program = PROGRAMS / "mazed"
    assert program.exists(), f"{program} is missing: run ./dev test, or set MAZED_BIN"
    return program
