"""maze bot: how the strategies play, and how the command deals with servers."""

import csv
import json
import os
import re
import resource
import select
import signal
import socket
import subprocess
from contextlib import ExitStack

import pytest

from support.client import untimed
from support.connection import PATIENCE
from support.embers import RULES, SMALL
from support.mazes import LONG_WALK, hall, items
from support.paths import PROGRAMS, ROOT
from support.server import Server, flags
from support.storage import read_replay

CORPUS = ROOT.parent / "shared/mazes"
STRATEGIES = ["collector", "tremaux", "wall", "random"]
PERFECT = "gen:backtracker:15x11,treasures=3,seed=1"
EXIT_FIRST = "#########\n#S E  #T#\n# ### # #\n#T#     #\n#########\n"
LOST_AND_BACK = ("maze bot: The connection is lost. Trying to get it back.\n"
                 "maze bot: The connection is back.\n")


class Bot:
    def __init__(self, address, *arguments, **options):
        environment = {key: value for key, value in os.environ.items() if key[:5] != "MAZE_"}
        self.process = subprocess.Popen(
            [PROGRAMS / "maze", "bot", "--server", "%s:%d" % address, *map(str, arguments)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
            text=True, env=environment)

    def ending(self):
        output, errors = self.process.communicate(timeout=4 * PATIENCE)
        return self.process.returncode, output, errors

    def rows(self, losses=0):
        status, output, errors = self.ending()
        assert (status, errors) == (0, LOST_AND_BACK * losses)
        return [json.loads(line) for line in output.splitlines()]

    def complaint(self, status=1):
        ending = self.ending()
        assert ending[:2] == (status, ""), ending
        assert ending[2].startswith("maze bot: ") and "Sanitizer" not in ending[2]
        return ending[2]


@pytest.fixture
def bot():
    with ExitStack() as running:
        def bot(*arguments, **options):
            started = Bot(*arguments, **options)
            running.enter_context(started.process)
            running.callback(started.process.kill)
            return started

        yield bot


@pytest.fixture
def play(serve, bot):
    def play(maze, *arguments, rounds=1, **rules):
        server = serve(maze, pause_ms=0, **rules)
        return bot(server.address, "--json", "--rounds", rounds, *arguments).rows()

    return play


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        yield listener


def corpus(is_wanted):
    if not CORPUS.is_dir():
        return []
    with open(CORPUS / "expected.tsv") as table:
        return [pytest.param(row, id=row["file"]) for row in csv.DictReader(table, delimiter="\t")
                if row["verdict"] == "ok" and is_wanted(row)]


@pytest.mark.parametrize("maze", corpus(lambda row: row["nearest"] == row["par"]))
def test_without_fog_collector_takes_the_shortest_way(play, maze):
    [row] = play(str(CORPUS / maze["file"]), fog="none")
    assert (row["finished"], row["steps"]) == (True, int(maze["nearest"]))


@pytest.mark.parametrize("maze", corpus(lambda row: True))
def test_collector_finishes_by_torchlight(play, maze):
    # By the smallest torch a huge maze takes too many steps for a build with sanitizers.
    is_slow = int(maze["width"]) > 500 and PROGRAMS.parent.name != "build"
    [row] = play(str(CORPUS / maze["file"]), fog=8 if is_slow else 1)
    assert (row["finished"], row["score"]) == (True, int(maze["treasures"]))


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("maze, mode, fog", [
    (PERFECT, "hunt", 1), (PERFECT, "race", 8), (EXIT_FIRST, "hunt", "none"),
    (EXIT_FIRST, "race", 1), (EXIT_FIRST, "race", 2), (EXIT_FIRST, "race", "none"),
], ids=lambda value: "exit-first" if value == EXIT_FIRST else None)
def test_each_strategy_finishes_round_after_round(play, strategy, maze, mode, fog):
    rows = play(maze, strategy, "--seed", 1, rounds=2, mode=mode, fog=fog, max_steps=20000)
    treasures = 3 if maze == PERFECT else 2
    assert [(row["name"], row["finished"], row["score"]) for row in rows] == (
        2 * [(strategy, True, treasures)])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_strategy_is_lost_on_open_floor(play, strategy):
    [row] = play(items(hall(9, 9)), strategy, "--seed", 1, max_steps=20000)
    assert row["finished"]


def test_rivals_clear_a_hunt_between_them(serve, bot):
    server = serve("gen:prim:21x15,treasures=20,seed=1", clock="lockstep", turn_ms=0, fog=3,
                   min_players=4, rounds=1, max_steps=5000)
    bots = [bot(server.address, strategy, "--json", "--seed", 1) for strategy in STRATEGIES]
    rows = [row for each in bots for row in each.rows()]
    assert [row["finished"] for row in rows] == 4 * [True]
    assert sum(row["score"] for row in rows) >= 20
    assert server.wait() == 0


def test_json_has_times_to_the_microsecond_and_no_more_digits(serve, bot):
    status, output, _ = bot(serve(PERFECT, pause_ms=0).address, "--json", "--rounds", 5).ending()
    assert status == 0 and "mean_reply_ms" in output and not re.search(r"\.\d{4}", output)


def test_play_follows_from_the_seed_and_the_round(play):
    def steps(*arguments):
        return [row["steps"] for row in play(PERFECT, *arguments, rounds=3)]

    seeded = steps("random", "--seed", "monday")
    assert len(set(seeded)) == 3
    assert steps("random", "--seed", "monday", "--name", "ada") == seeded
    assert steps("random", "--seed", "tuesday") != seeded


@pytest.mark.parametrize("arguments, routes", [
    (["collector"], 1), (["tremaux"], 1), (["random", "--seed", 1], 3),
])
def test_bots_of_one_command_differ_only_by_seed(play, arguments, routes):
    rows = play(PERFECT, *arguments, "--count", 3, mode="race", min_players=3)
    assert len({row["steps"] for row in rows}) == routes


def test_a_result_is_a_sentence_without_json(server, bot):
    assert bot(server.address, "--rounds", 1).ending() == (
        0, "Round 1: collector ranks 1 of 1 with 1 treasure in 2 steps\n", "")


@pytest.mark.parametrize("arguments, names", [
    ([], ["collector-2"]),
    (["--count", 2], ["collector-2", "collector-3"]),
    (["--count", 2, "--name", "é" * 24], ["é" * 22 + "-1", "é" * 22 + "-2"]),
])
def test_names_are_numbered_when_several_or_taken(serve, bot, arguments, names):
    server = serve(min_players=2 + len(names))
    server.join("collector"), server.join("collector-1")
    rows = bot(server.address, "--json", "--rounds", 1, *arguments).rows()
    assert sorted(row["name"] for row in rows) == names


def test_a_crowd_is_not_held_to_the_soft_limit_on_descriptors(serve, bot):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    server = serve(mode="race", min_players=250)
    crowd = bot(server.address, "--json", "--rounds", 1, "--count", 250,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, hard)))
    assert len({row["name"] for row in crowd.rows()}) == 250


