import pytest

from support.client import types


@pytest.fixture
def bystander(server):
    """A player who must notice nothing of what the test does, and can play on afterwards."""
    player = server.play("bystander")
    yield player
    assert types(player.drain()) == []
    assert player.ask("move", dir="e")["steps"] == 1
