"""What maze grade writes."""

import csv
import json
import os
import re
import shutil

import pytest

from support.arena import entering, table
from support.grading import FEW_MAZES, SCALE, STARTER, blocks, feedback, grade, grades, hand_in
from support.paths import PROGRAMS
from support.running import finish, maze

CRASHES_IN_SECOND = """import json, sys
for line in sys.stdin:
    event = json.loads(line)
    if event["type"] == "view":
        assert event["round"] != 2, "<script>alert(1)</script>"
        print('{"type":"move","dir":"n"}', flush=True)
"""
BUILT_IN = ("collector", "tremaux", "wall", "random", "hobbit")


def test_points_run_from_random_to_the_best_built_in_bot(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": STARTER, "ben.py": "print()\n"})
    mazes = ["--mazes", "10", "--seed", "3"]
    rows = grades(tmp_path, grade(tmp_path, *mazes, "--points", "12.5"))
    ends = {name: row["score"] for name, row in
            table(maze("arena", *entering(*BUILT_IN), *mazes, "--json")).items()}
    share = (float(rows["ada"]["score"]) - ends["random"]) / (max(ends.values()) - ends["random"])
    assert 0 < share < 1 and rows["ada"]["points"] == f"{12.5 * share:.2f}"
    assert rows["ben"]["points"] == "0.00"

    score = float(rows["ada"]["score"])
    for flags, points in [(["--zero-at", "0", "--full-at", str(2 * score)], "6.25"),
                          (["--zero-at", "0", "--full-at", "0.01"], "12.50"),
                          (["--zero-at", "0.99", "--full-at", "1"], "0.00"),
                          (["--zero-at", "random", "--full-at", "wall"], "12.50")]:
        assert grades(tmp_path, grade(tmp_path, *flags))["ada"]["points"] == points


def test_mazes_that_cannot_part_the_two_ends_are_refused(tmp_path):
    hand_in(tmp_path, {"class/ada.py": STARTER, "one.txt": "####\n#ST#\n####\n"})
    result = grade(tmp_path, "--maze", "one.txt")
    assert result.returncode == 1 and "--zero-at and --full-at" in result.stderr


def test_every_student_and_every_submission_has_a_row_with_the_rosters_columns(tmp_path):
    hand_in(tmp_path, {"class/ada.py": STARTER, "class/stranger.py": STARTER,
                       "roster.csv": "name,status,note\nada,audit,=1+1\nben,,\n"})
    rows = grades(tmp_path, grade(tmp_path, *FEW_MAZES, "--roster", "roster.csv"))
    assert list(rows["ada"]) == [*"name status score low high points reason".split(),
                                 "roster_status", "note"]
    assert [(name, row["status"]) for name, row in rows.items()] == [
        ("ada", "graded"), ("ben", "missing"), ("stranger", "graded")]
    assert (rows["ada"]["note"], rows["ben"]["points"]) == ("'=1+1", "0.00")
    assert "roster" in rows["stranger"]["reason"]


def test_feedback_tells_one_student_what_happened_and_nothing_else(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": CRASHES_IN_SECOND, "benjamin.py": STARTER,
                                 "cy.c": "int main(void) { return <b>; }\n"})
    grades(tmp_path, grade(tmp_path, *FEW_MAZES))
    page = feedback(tmp_path, "ada")
    assert "<h3>Maze 2, after 0 steps" in page and page.count("<svg") == 3
    assert any("AssertionError: <script>" in block for block in blocks(page))
    assert not re.search("<script|benjamin|hush-hush", page)
    assert any("bot.c:1:" in block and "<b>" in block for block in blocks(feedback(tmp_path, "cy")))


@pytest.mark.parametrize("flags", [[], ["--maze", "gen:prim:15x11", "--fog", "2"],
                                   ["--maze", "mazes"], ["--maze", "lesson"]])
