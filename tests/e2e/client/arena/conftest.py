import pytest

from support.mazes import ONE_TREASURE


@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "corridor").write_text(ONE_TREASURE)
    return ("--maze", tmp_path / "corridor", "--mazes", "3")
