"""Every client through a node that does not have its room, while the one that has it dies."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.browser import enter, projector_fragment
from support.connection import PATIENCE
from support.mazes import THREE_TREASURES
from support.nodes import until
from support.running import environment, maze, place, rows
from support.starters import build_starter

pytest_plugins = ["support.browser"]
pytestmark = pytest.mark.long


def entry_of(nodes, **room):
    cluster = nodes(2, {"main": {"maze": THREE_TREASURES, **room}}, http_port=0)
    return cluster, cluster.others()[0].server


def kill_owner_after(cluster, moves):
    until(lambda: "".join(text for text, in cluster.database.query(
        "SELECT text FROM journal WHERE entry LIKE '%inputs%'")).count("e") >= moves)
    cluster.kill(cluster.owner())


def test_the_screens_go_on(nodes, visit):
    cluster, entry = entry_of(nodes)
    player = visit("play", entry)
    player.see("steps 0")
    watcher = visit("watch", entry, "--follow", "ada")
    player.press("d")
    player.see("steps 1 ")
    watcher.see("ada")
    kill_owner_after(cluster, 1)
    player.see("Reconnecting")
    for screen in player, watcher:
        screen.see_no("Reconnecting")
    player.press("d")
    player.see("steps 2 ", "◆ 1 of 3")
    watcher.see("• • ")


def test_a_bot_and_a_starter_finish_their_round(nodes, tmp_path):
    cluster, entry = entry_of(nodes, mode="race", min_players=3, clock="lockstep", turn_ms=0,
                              rounds=1)
    command = [*build_starter("python", tmp_path), place(entry), "starter"]
    with ThreadPoolExecutor() as pool, subprocess.Popen(
            command, env=environment(), stderr=subprocess.PIPE, text=True) as starter:
        try:
            bot = pool.submit(maze, "bot", "--server", place(entry), "--rounds", "1", "--json")
            entry.play("ada").walk("ee")
            kill_owner_after(cluster, 6)
            entry.play("ada").walk("e" * 8)
            assert [(row["finished"], row["steps"]) for row in rows(bot.result())] == [(True, 10)]
            assert "score 3, steps 10" in starter.communicate(timeout=PATIENCE)[1]
        finally:
            starter.kill()


def test_the_page_plays_on(page, nodes):
    cluster, entry = entry_of(nodes)
    page.open(entry, "#play=main")
    enter(page, "ada")
    page.press("dd")
    page.see(".tally", "◆ 1 · 2 steps")
    kill_owner_after(cluster, 2)
    page.see(".link-news")
    page.until(lambda: not page.all(".offline"))
    page.see(".standings", "ada")
    page.press("dd")
    page.see(".tally", "◆ 2 · 4 steps")


def test_the_projector_shows_on(page, nodes):
    cluster, entry = entry_of(nodes)
    entry.play("ada").walk("e")
    page.open(entry, projector_fragment(entry))
    page.see(".standings", "ada")
    kill_owner_after(cluster, 1)
    entry.play("ada")
    entry.play("bob")
    page.see(".standings", "bob")
