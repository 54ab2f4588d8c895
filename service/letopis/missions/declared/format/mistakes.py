"""What a check of a definition finds, and the word that its author probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches

from letopis.engine.phrases import Phrase

Path = tuple[str | int, ...]
Found = tuple[Path, Phrase]

LISTED = 24
"""How many of the right words a message lists, when none of them is near."""


def key_of(path: Path, first: int = 0) -> str:
    """A path as `rule[2].if[0]`, its lists numbered from `first`."""
    return "".join(f"[{part + first}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def quoted(written: object) -> str:
    """What an author wrote, short enough to repeat."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(written)[:61])
    return text if len(text) <= 60 else f"{text[:59]}…"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """One with the same letters in another order, which is the commonest slip, or else the most alike."""
    folded, written = {each.casefold(): each for each in known}, word[:80].casefold()
    shuffled = [each for each in folded if sorted(each) == sorted(written)]
    return next((folded[each] for each in shuffled or get_close_matches(written, folded, 1)), None)


def unknown(kind: str, word: str, known: Iterable[str]) -> Phrase:
    """There is no such thing of this kind: with the nearest right word, or else with them all."""
    words = list(dict.fromkeys(known))
    meant = nearest(word, words)
    listed = words if meant is None and 0 < len(words) <= LISTED else None
    return Phrase("mistake.unknown", what=Phrase(f"mistake.kind.{kind}", word=quoted(word)), meant=meant, known=listed)
