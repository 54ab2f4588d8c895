"""Standings, the arithmetic behind a place, and results, as data and as sheets."""

import asyncio
from collections.abc import Iterator
from typing import Literal
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.formats.sheet_export import Cell
from letopis.tournament.explanation import Explainer
from letopis.tournament.results import Outing, OutingKind
from letopis.tournament.settings import RoundNumber, Tiebreak
from letopis.tournament.standings import Placing
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import problems, read
from letopis.usecases.tournaments.views import PlayerRef, player_ref


class AsOfRound(Value, frozen=True):
    """Which rounds count."""

    round: RoundNumber | None = None
    """Only the rounds up to this one."""


class SheetQuery(AsOfRound, frozen=True):
    """Which rounds count, and the form of the answer."""

    format: Literal["json", "csv", "xlsx"] = "json"
    """JSON, or a sheet to save."""


class Standing(Struct, frozen=True):
    """A row of the standings. It is `provisional` while a result of this player's is missing or disputed."""

    rank: int
    """The place in the standings, from 1."""
    player: PlayerRef
    points: float
    """Tournament points."""
    tiebreaks: dict[Tiebreak, float]
    """Each tiebreak's value."""
    club: str | None
    """The player's club."""
    played: int
    """How many games were really played."""
    dropped: bool
    """Whether the player is paired no more."""
    provisional: bool
    """Whether a result is missing or disputed."""


class Standings(Struct, frozen=True):
    """All the players in order, after `round`. They are `provisional` while any result is missing or disputed."""

    items: list[Standing]
    """The list, or this page of it."""
    next: None
    """Pass it as `after` for the next page. Null on the last."""
    round: int
    provisional: bool
    """Whether a result is missing or disputed."""
    tiebreaks: tuple[Tiebreak, ...]
    """What orders players who have equal points, the weightiest first."""

    def sheet(self) -> tuple[list[str], Iterator[list[Cell]]]:
        return ["rank", "player", "points", *self.tiebreaks, "club"], (
            [row.rank, row.player.name or row.player.id, *map(_cell, (row.points, *row.tiebreaks.values())), row.club]
            for row in self.items
        )


class PlayerRound(Struct, frozen=True):
    """One round of one player. A bye has no `table`. `opponents` are all the others who were seated at it."""

    round: int
    table: int | None
    player: PlayerRef
    opponents: list[PlayerRef]
    """The others at the table."""
    mission: str | None
    seat: str | None
    game: UUID | None
    result: OutingKind
    score: float | None
    """The player's victory points in the game."""
    place: int | None
    """The player's place at the table, from 1."""
    points: float
    """Tournament points."""
    disputed: bool
    """Whether a dispute is open."""
    club: str | None
    """The player's club."""


class TournamentResults(Struct, frozen=True):
    """A row for each seat and each bye, by round and table."""

    items: list[PlayerRound]
    """The list, or this page of it."""
    next: None = None
    """Pass it as `after` for the next page. Null on the last."""

    def sheet(self) -> tuple[list[str], Iterator[list[Cell]]]:
        """It imports again as a past event, with its forfeits, places and clubs."""
        return ["round", "table", "player", "score", "result", "points", "mission", "seat", "place", "club"], (
            [
                row.round,
                "bye" if row.table is None else row.table,
                row.player.name or row.player.id,
                None if row.score is None else _cell(row.score),
                row.result,
                _cell(row.points),
                row.mission,
                row.seat,
                row.place,
                row.club,
            ]
            for row in self.items
        )


class TiebreakTerm(Struct, frozen=True):
    """What one round, or one opponent in it, adds to a tiebreak."""

    round: int
    opponent: PlayerRef | None
    value: float
    """Its value, as a decimal."""


class TiebreakWorking(Struct, frozen=True):
    """A tiebreak: the sum of its `terms`, or their mean if `averaged`. `exact` is the fraction that was compared."""

    name: Tiebreak
    value: float
    """Its value, as a decimal."""
    exact: str
    """Its value as a fraction."""
    averaged: bool
    """Whether it is the mean of its terms, rather than their sum."""
    terms: list[TiebreakTerm]
    """What it is made of."""


