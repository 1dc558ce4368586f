"""Three nodes behind the HAProxy that is shipped lose nothing, whatever befalls them."""

import random

import pytest

from support import haproxy
from support.balanced import Balanced
from support.chaos import BLOWS, Chaos, audit_faults, install_audit
from support.client import Client
from support.nodes import LEASE_MS, until
from support.storage import win
from support.walkers import ROOMS
from support.web import HttpClient

needs_haproxy = pytest.mark.skipif(not haproxy.PROGRAM, reason="./dev test fetches haproxy")


@needs_haproxy
def test_each_kind_of_blow_while_bots_play(database, tmp_path):
    """A little of ./dev stress nodes."""
    with Chaos() as chaos:
        chaos.begin(database, tmp_path, seed=1)
        for blow in random.Random(1).sample(BLOWS, len(BLOWS)):
            chaos.deal(blow)
        figures = chaos.finish()
    print(figures, chaos.takeovers)
    for what in ["rounds that a bot went on with", "results told as saved", "ladder matches",
                 "contest scores", "writes that were audited",
                 *(f"rounds in {room}" for room in [*ROOMS, "den", "annexes"] if room != "long")]:
        assert figures.get(what), what


def test_the_audit_finds_a_write_that_the_fence_would_have_stopped(nodes):
    cluster = nodes(1, lease_ms=600000)
    install_audit(cluster.database)
    ada = cluster.owner().server.play("ada")
    cluster.database.query("CREATE OR REPLACE FUNCTION check_fence(bigint) RETURNS void "
                           "LANGUAGE sql AS ''; DELETE FROM nodes")
    assert win(ada)["saved"]
    assert {fault.split()[0] for fault in audit_faults(cluster.database)} == {"journal", "rounds"}


@needs_haproxy
def test_the_balancer_shuns_a_drained_node_and_does_without_the_database(database, tmp_path):
    with Balanced() as cluster:
        cluster.start(database, tmp_path, {"rooms": {"main": {}}}, lease_ms=LEASE_MS)
        balancer, host = cluster.balancer, cluster.members[0]
        backups = {"backup1", "backup2", "backup3"}
        host.run("drain", host.address)
        until(lambda: balancer.in_use() == {"node2", "node3"} | backups)
        database.server.stop()
        until(lambda: balancer.in_use() == backups)
        ada, page = Client(balancer.address, source="127.0.0.2"), HttpClient(balancer.page)
        cluster.callback(ada.close)
        cluster.callback(page.close)
        ada.join("ada").start()
        assert host.ask("players", room="main")["players"][0]["address"] == "127.0.0.2"
        assert [page.fetch(path).status for path in ("/", "/metrics")] == [200, 403]
