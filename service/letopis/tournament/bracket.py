"""The cut as it stands: each match, who won it, and how far that has taken each player."""

from collections.abc import Iterator, Sequence
from typing import Literal

from letopis.engine.values import Value
from letopis.tournament.lots import lot
from letopis.tournament.pack_events import Knockout
from letopis.tournament.state import Round, TableState, Tournament

Stage = Literal["last_16", "quarter_final", "semi_final", "final", "final_table", "third_place"]
DecidedBy = Literal["result", "higher_seed", "lots", "drop"]

STAGES: dict[int, Stage] = {8: "last_16", 4: "quarter_final", 2: "semi_final", 1: "final"}
"""By the number of matches."""


class Tie(Value, frozen=True):
    """A match of the cut. `order` is its players from the winner down, and is empty until it is decided."""

    round: int
    stage: Stage
    players: tuple[str, ...]
    table: TableState | None
    order: tuple[str, ...] = ()
    decided_by: DecidedBy | None = None

    @property
    def is_level(self) -> bool:
        """Whether it was drawn, and waits for an official to name the winner."""
        return not self.order and self.table is not None and self.table.result is not None


class Run(Value, frozen=True):
    """One player's way through the cut."""

    seed: int
    ties: tuple[Tie, ...]
    height: tuple[int, ...]
    """Greater for whoever has gone further, and equal for those who went out together."""


def stage_of(cut: Knockout, players: Sequence[str] = ()) -> Stage:
    """The stage of a round, or of the match that these players have in it."""
    if cut.for_third and {*cut.for_third} == {*players}:
        return "third_place"
    return STAGES[len(cut.matches)] if len(cut.matches[0]) == 2 else "final_table"


def ties_of(tournament: Tournament, round: Round) -> Iterator[Tie]:
    """From the top of the bracket, and last the game for third place. A round before the cut has none."""
    if cut := round.cut:
        for players in (*cut.matches, *filter(None, [cut.for_third])):
            table = round.table_of(players[0])
            order, decided_by = _decision(tournament, round, cut, players, table)
            yield Tie(round.number, stage_of(cut, players), players, table, order, decided_by)


def runs(tournament: Tournament, until: int | None = None) -> dict[str, Run]:
    """By player, for those who made the cut. A round that has been published stands, whatever a later verdict says."""
    rounds = tournament.rounds[:until]
    if not rounds or (cut := rounds[-1].cut) is None:
        return {}
    ties = [tie for round in rounds for tie in ties_of(tournament, round)]
    found = {}
    for seed, player in enumerate(cut.seeds, 1):
        *_, last = own = tuple(tie for tie in ties if player in tie.players)
        # A game still in play stands between a win and a loss.
        outcome = -2 * last.order.index(player) if last.order else -1
        found[player] = Run(seed, own, (last.round, last.stage != "third_place", outcome))
    return found


def _decision(
    tournament: Tournament, round: Round, cut: Knockout, players: Sequence[str], table: TableState | None
) -> tuple[tuple[str, ...], DecidedBy | None]:
    by_seed = sorted(players, key=cut.seeds.index)
    if table is None:
        stayed = {bye.player for bye in round.byes}
        return tuple(sorted(by_seed, key=lambda player: player not in stayed)), "drop"
    if table.result is None:
        return (), None
    places = {finish.player: finish.place for finish in table.result.finishes}
    if len({*places.values()}) == len(places):
        return tuple(sorted(players, key=places.__getitem__)), "result"
    if cut.drawn_game == "official":
        return (), None
    if cut.drawn_game == "lots":
        by_seed.sort(key=lambda player: lot(tournament.seed, "cut", round.number, player))
    return tuple(sorted(by_seed, key=places.__getitem__)), cut.drawn_game
