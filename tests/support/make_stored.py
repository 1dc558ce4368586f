"""Has the real server make those stored samples that are missing. It changes none that is there.

    cd tests && /usr/bin/python3 -m support.make_stored

Run it after adding a mode or a clock below, or raising a version of the replays or the schema.
MAZED_BIN names the folder of another version's programs.
"""

import itertools
import json
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from support.contest import Course, play_embers as contest_of_embers, solve as solve_race, way_out
from support.hosting import Host
from support.ladder import ARENA, GAME, Crowd, greedy, idle
from support.mazes import hall, items
from support.paths import PROGRAMS, ROOT
from support.postgresql import PostgreSQL, find_programs
from support.quest import blunder, reach_chest, solve, stand
from support.server import Server, flags
from support.storage import DataFolder, migrate, read_replay

MODES, CLOCKS = ["hunt", "race"], ["free", "tick", "lockstep"]
MAZE = """\
XXXXXXXXX
  T  T  X
X XXX XTX
X  T    X
XXXXXXXXX
"""
ROUND = {"exit": "1,3", "max_steps": 20}
QUEST = {"text": items(hall(31, 31)), "mode": "quest", "fog": "none", "orcs": 2, "min_players": 3,
         "seed": 1}
EMBERS = {"text": items(hall(9, 7)), "mode": "embers", "fog": "none", "turns": 40, "ember_every": 4,
          "min_players": 3, "seed": 1}
SAMPLES = ROOT / "tests/samples"


@contextmanager
def serving(data, text=MAZE, **rules):
    maze = data.path.with_name("maze")
    maze.write_text(text)
    server = Server([PROGRAMS / "mazed", maze, *flags(
        port=0, data=data, rate=0, turn_ms=50, **rules)])
    try:
        server.wait_until_listening()
        yield server
    finally:
        server.stop()


def play_round(server, **ada):
    """With late joiners, leaving and returning, a shared turn, and a player out of steps."""
    ada = server.join("Ada", **ada).start()
    ada.walk(["stay", "n", "e"])
    zoe, bob = server.play("Zoë"), server.play("bob")
    for player, path in ((zoe, "e"), (bob, "ee")):
        player.walk(path)
        player.ask("leave")
    zoe.join("Zoë").start()
    for moves in zip("eeeeeesswwwwww", "eeeesswnwesnsn"):
        for player, move in zip((ada, zoe), moves):
            player.send("move", dir=move)
        for player in (ada, zoe):
            player.ask("ping")
    while zoe.ask("move", dir="s")["type"] == "view":
        pass
    return ada.wait_for("result")


def play_quest(server):
    """With a wizard, each spell, wrong and right answers, and a wand and a sword found."""
    ada, zoe, bob = server.join("Ada", role="wizard"), server.join("Zoë"), server.join("bob")
    ada.start()
    ada.ask("answer", answer=blunder(reach_chest(ada)))
    ada.ask("answer", answer=solve(ada.wait_for("riddle")))
    zoe.start()
    zoe.ask("answer", answer=solve(reach_chest(zoe)))
    bob.ask("leave")
    for spell in ("spark", "fireball", "heal"):
        ada.ask("move", dir="stay")
        while not any(event.get("spell") == spell and "amount" in event for event in ada.drain()):
            assert ada.ask("cast", spell=spell)["type"] == "view"
    stand(ada)
    return ada.wait_for("result")


def play_embers(server):
    """With marks, embers that are shared, and a player who leaves."""
    players = [server.join(name) for name in ("Ada", "Zoë", "bob")]
    ada, zoe, bob = (player.start() for player in players)
    ada.ask("mark", x=1, y=1, color="red", text="go")
    bob.ask("leave")
    while playing := [each for each in (ada, zoe) if each.view["type"] == "view"]:
        for player in playing:
            player.send("move", dir=towards_an_ember(player.view), id=1)
        for player in playing:
            player.view = player.receive()
            while "id" not in player.view:
                player.view = player.receive()
    return ada.wait_for("result")


def play_laps(server):
    """With a reset, a drive, a stop, and a player who has no run."""
    ada, bob = server.play("Ada"), server.play("bob")
    bob.walk("e")
    bob.ask("stop")
    ada.walk("ess")
    ada.ask("reset")
    for step, drive in zip("ess", ({"diagonal": "se"}, {"diagonal": "se"}, {"halt": True})):
        ada.ask("move", dir=step, drive=drive)
    ada.ask("stop")
    return ada.wait_for("result")


