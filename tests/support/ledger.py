"""The results that bots were told, held against what either kind of database has."""

import json

from support.storage import verify

# Each finds what has been counted twice, or not at all.
MISCOUNTS = {
    "a leaderboard differs from the results": """
        SELECT room_key, name FROM (
            SELECT room_key, name, rounds, wins FROM scores UNION ALL
            SELECT room_key, name, -1, -won FROM rounds JOIN results ON results.round = id) sums
        GROUP BY room_key, name HAVING sum(rounds) != 0 OR sum(wins) != 0""",
    "a rating's count differs from the matches": """
        SELECT key FROM ratings r WHERE matches != (
            SELECT count(*) FROM match_players p WHERE (p.season, p.key) = (r.season, r.key))""",
    "a match was not rated from where the last one left off": """
        SELECT match, key FROM (
            SELECT match, key, mu_before, lag(mu) OVER (PARTITION BY season, key ORDER BY match) was
            FROM match_players) chain WHERE mu_before != was""",
    "a round counts for two mazes of contests": """
        SELECT round_key FROM contest_scores WHERE maze > 0 GROUP BY round_key
        HAVING count(DISTINCT contest * 1000 + maze) > 1""",
    "a contest's score differs from its round's result": """
        SELECT round_key, c.name FROM contest_scores c JOIN rounds ON rounds.key = round_key
        JOIN results r ON r.round = id AND r.name = c.name WHERE maze > 0 AND r.steps != c.steps""",
}


class Ledger:
    def __init__(self):
        self.told, self.unsaved = {}, 0

    def note(self, result):
        rows = [(row["rank"], row["name"], row["score"], row["steps"]) for row in result["ranking"]]
        self.unsaved += not result["saved"]
        if result["saved"]:
            assert self.told.setdefault(result["key"], rows) == rows, "a round ended twice"

    def check(self, query, must_be_kept, files_of):
        """Nothing may be writing. `files_of` gives the replays of some keys. Returns figures."""
        stored = {}
        for key, *row in query("SELECT key, rank, name, score, steps FROM rounds "
                               "JOIN results ON results.round = id ORDER BY id, place"):
            stored.setdefault(key, []).append(tuple(row))
        lost = [key for key in self.told if stored.get(key) != self.told[key]]
        assert not lost, f"saved results are lost: {lost}"
        journaled = [json.loads(text) for text, in query(
            "SELECT text FROM journal WHERE entry LIKE 'table/%/round/'")]
        running = {each["key"] for each in journaled if not each["over"]}
        assert not running & set(stored), "a saved round is still in the journal"
        lost = must_be_kept - set(stored) - running
        assert not lost, f"running rounds are lost: {lost}"
        matches = [keys.split() for keys, in query("SELECT rounds FROM matches")]
        legs = [key for keys in matches for key in keys]
        assert len(legs) == len(set(legs)), "a round counts in two matches"
        for fault, statement in MISCOUNTS.items():
            assert not (rows := query(statement)), f"{fault}: {rows}"
        replays = sorted(key for key, in query("SELECT key FROM rounds WHERE replay_bytes > 0"))
        assert set(self.told) <= set(replays), "a saved round has no replay"
        for first in range(0, len(replays), 500):
            verified = verify(*files_of(replays[first:first + 500]))
            assert verified.returncode == 0, [
                line for line in (verified.stdout + verified.stderr).splitlines()
                if ": ok, " not in line]
        return {"results told as saved": len(self.told), "results told as unsaved": self.unsaved,
                "replays that verify": len(replays), "ladder matches": len(matches),
                "of them forfeited": query(
                    "SELECT count(DISTINCT match) FROM match_players WHERE forfeited = 1")[0][0],
                "contest scores": query("SELECT count(*) FROM contest_scores")[0][0],
                **{f"rounds in {room}": count
                   for room, count in query("SELECT room, count(*) FROM rounds GROUP BY room")}}
