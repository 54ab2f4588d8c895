"""What a check of a definition finds, and the word that its author probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches

from letopis.engine.phrases import Phrase

Path = tuple[str | int, ...]
Found = tuple[Path, Phrase]

MAX_MISTAKES = 50
LISTED = 24
"""How many of the right words a message lists, when none of them is near."""

_SYNONYMS = {
    "at_most": ("max", "maximum", "limit", "cap"),
    "at_least": ("min", "minimum"),
    "points": ("vp", "score"),
    "for_each": ("per", "each"),
    "if": ("condition", "conditions"),
    "within": ("radius", "range", "distance"),
    "text": ("description",),
    "title": ("name",),
    "rival": ("enemy", "opponent"),
    "enemy": ("rival", "opponent"),
}
"""Words of the format, with those that authors reach for and that look nothing like them."""


class Enough(Exception):
    """So many mistakes have been found that looking for more would help nobody."""


class Check:
    """The mistakes found so far."""

    def __init__(self) -> None:
        self.found: list[Found] = []

    def fault(self, path: Path, message: Phrase) -> None:
        self.found.append((path, message))
        if len(self.found) >= MAX_MISTAKES:
            raise Enough


def key_of(path: Path, first: int = 0) -> str:
    """A path as `rule[2].if[0]`, its lists numbered from `first`."""
    return "".join(f"[{part + first}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def quoted(written: object) -> str:
    """What an author wrote, short enough to repeat."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(written)[:61])
    return text if len(text) <= 60 else f"{text[:59]}…"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """A synonym, or one with the same letters in another order, which is the commonest slip, or else the most alike."""
    folded, written = {each.casefold(): each for each in known}, word[:80].casefold()
    sure = [each for each in folded if written in _SYNONYMS.get(each, ()) or sorted(each) == sorted(written)]
    return next((folded[each] for each in sure or get_close_matches(written, folded, 1)), None)


def foreign(word: str) -> str | None:
    """Its first letter that is not Latin. A Cyrillic one can look just like the right one."""
    return next((letter for letter in word[:80] if letter.isalpha() and not letter.isascii()), None)


def unknown(kind: str, word: str, known: Iterable[str]) -> Phrase:
    """There is no such thing of this kind: with the nearest right word, or else with them all."""
    words = list(dict.fromkeys(known))
    meant = nearest(word, words)
    listed = words if meant is None and 0 < len(words) <= LISTED else None
    what = Phrase(f"mistake.kind.{kind}", word=quoted(word))
    return Phrase("mistake.unknown", what=what, letter=meant and foreign(word), meant=meant, known=listed)
