"""A PostgreSQL that syncs its log, and says how much work it has done."""

import time
from collections import Counter
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from support.postgresql import PostgreSQL, find_programs

# BEGIN and COMMIT are not among the statements. Only a transaction that writes gets a number.
WORK = """
    SELECT sum(calls), pg_snapshot_xmax(pg_current_snapshot()),
           coalesce(sum(calls) FILTER (WHERE query LIKE '%FROM rooms LEFT JOIN nodes%'), 0),
           pg_current_wal_insert_lsn() - '0/0', (SELECT count(*) FROM rounds)
    FROM pg_stat_statements WHERE query NOT LIKE '%pg_stat_statements%'"""


def postgres():
    return closing(PostgreSQL(find_programs(), fsync="on", shared_buffers="128MB",
                              shared_preload_libraries="pg_stat_statements"))


@contextmanager
def fresh_database(server):
    database = server.create()
    try:
        database.query("CREATE EXTENSION pg_stat_statements; SELECT pg_stat_statements_reset()")
        yield database
    finally:
        database.drop()


def cpu_us(pid):
    """Of all its threads."""
    return sum(int(file.read_text().split()[0])
               for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1000


def cpu_by_process(server):
    pid, times = server.process.pid, Counter()
    for each in [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]:
        with suppress(OSError):
            times[each] = cpu_us(each)
    return times


def work_during(database, nodes, wait):
    """What the database and the nodes do in a second, while `wait` runs."""
    def counts():
        [found] = database.query(WORK)
        return time.monotonic(), *found, sum(cpu_us(node.process.pid) for node in nodes)

    before, cpu_before = counts(), cpu_by_process(database.server)
    wait()
    cpu, after = cpu_by_process(database.server) - cpu_before, counts()
    seconds, *work = (now - then for now, then in zip(after, before))
    names = "statements", "transactions", "visits", "wal", "rounds", "nodes_us", "database_us"
    return {name: amount / seconds for name, amount in zip(names, [*work, cpu.total()])}
