"""Nothing that one client sends can take over another's terminal, or the host's."""

import pytest

from support.client import encode

HOSTILE = ["\x1b[2J", "\x1b]0;title\x07", "\x9b2J", "\x7f", "\x08", "\r", "\n", "\0", "\u2028",
           "\u202e", "\u2066", "\u200f"]


def assert_harmless(text):
    assert all(line.isprintable() for line in text.replace("\r\n", "\n").split("\n")), text


@pytest.mark.usefixtures("bystander")
@pytest.mark.parametrize("type, field, seated", [
    ("join", "name", False), ("join", "room", False), ("join", "resume", False),
    ("join", "token", False), ("who", "room", False), ("move", "dir", True), ("say", "text", True),
])
def test_a_field_with_an_escape_is_refused_and_never_repeated(server, client, type, field, seated):
    if seated:
        client.join("mallory")
    for escape in HOSTILE:
        client.send(type, **{field: f"a{escape}b"})
        error = client.wait_for("error")
        assert error["code"] != "rate_limited" and error["message"].isprintable(), error
    assert_harmless(server.log())


def test_a_type_key_or_code_with_an_escape_is_never_repeated(server, client, bystander):
    for escape in HOSTILE:
        client.send_bytes(encode(escape) + encode("join", room="attic", code=escape))
        client.send_bytes(b'{"%s":1,"%s":2}\n' % ((encode(escape)[10:-3],) * 2))
    errors = client.drain()
    assert len(errors) == 3 * len(HOSTILE)
    assert all(error["message"].isprintable() for error in errors), errors
    assert_harmless(server.log())


def test_an_id_with_an_escape_stays_inside_its_line(server, bystander):
    ada = server.play("ada")
    for escape in set(HOSTILE) - {"\0"}:
        for request, reply in [("ping", "pong"), ("move", "view")]:
            ada.send(request, dir="n", id=escape)
            ada.expect(reply, id=escape)


@pytest.mark.parametrize("before", ["", "join ", "join p{} ", "resume ", "join p{}\nsay "])
def test_typed_escapes_and_bad_utf8_are_never_repeated(server, before):
    typed = [escape.encode() for escape in HOSTILE if escape not in "\r\n"]
    listener = server.person()
    listener.look_after("join bob")
    for number, escape in enumerate(typed + [b"\x9b2J", b"\xc3", b"\xed\xa0\x80"]):
        person = server.person()
        person.send_bytes(before.format(number).encode() + b"x" + escape + b"y\n")
        assert_harmless(person.quit())
    assert_harmless(listener.quit())
    assert_harmless(server.log())
