"""maze admin ban, unban, bans and accounts."""

from support.running import maze, place


def test_names_and_addresses_are_told_apart_and_listed(hosted):
    host = hosted()
    assert host.run("bans") == "Nobody is banned.\n"
    host.server.join("bob")
    assert host.run("ban", "bob", "--reason", "Spam") == "bob is banned. Put out: 1.\n"
    host.run("ban", "192.0.2.7/24")
    assert "no address or range" in host.complaint("ban", "192.0.2")
    assert host.json("ban", "192.0.2.7", "--name")["name"] == "192.0.2.7"
    assert [line.split()[::2] for line in host.run("bans").splitlines()[1:]] == [
        ["bob", "Spam"], ["192.0.2.0/24"], ["192.0.2.7"]]
    assert host.run("unban", "192.0.2.0/24") == "The ban on 192.0.2.0/24 is lifted.\n"

    refused = maze("bot", "--server", place(host.server), "--name", "bob")
    assert refused.returncode == 1 and "banned the name bob. The reason: Spam" in refused.stderr


def test_long_lists_come_whole_and_in_order(hosted, data):
    hosted().server.stop()
    numbers = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 249) "
    data.query(numbers + "INSERT INTO accounts (rowid, key, name, token_hash, created, details) "
               "SELECT i + 1, 'p' || i, 'P' || i, i, 0, CASE i WHEN 1 THEN '{}' END FROM n")
    data.query(numbers + "INSERT INTO bans SELECT i + 1, 'name', 'p' || (i + 1), "
               "'p' || (i + 1), NULL, 0 FROM n")
    host = hosted()
    listed = host.json("accounts")
    assert [row["name"] for row in listed["accounts"]] == [f"P{i}" for i in range(250)]
    assert listed["total"] == len(host.json("bans")["bans"]) == 250
    assert host.run("accounts").splitlines()[1:3] == [
        "P0    1970-01-01T00:00:00Z", "P1    1970-01-01T00:00:00Z  roster, banned"]


def test_the_terminal_says_why_and_ends(hosted, visit):
    host = hosted()
    eve = visit("play", host.server, "--name", "eve")
    eve.see("eve")
    host.run("ban", "eve", "--reason", "Spam")
    assert eve.wait() == 1 and "banned the name eve. The reason: Spam" in eve.last_words()
