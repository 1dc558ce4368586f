"""What players say to each other."""

import pytest

from support.client import encode, types


def test_the_room_hears_what_is_said_and_the_lobby_does_not(server, client):
    ada, bob = server.play("ada"), server.play("bob")
    assert ada.ask("say", text='héllo "世界" \\ 🙂') == {"type": "ok"}
    for player in (ada, bob):
        player.expect("chat", name="ada", text='héllo "世界" \\ 🙂', id=None)
    assert client.drain() == []


@pytest.mark.parametrize("letter", ["a", "語", "🙂"])
def test_a_line_holds_200_characters(server, letter):
    ada = server.play("ada")
    assert ada.refusal("say", text=letter * 201) == "bad_request"
    assert ada.ask("say", text=letter * 200) == {"type": "ok"}
    ada.expect("chat", text=letter * 200)


def test_a_player_gets_two_lines_a_second(server):
    ada, bob = server.play("ada"), server.play("bob")
    ada.send_bytes(encode("say", text="again") * 10)
    replies = [event.get("code", "ok") for event in ada.drain() if event["type"] in ("ok", "error")]
    assert replies[:2] == ["ok", "ok"] and "rate_limited" in replies
    assert types(bob.drain()) == ["chat"] * replies.count("ok")
    assert bob.ask("say", text="my turn") == {"type": "ok"}


def test_a_room_gets_twenty_lines_a_second(server):
    crowd = [server.join(f"p{number}") for number in range(30)]
    for player in crowd:
        player.send_bytes(encode("say", text="hello") * 2)
    for player in crowd[1:]:
        player.ask("ping")
    assert 20 <= types(crowd[0].drain()).count("chat") < 60


def test_chat_can_be_turned_off(serve):
    server = serve(chat=False)
    ada, bob = server.play("ada"), server.play("bob")
    assert ada.refusal("say", text="psst") == "forbidden"
    assert types(bob.drain()) == []
