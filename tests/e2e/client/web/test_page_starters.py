"""The page hands out what maze new does."""

import re
from urllib.parse import urlsplit

from selenium.webdriver.support.select import Select

from support.running import maze, place
from support.starters import STARTERS
from support.web import Site

pytest_plugins = ["support.browser"]


def test_the_page_and_maze_new_give_the_same_files_and_commands(page, serve, tmp_path):
    server = serve(http_port=0)
    page.open(server)
    languages = Select(page.see(".starters select"))
    assert len(languages.options) == len(STARTERS)
    for language, row in STARTERS.items():
        languages.select_by_visible_text(row["title"])
        link = page.see(".starters a[download]", row["file"])
        said = maze("new", language, cwd=tmp_path).stdout
        said = said.replace("HOST[:PORT] NAME [TOKEN]", f"{place(server)} NAME")
        shown = {line.text for line in page.all(".starters code")}
        assert shown == set(re.findall(r"^  (.*)", said, re.MULTILINE))
        download = Site(server).fetch(urlsplit(link.get_attribute("href")).path)
        assert download.body == (tmp_path / link.get_attribute("download")).read_bytes()
