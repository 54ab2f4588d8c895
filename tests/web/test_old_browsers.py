"""No page, script or style uses what Safari gained after iOS 15.4. A style may, inside `@supports`.

The list has what would break a page. What an old browser merely ignores, such as `text-wrap`, is allowed.
"""

import re
from pathlib import Path

import pytest

import letopis

FILES = [path for path in Path(letopis.__file__).parent.rglob("*") if path.suffix in (".js", ".css", ".html")]

# Each with an example of it.
IN_SCRIPTS = {
    r"AbortSignal\.(timeout|any)\b": "AbortSignal.timeout(1)",
    r"\.(toSorted|toReversed|toSpliced|with|isWellFormed|toWellFormed)\(": "rows.toSorted()",
    r"\.(union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom)\(": "a.union(b)",
    r"\b(Object|Map)\.groupBy|Array\.fromAsync|Promise\.(withResolvers|try)|RegExp\.escape|Iterator\.": "Map.groupBy",
    r"\.(values|keys|entries)\(\)\s*\.(map|filter|find|some|every|reduce|take|drop|toArray|flatMap|forEach)\(": (
        "seats.values().map(name)"
    ),
    r"\(\?<[=!]": "/(?<=a)b/",
    r"\bstatic\s*\{": "class A { static { a(); } }",
    r"""\bimport\b[^;]*\b(with|assert)\s*\{\s*type\b|type="importmap\"""": 'import a from "a" with { type: "json" };',
    r"URL\.(canParse|parse)\b|Response\.json\(|[sS]earchParams\.size|\.(toBase64|fromBase64|toHex)\(": "URL.parse(a)",
    r"\.(requestSubmit|showPicker|checkVisibility|startViewTransition|\w+Popover)\(|\bpopover\b": "a.showPicker()",
    r"\b(OffscreenCanvas|(Dec|C)ompressionStream|requestIdleCallback|adoptedStyleSheets)\b": "new OffscreenCanvas",
    r"navigator\.(wakeLock|userActivation)\.|\.inert\b|\bTemporal\.|Intl\.DurationFormat": "a.inert = true",
    r"\((width|height) *[<>]": 'matchMedia("(width > 56rem)")',
}
IN_STYLES = {
    r"@media[^{]*[<>]": "@media (width > 60rem) {",
    r"\b(color-mix|light-dark|round|mod)\(|\((from) ": "color: color-mix(in srgb, red, blue);",
    r"@(container|property|scope|starting-style)\b|\dcq(w|h|i|b|min|max)\b|\dr?lh\b": "@container (min-width: 1px) {",
    r"\bsubgrid\b|overflow(-[xy])?: clip|:user-(in)?valid|:popover-open|:modal\b|:dir\(": "overflow: clip;",
    r"(?m)^\s*&|[\s,]&[\s:.]": "a {\n  &:hover {}\n}",
}
SUPPORTS = re.compile(r"^@supports .*?^\}", re.MULTILINE | re.DOTALL)
ASKED_FOR = re.compile(r'"(\w+)" in globalThis')
COMMENT = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.MULTILINE | re.DOTALL)


def too_new(text, patterns):
    text = SUPPORTS.sub("", COMMENT.sub("", text))
    for name in ASKED_FOR.findall(text):
        text = text.replace(name, "")
    return [found[0] for pattern in patterns for found in re.finditer(pattern, text)]


def test_nothing_that_is_served_needs_more_than_ios_15_4():
    kinds = {".js": IN_SCRIPTS, ".css": IN_STYLES, ".html": IN_SCRIPTS | IN_STYLES}
    found = {"/".join(path.parts[-2:]): too_new(path.read_text(encoding="utf-8"), kinds[path.suffix]) for path in FILES}
    assert "core/api.js" in found
    assert {path: uses for path, uses in found.items() if uses} == {}


@pytest.mark.parametrize(("pattern", "example"), (IN_SCRIPTS | IN_STYLES).items())
def test_each_pattern_finds_its_example(pattern, example):
    assert too_new(example, [pattern])
