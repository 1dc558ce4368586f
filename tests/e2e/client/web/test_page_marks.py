"""A followed player's marks on the page, live and in a replay."""

from selenium.webdriver import Keys

from support.mazes import LONG_WALK

pytest_plugins = ["support.browser"]

RED, BLUE, WALL = (184, 50, 60), (44, 85, 196), (255, 92, 138)


def test_marks_are_drawn_while_their_player_is_followed(page, serve):
    server = serve(LONG_WALK, http_port=0, spectate="full")
    ada = server.play("ada")
    ada.ask("mark", x=4, y=1, color="red", walls="e")
    page.open(server, "#watch=main&follow=ada")
    page.until(lambda: page.pixels(RED) and page.pixels(WALL))
    page.click("button", "Hide marks")
    page.until(lambda: not page.pixels(RED) and not page.pixels(WALL))
    page.press("m")
    page.until(lambda: page.pixels(RED))

    ada.ask("mark", clear=True, x=5, y=1, color="blue")
    page.until(lambda: page.pixels(BLUE) and not page.pixels(RED))
    page.click("button", "Show everyone")
    page.until(lambda: not page.pixels(BLUE) and not page.shows(".marks"))


def test_a_label_is_drawn_as_the_text_that_it_is(page, serve):
    server = serve(LONG_WALK, http_port=0)
    ada = server.play("ada")
    page.open(server, "#watch=main&follow=ada")
    page.see(".following")
    page.note_writing()
    ada.ask("mark", x=4, y=1, text="<hr>&amp;")
    page.until(lambda: "<hr>&amp;" in page.written())
    assert not page.all("hr")


def test_a_replay_has_the_marks_of_each_turn(page, serve, data):
    server = serve(LONG_WALK, http_port=0, data=data, pause_ms=600_000)
    ada = server.play("ada")
    ada.walk("ee")
    ada.ask("mark", x=8, y=1, color="red")
    ada.walk("ee")
    ada.ask("mark", x=8, y=1, color="blue")
    ada.walk("e" * 6)
    page.open(server, f"#replay={ada.wait_for('result')['key']}&turn=5&follow=ada")
    page.until(lambda: page.pixels(BLUE))
    page.press(Keys.LEFT, Keys.LEFT)
    page.until(lambda: page.pixels(RED) and not page.pixels(BLUE))
    page.press(Keys.LEFT, Keys.LEFT)
    page.until(lambda: not page.pixels(RED))
