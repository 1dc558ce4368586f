"""Which names a player may have."""


def test_letters_and_digits_of_any_script_make_a_name(server):
    for name in ["a", "Ada_L-1.0", "x" * 24, "語" * 24, "𐐀" * 24, "Zoë", "Дмитрий", "Ελένη",
                 "محمد", "שרה", "प्रिया", "สมศักดิ์", "민준", "٣", "42"]:
        assert server.join(name).welcome["name"] == name


def test_anything_else_is_a_bad_name(client):
    for name in ["", "x" * 25, "語" * 25, "a b", " ada", "a/b", "<b>", 'a"b', "%s", "🙂",
                 "a\u200bb", "a\u00a0b", "\u0301"]:
        assert client.refusal("join", name=name) == "bad_name", name
    client.join("ada")


def test_names_are_unique_after_case_folding_and_nfc(server, client):
    for first, second in [("ada", "ada"), ("Bob", "bOB"), ("Дима", "ДИМА"), ("straße", "STRASSE"),
                          ("οδός", "ΟΔΌΣ"), ("zo\u00eb", "ZOE\u0308"), ("한", "\u1112\u1161\u11ab")]:
        server.join(first)
        assert client.refusal("join", name=second) == "name_taken", second
    client.join("zoe")


def test_a_name_is_measured_and_shown_composed(client):
    client.send("join", name="e\u0301" * 24)
    client.expect("welcome", name="\u00e9" * 24)


def test_each_guest_gets_a_name_of_its_own(server):
    guests = [server.join() for _ in range(5)]
    names = sorted({guest.welcome["name"] for guest in guests})
    assert len(names) == 5 and guests[0].names() == names


def test_a_guest_never_gets_the_seat_of_one_who_is_away(server):
    first = server.join().start()
    first.walk("e")
    first.hang_up()
    second = server.join().start()
    assert second.welcome["name"] != first.welcome["name"] and second.view["steps"] == 0
