"""Comparing the names of selections and profiles, which a catalogue seldom spells alike."""

import re
from collections.abc import Sequence
from functools import lru_cache

from letopis.formats.rosters.battlescribe import Profile

BATCH = re.compile(r"(\d{1,2}) ?x? (\D.*)", re.IGNORECASE)
"""Several models as one selection: "10 Grots", "9x Guardsman"."""

_QUALIFIER = re.compile(r" (w/|with |on |in )|(?<=.)[(\[]", re.IGNORECASE)
_WITH = re.compile(r" (w/|with )", re.IGNORECASE)
_PLURALS = ((r"men$", "man"), (r"ies$", "y"), (r"ves$", "f"), (r"(?<=ch|sh|ss)es$|(?<!s)[sz]$", ""))
_WARGEAR = re.compile(
    r"(gun|pistol|rifle|bolter|cannon|launcher|flamer|melta|blade|sword|axe|hammer|fist|claw|talon|spear|lance|pike|maul"
    r"|mace|staff|stave|knife|knive|whip|weapon|grenade|bomb|missile|rocket|shield|armou?r|pack|banner|icon|carbine"
    r"|blaster|stubber|shoota|choppa|slugga|klaw|scythe|glaive|halberd|bow|track|hull|feet|teeth|limb|flayer|vox"
    r"|пистолет|болтер|винтовка|пушка|пулем[её]т|огнем[её]т|меч|клинок|топор|молот|кулак|когти|копь[её]|посох|нож"
    r"|оружие|гранат|щит|броня|знамя|ранец)[sаыи]?$",
    re.IGNORECASE,
)
_FILLERS = frozenset({"squad", "squadron", "mob", "unit", "additional", "extra"})


@lru_cache(maxsize=1024)
def words(name: str) -> frozenset[str]:
    """The words that tell one name from another, in the singular."""
    batch = BATCH.fullmatch(name)
    return frozenset(map(_singular, re.findall(r"[^\W\d]+", (batch[2] if batch else name).casefold()))) - _FILLERS


def stem(name: str) -> str:
    """Who is meant, without his wargear or his damage bracket: "Boy w/ Shoota", "Riptide [1] (7-14 wounds)"."""
    return _QUALIFIER.split(name, maxsplit=1)[0]


def is_armed(name: str) -> bool:
    """Whether this names somebody with his wargear, as "Boy w/ Shoota" does."""
    return _WITH.search(name) is not None


def is_same(name: str, other: str) -> bool:
    return words(stem(name)) == words(stem(other))


def closest(name: str, profiles: Sequence[Profile]) -> Profile | None:
    """The profile whose name is most like this one, if they share a word. Of equals, the first is undamaged."""

    def likeness(profile: Profile) -> tuple[float, int]:
        own, other = words(stem(name)), words(stem(profile.name))
        return len(own & other) / (len(own | other) or 1), len(words(name) & words(profile.name))

    return max((each for each in profiles if likeness(each)[0]), key=likeness, default=None)


def _singular(word: str) -> str:
    for ending, replacement in _PLURALS:
        singular, is_plural = re.subn(ending, replacement, word)
        if is_plural:
            return singular
    return word


def is_weapon_name(name: str) -> bool:
    """Whether this ends as the names of wargear do. It serves a list in text, which has no profiles to go by."""
    return _WARGEAR.search(stem(name).strip()) is not None
