"""Leaving out of a mission's rules the parts that a reader will not show."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.values import Value
from letopis.usecases.missions.views import MissionClause, MissionRules

Omitted = Annotated[
    list[Literal["texts", "clauses", "options", "terms"]],
    Meta(
        max_length=4,
        description="Parts to leave empty, with commas between. `texts` is the wording of the clauses, the readings, "
        "the revisions' mends and a file's sheet. `clauses` is all that, and the clauses' ids and titles too.",
    ),
]


class Abridgement(Value, frozen=True):
    """How much of the rules to read."""

    omit: Omitted = []


def abridged(rules: MissionRules, omit: Omitted) -> MissionRules:
    def headings(clauses: list[MissionClause]) -> list[MissionClause]:
        return [] if "clauses" in omit else [replace(clause, text="", readings=[]) for clause in clauses]

    if "texts" in omit or "clauses" in omit:
        rules = replace(
            rules,
            clauses=headings(rules.clauses),
            base_clauses=headings(rules.base_clauses),
            readings=[],
            revisions=[replace(revision, mends=[]) for revision in rules.revisions],
            sheet=None,
        )
    return replace(
        rules, options=[] if "options" in omit else rules.options, terms={} if "terms" in omit else rules.terms
    )
