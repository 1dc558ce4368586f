"""Par in a round's result."""

import json
import subprocess

import pytest

from support.client import pick


@pytest.mark.parametrize("treasures, is_exact", [(15, True), (16, False)])
def test_a_result_has_the_par_that_check_reports(mazed, serve, treasures, is_exact):
    spec = f"gen:loops=30%,treasures={treasures},seed=par"
    report = json.loads(subprocess.check_output([mazed, "check", "--json", spec]))
    ada = serve(spec, max_steps=1).play("ada")
    ada.send("move", dir="stay")
    assert pick(ada.wait_for("result"), "par", "par_exact") == (report["par"], is_exact)


def test_a_large_maze_is_played_and_the_server_stops_while_par_is_unknown(serve):
    ada = serve("gen:701x701,loops=50%,seed=par").play("ada")
    assert ada.ask("move", dir="stay")["type"] == "view"


def test_a_person_is_told_par(serve):
    assert "(par is 2 steps)" in serve().transcript("join ada", "e", "e")
