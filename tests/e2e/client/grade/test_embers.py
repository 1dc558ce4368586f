"""maze grade --mode embers."""

import shlex

from support.arena import table
from support.grading import STARTER, blocks, feedback, grade, grades, hand_in
from support.running import maze

GAME = ("--mode", "embers", "--maze", "gen:backtracker:21x15,loops=100%", "--turns", "150",
        "--mazes", "4", "--seed", "hush-hush")


def test_points_run_up_to_the_best_bot_for_embers_and_a_maze_can_be_played_again(tmp_path):
    hand_in(tmp_path / "class", {"ada/bot.py": STARTER})
    ada = grades(tmp_path, grade(tmp_path, *GAME, "--points", "10"))["ada"]
    rows = table(maze("arena", *GAME, "--json", "--bot", "me=python3 class/ada/bot.py", "--bot",
                      "value", "--bot", "triangulate", cwd=tmp_path))
    assert float(ada["score"]) == rows["me"]["score"]
    page = feedback(tmp_path, "ada")
    best = next(iter(rows.values()))
    assert f"{best['score']:.4f} (the built-in {best['name']})" in page
    assert "hush-hush" not in page and "<th>Sum<th>Best" in page

    command = shlex.split(next(block for block in blocks(page) if "maze arena" in block))
    again = maze(*command[1:], "--json", cwd=tmp_path / "class/ada")
    assert [row["score"] for row in table(again).values()] == [min(rows["me"]["scores"])]
