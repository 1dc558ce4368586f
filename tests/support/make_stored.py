"""Has the real server make those stored samples that are missing. It changes none that is there.

    cd tests && /usr/bin/python3 -m support.make_stored

Run it after adding a mode or a clock below, or raising a version of the replays or the schema.
"""

import itertools
import json
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from support.paths import PROGRAMS, ROOT
from support.server import Server, flags
from support.storage import DataFolder, read_replay

MODES, CLOCKS = ["hunt", "race"], ["free", "tick", "lockstep"]
MAZE = """\
XXXXXXXXX
  T  T  X
X XXX XTX
X  T    X
XXXXXXXXX
"""
SAMPLES = ROOT / "tests/samples"


@contextmanager
def serving(data, **rules):
    maze = data.path.with_name("maze")
    maze.write_text(MAZE)
    server = Server([PROGRAMS / "mazed", maze, *flags(
        port=0, data=data, exit="1,3", rate=0, turn_ms=50, max_steps=20, **rules)])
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


def add_replay(data, mode, clock):
    with serving(data, mode=mode, clock=clock) as server:
        replay = data.replay(play_round(server)["key"])
    header = read_replay(replay)[0]
    sample = SAMPLES / f"replay/{mode}-{clock}-{header['version']}.{header['rules_version']}.jsonl"
    if not sample.exists():
        sample.parent.mkdir(exist_ok=True)
        shutil.copy(replay, sample)


def add_data_folder(data):
    """Beside the database lies what clients were told, which it must still bear out."""
    with serving(data) as server, closing(server.connect()) as client:
        token = client.ask("register", name="Ada")["token"]
        told = {"token": token, "result": play_round(server, token=token),
                "scores": client.ask("scores")["scores"]}
    [(version,)] = data.query("PRAGMA user_version")
    sample = SAMPLES / f"data/schema-{version}"
    if not sample.exists():
        shutil.copytree(data.path, sample, ignore=shutil.ignore_patterns("admin-*", "recording"))
        (sample / "told.json").write_text(json.dumps(told, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for mode, clock in itertools.product(MODES, CLOCKS):
            add_replay(DataFolder(Path(scratch, "replays")), mode, clock)
        add_data_folder(DataFolder(Path(scratch, "database")))
