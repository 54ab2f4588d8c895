import re

from letopis.engine.words import texts
from letopis.missions.catalogue import MISSIONS
from scripts.mission_pages import FOLDER, pages


def test_the_committed_pages_are_what_the_texts_give():
    committed = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}
    fresh = pages()
    stale = sorted(name for name in committed | fresh if committed.get(name) != fresh.get(name))
    assert not stale, "run `make docs`"


def test_a_page_lists_each_clause_that_its_games_can_cite_once():
    for mission in MISSIONS.values():
        for name in (f"{mission.id}.md", f"{mission.id}.ru.md"):
            listed = re.findall(r"^\| ([A-Z]+\d+) \|", pages()[name], re.MULTILINE)
            assert sorted(listed) == sorted(texts(mission.packages, "en").clauses), name


def test_every_link_to_a_reading_finds_its_heading():
    for name, page in pages().items():
        headings = {heading.lower() for heading in re.findall(r"^### (.+)$", page, re.MULTILINE)}
        assert set(re.findall(r"\]\(#(.*?)\)", page)) <= headings, name
