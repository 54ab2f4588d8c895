"""Standings, the arithmetic behind a place, and results."""

import asyncio
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Language, Phrase
from letopis.engine.values import Value
from letopis.tournament.awards import contests
from letopis.tournament.explanation import Explainer
from letopis.tournament.pack import ExtraScore
from letopis.tournament.results import Outing, OutingKind
from letopis.tournament.settings import RoundNumber, Tiebreak
from letopis.tournament.standings import Placing, rank_players
from letopis.tournament.tiebreaks import Working
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.paging import Page
from letopis.usecases.service import Service
from letopis.usecases.tournaments import extras
from letopis.usecases.tournaments.extras import EnteredExtra
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import problems, read
from letopis.usecases.tournaments.pack_views import AwardResult, Bracket, show_award, show_bracket
from letopis.usecases.tournaments.views import PlayerRef, player_ref


class AsOfRound(Value, frozen=True):
    """Which rounds count."""

    round: RoundNumber | None = None
    """Only the rounds up to this one."""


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
    extras: dict[str, float]
    """The sum of each extra score, by its id."""
    seed: int | None
    """The player's seed, if they made the cut."""


class Standings(Page[Standing], frozen=True):
    """All the players in order, after `round`. They are `provisional` while any result is missing or disputed."""

    next: None
    round: int
    provisional: bool
    """Whether a result is missing or disputed."""
    tiebreaks: tuple[Tiebreak, ...]
    """What orders players who have equal points, the weightiest first."""
    extras: tuple[ExtraScore, ...]
    """The tournament's extra scores. Those with a `tiebreak` take that place among the tiebreaks."""
    awards: list[AwardResult]
    """Who wins each award."""
    bracket: Bracket | None
    """Null until a cut has begun."""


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


class TournamentResults(Page[PlayerRound], frozen=True):
    """A row for each seat and each bye, by round and table."""

    next: None = None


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
    extras: list[EnteredExtra]
    """The player's extra scores."""


async def get_standings(service: Service, caller: Caller, id: UUID, until: int | None) -> Standings:
    return await standings_of(await read(service, caller, id), until, caller.language)


async def standings_of(loaded: LoadedTournament, until: int | None = None, language: Language = "en") -> Standings:
    async def work() -> Standings:
        return await asyncio.to_thread(_standings, loaded, await ranked(loaded, until), until, language)

    return await loaded.once(("standings", until, language), work)


def _standings(loaded: LoadedTournament, placings: list[Placing], until: int | None, language: Language) -> Standings:
    state = loaded.state
    waiting = {player for _, table in state.tables(until) if not table.settled for player in table.players}
    items = [_standing(loaded, placing, provisional=placing.player.id in waiting) for placing in placings]
    contested = contests(state, placings) if state.settings.awards else ()
    return Standings(
        items=items,
        next=None,
        round=until or len(state.rounds),
        provisional=bool(waiting),
        tiebreaks=state.settings.tiebreaks,
        extras=state.settings.extras or (),
        awards=[show_award(state, contest, language) for contest in contested],
        bracket=show_bracket(state, until),
    )


async def explain(service: Service, caller: Caller, id: UUID, player: str, until: int | None) -> ExplainedStanding:
    loaded = await read(service, caller, id)
    placings = await ranked(loaded, until)
    placing = next((each for each in placings if each.player.id == player), None)
    if placing is None:
        raise NotFound(Phrase("player.not_in_standings", id=player))
    state, rounds = loaded.state, rounds_of(loaded, placing)
    lines = Explainer(state, caller.language).place(placing, placings, provisional=bool(state.unsettled(until)))
    workings = [_working(loaded, name, placing.tiebreaks[name]) for name in state.settings.tiebreaks]
    standing = _standing(loaded, placing, provisional=any(row.disputed or row.result == "pending" for row in rounds))
    taken = sum(each.points for each in placing.penalties)
    return ExplainedStanding(standing, list(lines), rounds, taken, workings, extras.shown(state, placing.scores))


async def get_results(service: Service, caller: Caller, id: UUID, until: int | None) -> TournamentResults:
    return await results_of(await read(service, caller, id), until)


async def results_of(loaded: LoadedTournament, until: int | None = None) -> TournamentResults:
    placings = await ranked(loaded, until)
    return await loaded.once(("results", until), lambda: asyncio.to_thread(_results, loaded, placings))


def _results(loaded: LoadedTournament, placings: list[Placing]) -> TournamentResults:
    rows = [row for placing in placings for row in rounds_of(loaded, placing)]

    def position(row: PlayerRound) -> tuple[int, bool, int, int]:
        if row.table is None:
            return row.round, True, 0, 0
        return row.round, False, row.table, loaded.state.round(row.round).table(row.table).players.index(row.player.id)

    return TournamentResults(sorted(rows, key=position))


async def ranked(loaded: LoadedTournament, until: int | None = None) -> list[Placing]:
    with problems():
        return await loaded.once(("places", until), lambda: asyncio.to_thread(rank_players, loaded.state, until))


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


def _working(loaded: LoadedTournament, name: Tiebreak, working: Working) -> TiebreakWorking:
    players = loaded.state.players
    terms = [
        TiebreakTerm(term.round, player_ref(players[term.opponent]) if term.opponent else None, float(term.value))
        for term in working.terms
    ]
    return TiebreakWorking(name, float(working.value), str(working.value), working.averaged, terms)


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
        extras={id: float(total) for id, total in placing.extras.items()},
        seed=placing.run.seed if placing.run else None,
    )