def test_ctrl_c_gives_up_the_seats_though_moves_are_waiting(serve, bot):
    server = serve(items(hall(99, 99)), clock="tick", turn_ms=300, min_players=4)
    ada = server.join("ada")
    bots = bot(server.address, "--count", 3)
    ada.start().walk("n")
    bots.process.send_signal(signal.SIGINT)
    assert bots.rows() == []
    assert server.log().count(" left") == 3


def test_a_shutdown_is_an_orderly_end(serve, bot):
    server = serve(min_players=2, clock="lockstep", turn_ms=0)
    playing = bot(server.address)
    server.play("ada")
    server.process.terminate()
    assert playing.ending()[::2] == (0, "")
    server.connections[0].close()
    assert server.wait() == 0


def relay(listener, address, most_moves):
    """Carries one connection, and cuts it in place of the move after the last."""
    with listener.accept()[0] as near, socket.create_connection(address) as far:
        while True:
            source = select.select([near, far], [], [], PATIENCE)[0][0]
            data = source.recv(1 << 16)
            most_moves -= data.count(b'"type":"move"')
            if not data or most_moves < 0:
                return
            (far if source is near else near).sendall(data)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_lost_connections_do_not_change_the_play(serve, play, bot, listener, strategy):
    undisturbed = play(PERFECT, strategy, "--seed", 1)
    server = serve(PERFECT)
    playing = bot(listener.getsockname(), strategy, "--seed", 1, "--json", "--rounds", 1)
    for most_moves in 5, 0, 11, 10**6:
        relay(listener, server.address, most_moves)
    assert untimed(playing.rows(losses=3)) == untimed(undisturbed)


