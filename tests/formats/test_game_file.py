import pytest

from letopis.engine.values import Invalid
from letopis.formats.game_file import GameFile, read_game_file
from tests.support.files import source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_game_file_is_read_however_it_was_saved(encoding):
    text = '{"game": {"mission": "football"},\r\n"actions": [{"type": "pass", "note": "Пас через центр"}]}\r\n'
    expected = GameFile({"mission": "football"}, ({"type": "pass", "note": "Пас через центр"},))
    assert read_game_file(source(text.encode(encoding))) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"game": {},\n"actions": [{},]}', "line 2, .*no comma"),
        ("{“game”: {}}", "straight double quotation marks"),
        ('{"game": {} // mine\n}', "no comments"),
        ('{"game": {', "ends too early"),
        ('{"seq": 1}\n{"seq": 2}', "as in an export"),
        ('{"mission": "football"}', "a game file is"),
        ('{"game": {}, "actions": [{"type": "move"}, {"seat": "red"}]}', r"actions\[1\]: .*type"),
        ('{"game": {"mode": 1, "mode": 2}}', "'mode' appears twice"),
        ('{"game": {"x": NaN}}', "finite"),
        ('{"game": {"x": 1e999}}', "finite"),
        ('{"game": {"x": "\\ud800"}}', "half of a character"),
        ('{"game": {"x": ' + "9" * 5000 + "}}", "too many digits"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_game_file(source(text))
