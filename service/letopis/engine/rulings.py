"""Clauses, and the rulings that cite them. A ruling holds codes and numbers; `words` renders it."""

from typing import Literal, assert_never

from letopis.engine.dice import Roll
from letopis.engine.geometry import thousandths
from letopis.engine.values import Point, Value

Verdict = Literal["upheld", "violated", "foul", "waived", "met", "not_met", "applied", "instructed"]
Origin = Literal["computed", "measured", "attested", "rolled", "judged"]
Relation = Literal["at_most", "at_least", "exactly", "more_than"]
Fact = str | bool | int | float | tuple[str | int | float, ...]


class Clause(Value, frozen=True):
    """A public clause or reading id. `code` tells apart the points made under one id; `options` are those relied on."""

    id: str
    code: str = ""
    options: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.id, self.code)


def key_of(clause: str, code: str) -> str:
    """The name of a clause's wording in the texts, and the start of its prompts' keys."""
    return f"{clause}.{code}" if code else clause


class Measurement(Value, frozen=True, omit_defaults=True):
    """A value against its limit, in inches unless `unit` says otherwise.

    `value` is absent when a player attested the answer without a figure. `line` is where the tape lay.
    """

    relation: Relation
    """How `value` must stand to `limit`."""
    limit: float
    """What the rule asks for."""
    holds: bool
    """Whether it does stand so."""
    origin: Origin
    value: float | None = None
    """What was measured or stated."""
    unit: str = "inches"
    """What `value` and `limit` count."""
    tolerance: float = 0.0
    """By how much it could miss and still hold."""
    subject: str | None = None
    """The id of what was measured."""
    line: tuple[Point, Point] | None = None
    """The two ends of the tape."""

    @property
    def margin(self) -> float | None:
        """How far the value lies inside its limit, tolerance included; negative if outside."""
        return None if self.value is None else margin(self.value, self.relation, self.limit, self.tolerance)


def margin(value: float, relation: Relation, limit: float, tolerance: float) -> float:
    match relation:
        case "at_most":
            inside = limit - value
        case "at_least" | "more_than":
            inside = value - limit
        case "exactly":
            inside = -abs(value - limit)
        case _:
            assert_never(relation)
    return thousandths(inside + tolerance)


def compare(value: float, relation: Relation, limit: float, tolerance: float) -> bool:
    inside = margin(value, relation, limit, tolerance)
    return inside > 0 if relation == "more_than" else inside >= 0


class Ruling(Value, frozen=True, omit_defaults=True):
    """One decision of the referee under one clause. Its id is `seq.index`.

    A requirement is `upheld` or `violated`; a violation that was let stand is a `foul`, or `waived` by a judge.
    A condition is `met` or `not_met`. A consequence is `applied`, or `instructed` if the players must carry it out
    on the table. `origin` says what the ruling rests on, and `cause` is the id of the ruling that led to it.
    """

    id: str
    """`seq.index`: the entry, and the ruling's place in it from 1."""
    clause: str
    verdict: Verdict
    origin: Origin
    code: str = ""
    """Which of the clause's wordings applies."""
    seat: str | None = None
    subjects: tuple[str, ...] = ()
    """The ids of the pieces or units concerned."""
    facts: dict[str, Fact] = {}
    """The values that the wording quotes."""
    measurements: tuple[Measurement, ...] = ()
    """Each value that was compared, with its limit."""
    dice: tuple[Roll, ...] = ()
    """The dice that decided it."""
    options: dict[str, Fact] = {}
    """The house-rule options that it relied on."""
    cause: str | None = None
    """The id of the ruling that led to it."""


class Remark(Value, frozen=True, omit_defaults=True):
    """Something that stands now under a clause: a duty still owed, or a line of the game's summary."""

    clause: str
    code: str = ""
    """Which of the clause's wordings applies."""
    seat: str | None = None
    subjects: tuple[str, ...] = ()
    """The ids of the pieces or units concerned."""
    facts: dict[str, Fact] = {}
    """The values that the wording quotes."""


def remark(clause: Clause, seat: str | None, /, *subjects: str, **facts: Fact) -> Remark:
    return Remark(clause.id, clause.code, seat, subjects, facts)
