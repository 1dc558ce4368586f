"""Runs a private PostgreSQL, three nodes and HAProxy on loopback, until Ctrl-C. Nothing is kept."""

import argparse
import errno
import os
import signal
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from support import haproxy
from support.balanced import Balanced
from support.paths import PROGRAMS
from support.postgresql import PostgreSQL, find_programs

DOWN_SECONDS = 15
ENDINGS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
ROOMS = {
    "main": {"fog": 3},
    "bots": {"maze": "gen:wilson:41x21,treasures=0,loops=20%", "rivals": "hidden"},
    "quest": {"maze": "gen:backtracker:31x15,loops=50%", "mode": "quest", "fog": 5},
    "ladder": {"ladder": True},
}
GUIDE = """\
Three nodes are running behind HAProxy. In another terminal:

  export PATH={programs}:$PATH MAZED_ADMIN_TOKEN={token}
  maze play --server :{port}                 # or open http://localhost:{page}
  maze bot --server :{port} --room bots
  maze admin nodes --server :{port}
  maze admin status --server :{port}

While you play, take a node away and watch the others take over its rooms:

{nodes}

A drained node stays so until you kill it. One that has ended starts again after {down} seconds.
To see the database:

  {psql} '{url}'

Ctrl-C stops it all, and nothing is kept. The nodes' logs follow.
"""


def ways_to_end(member, port):
    return (f"kill -9 {member.server.process.pid}   or   "
            f"maze admin drain {member.address} --server :{port}")


def explain(cluster, database):
    port = cluster.balancer.address[1]
    print(GUIDE.format(
        programs=PROGRAMS, token=cluster.members[0].token, port=port, page=cluster.balancer.page[1],
        nodes="\n".join(f"  {member.data.name}:  {ways_to_end(member, port)}"
                        for member in cluster.members),
        down=DOWN_SECONDS, psql=database.server.programs / "psql", url=database))


def look_after(cluster):
    """Shows the nodes' logs, and starts those again that have ended."""
    shown, ended_at = dict.fromkeys(cluster.members, 0), {}
    while cluster.balancer.process.poll() is None:
        for member in cluster.members:
            name = member.data.name
            lines = member.server.log().split("\n")[shown[member]:-1]
            shown[member] += len(lines)
            for line in lines:
                print(f"{name}  {line}")
            if member.server.process.poll() is None:
                continue
            if member not in ended_at:
                ended_at[member] = time.monotonic()
                print(f"{name} has ended, and starts again in {DOWN_SECONDS} seconds.")
            elif time.monotonic() > ended_at[member] + DOWN_SECONDS:
                member.end_quietly()
                member.start()
                shown[member] = 0
                del ended_at[member]
                print(f"{name} is back:  {ways_to_end(member, cluster.balancer.address[1])}")
        time.sleep(0.1)
    sys.exit(f"dev: HAProxy has ended:\n{cluster.balancer.log.read_text()}")


def on_ending(*_):
    for number in ENDINGS:
        signal.signal(number, signal.SIG_IGN)  # lest a second one cut the tidying short
    sys.stdout = open(os.devnull, "w")  # the logs have been shown, and the terminal may be gone
    sys.exit(0)


def main():
    parser = argparse.ArgumentParser("./dev cluster", description=__doc__)
    parser.add_argument("--port", type=int, default=haproxy.GAME, help="the game's; 0 for any")
    parser.add_argument("--http-port", type=int, default=haproxy.PAGE, help="the page's; 0 for any")
    options = parser.parse_args()
    if not (programs := find_programs()) or not haproxy.PROGRAM:
        sys.exit("dev: install PostgreSQL and HAProxy, then try again")
    for number in ENDINGS:
        signal.signal(number, on_ending)
    sys.stdout.reconfigure(line_buffering=True)
    os.environ.pop("MAZED_ADMIN_TOKEN", None)
    with (TemporaryDirectory(prefix="mazed-cluster-") as folder,
          closing(PostgreSQL(programs)) as server, Balanced() as cluster):
        database = server.create()
        try:
            cluster.start(database, Path(folder), {"rooms": ROOMS},
                          (options.port, options.http_port))
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
            sys.exit(f"dev: {error.strerror}. Choose others with --port and --http-port.")
        explain(cluster, database)
        look_after(cluster)


if __name__ == "__main__":
    main()
