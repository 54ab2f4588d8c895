"""The order of the players: by how far they went in any cut, by points, by each tiebreak in turn, and by lots."""

from collections.abc import Mapping
from fractions import Fraction

from letopis.engine.values import Value
from letopis.tournament.bracket import Run, runs
from letopis.tournament.extras import Scored
from letopis.tournament.results import Outing, highest_first
from letopis.tournament.state import Penalty, Player, Tournament
from letopis.tournament.tiebreaks import Ledger, Working


class Placing(Value, frozen=True):
    """A row of the standings. `tiebreaks` holds the organiser's, in order, and always ends with lots."""

    rank: int
    player: Player
    points: Fraction
    tiebreaks: Mapping[str, Working]
    outings: tuple[Outing, ...]
    penalties: tuple[Penalty, ...]
    scores: tuple[Scored, ...]
    extras: Mapping[str, Fraction]
    """The sum of each extra score."""
    measures: Mapping[str, Fraction]
    """Whatever the awards' formulas count."""
    run: Run | None

    @property
    def height(self) -> tuple[int, ...]:
        """How far the player went in the cut. Missing it is less than any."""
        return self.run.height if self.run else ()

    def parted_from(self, other: "Placing") -> str | None:
        """The tiebreak that puts one of the two above the other, or None if points do."""
        if self.points != other.points:
            return None
        return next(name for name, working in self.tiebreaks.items() if working.value != other.tiebreaks[name].value)


def rank_players(tournament: Tournament, until: int | None = None) -> list[Placing]:
    """The standings as they are, or after round `until` by today's results of those rounds."""
    ledger = Ledger(tournament, len(tournament.rounds) if until is None else tournament.round(until).number)
    points = {player.id: ledger.points(player.id) for player in ledger.players}
    workings: dict[str, dict[str, Working]] = {id: {} for id in points}
    ties = highest_first(points)
    for tiebreak in dict.fromkeys(tournament.settings.tiebreak_order):
        finer = []
        for tied in ties:
            worked = ledger.work_out(tiebreak, tied)
            for id, working in worked.items():
                workings[id][tiebreak] = working
            finer += highest_first({id: working.value for id, working in worked.items()})
        ties = finer
    cut = runs(tournament, until)
    order = sorted((id for (id,) in ties), key=lambda id: cut[id].height if id in cut else (), reverse=True)
    measures = {name for award in tournament.settings.awards or () for name in award.formula}
    return [
        Placing(
            rank=rank,
            player=tournament.players[id],
            points=points[id],
            tiebreaks=workings[id],
            outings=(*ledger.outings[id], *ledger.in_the_cut[id]),
            penalties=(*ledger.penalties[id],),
            scores=(*ledger.scores[id],),
            extras=ledger.extras[id],
            measures={name: ledger.measure(name, id) for name in measures},
            run=cut.get(id),
        )
        for rank, id in enumerate(order, 1)
    ]
