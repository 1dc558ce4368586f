"""A contest's table follows the roster while it runs, and keeps the one that it ended with."""

import pytest

from support.contest import Course, solve

pytestmark = pytest.mark.usefixtures("data")


@pytest.fixture
def course(hosted):
    return Course(hosted(pause_ms=0)).enrol(ada={"Group": "A"}, bob={"Group": "B"})


def tables(course, number):
    return [course.fetch("contest_table", format=format, contest=number)
            for format in ("csv", "json")]


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_contest_that_is_over_keeps_its_roster(hosted, course, is_stopped):
    ada = course.seat("ada")
    course.start(2 if is_stopped else 1)
    solve(ada)
    if is_stopped:
        course.ask("contest_stop")
    first = tables(course, 1)
    course.enrol(ada={"Term": "2"}, cyd={})
    assert tables(course, 1) == first

    course.server.kill()
    course = Course(hosted())
    assert tables(course, 1) == first
    course.start(1)
    assert tables(course, 1) == first
    assert list(course.export()) == ["ada", "bob", "cyd"] and course.export()["ada"]["Term"] == "2"


def test_an_import_during_a_contest_counts_for_it(hosted, course):
    course.start(1)
    course.enrol(bob={"Group": "C"}, cyd={"Group": "D"})
    assert "cyd" in course.export()
    solve(course.seat("cyd"))
    course.server.kill()
    assert {name: row["Group"] for name, row in Course(hosted()).export().items()} == {
        "ada": "A", "bob": "C", "cyd": "D"}


def test_somebody_on_no_roster_who_plays_only_the_last_maze_has_a_row(hosted, course):
    token = course.ask("token", name="dan", create=True)["token"]
    course.start(1)
    solve(course.server.join(token=token))
    course.server.kill()
    assert Course(hosted()).export()["dan"]["rank"] == "1"


def test_a_contest_without_a_roster_keeps_its_accounts_when_one_is_imported(hosted):
    course = Course(hosted())
    course.ask("token", name="dan", create=True)
    course.start(1)
    course.ask("contest_stop")
    assert list(course.enrol("ada").export()) == ["dan"]
