"""The referee's third layer, and the one door to geometry: ask the board, and if it does not know, ask the table.

A rule takes a length from the board, which is None when a position is unknown, and hands it to a `require_` or a
`find_` verb. An unknown requirement is attested by the action itself; an unknown finding becomes a prompt.
In place of None a rule may hand over an `Interval`: then the table is not asked what the log can answer, and is not
believed against it.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from letopis.engine.board import position
from letopis.engine.clauses import LENGTH_AGREES_WITH_THE_LOG
from letopis.engine.geometry import Interval, Shape, Span, between, clearance
from letopis.engine.prompts import Answer, AnyPrompt, NumberPrompt, WhichPrompt, YesNoPrompt
from letopis.engine.referee.asking import Asking
from letopis.engine.referee.lengths import Length, figure, judge, measure
from letopis.engine.rulings import Clause, Fact, Measurement, Origin, Relation, compare
from letopis.engine.state import P, S
from letopis.engine.values import Point

T = TypeVar("T", bound=str)

Place = str | Sequence[str] | Point | Shape | None
"""A piece, the nearest of several pieces, a point, a shape, or somewhere unknown."""

NEAR_MISSES = 8
"""How many of the things that are out of range a ruling keeps as evidence."""

MOST_MELEE_LEEWAY = 0.25
"""Inches of the tolerance that a charge or a blow may use. Nobody is held in melee by it."""


class Measuring(Asking[S, P]):
    """Takes lengths from the board, and rules on them."""

    def position(self, piece: str) -> Point | None:
        return position(self.state.board, piece)

    def shape(self, piece: str) -> Shape | None:
        """A piece's base or hull where it stands."""
        at = self.position(piece)
        return None if at is None else self.state.board[piece].shape_at(at)

    def distance(self, a: Place, b: Place) -> Span | None:
        """Edge to edge, but to the centre of a marker."""
        return _nearest(self._shapes(a, whole=False), self._shapes(b, whole=False))

    def gap(self, a: Place, b: Place) -> Span | None:
        """Edge to edge, a marker's base included: the length that decides contact."""
        return _nearest(self._shapes(a, whole=True), self._shapes(b, whole=True))

    def in_contact(self, a: Place, b: Place, *, models: bool = False) -> bool | None:
        """Whether two things touch, if the board knows. It makes no ruling.

        Here and in the other verbs of contact, two `models` get little leeway, or it would be the range of melee.
        """
        gap = self.gap(a, b)
        return None if gap is None else compare(figure(gap), "at_most", 0, self._touch(models))

    def require_length(
        self,
        clause: Clause,
        length: Length,
        relation: Relation,
        limit: float,
        /,
        *subjects: str,
        stated: float | None = None,
        leeway: float = 0.0,
        **facts: Fact,
    ) -> bool:
        """Rule on a length against its limit. Where the board does not know it, the `stated` one serves.

        `leeway` adds to the tolerance, for a length that rests on another measurement.
        """
        self._check_stated(length, stated, subjects)
        measurement = measure(length, relation, limit, self.tolerance + leeway, stated)
        if isinstance(length, Interval) and measurement.origin == "computed" and not measurement.holds:
            # There is no figure to show, so the ruling keeps the bound that settled it.
            is_over = length.least > limit
            facts |= {"log_least": figure(length.least)} if is_over else {"log_most": figure(length.most)}
        return self._require(clause, measurement, subjects, facts)

    def require_within(
        self, clause: Clause, a: str, b: str, limit: float, /, *, stated: float | None = None, **facts: Fact
    ) -> bool:
        measurement = measure(self.distance(a, b), "at_most", limit, self.tolerance, stated)
        return self._require(clause, measurement, (a, b), facts)

    def require_contact(
        self, clause: Clause, gap: Length, /, *subjects: str, models: bool = False, **facts: Fact
    ) -> bool:
        measurement = measure(gap, "at_most", self._touch(models), 0.0)
        if isinstance(gap, Interval) and not measurement.holds:
            facts |= {"log_gap": figure(gap.least)}
        return self._require(clause, measurement, subjects, facts)

    def forbid_contact(
        self, clause: Clause, gap: Length, /, *subjects: str, models: bool = False, **facts: Fact
    ) -> bool:
        touch = self.state.contact if models else self.tolerance
        return self._require(clause, measure(gap, "more_than", touch, 0.0), subjects, facts)

    def breach(self, clause: Clause, /, *subjects: str, **facts: Fact) -> None:
        """Rule against what the board shows without any one length, such as a path through a wall."""
        self.record(clause, self.verdict(clause, False), subjects, facts, origin="measured")

    def find(self, clause: Clause, seat: str, known: bool | None, /, *subjects: str, **facts: Fact) -> bool:
        """Whether something is so on the table. If that is not `known`, the seat is asked."""
        prompt = YesNoPrompt(**self.about(clause, seat, subjects, facts))
        answer = self.learn(prompt, None if known is None else Answer(prompt.key, "measured", holds=known))
        self.record(clause, "met" if answer.holds else "not_met", subjects, facts, origin=answer.origin, seat=seat)
        return bool(answer.holds)

    def find_length(
        self,
        clause: Clause,
        seat: str,
        length: Length,
        relation: Relation,
        limit: float,
        /,
        *subjects: str,
        **facts: Fact,
    ) -> bool:
        """Whether a length keeps to a limit. If the board does not know, the seat says yes, no or the distance."""
        return self._find(clause, seat, length, measure(length, relation, limit, self.tolerance), subjects, facts)

    def find_contact(
        self, clause: Clause, seat: str, gap: Length, /, *subjects: str, models: bool = False, **facts: Fact
    ) -> bool:
        return self._find(clause, seat, gap, measure(gap, "at_most", self._touch(models), 0.0), subjects, facts)

    def find_within(
        self,
        clause: Clause,
        seat: str,
        lengths: Mapping[T, Length],
        limit: float,
        /,
        *subjects: str,
        at_least: int = 0,
        **facts: Fact,
    ) -> list[T]:
        """The names, in their given order, whose length is within the limit. The seat is asked of the unknown ones."""
        holds = {name: judge(length, "at_most", limit, self.tolerance) for name, length in lengths.items()}
        exact = {name: figure(length) for name, length in lengths.items() if isinstance(length, Span | float | int)}
        inside = {name: holds[name] if name in exact else None for name in lengths}
        found, origin = self._which(clause, seat, inside, holds, at_least, subjects, facts | {"limit": limit})
        misses = sorted((value, name) for name, value in exact.items() if not inside[name])
        evidence = tuple(
            measure(lengths[name], "at_most", limit, self.tolerance, subject=name, unknown=origin)
            for name in (*found, *(name for _, name in misses[:NEAR_MISSES]))
        )
        facts = facts | {"limit": limit, "found": tuple(found)}
        self.record(clause, "met" if found else "not_met", subjects, facts, evidence, origin=origin, seat=seat)
        return found

    def find_which(
        self,
        clause: Clause,
        seat: str,
        known: Mapping[T, bool | None],
        /,
        *subjects: str,
        inferred: Mapping[T, bool | None] | None = None,
        at_least: int = 0,
        **facts: Fact,
    ) -> list[T]:
        """The names, in their given order, of which something is so.

        The seat is asked of those that are neither `known` to the board nor `inferred` from the log.
        """
        found, origin = self._which(clause, seat, known, inferred or {}, at_least, subjects, facts)
        facts = facts | {"found": tuple(found)}
        self.record(clause, "met" if found else "not_met", subjects, facts, origin=origin, seat=seat)
        return found

    def find_one(
        self, clause: Clause, seat: str, known: T | None, options: Sequence[T], /, *subjects: str, **facts: Fact
    ) -> T:
        """The one option of which something is so, such as the nearest edge."""
        prompt = WhichPrompt(options=tuple(options), least=1, most=1, **self.about(clause, seat, subjects, facts))
        answer = self.learn(prompt, None if known is None else Answer(prompt.key, "measured", choices=(known,)))
        self.record(clause, "met", subjects, facts | {"found": answer.choices}, origin=answer.origin, seat=seat)
        return cast(T, answer.choices[0])

    def find_count(
        self,
        clause: Clause,
        seat: str,
        known: int | None,
        most: int,
        /,
        *subjects: str,
        at_least: int = 0,
        **facts: Fact,
    ) -> int:
        """How many there are on the table, from `at_least` to `most`."""
        prompt = NumberPrompt(most=most, least=at_least, **self.about(clause, seat, subjects, facts))
        answer = self.learn(prompt, None if known is None else Answer(prompt.key, "measured", number=float(known)))
        count = int(answer.number or 0)
        facts = facts | {"count": count}
        self.record(clause, "met" if count else "not_met", subjects, facts, origin=answer.origin, seat=seat)
        return count

    def learn(self, question: AnyPrompt, measured: Answer | None) -> Answer:
        """Every finding passes here: the board's answer if it has one, and otherwise the table's."""
        return measured or self.ask(question)

    def _touch(self, models: bool) -> float:
        return max(self.state.contact, min(self.tolerance, MOST_MELEE_LEEWAY)) if models else self.tolerance

    def _check_stated(self, length: Length, stated: float | None, subjects: tuple[str, ...]) -> None:
        if isinstance(length, Interval) and stated is not None:
            nearest = figure(min(max(stated, length.least), length.most))
            agrees = compare(stated, "exactly", nearest, self.tolerance)
            self.expect(LENGTH_AGREES_WITH_THE_LOG, agrees, *subjects, stated=stated, nearest=nearest)

    def _require(
        self, clause: Clause, measurement: Measurement, subjects: tuple[str, ...], facts: dict[str, Fact]
    ) -> bool:
        self.record(clause, self.verdict(clause, measurement.holds), subjects, facts, (measurement,))
        return measurement.holds

    def _find(
        self,
        clause: Clause,
        seat: str,
        length: Length,
        measured: Measurement,
        subjects: tuple[str, ...],
        facts: dict[str, Fact],
    ) -> bool:
        relation, limit, tolerance = measured.relation, measured.limit, measured.tolerance
        prompt = YesNoPrompt(limit=limit, **self.about(clause, seat, subjects, facts))
        known = None if measured.origin == "attested" else Answer(prompt.key, measured.origin, holds=measured.holds)
        answer = self.learn(prompt, known)
        if answer.number is not None:
            self._check_stated(length, answer.number, subjects)
            measured = measure(None, relation, limit, tolerance, answer.number)
        elif known is None:
            measured = Measurement(relation, limit, bool(answer.holds), answer.origin, tolerance=tolerance)
        self.record(clause, "met" if measured.holds else "not_met", subjects, facts, (measured,), seat=seat)
        return measured.holds

    def _which(
        self,
        clause: Clause,
        seat: str,
        known: Mapping[T, bool | None],
        inferred: Mapping[T, bool | None],
        at_least: int,
        subjects: tuple[str, ...],
        facts: dict[str, Fact],
    ) -> tuple[list[T], Origin]:
        unseen = [name for name, holds in known.items() if holds is None]
        known = {**known, **{name: inferred.get(name) for name in unseen}}
        unknown = tuple(name for name in unseen if known[name] is None)
        certain = tuple(name for name, holds in known.items() if holds)
        prompt = WhichPrompt(
            options=unknown,
            least=min(len(unknown), max(0, at_least - len(certain))),
            most=len(unknown),
            known=tuple(name for name in unseen if known[name]),
            **self.about(clause, seat, subjects, facts),
        )
        settled = Answer(prompt.key, "computed" if unseen else "measured", choices=certain + unknown)
        answer = self.learn(prompt, None if len(unknown) > prompt.least else settled)
        return [name for name, holds in known.items() if holds or name in answer.choices], answer.origin

    def _shapes(self, place: Place, *, whole: bool) -> list[Shape] | None:
        if isinstance(place, str):
            place = (place,)
        elif place is None or isinstance(place, Shape):
            return place and [place]
        elif place and not isinstance(place[0], str):
            return [Shape(cast("Point", place))]
        shapes, board = [], self.state.board
        for piece in cast("Sequence[str]", place):
            if (at := position(board, piece)) is None:
                return None
            found = board[piece]
            shapes.append(Shape(at) if found.marker and not whole else found.shape_at(at))
        return shapes


def _nearest(these: list[Shape] | None, those: list[Shape] | None) -> Span | None:
    if not these or not those:
        return None
    if len(these) == len(those) == 1:
        return between(these[0], those[0])
    return between(*min(((a, b) for a in these for b in those), key=lambda pair: clearance(*pair)))
