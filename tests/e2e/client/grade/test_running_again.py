"""A second run grades only what has changed, on the same mazes."""

import json
import os
import shutil
import signal
import socket
import subprocess

from support.connection import PATIENCE
from support.grading import FEW_MAZES, SCALE, STARTER, feedback, grade, grades, hand_in
from support.paths import PROGRAMS
from support.running import environment


def counting(folder, name):
    """A starter that leaves a mark each time that it starts."""
    return {f"{name}/maze.txt": f"run: printf {name[0]} >> {folder}/starts; exec python3 bot.py\n",
            f"{name}/bot.py": STARTER}


def test_only_what_changed_is_played_and_on_the_same_mazes(tmp_path):
    for name in ("ada", "ben", "cy"):
        hand_in(tmp_path / "class", counting(tmp_path, name))
    flags = ["--no-sandbox", "--jobs", "1"]
    first = grades(tmp_path, grade(tmp_path, *flags, "--maze", "gen:15x11", "--mazes", "3", *SCALE))
    (tmp_path / "starts").write_text("")
    (tmp_path / "class/ben/bot.py").write_text(STARTER + "# better\n")
    os.utime(tmp_path / "class/ada/bot.py", (0, 0))
    shutil.rmtree(tmp_path / "class/cy")
    page = feedback(tmp_path, "ada")
    second = grade(tmp_path, *flags)
    assert grades(tmp_path, second) == {name: first[name] for name in ("ada", "ben")}
    assert (tmp_path / "starts").read_text() == "b"
    assert "Kept the earlier result of 1 unchanged bot." in second.stdout
    assert sorted(os.listdir(tmp_path / "grades/feedback")) == ["ada.html", "ben.html"]
    assert feedback(tmp_path, "ada").startswith(page.split("Graded on")[0])

    grade(tmp_path, *flags, "--seed", "other")
    assert sorted((tmp_path / "starts").read_text()) == ["a", "b", "b"]


def test_the_run_file_alone_repeats_a_run(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": STARTER})
    first = grades(tmp_path, grade(tmp_path, "--maze", "gen:prim:15x11", "--mazes", "5", "--fog",
                                   "2", "--points", "7", *SCALE))
    kept = (tmp_path / "grades/run.json").read_text()
    shutil.rmtree(tmp_path / "grades")
    hand_in(tmp_path, {"grades/run.json": kept})
    assert grades(tmp_path, grade(tmp_path)) == first
    assert json.loads((tmp_path / "grades/run.json").read_text()) == json.loads(kept)


def test_a_damaged_cache_is_played_again(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": STARTER})
    first = grades(tmp_path, grade(tmp_path, *FEW_MAZES))
    [file] = (tmp_path / "grades/cache").iterdir()
    for text in [json.dumps(json.loads(file.read_text())[:3]), "{"]:
        file.write_text(text)
        assert grades(tmp_path, grade(tmp_path)) == first


def test_what_failed_for_want_of_a_library_is_tried_again(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": STARTER.replace("import json", "import json, extra")})
    flags = [*FEW_MAZES, *SCALE, "--no-sandbox"]
    env = {"PYTHONPATH": str(tmp_path / "library")}
    assert "No module named" in grades(tmp_path, grade(tmp_path, *flags, env=env))["ada"]["reason"]
    hand_in(tmp_path, {"library/extra.py": ""})
    assert float(grades(tmp_path, grade(tmp_path, *flags, env=env))["ada"]["points"]) > 0


def test_a_missing_compiler_costs_the_student_nothing(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": STARTER, "ben.rs": "fn main() {}\n"})
    (tmp_path / "bin").mkdir()
    for program in ("sh", "tar", "mkdir", "python3"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program, path=os.defpath))
    result = grade(tmp_path, *FEW_MAZES, *SCALE, "--no-sandbox",
                   env={"PATH": str(tmp_path / "bin")})
    rows = grades(tmp_path)
    assert result.returncode == 1 and "apt install rustc" in result.stderr
    assert "1 student has no points yet" in result.stderr
    assert (rows["ada"]["status"], rows["ben"]["points"]) == ("graded", "")
    assert "lacks rustc" in rows["ben"]["reason"]


def test_ctrl_c_keeps_what_is_done_and_two_runs_do_not_share_a_folder(tmp_path):
    hand_in(tmp_path / "class", counting(tmp_path, "ada"))
    flags = ["--no-sandbox", "--mazes", "2", "--move-seconds", "60", *SCALE]
    first = grades(tmp_path, grade(tmp_path, *flags))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        hand_in(tmp_path / "class", {"ben/maze.txt": "run: nc -d %s %d\n" % listener.getsockname()})
        run = subprocess.Popen([PROGRAMS / "maze", "grade", "class", *flags], cwd=tmp_path,
                               env=environment(), stderr=subprocess.PIPE, text=True)
        with listener.accept()[0] as bot:
            assert "another maze grade" in grade(tmp_path, *flags).stderr
            run.send_signal(signal.SIGINT)
            assert "1 of 2 done" in run.communicate(timeout=PATIENCE)[1]
            bot.settimeout(PATIENCE)
            assert (run.returncode, bot.recv(1)) == (1, b"")
    assert grades(tmp_path) == first and not list((tmp_path / "grades").glob(".*"))


def test_last_times_grades_are_not_written_over_as_a_roster(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": STARTER})
    grades(tmp_path, grade(tmp_path, *FEW_MAZES))
    assert "copy it elsewhere" in grade(tmp_path, "--roster", "grades/grades.csv").stderr


def test_a_download_of_late_work_alone_does_not_replace_the_class(tmp_path):
    hand_in(tmp_path, {f"class/{name}.py": STARTER for name in ("ada", "ben", "cy")})
    first = grades(tmp_path, grade(tmp_path, *FEW_MAZES))
    hand_in(tmp_path, {"late/di.py": STARTER})
    result = grade(tmp_path, path="late")
    assert result.returncode == 1 and "3 of the 3" in result.stderr and grades(tmp_path) == first


def test_a_gradebook_of_an_earlier_run_is_not_left_beside_new_grades(tmp_path):
    hand_in(tmp_path / "class", {"ada.py": STARTER})
    grades(tmp_path, grade(tmp_path, *FEW_MAZES))
    hand_in(tmp_path, {"grades/canvas.csv": "old"})
    said = grade(tmp_path, "--seed", "3", *SCALE).stderr
    assert "not the mazes of the last run" in said and "there will be no canvas.csv" in said
    assert not (tmp_path / "grades/canvas.csv").exists()
