"""The referee's first layer: rulings and events. One call both compares and records."""

from typing import Generic

from msgspec import Struct

from letopis.engine.dice import DiceSource, Roll
from letopis.engine.events import Event, GameEnded, PointsScored
from letopis.engine.revisions import Mend
from letopis.engine.rulings import Clause, Fact, Measurement, Origin, Relation, Ruling, Verdict, compare
from letopis.engine.slips import score_line
from letopis.engine.state import Outcome, P, Reason, S, State, Waiver


class Context(Struct, frozen=True):
    """What a decision needs from outside the game."""

    seq: int
    """The entry being written, whose rulings are numbered from `first`."""
    first: int = 1
    dice: DiceSource | None = None
    """The service's dice. A preview has none, and so stops at chance."""
    lenient: bool = False
    """Let an illegal action stand as a foul, as `record` mode does."""
    waived: frozenset[str] = frozenset()
    judged: bool = False
    """A judge is acting, who may also change the result of a finished game."""
    rolled_as: str | None = None
    """The key of a free roll that is being decided again, so that it keeps its faces whatever was voided before it."""


class Impossible(Exception):
    """The action cannot have happened, so there is no sense in checking the rest of it."""


class Recording(Generic[S, P]):
    """Writes down one run of an action's rule or of a step. Positional strings after a clause are its subjects."""

    def __init__(self, state: State[S, P], context: Context, seat: str | None, first: int) -> None:
        self.state = state
        self.context = context
        self.seat = seat
        """The seat whose action is being decided."""
        self.setup = state.setup
        self.tolerance = state.setup.options.tolerance
        self.events: list[Event] = []
        self.rulings: list[Ruling] = []
        self.waivers: list[Waiver] = []
        self.cause: str | None = None
        self.published: tuple[tuple[str, str], ...] = ()
        """The rulings of this step's earlier runs, as (signature, id), which are not written twice."""
        self._made: list[tuple[Clause, Verdict, str]] = []
        self._first = first
        self._dice: tuple[Roll, ...] = ()

    @property
    def play(self) -> P:
        return self.state.play

    def has(self, mend: Mend) -> bool:
        """Whether the game's revision of the rules has this mend."""
        return self.state.has(mend)

    def emit(self, *events: Event) -> None:
        for event in events:
            self.state = event.apply(self.state)
        self.events += events

    def rule(self, clause: Clause, /, *subjects: str, seat: str | None = None, **facts: Fact | None) -> str:
        """Record a consequence, with the dice rolled since the last ruling. Facts `at` and `radius` draw a blast."""
        return self.record(clause, "applied", subjects, _known(facts), seat=seat)

    def report(self, clause: Clause, /, *subjects: str, **facts: Fact) -> str:
        """Record what the acting seat says of the table, and the referee cannot check."""
        return self.record(clause, "applied", subjects, facts, origin="attested", seat=self.seat)

    def instruct(self, clause: Clause, /, *subjects: str, seat: str | None = None, **facts: Fact | None) -> str:
        """Record a consequence that the players must carry out on the table."""
        return self.record(clause, "instructed", subjects, _known(facts), seat=seat)

    def award(self, clause: Clause, seat: str, points: int, /, *subjects: str, **facts: Fact) -> None:
        ruling = self.record(clause, "applied", subjects, facts | {"points": points}, seat=seat)
        self.emit(PointsScored(seat, points, ruling))

    def finish(self, clause: Clause, reason: Reason, placing: dict[str, int]) -> None:
        """End the game. A seat that is alone in first place is the winner."""
        first = [seat for seat, place in placing.items() if place == 1]
        winner = first[0] if len(first) == 1 else None
        code = "game_drawn" if winner is None else "game_won"
        slip, exact = self.state.slip, self.state.exact_score
        score = score_line(exact[seat] for seat in sorted(placing, key=placing.__getitem__))
        self.rule(Clause(clause.id, code, clause.options), seat=winner, reason=reason, score=score)
        forfeited = slip.result.forfeited if slip else () if reason == "result" else self.state.forfeited
        fractional = {} if exact == self.state.score else exact
        outcome = Outcome(winner, reason, placing, clause.id, forfeited, fractional, slip.agreement if slip else None)
        self.emit(GameEnded(outcome))

    def require(self, clause: Clause, holds: bool | None, /, *subjects: str, **facts: Fact) -> bool:
        """Rule on a requirement. None is a fact that only the table can see, which the action itself attests.

        A rule goes on after a violation, to list every broken clause or to let the action stand as a foul.
        """
        origin: Origin | None = "attested" if holds is None else None
        self.record(clause, self.verdict(clause, holds is not False), subjects, facts, origin=origin)
        return holds is not False

    def forbid(self, clause: Clause, holds: bool | None, /, *subjects: str, **facts: Fact) -> bool:
        return self.require(clause, None if holds is None else not holds, *subjects, **facts)

    def expect(self, clause: Clause, holds: bool, /, *subjects: str, **facts: Fact) -> bool:
        """Like `require`, for housekeeping that is worth a ruling only when it is broken."""
        return holds or self.require(clause, False, *subjects, **facts)

    def insist(self, clause: Clause, holds: bool, /, *subjects: str, **facts: Fact) -> None:
        """Refuse the impossible, in any mode and whatever has been waived."""
        if not holds:
            raise self.impossible(clause, *subjects, **facts)

    def impossible(self, clause: Clause, /, *subjects: str, **facts: Fact) -> Impossible:
        """The same refusal, for the caller to raise."""
        self.record(clause, "violated", subjects, facts)
        return Impossible()

    def require_count(
        self, clause: Clause, value: int, relation: Relation, limit: int, unit: str, /, *subjects: str, **facts: Fact
    ) -> bool:
        """Rule on a requirement about whole numbers, such as action points."""
        count = Measurement(relation, float(limit), compare(value, relation, limit, 0), "computed", float(value), unit)
        self.record(clause, self.verdict(clause, count.holds), subjects, facts, (count,))
        return count.holds

    def test(
        self, clause: Clause, value: int, relation: Relation, limit: int, /, *subjects: str, **facts: Fact
    ) -> bool:
        """Compare the dice just rolled with what they needed."""
        total = Measurement(relation, float(limit), compare(value, relation, limit, 0), "rolled", float(value), "pips")
        self.record(clause, "met" if total.holds else "not_met", subjects, facts, (total,))
        return total.holds

    def verdict(self, clause: Clause, holds: bool) -> Verdict:
        if holds:
            return "upheld"
        if clause.id in self.context.waived:
            return "waived"
        for waiver in self.state.waivers:
            if waiver.clause == clause.id and waiver.seat == self.seat:
                self.waivers.append(waiver)
                return "waived"
        return "foul" if self.context.lenient or self.setup.mode == "record" else "violated"

    def record(
        self,
        clause: Clause,
        verdict: Verdict,
        subjects: tuple[str, ...],
        facts: dict[str, Fact],
        measurements: tuple[Measurement, ...] = (),
        *,
        origin: Origin | None = None,
        seat: str | None = None,
    ) -> str:
        """Write a ruling and return its id. Rules use the verbs above, and the referee's for geometry."""
        dice, self._dice = self._dice, ()
        index = len(self._made)
        if index < len(self.published) and self.published[index][0] == _signature(clause, verdict):
            self._made.append((clause, verdict, id := self.published[index][1]))
            return id
        is_check = verdict in ("upheld", "violated", "foul", "waived")
        ruling = Ruling(
            f"{self.context.seq}.{self._first + len(self.rulings)}",
            clause.id,
            verdict,
            origin or _origin(measurements, dice),
            clause.code,
            seat or (self.seat if is_check else dice[-1].seat if dice else None),
            subjects,
            facts,
            measurements,
            dice,
            {name: getattr(self.setup.options, name) for name in clause.options} if clause.options else {},
            self.cause if is_check else self._latest,
        )
        self.rulings.append(ruling)
        self._made.append((clause, verdict, ruling.id))
        return ruling.id

    def made(self) -> tuple[tuple[str, str], ...]:
        """What the next run of this step will find `published`."""
        return tuple((_signature(clause, verdict), id) for clause, verdict, id in self._made)

    @property
    def _latest(self) -> str | None:
        return self._made[-1][2] if self._made else self.cause


def _signature(clause: Clause, verdict: Verdict) -> str:
    return f"{clause.key}:{verdict}"


def _known(facts: dict[str, Fact | None]) -> dict[str, Fact]:
    return {name: fact for name, fact in facts.items() if fact is not None} if facts else {}


def _origin(measurements: tuple[Measurement, ...], dice: tuple[Roll, ...]) -> Origin:
    """A ruling is only as sure as its weakest evidence."""
    if not measurements:
        return "rolled" if dice else "computed"
    for each in measurements:
        if each.origin in ("attested", "judged"):
            return each.origin
    return measurements[0].origin
