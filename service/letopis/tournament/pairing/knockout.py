"""The matches of the cut's next round: seeded from the standings, and after that the winners."""

from collections.abc import Sequence

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.tournament.bracket import Tie, ties_of
from letopis.tournament.pack import DrawnGame
from letopis.tournament.pack_events import Knockout
from letopis.tournament.pairing.draw import Seating
from letopis.tournament.refusals import TablesUnsettled, WrongStage
from letopis.tournament.standings import rank_players
from letopis.tournament.state import Tournament


def first_stage(
    tournament: Tournament, size: int, table_size: int, third_place: bool, drawn_game: DrawnGame
) -> Knockout:
    """The best `size` of the players who have not dropped. At tables of two, the top two can meet only in the final."""
    require_cut_fits(size, table_size, "cut")
    seeds = tuple(placing.player.id for placing in rank_players(tournament) if not placing.player.dropped)[:size]
    if len(seeds) < size:
        raise WrongStage(Phrase("cut.too_few_players", size=size, count=len(seeds)))
    order = [seeds[seed - 1] for seed in _bracket_order(size)]
    matches = _pairs(order) if table_size == 2 else (seeds,)
    return Knockout(seeds, matches, None, third_place, drawn_game)


def next_stage(tournament: Tournament, cut: Knockout, table_size: int) -> Knockout:
    """`cut` is that of the latest round, with any change to its rules."""
    if table_size != 2:
        raise Invalid("mission", Phrase("cut.needs_tables_of_two"))
    ties = decided_ties(tournament)
    losers = tuple(tie.order[1] for tie in ties)
    for_third = losers if cut.third_place and len(ties) == 2 else None
    return replace(cut, matches=_pairs([tie.order[0] for tie in ties]), for_third=for_third)


def decided_ties(tournament: Tournament) -> list[Tie]:
    """The matches of the latest round. Refuses while one has no winner."""
    ties = [tie for round in tournament.rounds[-1:] for tie in ties_of(tournament, round)]
    for tie in ties:
        if not tie.order and tie.table:
            key = "cut.level" if tie.is_level else "cut.undecided"
            raise TablesUnsettled(Phrase(key, round=tie.round, table=tie.table.number))
    return ties


def seated(tournament: Tournament, cut: Knockout) -> Seating:
    """The higher seed takes the first seat. Whoever's opponent has dropped has a bye."""
    groups = [
        tuple(id for id in sorted(match, key=cut.seeds.index) if not tournament.players[id].dropped)
        for match in (*cut.matches, cut.for_third or ())
    ]
    byes = tuple(group[0] for group in groups if len(group) == 1)
    return Seating(tuple(group for group in groups if len(group) > 1), byes)


def require_cut_fits(size: int, table_size: int, field: str) -> None:
    if table_size > 2 and size != table_size:
        raise Invalid(field, Phrase("cut.is_a_final_table", size=table_size))
    if size == 3 and table_size == 2:
        raise Invalid(field, Phrase("cut.not_a_bracket"))


def _bracket_order(size: int) -> list[int]:
    """Seeds from the top of the bracket down, as in 1, 8, 4, 5, 2, 7, 3, 6."""
    if size < 2:
        return [1]
    return [each for seed in _bracket_order(size // 2) for each in (seed, size + 1 - seed)]


def _pairs(players: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    return tuple(zip(players[::2], players[1::2], strict=True))
