"""How an event pack's entries change a tournament, and whether they fit it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from msgspec.structs import asdict, replace

from letopis.engine.phrases import Phrase
from letopis.tournament.events import Relaxation, RoundPublished, TableAdded
from letopis.tournament.pack_events import ExtraMark, ExtrasEntered
from letopis.tournament.state import Marks, NotInTournament, TableState, Tournament


def with_extras(tournament: Tournament, entered: ExtrasEntered) -> Tournament:
    by = tournament.player(entered.by).id if entered.by else None
    by_round: defaultdict[int | None, list[ExtraMark]] = defaultdict(list)
    for mark in entered.scores:
        tournament.player(mark.player)
        by_round[tournament.round(mark.round).number if mark.round else None].append(mark)
    rounds = tuple(
        replace(round, marks=_marked(round.marks, by_round[round.number], by)) if round.number in by_round else round
        for round in tournament.rounds
    )
    marks = _marked(tournament.marks, by_round[None], by) if None in by_round else tournament.marks
    return replace(tournament, rounds=rounds, marks=marks)


def with_table(tournament: Tournament, added: TableAdded) -> Tournament:
    round, table = tournament.round(added.round), added.table
    players = {id: tournament.player(id) for id in table.players}
    if round is not tournament.rounds[-1] or round.cut:
        raise NotInTournament(Phrase("audit.tournament.closed_round", round=round.number))
    if table.number in round.tables or len(players) < len(table.players) or any(map(round.table_of, players)):
        raise NotInTournament(Phrase("audit.tournament.twice", round=round.number))
    is_taken = table.game and any(table.game == other.game for _, other in tournament.tables())
    if is_taken or len(table.seats) != (len(players) if table.game else 0):
        raise NotInTournament(Phrase("audit.tournament.added_game", table=table.number))
    earlier = [other.players for _, other in tournament.tables() if players.keys() & other.players]
    rematches = [pair for pair in combinations(players, 2) if any({*pair} <= {*met} for met in earlier)]
    round = replace(
        round,
        tables=dict(sorted({**round.tables, table.number: TableState(**asdict(table), late=True)}.items())),
        byes=tuple(bye for bye in round.byes if bye.player not in players),
        relaxed=(
            *(each for each in round.relaxed if each.players[0] not in players),
            *(Relaxation("no_rematch", pair) for pair in rematches),
        ),
    )
    in_time = {id: replace(player, first_round=min(player.first_round, round.number)) for id, player in players.items()}
    return replace(tournament, rounds=(*tournament.rounds[:-1], round), players={**tournament.players, **in_time})


def check_cut(tournament: Tournament, published: RoundPublished) -> None:
    """A round must carry on the cut of the one before it, and seat only the matches that it lists."""
    before, cut = tournament.cut, published.cut
    if not cut:
        if before:
            raise NotInTournament(Phrase("audit.tournament.outside_cut", round=published.round))
        return
    seeds = {tournament.player(id).id for id in cut.seeds}
    matches = [*cut.matches, *filter(None, [cut.for_third])]
    matched = [player for match in matches for player in match]
    if before:
        follows = cut.seeds == before.seeds and len(cut.matches) * 2 == len(before.matches)
    else:
        follows = len(matched) == len(cut.seeds) and len(cut.matches).bit_count() == 1
    if not follows or (len(matches) > 1 and len(matched) != 2 * len(matches)):
        raise NotInTournament(Phrase("audit.tournament.not_next_stage", round=published.round))
    if len(seeds.intersection(matched)) < len(matched):
        raise NotInTournament(Phrase("audit.tournament.same_seeds", round=published.round))
    if any({*table.players} not in map(set, matches) for table in published.tables):
        raise NotInTournament(Phrase("audit.tournament.no_match", round=published.round))


def _marked(before: Marks, marks: Iterable[ExtraMark], by: str | None) -> Marks:
    after = dict(before)
    for mark in marks:
        key = mark.extra, mark.player
        earlier = after.pop(key, {})
        given = {giver: value for giver, value in earlier.items() if by and giver != by}
        if mark.value is not None:
            given[by] = mark.value
        if given:
            after[key] = given
    return after
