"""Registered names, and the tokens that open them."""

import hashlib
import re
import time

import pytest

from support.client import pick
from support.server import flags


def register(server, name):
    reply = server.connect().ask("register", name=name)
    assert pick(reply, "type", "name") == ("registered", name)
    return reply["token"]


def test_a_name_is_registered_once_however_it_is_spelled(server, client):
    register(server, "Émile")
    for name in ("Émile", "émile", "E\u0301MILE"):
        assert client.refusal("register", name=name) == "name_taken"
        assert client.refusal("join", name=name) == "name_taken"


def test_of_many_who_register_a_name_at_once_only_one_gets_it(serve, data):
    server = serve(data=data)
    clients = [server.connect() for _ in range(10)]
    for client in clients:
        client.send("register", name="ada")
    assert sorted(client.receive()["type"] for client in clients) == ["error"] * 9 + ["registered"]


def test_a_token_names_its_player_and_no_other(server, client):
    ada, bob = register(server, "Ada"), register(server, "bob")
    assert client.refusal("join", name="ada", token=bob) == "bad_token"
    assert client.join("ADA", token=ada).welcome["name"] == "Ada"
    assert server.join(token=bob).welcome["name"] == "bob"


@pytest.mark.parametrize("name", ["", "two words", "guest7", "GUEST12"])
def test_a_bad_name_or_a_guests_cannot_be_registered(client, name):
    assert client.refusal("register", name=name) == "bad_name"


def test_an_account_outlives_a_kill_and_only_its_hash_is_kept(serve, data):
    server = serve(data=data)
    token = register(server, "ada")
    server.join(token=token)
    assert token not in server.log()
    server.kill()
    assert not any(token.encode() in content for content in data.contents().values() if content)

    client = serve(data=data).connect()
    [(stored,)] = data.query("SELECT token_hash FROM accounts")
    assert stored == hashlib.sha256(token.encode()).hexdigest()
    assert client.refusal("join", name="ada") == "name_taken"
    assert client.refusal("join", token=stored) == "bad_token"
    assert client.join(token=token).welcome["name"] == "ada"


def test_an_account_holds_one_seat_in_a_room_and_one_in_each_other(server, client):
    token = register(server, "ada")
    first = server.join(token=token).start()
    first.walk("e")
    client.ask("create", room="den")
    client.join(token=token, room="den")

    second = server.connect(source="127.0.0.2").join(token=token).start()
    assert second.welcome["resumed"] and second.view["steps"] == 1
    assert pick(first.last_events()[-1], "type", "reason") == ("bye", "replaced")
    assert second.names() == client.names() == ["ada"]


def test_a_lost_seat_of_an_account_is_not_given_back_by_name(server, client):
    server.join(token=register(server, "ada")).hang_up()
    assert client.refusal("join", name="ada") == "name_taken"


def test_a_guest_may_register_its_own_name_but_nobody_else_may(server, client):
    ada = server.play("ada")
    assert client.refusal("register", name="ada") == "name_taken"
    assert ada.ask("register", name="ada")["type"] == "registered"
    assert ada.walk("e")["steps"] == 1


def test_registering_a_name_ends_the_guest_seat_that_was_kept_under_it(server, client):
    guest = server.play("ada")
    guest.hang_up()
    register(server, "ada")
    assert client.refusal("join", resume=guest.welcome["resume"]) == "bad_token"


def test_a_room_without_guests_takes_only_accounts(serve):
    server = serve(guests=False)
    client = server.connect()
    assert client.refusal("join") == client.refusal("join", name="bob") == "forbidden"
    client.join(token=register(server, "ada"))


def test_closed_registration_still_lets_accounts_in(serve, mazed, launch, data):
    server = serve(data=data)
    token = register(server, "ada")
    server.stop()
    client = launch(mazed, "--no-registration", *flags(port=0, data=data)).connect()
    assert client.refusal("register", name="bob") == "forbidden"
    client.join(token=token)


@pytest.mark.parametrize("type, guess", [
    ("join", {"token": "0" * 32}),
    ("join", {"room": "den", "code": "guess"}),
    ("scores", {"room": "den", "code": "guess"}),
    ("scores", {"room": "closed", "code": "guess"}),
])
def test_guesses_are_answered_slowly_even_when_sent_ahead(server, client, type, guess):
    server.connect().ask("create", room="den", code="sesame")
    began = time.monotonic()
    client.send(type, **guess)
    client.send(type, **guess)
    assert [event["type"] for event in client.drain()] == ["error", "error"]
    assert time.monotonic() - began >= 0.49


def test_hanging_up_on_a_slow_answer_or_a_registration_harms_nobody(serve, data):
    server = serve(data=data)
    for number in range(20):
        client = server.connect()
        client.send("register" if number % 2 else "join", name=f"gone{number}", token="wrong")
        client.reset()
    assert server.connect().refusal("join", token="wrong") == "bad_token"
    server.join(token=register(server, "ada"))


def test_a_person_registers_and_logs_in_with_the_line_that_was_shown(server):
    shown = server.transcript("join ada", "register")
    [line] = re.findall(r"login [\da-f]{32}", shown)
    assert "The name ada is registered" in server.transcript("join ada")
    assert "Type login TOKEN" in server.transcript("login")
    assert "token is wrong" in server.transcript("login 1234")

    person = server.person()
    person.look_after(line)
    assert server.connect().names() == ["ada"]
