"""Whether a text may name a person. It errs toward yes, since somebody reads each one before it is erased."""

import re
from collections.abc import Callable

from letopis.tournament.state import name_key

_SHORTEST_WORD = 3


def naming(*names: str) -> Callable[[str], bool]:
    """A test for any word of the names, with any ending: Анна is in Анне, and Boris in Boris's. Not for initials."""
    stems: list[str] = []
    for name in map(name_key, names):
        words = re.findall(r"\w+", name)
        stems += map(_stem, [word for word in words if len(word) >= _SHORTEST_WORD] or words)
    pattern = re.compile("|".join(rf"(?<!\w){stem}" for stem in stems) or r"(?!)")
    return lambda text: pattern.search(name_key(text)) is not None


def _stem(word: str) -> str:
    """A pattern that allows for a Russian case: other last vowels, or the one that drops out of Павел and Лев."""
    stem = word.rstrip("аеийоуыьэюя")
    if stem == word:
        return re.sub(r"(?<=.)([ео])(?=.$)", r"[\1ь]?", word)
    return stem if len(stem) > 1 else word