def towards_an_ember(view):
    x, y = next(((each["x"], each["y"]) for each in view["embers"]), (view["x"], view["y"]))
    ways = {"e": x > view["x"], "w": x < view["x"], "s": y > view["y"], "n": y < view["y"]}
    return next((way for way in ways if ways[way]), "stay")


def add_replay(data, play, **rules):
    with serving(data, **rules) as server:
        replay = data.replay(play(server)["key"])
    mode, clock = rules["mode"], rules["clock"]
    header = read_replay(replay)[0]
    sample = SAMPLES / f"replay/{mode}-{clock}-{header['version']}.{header['rules_version']}.jsonl"
    if not sample.exists():
        sample.parent.mkdir(exist_ok=True)
        shutil.copy(replay, sample)


def add_data_folder(data):
    """Beside the database lies what clients were told, which it must still bear out."""
    with serving(data, **ROUND) as server, closing(server.connect()) as client:
        token = client.ask("register", name="Ada")["token"]
        told = {"token": token, "result": play_round(server, token=token),
                "scores": client.ask("scores")["scores"]}
    keep_folder(data, "data", told)


def keep_folder(data, kind, told):
    [(version,)] = data.query("PRAGMA user_version")
    sample = SAMPLES / f"{kind}/schema-{version}"
    if not sample.exists():
        shutil.copytree(data.path, sample, ignore=shutil.ignore_patterns("admin-*", "recording"))
        (sample / "told.json").write_text(json.dumps(told, indent=1) + "\n")


def play_contests(course):
    """Finished, stopped, of embers, and running. Dan plays in the first, but is on no roster."""
    course.ask("token", name="idle", create=True)
    dan = course.server.join(token=course.ask("token", name="Dan", create=True)["token"])
    zoe = course.enrol(Zoë={"Group": "A"}, bob={"Group": "B"}).seat("Zoë")
    course.start(1)
    solve_race(zoe, dan)
    dan.ask("leave")
    course.start(2)
    solve_race(zoe)
    way_out(zoe)
    course.ask("contest_stop")
    course.start(1, mode="embers", turns=30)
    contest_of_embers(zoe)
    course.start(2)
    solve_race(zoe)


def add_contests(data):
    with serving(data, **ROUND) as server:
        course = Course(Host(server, data.path))
        play_contests(course)
        told = [course.fetch("contest_table", format="csv", contest=n) for n in (1, 2, 3, 4)]
    keep_folder(data, "contests", {"exports": told})


def add_ladder(data):
    """Two seasons, and a cup that has a match to go."""
    with serving(data, text=ARENA, ladder=True, landmarks="value=52", **GAME) as server:
        crowd = Crowd(Host(server, data.path)).enter(Zoë=greedy, bob=idle)
        for operation in ("ladder_end_season", "pause"):
            crowd.until_matches(2)
            crowd.ask(operation, room="ladder")
        crowd.ask("cup_start", room="ladder", players=["value", "Zoë", "bob"], by_hand=True)
        crowd.ask("resume", room="ladder")
        crowd.ask("cup_next")
        crowd.until(lambda: crowd.read("cup")["current"]["stage"] == 2)
        told = {"seasons": [[crowd.ratings(season=n), crowd.matches(season=n)] for n in (1, 2)],
                "cup": crowd.read("cup")["matches"]}
    keep_folder(data, "ladders", told)


def add_dumps():
    """The newest sample folders, as PostgreSQL holds them. Each dump is named after its folder."""
    with closing(PostgreSQL(find_programs())) as server:
        for kind in "data", "contests", "ladders":
            folder, database = max((SAMPLES / kind).iterdir()), server.create()
            migrate(folder, database, check=True)
            dumps = SAMPLES / f"postgresql/schema-{database.version()}"
            if not any(dumps.glob(f"{kind}.*")):
                dumps.mkdir(parents=True, exist_ok=True)
                (dumps / f"{kind}.{folder.name}.sql").write_text(database.dump())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        replays = DataFolder(Path(scratch, "replays"))
        for mode, clock in itertools.product(MODES, CLOCKS):
            add_replay(replays, play_round, mode=mode, clock=clock, **ROUND)
        for clock in ("tick", "lockstep"):
            add_replay(replays, play_quest, clock=clock, **QUEST)
            add_replay(replays, play_embers, clock=clock, **EMBERS)
        add_replay(replays, play_laps, mode="laps", clock="free", **ROUND)
        add_data_folder(DataFolder(Path(scratch, "database")))
        add_contests(DataFolder(Path(scratch, "contests")))
        add_ladder(DataFolder(Path(scratch, "ladder")))
    add_dumps()
