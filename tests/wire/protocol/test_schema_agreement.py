"""A request is valid by the schema exactly when the server finds no fault with its form."""

import json
import re

import pytest

from support.paths import ROOT
from support.schema import SCHEMA, Validator, strict
from support.variants import Spelled, objects

TYPES = [name.removeprefix("request.") for name in SCHEMA["$defs"] if name.startswith("request.")]
OPERATIONS = SCHEMA["$defs"]["request.admin"]["properties"]["op"]["enum"]
SEATED = {"move", "cast", "answer", "map", "say", "mark", "leave"}

# Where it can be, an example is refused late and for its meaning, so that it changes nothing.
EXAMPLES = {
    "move": {"dir": "stay"}, "cast": {"spell": "heal"}, "answer": {"answer": "7"},
    "say": {"text": "hello"}, "mark": {"x": 1, "y": 1, "at": [[1, 1]]}, "create": {"room": "main"},
    "join": {"room": "attic"}, "watch": {"room": "attic"}, "record": {"name": "ada"},
    "register": {"name": "ada"}, "replay": {"key": "none", "follow": "ada"},
    "admin load": {"room": "attic", "maze": "lesson"},
    "admin open": {"room": "main", "maze": "lesson"}, "admin close": {"room": "attic"},
    "admin kick": {"name": "cy"}, "admin mute": {"name": "cy"}, "admin token": {"name": "cy"},
    "admin ban": {"name": "guest1"}, "admin unban": {"name": "cy"},
    "admin delete_account": {"name": "dee"}, "admin drain": {"node": "127.0.0.1:1"},
    "admin announce": {"text": "hello"}, "admin upload": {"data": ""},
    "admin contest_start": {"room": "attic", "maze": "lesson"},
    "admin cup_start": {"players": ["dee", "eve"], "maze": "lesson"},
}

# bad_request also answers these, which depend on what the server has or on two values together.
OF_MEANING = re.compile("|".join([
    "There is no (account|ban|contest|such player)", "There has been no", "Nobody named",
    "No (contest|cup) is running", "is no ladder", "has no account", "on the list twice",
    "only for the mode embers", "needs turns", "above max_players", "A roster is an uploaded",
    "the bytes so far", "must be base64", "The maze is refused", "is not a quest",
    "A replay request needs the field", "is not paused", "No file is on its way",
    "needs an exit", "has no nodes",
    "The maze must be a spec", "these rules make", "is no address or range", "cannot be undone",
]))


def spell(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{spell(value[key])}" for key in value) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(spell, value)) + "]"
    return value.text if isinstance(value, Spelled) else json.dumps(value)


class Examiner:
    def __init__(self, host):
        self.host, self.client = host, None
        host.ask("token", name="ada", create=True)

    def reply_to(self, request, type):
        """Nothing else comes between the requests, since the room never has enough players."""
        if not self.client:
            self.client = self.host.server.join() if type in SEATED else self.host.server.connect()
        self.client.send_bytes(spell(request).encode() + b'\n{"type":"ping","id":"end"}\n')
        events = []
        while not events or events[-1].get("id") != "end" and events[-1]["type"] != "bye":
            events.append(json.loads(self.client.read_through(b"\n")))
        reply = next((each for each in events if each["type"] == "error"), events[0])
        if reply["type"] != "error" and type in ("join", "leave", "quit"):
            self.client = self.client.close()
        if reply.get("op") in ("contest_start", "cup_start"):
            self.host.ask(reply["op"].replace("start", "stop"), self.client)
        return reply

    def disagreements(self, type, example, schemas, fields):
        validator = Validator(strict(SCHEMA["$defs"]["request." + type], False))
        example = {"type": type, **example}
        assert validator.is_valid(example), f"{example} lacks a row in EXAMPLES"
        self.client, found = None, []
        requests = {spell(each): each for each in objects(schemas, example, fields)}
        for line, request in requests.items():
            is_valid = validator.is_valid(request)
            if is_valid and is_guess(request, example):
                continue
            reply = self.reply_to(request, type)
            if is_valid == finds_fault(request, reply):
                found.append(f"{line} is {'' if is_valid else 'not '}valid, and got {reply}")
        return found


def is_guess(request, example):
    """A wrong secret is answered slowly, so one is enough."""
    return any(isinstance(request.get(field), str) and request[field] != "ada"
               for field in ("token", "code")
               if request.get(field) != example.get(field)
               and (field == "token" or request["type"] not in ("create", "admin")))


def finds_fault(request, reply):
    code = reply.get("code")
    if code == "forbidden":
        return request["type"] == "admin" and request.get("token") is None
    if code == "bad_name":
        return not all(isinstance(name, str) for name in request.get("players") or [])
    return code in ("bad_json", "unknown_type") or (
        code == "bad_request" and not OF_MEANING.search(reply["message"]))


def described(type):
    return strict(SCHEMA["$defs"]["request." + type], False)


@pytest.fixture
def examiner(hosted):
    return Examiner(hosted(min_players=100))


def test_each_request(examiner):
    found = []
    for type in sorted(set(TYPES) - {"admin"}):
        schema = described(type)
        schemas = [schema, *(each.get("then", each) for each in schema.get("allOf", []))]
        found += examiner.disagreements(type, EXAMPLES.get(type, {}), schemas, None)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("is_thorough", [False, pytest.param(True, marks=pytest.mark.long)])
def test_each_operation(examiner, is_thorough):
    """All operations read the shared fields in one place, so the short test varies them once."""
    schema, found = described("admin"), []
    for op in OPERATIONS:
        own = [each["then"] for each in schema["allOf"]
               if op in each["if"]["properties"]["op"]["enum"]]
        example = EXAMPLES.get("admin " + op, {})
        fields = {"id", *example, *(field for each in own for field in each["properties"])}
        if is_thorough or op == "status":
            fields |= set(schema["properties"]) - {"type", "op", "token"}
        if op == "status":
            fields |= {"op", "token"}
        general = {"properties": {**schema["properties"], "op": {}}}
        found += examiner.disagreements(
            "admin", {"token": examiner.host.token, "op": op, **example}, [general, *own],
            sorted(fields))
    assert not found, "\n".join(found)


def test_the_schema_has_each_operation_and_rule():
    def names(pattern, *sources):
        return {name for source in sources
                for name in re.findall(pattern, (ROOT / source).read_text())}

    assert set(OPERATIONS) == names(r'\{"(\w+)", admin_', "server/session/admin/admin.c") | names(
        r"ROW\((\w+_\w+),", "server/match/operations.h")
    assert set(SCHEMA["$defs"]["asked.rules"]["properties"]) == names(
        r"\{NAMED\((\w+)\)", "protocol/rules.c")


def test_a_whole_number_means_the_same_however_it_is_written(server):
    ada = server.play("ada")
    for line, id in [(b'"round":1.0,"id":1e2', 100), (b'"round":10e-1,"id":-0.0', 0),
                     (b'"round":null,"id":null', None)]:
        ada.send_bytes(b'{"type":"move","dir":"stay",%s}\n' % line)
        assert repr(ada.expect("view").get("id")) == repr(id)
    ada.ask("create", room="den", rules={"fog": 3.0, "mode": None})
    assert server.join(room="den").welcome["rules"]["fog"] == 3
