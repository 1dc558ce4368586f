"""Names that could be taken for others, and names that only seem unusual."""

import json
import string

import pytest

from support.client import pick
from support.contest import Course

CYRILLIC = "\u0430da"
DISGUISES = [CYRILLIC, "\u0410DA", "Ad\u0430", "\u0391DA", "ａｄａ", "ＡＤＡ", "𝐚𝐝𝐚", "𝐀𝐃𝐀", "aｄ𝐀"]
STACKED = "z\u0301\u0302\u0303\u0304"
REAL_NAMES = [
    "प्रियंका", "कृष्ण", "श्रीलक्ष्मी", "ज़ैनब", "கார்த்திக்",
    "ஸ்ரீதேவி", "สมศักดิ์", "น้ำผึ้ง", "กุ๊กไก่", "Nguyễn",
    "Nguyên", "Nguyện", "Đặng_Thị_Hường", "Dũng", "Dung",
    "مُحَمَّد", "فاطمة", "حسن", "حسين", "שְׁלֹמֹה",
    "שִׁמְשׁוֹן", "אַבְרָהָם", "အောင်ဆန်းစုကြည်", "ကျော်မျိုး", "လျှို့",
    "བསྟན", "སྒྲོལ", "བསྒྲུབས", "សុវណ្ណ", "ស្រីពេជ្រ",
    "김민준", "김민정", "王秀英", "王秀兰", "山田たろう",
    "Ọlọ́run", "Θρᾷξ", "ᾅδης", "İpek", "Мария",
    "Марина", "Галя", "Валя", "ಶ್ರೀನಿವಾಸ್", "ශ්රියානි",
]


def refusal(client, type, **fields):
    return pick(client.ask(type, **fields), "code", "advice")


@pytest.mark.parametrize("how", ["registered", "seated"])
def test_no_way_in_takes_a_disguise(hosted, how):
    course = Course(hosted())
    client = course.server.connect()
    course.server.connect().ask({"registered": "register", "seated": "join"}[how], name="ada")
    for name in DISGUISES:
        for type in ("join", "register"):
            assert refusal(client, type, name=name) == ("name_taken", "distinct_name"), name
        assert course.refusal("token", name=name, create=True) == "name_taken"
        with pytest.raises(AssertionError, match="looks like ada, and mixes"):
            course.enrol("bob", name)
    assert course.ask("status")["accounts"] == (how == "registered")


def test_a_likeness_counts_both_ways_and_in_either_case(server, client):
    for first, second in [(CYRILLIC, "ADA"), ("bob", "\u0412\u041e\u0412"), ("cat", "\u03f2aｔ"),
                          ("max", "\u041c\u0251x"), ("ian", "\u0406an"), ("tim", "ti\u0307m"),
                          ("Ilia", "\u04c0lia"), ("カ", "力"), ("rné", "mé")]:
        server.join(first)
        assert client.refusal("join", name=second) == "name_taken", second
    assert client.refusal("register", name="\u0261uest10") == "name_taken"


def test_the_shortcut_for_ascii_agrees_with_icu(server, client):
    """The full-width letter sends the same name through ICU."""
    for number, character in enumerate(string.ascii_letters + string.digits + "_-."):
        server.connect().ask("register", name=f"x{character}i{number}")
        assert client.refusal("join", name=f"ｘ{character}i{number}") == "name_taken", character


def test_ascii_names_and_real_ones_are_all_welcome(server):
    for name in ["rn", "m", "l", "I", "1", "O", "0", "_a", "a..", "zoe", "zoë", *REAL_NAMES]:
        client = server.join(name)
        assert client.ask("register", name=name)["type"] == "registered", name
        client.close()


