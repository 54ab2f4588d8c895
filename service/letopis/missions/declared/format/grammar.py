"""The few things that a definition writes inside a string. Nothing nests, so nothing here recurses.

amount      3 | held | 2 x rival kills - losses + 1
condition   held > rival held | painted | not painted
places      consoles | enemy zones | rival held
faces       4 | 1-3 | 5+
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

Sign = Literal[">", ">=", "=", "!=", "<=", "<"]

MAX_TERMS = 8
WHOSE_COUNT = ("rival", "weakest", "total")
WHOSE_PLACE = ("my", "enemy", "neutral")
THIS = "this"
"""The place that a report is about."""

_SIGNS: dict[str, Sign] = {sign: sign for sign in get_args(Sign)} | {"≥": ">=", "==": "=", "≠": "!=", "≤": "<="}
_SIGN = re.compile(r"([<>=!≥≤≠]+)")
_NUMBER = r"[0-9]{1,7}"
_TERM = re.compile(rf"(?:({_NUMBER})(?: [xх] | ?[×*] ?))?(?:([^\W\d]\w*) )?([^\W\d][\w.]*)")
_FACES = re.compile(r"([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4})|(\+))?")


class Unreadable(Exception):
    """The string does not follow the grammar. `piece` is the part at fault."""

    def __init__(self, what: Literal["term", "terms", "sign", "signs", "faces"], piece: str) -> None:
        self.what = what
        self.piece = piece


class Term(NamedTuple):
    """A multiple of somebody's count or, with no name, a plain number."""

    times: int
    name: str | None = None
    whose: str | None = None


class Comparison(NamedTuple):
    """Two amounts and a sign. It is `bare` if it was written as one name, with or without `not`."""

    left: tuple[Term, ...]
    sign: Sign
    right: tuple[Term, ...]
    bare: bool = False


@lru_cache(maxsize=4096)
def terms(amount: int | str) -> tuple[Term, ...]:
    """The terms whose sum an amount is."""
    if isinstance(amount, int):
        return (Term(amount),)
    text = " ".join(amount.replace("−", "-").split())
    pieces = re.split(r" ?([+-]) ?", text if text.startswith("-") else f"+{text}")[1:]
    if len(pieces) > 2 * MAX_TERMS:
        raise Unreadable("terms", amount)
    signs = (-1 if sign == "-" else 1 for sign in pieces[::2])
    return tuple(_term(sign, piece, amount) for sign, piece in zip(signs, pieces[1::2], strict=True))


def _term(sign: int, text: str, amount: str) -> Term:
    if re.fullmatch(_NUMBER, text):
        return Term(sign * int(text))
    if found := _TERM.fullmatch(text):
        return Term(sign * int(found[1] or 1), found[3], found[2])
    raise Unreadable("term", text or amount)


@lru_cache(maxsize=4096)
def comparison(condition: str) -> Comparison:
    match _SIGN.split(condition.strip()):
        case [alone] if alone.startswith("not "):
            return Comparison(terms(alone.removeprefix("not ")), "=", (Term(0),), bare=True)
        case [alone]:
            return Comparison(terms(alone), ">=", (Term(1),), bare=True)
        case [left, sign, right] if sign in _SIGNS:
            if not (left.strip() and right.strip()):
                raise Unreadable("term", condition)
            return Comparison(terms(left), _SIGNS[sign], terms(right))
        case [_, sign, _]:
            raise Unreadable("sign", sign)
    raise Unreadable("signs", condition)


def selected(places: str) -> tuple[str | None, str]:
    """Whose places, if that is said, and the name."""
    whose, _, name = " ".join(places.split()).rpartition(" ")
    return whose or None, name


def counted(places: str) -> tuple[bool, str]:
    """For the places that a count found: whether they are the rivals', and the count's name."""
    whose, name = selected(places)
    return (True, name) if whose == "rival" else (False, places)


def dice(written: str) -> tuple[int, int]:
    """How many dice, and their sides."""
    count, _, sides = written.upper().partition("D")
    return int(count or 1), int(sides)


def faces(on: int | str, highest: int) -> range:
    """The totals that a row of a dice table stands for."""
    if not (found := _FACES.fullmatch(str(on).strip())):
        raise Unreadable("faces", str(on))
    return range(int(found[1]), (highest if found[3] else int(found[2] or found[1])) + 1)