def test_a_restarted_server_is_joined_afresh(mazed, serve, bot, listener):
    playing = bot(listener.getsockname(), "--json", "--rounds", 1)
    first = Server([mazed, PERFECT, *flags(port=0, rate=0)])
    with first.process, first.log_file, ExitStack() as crash:
        crash.callback(first.process.kill)
        first.wait_until_listening()
        relay(listener, first.address, 5)
    relay(listener, serve(LONG_WALK).address, 100)
    assert [(row["name"], row["steps"]) for row in playing.rows(losses=1)] == [("collector", 10)]


@pytest.mark.parametrize("arguments, words", [
    (["--name", "ADA"], "taken"),
    (["--name", "two words"], "name"),
    (["--name", os.fsdecode(b"\xff")], "name"),
    (["--room", "attic", "--count", 5], "attic"),
    ([], "limit of 1 "),
])
def test_a_refusal_is_passed_on_once(serve, bot, arguments, words):
    server = serve(max_players=1)
    server.join("ada")
    [line] = bot(server.address, *arguments).complaint().splitlines()
    assert words in line


@pytest.mark.parametrize("answer", [
    b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b'{"type":"view"}\n', b"[]\n", b"\xff" * 1100000,
], ids=["nothing", "http", "no-hello", "no-object", "no-lines"])
def test_a_peer_that_is_no_maze_server_is_called_so(bot, listener, answer):
    playing = bot(listener.getsockname())
    with listener.accept()[0] as peer:
        peer.recv(1 << 16)
        peer.send(answer)
    assert "not a maze server" in playing.complaint()


def test_nothing_listening_is_a_failure(bot):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert "is mazed running" in bot(reserved.getsockname(), "--count", 3).complaint()


def test_it_stops_when_nobody_reads_its_results(server, bot):
    reader, writer = os.pipe()
    os.close(reader)
    playing = bot(server.address, stdout=writer)
    os.close(writer)
    assert playing.ending() == (1, None, "maze bot: cannot write the result: Broken pipe\n")


@pytest.mark.parametrize("arguments, words", [
    (["trémaux"], "collector, tremaux, wall, random"),
    (["--count", 0], "--count"),
    (["--count", 2, "--token", "t"], "one player"),
])
def test_wrong_usage_is_explained(bot, listener, arguments, words):
    assert words in bot(listener.getsockname(), *arguments).complaint(status=2)


def test_a_result_of_embers_tells_the_sum_and_the_best(serve, bot):
    _, output, _ = bot(serve(SMALL, **RULES).address, "value", "--rounds", 1).ending()
    assert re.fullmatch(r"Round 1: value ranks 1 of 1 with a sum of \d+, where the best is \d+\n",
                        output)


@pytest.mark.parametrize("strategy", ["collector", "patrol", "warmer", "triangulate", "value",
                                      "rival"])
def test_a_bot_takes_embers_and_its_marks_change_nothing(serve, bot, tmp_path, strategy):
    sums, marked = [], []
    for more in ([], ["--marks"]):
        data = tmp_path / f"data{len(more)}"
        server = serve(SMALL, seed=1, data=data, **RULES)
        [row] = bot(server.address, "--json", "--rounds", 1, strategy, *more).rows()
        [replay] = (data / "replays").iterdir()
        sums.append(row["score"])
        marked.append(any("marks" in line for line in read_replay(replay)))
    assert sums[0] == sums[1] > 0 and marked == [False, True]
