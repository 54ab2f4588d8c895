"""The parts of a saved game that need no service."""

import pytest

from letopis.formats.saved import linker, pictures
from letopis.formats.saved.frames import Film
from letopis.record.bodies import read_game_entry
from letopis.record.game import replay
from tests.support.chronicle import Chronicle


def test_a_game_with_too_many_pictures_keeps_its_first_its_last_and_some_of_every_quarter(monkeypatch):
    lines = Chronicle.of_example().export()[:-1]
    film = Film(replay(lines), [*map(read_game_entry, lines)])
    monkeypatch.setattr(pictures, "MOST_DRAWN", 200_000)
    shots = pictures.draw_pictures(film, film.shots(), {}, None).shots
    drawn, count = {int(key.split()[0]) for key in shots["en"]}, len(film.frames)
    assert shots["ru"].keys() == shots["en"].keys()
    assert {0, count - 1} <= drawn
    assert len(drawn) < count / 2
    assert {4 * frame // count for frame in drawn} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    "source", ["export { a };\n", 'import * as a from "./a.js";\n', "import.meta.url", '"</SCRIPT>"']
)
def test_a_module_that_would_break_a_saved_page_is_named(monkeypatch, source):
    monkeypatch.setattr(linker, "asset", lambda _: source)
    with pytest.raises(ValueError, match=r"odd\.js cannot go into a saved page"):
        linker.linked_script("odd.js")
