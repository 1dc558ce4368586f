"""The bracket's page, on a projector of 1280x720."""

import pytest

from support.arena import entering
from support.offline_cup import bracket, cup, field, names

pytest_plugins = ["support.browser"]

LONGEST = "Wolfeschlegelsteinhausen"
LAYOUT = """
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    return {
        matches: all(".match").map(match => all(".name", match).map(name => name.textContent)),
        winners: all(".won .name").map(name => name.textContent),
        cut: all(".name").filter(name => name.scrollWidth > name.clientWidth).length,
        smallest: Math.min(...all(".name").map(name => parseInt(getComputedStyle(name).fontSize))),
        bottom: document.querySelector(".tree").getBoundingClientRect().bottom,
        spare: innerWidth - document.documentElement.scrollWidth,
    };"""


@pytest.mark.parametrize("count", [2, 13, 33])
def test_every_match_is_shown_and_the_last_stages_fit_the_first_screen(tmp_path, page, count):
    found = bracket(cup(tmp_path, "--json", "--report", "page.html",
                        *entering(f"{LONGEST}=rival", "hannah.okafor15=rival", *field(count - 2))))
    page.resize(1280, 720)
    page.driver.get((tmp_path / "page.html").as_uri())
    page.see("h1", f"{found['winner']} wins the cup")
    layout = page.run(LAYOUT)
    assert sorted(layout["matches"]) == sorted(
        [name for name in names(match) if name] for match in found["matches"])
    assert sorted(layout["winners"]) == sorted(match["winner"] for match in found["matches"])
    assert layout["cut"] == 0 and layout["smallest"] >= 15
    assert layout["bottom"] <= 720 and layout["spare"] >= 0
