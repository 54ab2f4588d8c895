"""A person's record across the tournaments that the caller may read. A name is all that ties them together."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from letopis.engine.values import Name, Value
from letopis.store.tournaments import appearances
from letopis.tournament.standings import Placing
from letopis.tournament.state import name_key
from letopis.usecases.access import Caller, visible_to
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import follow
from letopis.usecases.tournaments.standings import PlayerRound, ranked, rounds_of
from letopis.usecases.tournaments.views import PlayerRef, TournamentSummary, player_ref, summarise

PersonName = Annotated[Name, Meta(description="A player's name, in any letter case.")]


class HistoryQuery(Paging, frozen=True, kw_only=True):
    """Whose history."""

    player: Annotated[PersonName, Meta(examples=["Anna"])]


class HeadToHeadQuery(Value, frozen=True):
    """Whose games against each other."""

    player: Annotated[PersonName, Meta(examples=["Anna"])]
    opponent: Annotated[PersonName, Meta(examples=["Boris"])]


class Tally(Struct, frozen=True):
    """Games really played: no byes or forfeits. At a table of three, each opponent is beaten, drawn with or lost to."""

    wins: int
    """How many were won."""
    draws: int
    """How many were drawn."""
    losses: int
    """How many were lost."""


class TournamentRecord(Struct, frozen=True):
    """How a player did in one tournament."""

    tournament: TournamentSummary
    player: PlayerRef
    rank: int
    """The place in the standings, from 1."""
    points: float
    """Tournament points."""
    tally: Tally
    rounds: list[PlayerRound]
    """The player's rounds, in order."""


class Meeting(Struct, frozen=True):
    """A game in which two players met, from each one's side."""

    tournament: TournamentSummary
    player: PlayerRound
    opponent: PlayerRound


class HeadToHead(Struct, frozen=True):
    """Two players' games against each other, the latest tournament first. The `tally` is the first player's."""

    tally: Tally
    meetings: list[Meeting]
    """Their games against each other."""


async def history(service: Service, caller: Caller, wanted: HistoryQuery) -> Page[TournamentRecord]:
    """The latest tournament first."""
    scope, limit = visible_to(caller.token), wanted.limit + 1
    rows = await service.store.projected(appearances, scope, name_key(wanted.player), wanted.before(), limit)
    found = page(rows, wanted, lambda row: row.position)
    records = []
    for id, player, _ in found.items:
        loaded = await follow(service, id)
        placing = await _placing(loaded, player)
        if placing is None:
            continue
        tally = _tally([outing.share_against(other) for outing in placing.outings for other in outing.opponents])
        who, rounds = player_ref(placing.player), rounds_of(loaded, placing)
        records.append(TournamentRecord(summarise(loaded), who, placing.rank, float(placing.points), tally, rounds))
    return Page(records, found.next)


async def head_to_head(service: Service, caller: Caller, wanted: HeadToHeadQuery) -> HeadToHead:
    scope = visible_to(caller.token)
    rivals = {
        id: player for id, player, _ in await service.store.projected(appearances, scope, name_key(wanted.opponent))
    }
    meetings, shares = [], []
    for id, player, _ in await service.store.projected(appearances, scope, name_key(wanted.player)):
        if id not in rivals:
            continue
        loaded = await follow(service, id)
        placing, opposing = await _placing(loaded, player), await _placing(loaded, rivals[id])
        if placing is None or opposing is None:
            continue
        theirs = {row.round: row for row in rounds_of(loaded, opposing)}
        for outing, row in zip(placing.outings, rounds_of(loaded, placing), strict=True):
            if rival := next((other for other in outing.opponents if other.player == rivals[id]), None):
                meetings.append(Meeting(summarise(loaded), row, theirs[row.round]))
                shares.append(outing.share_against(rival))
    return HeadToHead(_tally(shares), meetings)


async def _placing(loaded: LoadedTournament, player: str) -> Placing | None:
    return next((placing for placing in await ranked(loaded) if placing.player.id == player), None)


def _tally(shares: Sequence[Fraction]) -> Tally:
    wins, losses = shares.count(1), shares.count(0)
    return Tally(wins, len(shares) - wins - losses, losses)
