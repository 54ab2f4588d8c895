"""The order of the players: by points, then by each tiebreak in turn, then by lots."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from letopis.engine.values import Value
from letopis.tournament.results import Outing
from letopis.tournament.settings import Tiebreak
from letopis.tournament.state import Penalty, Player, Tournament
from letopis.tournament.tiebreaks import Ledger, Working


class Placing(Value, frozen=True):
    """A row of the standings. `tiebreaks` holds the organiser's, in order, and always ends with lots."""

    rank: int
    player: Player
    points: Fraction
    tiebreaks: Mapping[Tiebreak, Working]
    outings: tuple[Outing, ...]
    penalties: tuple[Penalty, ...]

    def parted_from(self, other: "Placing") -> Tiebreak | None:
        """The tiebreak that puts one of the two above the other, or None if points do."""
        if self.points != other.points:
            return None
        return next(name for name, working in self.tiebreaks.items() if working.value != other.tiebreaks[name].value)


def rank_players(tournament: Tournament, until: int | None = None) -> list[Placing]:
    """The standings as they are, or after round `until` by today's results of those rounds."""
    ledger = Ledger(tournament, len(tournament.rounds) if until is None else tournament.round(until).number)
    points = {player.id: ledger.points(player.id) for player in ledger.players}
    workings: dict[str, dict[Tiebreak, Working]] = {id: {} for id in points}
    ties = _split(points)
    order: tuple[Tiebreak, ...] = (*tournament.settings.tiebreaks, "lots")
    for tiebreak in dict.fromkeys(order):
        finer = []
        for tied in ties:
            worked = ledger.work_out(tiebreak, tied)
            for id, working in worked.items():
                workings[id][tiebreak] = working
            finer += _split({id: working.value for id, working in worked.items()})
        ties = finer
    return [
        Placing(
            rank, tournament.players[id], points[id], workings[id], (*ledger.outings[id],), (*ledger.penalties[id],)
        )
        for rank, (id,) in enumerate(ties, 1)
    ]


def _split(values: Mapping[str, Fraction]) -> list[list[str]]:
    """The players in groups of equal value, highest first."""
    groups: defaultdict[Fraction, list[str]] = defaultdict(list)
    for player, value in values.items():
        groups[value].append(player)
    return [groups[value] for value in sorted(groups, reverse=True)]