def test_the_command_in_the_feedback_plays_that_maze_again(tmp_path, flags):
    hand_in(tmp_path, {"class/ada/bot.py": STARTER, "mazes/one.txt": finish(
        PROGRAMS / "mazed", "gen", "15x11,seed=1").stdout})
    grades(tmp_path, grade(tmp_path, "--mazes", "3", "--seed", "1", *SCALE, *flags))
    shutil.rmtree(tmp_path / "mazes")
    page = feedback(tmp_path, "ada")
    steps, par = re.search(r'"own">(\d+) steps.*?"par">par (\d+)', page).groups()
    command = next(block for block in blocks(page) if "maze arena" in block)
    again = finish("sh", "-ec", command, cwd=tmp_path / "class/ada",
                   env={"PATH": f"{PROGRAMS}:{os.environ['PATH']}"})
    assert again.returncode == 0, again.stderr
    [replay] = (tmp_path / "class/ada/replays").iterdir()
    *_, ranking, end = map(json.loads, replay.read_text().splitlines())
    assert (ranking["rows"][0]["steps"], end["par"]) == (int(steps), int(par))


def test_the_report_has_real_names_and_points_out_those_who_played_alike(tmp_path):
    hand_in(tmp_path, {
        "class/Ada Example_1_assignsubmission_file/bot.py": STARTER,
        "class/Ben Sample_2_assignsubmission_file_/bot.py": STARTER + "# mine\n",
        "class/Zoë Démo_3_assignsubmission_file/bot.py": CRASHES_IN_SECOND,
        "class/Cy Test_4_assignsubmission_file/bot.py": "pass\n",
        "class/Di Test_5_assignsubmission_file/bot.py": "pass\n"})
    grades(tmp_path, grade(tmp_path, *FEW_MAZES))
    page = (tmp_path / "grades/report.html").read_text()
    [line] = re.findall(r"<li>(.*)", page)
    assert sorted(re.findall(r">([^<>]+)</a>", line)) == ["Ada Example", "Ben Sample"]
    assert re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d", page) and "<script" not in page
    assert '<a href="feedback/Zo%C3%AB_D%C3%A9mo.html">Zoë Démo</a>' in page


def test_a_groups_submission_counts_for_each_member_and_is_not_called_alike(tmp_path):
    hand_in(tmp_path, {"class/red/bot.py": STARTER, "roster.csv": "name,group\nada,red\nben,red\n"})
    rows = grades(tmp_path, grade(tmp_path, *FEW_MAZES, "--roster", "roster.csv"))
    assert list(rows) == ["ada", "ben"] and rows["ada"]["score"] == rows["ben"]["score"] != "0.0000"
    assert "No two submissions" in (tmp_path / "grades/report.html").read_text()


def test_a_canvas_gradebook_comes_back_filled_in(tmp_path):
    hand_in(tmp_path, {"class/exampleada_LATE_11_501_bot-2.py": STARTER, "book.csv": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Maze bot (77)\n"
        "    Points Possible,,,,,20.00\n"
        '"Example, Ada",11,s1,ada,A,\n"Sample, Ben",12,s2,ben,A,7\n"Demo, Cy",13,s3,cy,A,9\n'),
        "class/democy_13_502_bot.py.txt": STARTER})
    rows = grades(tmp_path, grade(tmp_path, *FEW_MAZES, *SCALE, "--roster", "book.csv"))
    with open(tmp_path / "grades/canvas.csv", newline="", encoding="utf-8-sig") as file:
        cells = {row["ID"]: row["Maze bot (77)"] for row in csv.DictReader(file)}
    assert float(cells["11"]) == round(20 * float(rows["ada"]["score"]), 2) > 0
    assert (cells["12"], cells["13"]) == ("7", "9") and "late" in rows["ada"]["reason"]


