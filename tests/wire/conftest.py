import pytest

from support.client import types
from support.web import Site


@pytest.fixture
def bystander(server):
    """A player who must notice nothing of what the test does, and can play on afterwards."""
    player = server.play("bystander")
    yield player
    assert types(player.drain()) == []
    assert player.ask("move", dir="e")["steps"] == 1


@pytest.fixture
def site(server, bystander):
    """The server's HTTP side, with a bystander at play."""
    return Site(server)
