"""What ./dev cluster runs once it has built the programs."""

import os
import re
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support import haproxy
from support.connection import PATIENCE
from support.paths import PROGRAMS, ROOT
from support.postgresql import find_programs
from support.running import environment, maze
from support.server import Server


@pytest.mark.skipif(not haproxy.PROGRAM or not find_programs(), reason="./dev test fetches them")
def test_its_advice_works_and_ctrl_c_leaves_nothing():
    cluster = Server(
        [sys.executable, ROOT / "tests/cluster/cluster.py", "--port", "0", "--http-port", "0"],
        env=environment(PYTHONPATH=str(ROOT / "tests"), MAZED_BIN=str(PROGRAMS)),
        start_new_session=True)
    pid = cluster.process.pid
    with closing(cluster.process.stdout):
        try:
            while b"logs follow" not in cluster.output:
                assert cluster.read_output(3 * PATIENCE), cluster.log()
            guide = cluster.output.decode()
            children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            advice = re.search(r"maze (admin nodes .*)", guide)[1].split()
            listed = maze(*advice, env=dict(re.findall(r"(MAZED_ADMIN_TOKEN)=(\w+)", guide)))
            assert sorted(re.findall(r"127\S+", listed.stdout)) == sorted(
                re.findall(r"drain (127\S+)", guide)) != []
        finally:
            os.killpg(pid, signal.SIGINT)
            assert (cluster.wait(), cluster.log()) == (0, "")
    assert len(children) == 5 and not any(Path("/proc", each).exists() for each in children)