def test_a_moodle_worksheet_comes_back_filled_in(tmp_path):
    hand_in(tmp_path, {"class/Ada Example_123_assignsubmission_file/bot.py": STARTER, "sheet.csv": (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (grade),Feedback comments\n"
        "Participant 123,Ada Example,ada@example.edu,Submitted,,10.00,Yes,-,\n")})
    [row] = grades(tmp_path, grade(tmp_path, *FEW_MAZES, *SCALE, "--roster", "sheet.csv")).values()
    with open(tmp_path / "grades/moodle.csv", newline="", encoding="utf-8-sig") as file:
        [filled] = csv.DictReader(file)
    assert float(filled["Grade"]) == round(10 * float(row["score"]), 2) > 0


@pytest.mark.parametrize("files, said, has_points", [
    ({"bot.py": STARTER, "helper.py": "", "notes/a.txt": ""}, "maze arena --bot", True),
    ({"bot.c": "int main( {\n"}, "bot.c:1:", False),
    ({"essay.pdf": "%PDF"}, "essay.pdf", False)])
def test_gradescope_gets_its_results(tmp_path, files, said, has_points):
    hand_in(tmp_path / "class", files)
    [row] = grades(tmp_path, grade(tmp_path, *FEW_MAZES, *SCALE, "--gradescope")).values()
    results = json.loads((tmp_path / "grades/results.json").read_text())
    [test] = results["tests"]
    assert results["score"] == test["score"] == float(row["points"])
    assert (results["score"] > 0, test["max_score"], test["output_format"]) == (
        has_points, 100, "text")
    assert said in test["output"] and "hush-hush" not in json.dumps(results)


def test_of_two_programs_the_reason_says_which_was_run(tmp_path):
    hand_in(tmp_path / "class", {"ada/bot.py": STARTER, "ada/bot_final.py": STARTER})
    assert grades(tmp_path, grade(tmp_path, *FEW_MAZES))["ada"]["reason"] == (
        "bot.py was run, though bot_final.py looks like a program too.")


def test_a_print_in_the_starter_costs_nothing(tmp_path):
    noisy = STARTER.replace("    around = {", "    print('at', view['x'], 'x')\n    around = {")
    hand_in(tmp_path / "class", {"ada.py": STARTER, "ben.py": noisy})
    rows = grades(tmp_path, grade(tmp_path, "--mazes", "6", "--seed", "1"))
    assert noisy != STARTER and rows["ben"] == {**rows["ada"], "name": "ben"}


def test_a_dry_run_shows_what_it_found_and_touches_nothing(tmp_path):
    hand_in(tmp_path, {"class/ada/bot.c": "int main(void) {}\n", "class/cy/essay.pdf": "%PDF",
                       "roster.csv": "name\nada\nben\n"})
    result = grade(tmp_path, "--roster", "roster.csv", "--dry-run")
    assert re.findall(r"^(\w+).*: (.*)", result.stdout, re.MULTILINE) == [
        ("ada", "C"), ("ben", "missing"), ("cy", "not understood")]
    assert "gcc" in result.stdout and not (tmp_path / "grades").exists()


@pytest.mark.parametrize("flags, status, said", [
    (["--points", "0"], 2, "above 0"), (["--points", "nan"], 2, "above 0"),
    (["--full-at", "best"], 2, "collector"), (["--zero-at", "40"], 2, "from 0 to 1"),
    (["--no-sandbox", "--memory", "64"], 2, "do nothing"),
    (["--gradescope", "--roster", "grades.csv"], 2, "takes no --roster"),
    (["--assignment", "Maze"], 1, "Canvas or Moodle"), (["--roster", "nowhere"], 1, "nowhere"),
    (["--out", "."], 1, "grades.csv that would be written over"),
    (["--out", "grades.csv/x"], 1, "cannot write to"), (["--share", "nowhere"], 1, "nowhere")])
def test_a_mistake_is_explained_and_nothing_is_lost(tmp_path, flags, status, said):
    hand_in(tmp_path, {"class/ada.py": STARTER, "grades.csv": "mine"})
    result = grade(tmp_path, *flags)
    assert (result.returncode, result.stdout) == (status, "") and said in result.stderr
    assert (tmp_path / "grades.csv").read_text() == "mine"
