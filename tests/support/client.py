"""A client that speaks JSON, and checks each line from the server against the schema."""

import json
from collections import deque

from support.connection import Connection, Deadline
from support.schema import check_request, parse_event

# These come when a timer says so, so they have no fixed place among the other events.
UNTIMED = ("others", "waiting")


def encode(type, **fields):
    return json.dumps({"type": type, **fields}).encode() + b"\n"


def matches(event, type, **fields):
    return event["type"] == type and all(event.get(key) == fields[key] for key in fields)


def pick(event, *keys):
    return tuple(event.get(key) for key in keys)


def untimed(rows):
    """Rows of results, less what differs from run to run."""
    return [{key: row[key] for key in row if not key.endswith("_reply_ms")} for row in rows]


def types(events):
    return [event["type"] for event in events if event["type"] not in UNTIMED]


class Client(Connection):
    """Events that `ask` reads past are kept, in order, for `receive` and the like."""

    def __init__(self, address, **options):
        super().__init__(address, **options)
        self.inbox = deque()
        self.asked = 0

    def send(self, type, **fields):
        self.send_bytes(encode(type, **fields))

    def read_event(self, deadline=None):
        return parse_event(self.read_through(b"\n", deadline))

    def receive(self, deadline=None):
        return self.inbox.popleft() if self.inbox else self.read_event(deadline)

    def expect(self, type, **fields):
        """The next event, which must match. A field given as None must be absent."""
        deadline = Deadline()
        event = self.receive(deadline)
        while event["type"] in UNTIMED and event["type"] != type:
            event = self.receive(deadline)
        assert matches(event, type, **fields), f"expected {type} {fields}, got {event}"
        return event

    def wait_for(self, type, **fields):
        """The first event that matches, dropping those before it."""
        deadline = Deadline()
        while not matches(event := self.receive(deadline), type, **fields):
            pass
        return event

    def ask_in_parts(self, type, **fields):
        """Sends a request, and returns the lines of its reply without their id."""
        self.asked += 1
        request = {**fields, "id": f"ask-{self.asked}"}
        self.send(type, **request)
        deadline, parts = Deadline(), []
        while not parts or parts[-1].get("more") is True:
            event = self.read_event(deadline)
            if event.get("id") == request["id"]:
                del event["id"]
                parts.append(event)
            else:
                self.inbox.append(event)
        if parts[0]["type"] != "error":
            check_request({"type": type, **request})
        return parts

    def ask(self, type, **fields):
        [reply] = self.ask_in_parts(type, **fields)
        return reply

    def refusal(self, type, **fields):
        """The error code of a request that must fail."""
        reply = self.ask(type, **fields)
        assert reply["type"] == "error", f"{type} {fields} was answered with {reply}"
        return reply["code"]

    def drain(self):
        """Takes every event that the server has sent so far."""
        assert self.ask("ping") == {"type": "pong"}
        events = list(self.inbox)
        self.inbox.clear()
        return events

    def last_events(self):
        """Every event until the server closes."""
        lines = self.read_to_end().splitlines(keepends=True)
        return [*self.inbox, *map(parse_event, lines)]

    def join(self, name=None, **fields):
        """Takes a seat, and leaves what follows `welcome` to be read."""
        self.welcome = self.ask("join", **({"name": name} if name else {}), **fields)
        assert self.welcome["type"] == "welcome", self.welcome
        return self

    def start(self):
        """Reads on to the first view of a round, keeping `round` and `view`."""
        self.round = self.wait_for("round")
        self.view = self.wait_for("view")
        return self

    def walk(self, path):
        """Moves once for each letter, and returns the last reply."""
        for direction in path:
            reply = self.ask("move", dir=direction)
            assert reply["type"] != "error", reply
        return reply

    def names(self):
        return sorted(row["name"] for row in self.ask("who")["players"])
