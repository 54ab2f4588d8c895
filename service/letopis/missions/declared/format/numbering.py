"""Ids for the clauses whose author gave none."""

from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from letopis.missions.declared.format.definition import Citing, Definition
from letopis.missions.declared.format.rules import DeclaredRule

C = TypeVar("C", bound=Citing)


def numbered(definition: Definition) -> Definition:
    """The definition with an id for each rule and each other part that has a text: M1, M2 and so on down the sheet."""
    parts = [part for _, part in definition.citing()]
    if not any(map(_lacks_one, parts)):
        return definition
    taken = {part.clause for part in parts}
    free = (id for number in count(1) if (id := f"M{number}") not in taken)

    def cited(part: C) -> C:
        return replace(part, clause=next(free)) if _lacks_one(part) else part

    return replace(
        definition,
        places={name: cited(group) for name, group in definition.places.items()},
        exit=definition.exit and cited(definition.exit),
        reports={name: cited(report) for name, report in definition.reports.items()},
        rules=tuple(map(cited, definition.rules)),
        caps=tuple(map(cited, definition.caps)),
        victory=cited(definition.victory),
    )


def _lacks_one(part: Citing) -> bool:
    return part.clause is None and bool(part.text or part.title or isinstance(part, DeclaredRule))
