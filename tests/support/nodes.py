"""Several nodes on one database, and finding out which has a room."""

import json
import signal

from support.connection import Deadline
from support.hosting import Host
from support.server import flags

LEASE_MS = 1500


class Node(Host):
    """Its `address` is the one that `maze admin nodes` lists."""

    def __init__(self, server, data):
        super().__init__(server, data)
        self.admin = server.connect()
        [self.address] = [row["address"] for row in self.ask("nodes", self.admin)["nodes"]
                          if row["this"]]

    def freeze(self):
        self.server.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.server.process.send_signal(signal.SIGCONT)


class Cluster:
    """`rooms` is as in a config file, but a `maze` may be a maze's text."""

    def __init__(self, launch, mazed, database, folder, rooms, **rules):
        self.launch, self.mazed, self.database, self.folder = launch, mazed, database, folder
        self.rules = {"port": 0, "rate": 0, "lease_ms": LEASE_MS, **rules}
        self.nodes, self.started = [], 0
        self.configure(rooms)

    def configure(self, rooms):
        rooms = {name: dict(room) for name, room in rooms.items()}
        for name, room in rooms.items():
            if "\n" in room.get("maze", ""):
                (self.folder / f"{name}.txt").write_text(room["maze"])
                room["maze"] = f"{name}.txt"
        (self.folder / "config.json").write_text(json.dumps({"rooms": rooms}))

    def add(self, **rules):
        self.started += 1
        data = self.folder / f"node{self.started}"
        server = self.launch(self.mazed, *flags(**{
            "config": self.folder / "config.json", "database": self.database, "data": data,
            **self.rules, **rules}))
        self.nodes.append(Node(server, data))
        return self.nodes[-1]

    def kill(self, node):
        self.nodes.remove(node)
        node.server.kill()

    def stop(self, node):
        self.nodes.remove(node)
        node.server.stop()

    def owners(self):
        """The address of each open room's node, by the room's key."""
        return dict(self.database.query(
            "SELECT key, address FROM rooms JOIN nodes USING (fence) WHERE open = 1"))

    def owner(self, room="main"):
        """Waits until one of `nodes` has it open."""
        return until(lambda: next((node for address in [self.owners().get(room)]
                                   for node in self.nodes if node.address == address), None))

    def others(self, room="main"):
        owner = self.owner(room)
        return [node for node in self.nodes if node is not owner]

    def settle(self):
        """Waits until each node has a link to each, and the idle rooms are spread out."""
        def is_settled():
            views = [node.ask("nodes", node.admin)["nodes"] for node in self.nodes]
            rooms = self.database.query("SELECT count(key), min(open) FROM nodes LEFT JOIN rooms "
                                        "ON rooms.fence = nodes.fence AND key NOT LIKE '%@%' "
                                        "GROUP BY nodes.fence UNION ALL SELECT NULL, min(open) "
                                        "FROM rooms")
            counts = [count for count, _ in rooms if count is not None]
            return (all([row["state"] for row in view] == ["up"] * len(views) for view in views)
                    and max(counts) - min(counts) < 2 and all(open != 0 for _, open in rooms))

        until(is_settled)
        return self


def until(look):
    """What `look` returns once that is true. Each look is a round trip, which paces it."""
    deadline = Deadline()
    while not (found := look()):
        assert deadline.left() > 0, "it never came about"
    return found
