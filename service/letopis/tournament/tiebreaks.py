"""Points and tiebreaks, in exact fractions. Each is kept as its terms, so that what is explained is what was summed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import assert_never, cast

from msgspec.structs import replace

from letopis.engine.values import Value
from letopis.tournament.extras import Scored, extra_scores
from letopis.tournament.lots import lot
from letopis.tournament.results import Outing, bye_outing, exact, table_outings, total
from letopis.tournament.settings import OwnTiebreak, Scoring
from letopis.tournament.state import Penalty, Round, TableState, Tournament


class Term(Value, frozen=True):
    """What one round, or one opponent in it, adds to a tiebreak."""

    round: int
    opponent: str | None
    value: Fraction


class Working(Value, frozen=True):
    """A tiebreak's value with its arithmetic: the sum of `terms`, or their mean if it is `averaged`."""

    value: Fraction
    terms: tuple[Term, ...] = ()
    averaged: bool = False


class Ledger:
    """What every player has earned in the rounds up to `until`.

    Tiebreaks weigh opponents by what they earned at the table: a penalty or an extra score is its player's alone.
    The games of a cut are kept apart, in `in_the_cut`, and count toward nothing.
    """

    def __init__(self, tournament: Tournament, until: int) -> None:
        self.seed = tournament.seed
        is_latest = until == len(tournament.rounds)
        self.outings: dict[str, list[Outing]] = {id: [] for id in tournament.players}
        self.in_the_cut: defaultdict[str, list[Outing]] = defaultdict(list)
        for round in tournament.rounds[:until]:
            for player, outing in _round_outings(round, tournament.settings.scoring):
                (self.in_the_cut if round.cut else self.outings)[player].append(outing)
        self._weights = {extra.id: exact(extra.weight) for extra in tournament.settings.extras or ()}
        self.scores: defaultdict[str, list[Scored]] = defaultdict(list)
        for scored in extra_scores(tournament, until):
            self.scores[scored.player].append(scored)
        self.extras = {id: self._extras(id) for id in tournament.players}
        # Whoever dropped without ever being paired did not take part.
        entered = (player for player in tournament.players.values() if is_latest or player.first_round <= until)
        self.players = [player for player in entered if self.outings[player.id] or not player.dropped]
        self.penalties: dict[str, list[Penalty]] = {id: [] for id in tournament.players}
        for penalty in tournament.penalties.values():
            if not penalty.lifted and (is_latest or penalty.round <= until):
                self.penalties[penalty.player].append(penalty)
        self.earned = {id: total([each.points for each in outings]) for id, outings in self.outings.items()}
        self._per_round = {id: self.earned[id] / max(1, self.rounds_played(id)) for id in self.outings}
        self._sos = {id: _mean(self._of_opponents(id, self._per_round)) for id in self.outings}
        self._sos_values = {id: working.value for id, working in self._sos.items()}

    def points(self, player: str) -> Fraction:
        extras = (weight * self.extras[player][id] for id, weight in self._weights.items() if weight)
        return total([self.earned[player], *extras, *(exact(-penalty.points) for penalty in self.penalties[player])])

    def measure(self, name: str, player: str) -> Fraction:
        """One of the things that an award's formula can count."""
        match name:
            case "points":
                return self.points(player)
            case "game_points":
                return self.earned[player]
            case "wins":
                return Fraction(sum(map(_is_won, self.outings[player])))
            case _:
                return self.work_out(name, [player])[player].value

    def rounds_played(self, player: str) -> int:
        return sum(outing.counts_as_played for outing in self.outings[player])

    def work_out(self, tiebreak: str, tied: Sequence[str]) -> dict[str, Working]:
        """One tiebreak for players who are level so far. Higher is better in all of them."""
        if tiebreak == "head_to_head":
            return self._head_to_head(tied)
        if tiebreak == "lots":
            drawn = sorted(tied, key=lambda player: lot(self.seed, "standings", player))
            return {player: Working(Fraction(number)) for number, player in enumerate(drawn, 1)}
        if tiebreak in self._weights:
            return {player: Working(self.extras[player][tiebreak]) for player in tied}
        return {player: self._alone(cast("OwnTiebreak", tiebreak), player) for player in tied}

    def _alone(self, tiebreak: OwnTiebreak, player: str) -> Working:
        outings = self.outings[player]
        match tiebreak:
            case "sos":
                return self._sos[player]
            case "esos":
                return _mean(self._of_opponents(player, self._sos_values))
            case "buchholz":
                return _sum(self._of_opponents(player, self.earned))
            case "sonneborn_berger":
                return _sum(
                    [
                        Term(outing.round, other.player, outing.share_against(other) * self.earned[other.player])
                        for outing in outings
                        for other in outing.opponents
                    ]
                )
            case "victory_points":
                return _sum([Term(outing.round, None, outing.score) for outing in outings if outing.counts_as_played])
            case "victory_point_difference":
                return _sum([Term(outing.round, None, outing.margin) for outing in outings if outing.counts_as_played])
            case _:
                assert_never(tiebreak)

    def _extras(self, player: str) -> dict[str, Fraction]:
        values: dict[str, list[Fraction]] = {id: [] for id in self._weights}
        for scored in self.scores[player]:
            values[scored.extra.id].append(scored.value)
        return {id: total(each) for id, each in values.items()}

    def _of_opponents(self, player: str, values: dict[str, Fraction]) -> list[Term]:
        """A term for each game against each opponent, so that one met twice counts twice."""
        outings = self.outings[player]
        return [Term(each.round, other.player, values[other.player]) for each in outings for other in each.opponents]

    def _head_to_head(self, tied: Sequence[str]) -> dict[str, Working]:
        """Games among the tied players. They count only if all have met: otherwise the pairings would decide."""
        members = set(tied)
        terms = {
            player: [
                Term(outing.round, other.player, outing.share_against(other))
                for outing in self.outings[player]
                for other in outing.opponents
                if other.player in members
            ]
            for player in tied
        }
        all_met = all(any(term.opponent == other for term in terms[one]) for one, other in combinations(tied, 2))
        return {player: _sum(terms[player] if all_met else []) for player in tied}


def outings_at(round: Round, table: TableState, scoring: Scoring) -> Iterator[tuple[str, Outing]]:
    """Each player of a table with what they earned at it, which in the cut is no points."""
    if table.result is None:
        yield from ((player, Outing(round.number, table.number, "pending")) for player in table.players)
        return
    for player, outing in table_outings(round.number, table.number, table.result, scoring):
        yield player, replace(outing, points=Fraction(0)) if round.cut else outing


def _round_outings(round: Round, scoring: Scoring) -> Iterator[tuple[str, Outing]]:
    for bye in round.byes:
        yield (
            bye.player,
            Outing(round.number, None, "bye") if round.cut else bye_outing(round.number, bye.score, scoring),
        )
    for table in round.tables.values():
        yield from outings_at(round, table, scoring)


def _is_won(outing: Outing) -> bool:
    alone_at_the_top = outing.place == 1 and all(other.place > 1 for other in outing.opponents)
    return alone_at_the_top or outing.kind in ("bye", "walkover")


def _sum(terms: Sequence[Term]) -> Working:
    return Working(total([term.value for term in terms]), tuple(terms))


def _mean(terms: Sequence[Term]) -> Working:
    return Working(total([term.value for term in terms], len(terms) or 1), tuple(terms), averaged=True)
