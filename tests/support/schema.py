"""Checks lines against protocol/schema.json, more strictly than a client would."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from support.paths import ROOT

SCHEMA = json.loads((ROOT / "protocol/schema.json").read_text())


def strict(schema):
    """A copy that refuses undescribed fields, with references inlined, which is much faster."""
    if isinstance(schema, list):
        return [strict(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: strict(value) for key, value in schema.items() if key != "$ref"}
    if "$ref" in schema:
        copy = {**strict(SCHEMA["$defs"][schema["$ref"].removeprefix("#/$defs/")]), **copy}
    if "properties" in copy:
        copy.setdefault("additionalProperties", False)
    return copy


@cache
def validator(name):
    assert name in SCHEMA["$defs"], f"the schema does not describe {name}"
    return Draft202012Validator(strict(SCHEMA["$defs"][name]))


def check_request(request):
    validator("request." + request["type"]).validate(request)


@cache
def check_event(line):
    event = json.loads(line)
    validator("event." + event["type"]).validate(event)


def parse_event(line):
    assert line.startswith(b"{") and line.endswith(b"}\n"), f"not a JSON line: {line!r}"
    check_event(line)
    return json.loads(line.decode())
