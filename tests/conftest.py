"""Fixtures for every Python test."""

from contextlib import ExitStack, closing

import pytest

from support.console import MAZE, Console
from support.hosting import Host
from support.mazes import ONE_TREASURE
from support.nodes import Cluster
from support.paths import PROGRAMS
from support.postgresql import PostgreSQL, find_programs
from support.proxy import Proxy
from support.server import Server, flags
from support.storage import DataFolder, SharedData
from support.tls import Authority


@pytest.fixture(scope="session")
def mazed():
    """The path of the server program."""
    program = PROGRAMS / "mazed"
    assert program.exists(), f"{program} is missing: run ./dev test, or set MAZED_BIN"
    return program


@pytest.fixture(autouse=True)
def private_state(tmp_path_factory, monkeypatch):
    """Keeps data folders and tokens out of the home of whoever runs the tests."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.delenv("MAZED_ADMIN_TOKEN", raising=False)


@pytest.fixture(scope="session")
def postgresql():
    """This worker's own."""
    programs = find_programs()
    if not programs:
        pytest.skip("PostgreSQL's initdb, postgres and psql are missing: ./dev test unpacks them")
    server = PostgreSQL(programs)
    yield server
    server.close()


@pytest.fixture
def databases():
    """All of a test's. Asked for by `launch`, so that they outlast its servers."""
    made = []
    yield made
    for each in made:
        each.drop()


@pytest.fixture
def new_database(postgresql, databases):
    def new_database():
        databases.append(postgresql.create())
        return databases[-1]

    return new_database


@pytest.fixture
def database(new_database):
    """An empty one, to give as `database`."""
    return new_database()


@pytest.fixture
def launch(databases):
    """Starts a server from a whole command line. The test fails unless it stops cleanly."""
    with ExitStack() as servers:
        def launch(*command, **options):
            server = Server(command, **options)
            servers.callback(server.stop)
            server.wait_until_listening()
            return server

        yield launch


@pytest.fixture
def serve(mazed, launch, tmp_path):
    """Starts a server on the text of a maze, a name or a spec, with keywords for flags.

    Moves are not paced unless a test asks for a rate.
    """
    def serve(maze=ONE_TREASURE, rate=0, **rules):
        if "\n" in maze:
            (tmp_path / "maze").write_text(maze)
            maze = tmp_path / "maze"
        return launch(mazed, maze, *flags(**{"port": 0, "rate": rate, **rules}))

    return serve


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    """Trust it by its `context`, or with its `file` in SSL_CERT_FILE."""
    return Authority(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="session")
def certificate(authority):
    """The flags that give a server a certificate for localhost and 127.0.0.1."""
    return authority.issue("localhost", "127.0.0.1")


@pytest.fixture
def serve_tls(serve, authority, certificate):
    """As serve, with only ports for TLS. The server's clients, and its Site's, speak that."""
    def serve_tls(*maze, **rules):
        server = serve(*maze, **{"port": "off", "tls_port": 0, "https_port": 0, **certificate,
                                 **rules})
        server.tls = authority.context
        return server

    return serve_tls


def pytest_generate_tests(metafunc):
    """A test that takes the fixture `data` runs on both databases."""
    marks = list(metafunc.definition.iter_markers())
    names = {mark.name for mark in marks}
    is_argument = any(mark.name == "parametrize" and "data" in mark.args[0] for mark in marks)
    if "data" in metafunc.fixturenames and not is_argument and "sqlite_only" not in names:
        long = [] if "always_both" in names else pytest.mark.long
        metafunc.parametrize("data", ["sqlite", pytest.param("postgresql", marks=long)],
                             indirect=True)


@pytest.fixture
def data(request, tmp_path):
    """Where to store, to give as `data`. The server has yet to make the folder and the tables."""
    if getattr(request, "param", None) == "postgresql":
        return SharedData(tmp_path / "data", request.getfixturevalue("database"))
    return DataFolder(tmp_path / "data")


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def hosted(request, serve, tmp_path):
    """Starts a server as serve does, with a data folder, and returns its admin."""
    usual = (request.getfixturevalue("data") if "data" in request.fixturenames
             else DataFolder(tmp_path / "data"))

    def hosted(*maze, data=usual, **rules):
        return Host(serve(*maze, data=data, **rules), data)

    return hosted


@pytest.fixture
def nodes(launch, mazed, database, tmp_path):
    """Starts that many nodes on one database, with the rooms of a config file and flags."""
    def nodes(count=3, rooms={"main": {"maze": ONE_TREASURE}}, **rules):
        cluster = Cluster(launch, mazed, database, tmp_path, rooms, **rules)
        for _ in range(count):
            cluster.add()
        return cluster.settle()

    return nodes


@pytest.fixture
def client(server):
    """A connection that has read its hello and has not joined."""
    return server.connect()


@pytest.fixture
def console(tmp_path):
    """Starts a whole command line in a terminal, in an empty folder that is also its home."""
    (tmp_path / "home").mkdir()
    with ExitStack() as consoles:
        def console(*command, **options):
            started = Console(command, tmp_path / "home", **options)
            consoles.callback(started.close)
            return started

        yield console


@pytest.fixture
def visit(console):
    """Runs maze play or maze watch in a terminal, on a server or a proxy."""
    def visit(command, server, *arguments, **options):
        return console(MAZE, command, "--server", "%s:%d" % server.address, *arguments, **options)

    return visit


@pytest.fixture
def proxy():
    """Stands between clients and a server."""
    with ExitStack() as proxies:
        yield lambda server: proxies.enter_context(closing(Proxy(server.address)))