class ExplainedStanding(Struct, frozen=True):
    """Why a player stands where they do: in sentences (`lines`), and as the numbers behind them."""

    standing: Standing
    lines: list[str]
    """The explanation, in the reader's language."""
    rounds: list[PlayerRound]
    """The player's rounds, in order."""
    penalty_points: float
    """What penalties took away."""
    workings: list[TiebreakWorking]
    """How each tiebreak was worked out."""


async def get_standings(service: Service, caller: Caller, id: UUID, until: int | None) -> Standings:
    return await standings_of(await read(service, caller, id), until)


async def standings_of(loaded: LoadedTournament, until: int | None = None) -> Standings:
    placings = await ranked(loaded, until)
    state = loaded.state
    waiting = {player for _, table in state.tables(until) if not table.settled for player in table.players}
    items = [_standing(loaded, placing, provisional=placing.player.id in waiting) for placing in placings]
    return Standings(items, None, until or len(state.rounds), bool(waiting), state.settings.tiebreaks)


async def explain(service: Service, caller: Caller, id: UUID, player: str, until: int | None) -> ExplainedStanding:
    loaded = await read(service, caller, id)
    placings = await ranked(loaded, until)
    placing = next((each for each in placings if each.player.id == player), None)
    if placing is None:
        raise NotFound(Phrase("player.not_in_standings", id=player))
    state, rounds = loaded.state, rounds_of(loaded, placing)
    lines = Explainer(state, caller.language).place(placing, placings, provisional=bool(state.unsettled(until)))
    workings = [
        TiebreakWorking(
            name,
            float(working.value),
            str(working.value),
            working.averaged,
            [
                TiebreakTerm(
                    term.round, player_ref(state.players[term.opponent]) if term.opponent else None, float(term.value)
                )
                for term in working.terms
            ],
        )
        for name, working in placing.tiebreaks.items()
        if name in state.settings.tiebreaks
    ]
    standing = _standing(loaded, placing, provisional=any(row.disputed or row.result == "pending" for row in rounds))
    return ExplainedStanding(standing, list(lines), rounds, sum(each.points for each in placing.penalties), workings)


async def get_results(service: Service, caller: Caller, id: UUID, until: int | None) -> TournamentResults:
    return await results_of(await read(service, caller, id), until)


async def results_of(loaded: LoadedTournament, until: int | None = None) -> TournamentResults:
    rows = [row for placing in await ranked(loaded, until) for row in rounds_of(loaded, placing)]

    def position(row: PlayerRound) -> tuple[int, bool, int, int]:
        if row.table is None:
            return row.round, True, 0, 0
        return row.round, False, row.table, loaded.state.round(row.round).table(row.table).players.index(row.player.id)

    return TournamentResults(sorted(rows, key=position))


async def ranked(loaded: LoadedTournament, until: int | None = None) -> list[Placing]:
    with problems():
        return await asyncio.to_thread(loaded.standings, until)


def rounds_of(loaded: LoadedTournament, placing: Placing) -> list[PlayerRound]:
    return [_round_of(loaded, player_ref(placing.player), outing) for outing in placing.outings]


def _round_of(loaded: LoadedTournament, player: PlayerRef, outing: Outing) -> PlayerRound:
    table = None if outing.table is None else loaded.state.round(outing.round).table(outing.table)
    return PlayerRound(
        round=outing.round,
        club=loaded.state.players[player.id].club,
        table=outing.table,
        player=player,
        opponents=[player_ref(loaded.state.players[id]) for id in table.players if id != player.id] if table else [],
        mission=table.mission if table else None,
        seat=table.seats[table.players.index(player.id)] if table and table.seats else None,
        game=loaded.game_id(table.game) if table and table.game else None,
        result=outing.kind,
        score=float(outing.score) if outing.counts_as_played else None,
        place=outing.place,
        points=float(outing.points),
        disputed=table is not None and table.disputed,
    )


def _standing(loaded: LoadedTournament, placing: Placing, *, provisional: bool) -> Standing:
    return Standing(
        rank=placing.rank,
        player=player_ref(placing.player),
        points=float(placing.points),
        tiebreaks={name: float(placing.tiebreaks[name].value) for name in loaded.state.settings.tiebreaks},
        club=placing.player.club,
        played=sum(outing.counts_as_played for outing in placing.outings),
        dropped=placing.player.dropped,
        provisional=provisional,
    )


def _cell(number: float) -> Cell:
    return int(number) if number.is_integer() else number
