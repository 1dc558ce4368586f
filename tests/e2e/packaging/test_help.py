"""What every command does for somebody who is guessing."""

import pytest

from support.commands import flags, groups, helps, run


def test_every_command_has_help_with_an_example_and_a_version():
    assert {"mazed", "mazed check", "maze play", "maze admin contest"} <= set(helps())
    version = run("mazed", "--version").stdout.split()[1]
    for command, text in helps().items():
        assert text.startswith(f"Usage: {command} ")
        assert command in text.partition("\nExamples:\n")[2], command
        assert run(command, "--version").stdout == f"{command.split()[0]} {version}\n"


def test_a_long_help_is_grouped_and_has_its_few_main_flags_on_the_first_screen():
    long = {command: text for command, text in helps().items()
            if len(set(flags(text)) - {"--help"}) > 7}
    assert {"mazed", "maze play", "maze admin cup"} <= set(long)
    for command, text in long.items():
        (heading, main), *_, last = (
            (heading, rows) for heading, rows in groups(text).items() if rows[0].startswith("--"))
        assert heading.startswith("Main flags") and len(main) <= 6, command
        assert set(main) <= set(flags("\n".join(text.splitlines()[:24]))), command
        # A flag that no group names would be here.
        assert last == ("Other flags", ["--help"]), command


def test_every_help_fits_80_columns_and_has_no_flag_twice_and_no_empty_group():
    for command, text in helps().items():
        assert [line for line in text.splitlines() if len(line) > 80] == [], command
        assert len(flags(text)) == len(set(flags(text))), command
        assert ":\n\n" not in text, command


def test_every_command_with_flags_guesses_at_a_mistyped_one():
    for command in (command for command, text in helps().items() if flags(text)):
        result = run(command, "--verison")
        assert result.returncode == 2 and "did you mean --version?" in result.stderr, command


@pytest.mark.parametrize("typed, status, meant", [
    ("mazed chekc lesson", 2, "check"),
    ("mazed verfy", 2, "verify"),
    ("mazed play", 2, "maze play"),
    ("mazed help", 2, "mazed --help"),
    ("mazed riddle hapy", 2, "happy"),
    ("maze check lesson", 2, "mazed check"),
    ("maze paly", 2, "play"),
    ("maze bot tremeux", 2, "tremaux"),
    ("maze new pyton", 2, "python"),
    ("maze admin stauts", 2, "status"),
    ("maze admin contest strat", 2, "start"),
    ("maze arena --bot colector", 2, "collector"),
    ("mazed clasic --port 0", 1, "classic"),
    ("mazed cave --port 0", 1, "caves"),
    ("mazed check manr", 1, "manor"),
    ("mazed convert celar.txt --to grid", 1, "cellar.txt"),
    ("mazed check term/atic.txt", 1, "term/attic.txt"),
    ("mazed gen:wilsen:21x21 --port 0", 1, "wilson"),
    ("mazed gen backtraker", 1, "backtracker"),
    ("maze run --maze leson -- true", 1, "lesson"),
])
def test_a_mistyped_word_gets_the_nearest_match(typed, status, meant, tmp_path):
    (tmp_path / "term").mkdir()
    for name in "cellar.txt", "term/attic.txt":
        (tmp_path / name).touch()
    result = run(typed, cwd=tmp_path)
    assert result.returncode == status
    assert f"did you mean {meant}?" in result.stdout + result.stderr


def test_a_name_near_to_none_gets_the_list(tmp_path):
    assert "lesson, classic" in run("mazed check xyzzy", cwd=tmp_path).stdout


def test_a_config_file_given_as_a_maze_is_pointed_to_its_flag(tmp_path):
    (tmp_path / "rooms.json").write_text('{"fog": 2}')
    assert "--config" in run("mazed rooms.json --port 0", cwd=tmp_path).stderr


def test_a_file_wins_over_a_command_that_it_resembles(mazed, launch, tmp_path):
    (tmp_path / "checks").write_text("#####\n#S T#\n#####\n")
    assert launch(mazed, "checks", "--port", "0", cwd=tmp_path).play("ada").round["width"] == 5


@pytest.mark.parametrize("typed, meant", [("clasic", "classic"), ("gen:prin", "prim")])
def test_the_server_guesses_at_a_maze_too(client, typed, meant):
    assert f"you mean {meant}?" in client.ask("create", room="mine", maze=typed)["message"]