def test_stacked_marks_and_bare_punctuation_are_refused(client):
    for name in ["..", ".", "-", "_-_", ".\u0301", STACKED, "é\u0301", "a\u0316\u0317\u0318",
                 "ก\u0e49\u0e49", "ก\u0e34\u0e48\u0e49\u0e4a\u0e4b\u0e4c"]:
        for type, field in [("join", "name"), ("register", "name"), ("create", "room")]:
            assert refusal(client, type, **{field: name}) == ("bad_name", "plain_name"), name


def test_a_name_is_free_again_when_its_seat_is_gone(serve):
    server = serve(min_players=2)
    server.join("ada").ask("leave")
    assert server.join(CYRILLIC).names() == [CYRILLIC]


def test_a_likeness_lasts_until_the_last_who_has_it_is_gone(serve):
    server = serve(min_players=9)
    client = server.connect()
    seated = [server.join(name) for name in ("lol", "1ol", "lo1", "l0l", "iol", "Ioi")]
    for player in seated:
        assert client.refusal("join", name="l\u043el") == "name_taken"
        player.ask("leave")
    client.join("l\u043el")


def test_a_refusal_tells_only_what_is_public(server, client):
    client.ask("register", name="ada")
    client.ask("create", room="cave", code="shh")
    server.join("cy", room="cave", code="shh"), server.join("dee")
    for type, fields, told in [
        ("join", dict(name=CYRILLIC), "one that"), ("register", dict(name="ｃy"), "one that"),
        ("join", dict(name="ｃy", room="cave", code="shh"), "cy,"),
        ("register", dict(name="ｄee"), "dee,"), ("create", dict(room="m\u0430in"), "main,"),
        ("create", dict(room="c\u0430ve"), "one that"),
    ]:
        reply = client.ask(type, **fields)
        assert reply["code"] == ("room_exists" if type == "create" else "name_taken")
        assert f"looks too much like {told}" in reply["message"]


def test_text_mode_says_why_and_keeps_the_seat(server):
    server.join("ada")
    shown = server.transcript(f"join {CYRILLIC}", "join ..", "join bob", "join ａｄａ", "join bob")
    assert shown.count("looks too much like ada, which is taken. Pick another.") == 2
    assert "needs a letter or a digit" in shown and "playing as bob already" in shown


def test_a_roster_enrols_real_classmates_and_warns(hosted, tmp_path):
    host = hosted()
    host.server.connect().ask("register", name=CYRILLIC)
    impostor = host.server.join("ｂob")
    (tmp_path / "class.csv").write_text("username\nToma\nТома\nada\nbob\n")
    result = host.attempt("roster", tmp_path / "class.csv", "--json")
    students = json.loads(result.stdout)["students"]
    assert [pick(row, "was", "looks_like") for row in students] == [
        ("new", "Тома"), ("new", "Toma"), ("new", CYRILLIC), ("new", None)]
    assert "Warning: Тома looks like Toma." in result.stderr
    impostor.wait_for("bye", reason="replaced")


def test_names_from_before_the_rules_are_kept(hosted):
    course = Course(hosted()).enrol("ada", "a", "b", "c")
    course.server.stop()
    old = {"a": CYRILLIC, "b": "..", "c": "q" + STACKED[1:]}
    for was, name in old.items():
        course.host.data.query("UPDATE accounts SET key = ?, name = ? WHERE key = ?",
                               name, name, was)

    host = hosted(data=course.host.data)
    players = [host.server.join(token=token).start() for token in course.tokens.values()]
    assert players[0].names() == sorted(["ada", *old.values()])
    host.server.stop_for_restart()

    course = Course(hosted(data=host.data))
    ada = course.server.connect().join(resume=players[0].welcome["resume"])
    course.enrol(*old.values()).ask("restart")
    key = ada.wait_for("result")["key"]
    for name in old.values():
        assert course.server.connect().ask("replay", key=key, follow=name)["follow"] == name
        course.server.join(token=course.ask("token", name=name)["token"])
        assert course.server.connect().ask("watch", follow=name)["follow"] == name
        course.ask("kick", name=name)
