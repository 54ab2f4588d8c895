"""What holds of every page's source."""

import re
from pathlib import Path

import letopis
from tests.support.russian import english_in

STATIC = Path(letopis.__file__).parent / "web" / "static"
SCRIPTS = {path.relative_to(STATIC).as_posix(): path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js")}


def test_every_number_is_typed_into_the_field_that_reads_both_decimal_separators():
    own_field = re.compile(r"""h\(\s*"input[^)]*(type: "number"|inputmode)|\.type = "number\"""")
    assert [name for name, script in SCRIPTS.items() if own_field.search(script)] == ["parts/decimal.js"]


def test_the_russian_strings_hold_no_english():
    found = {}
    for name, script in SCRIPTS.items():
        for strings in re.findall(r"^( +)ru: \{$(.*?)^\1\}", script, re.MULTILINE | re.DOTALL):
            code = re.sub(r"/\*.*?\*/|\$\{[^{}]*\}", "", strings[1])
            found[name] = english_in(
                " ".join(text[1:-1] for text, key in re.findall(r'("[^"\n]*"|`[^`]*`)(:?)', code) if not key)
            )
    assert len(found) > 20
    assert {name: words for name, words in found.items() if words} == {}
