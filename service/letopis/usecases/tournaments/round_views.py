"""A round and its tables as the API shows them."""

import asyncio
from typing import Literal
from uuid import UUID

from msgspec import Struct

from letopis.engine.values import Language
from letopis.tournament.bracket import Stage, stage_of
from letopis.tournament.corrections import corrected_since
from letopis.tournament.events import RelaxedRule, TableRef
from letopis.tournament.explanation import Explainer
from letopis.tournament.pack import DrawnGame
from letopis.tournament.results import Outing, OutingKind
from letopis.tournament.settings import RoundPlan
from letopis.tournament.state import Player, Round, TableState
from letopis.tournament.tiebreaks import outings_at
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.views import PlayerRef, player_ref


class PlayerResult(Struct, frozen=True):
    """What one player took from a table: the game's `score`, and the tournament `points` that it earned."""

    player: PlayerRef
    result: OutingKind
    score: float
    """The player's victory points in the game."""
    place: int | None
    """The player's place at the table, from 1."""
    points: float
    """Tournament points."""


class GameCitation(Struct, frozen=True):
    """The entry of the game's log from which the table's result was read."""

    seq: int
    hash: str
    """That entry's hash."""


class RoundTable(Struct, frozen=True):
    """A table of a round. `players` take `seats` in order. `game` is null in a preview, and where none is refereed.

    `source` says whether the `results` were `entered` by an official or come from the `game`.
    """

    round: int
    number: int
    """The table's number in its round, from 1."""
    players: list[PlayerRef]
    """In the order of `seats`."""
    seats: tuple[str, ...]
    """The seats' ids."""
    mission: str | None
    game: UUID | None
    """The id of the table's game, if it has one."""
    status: Literal["playing", "disputed", "finished"]
    """Whether the table has a result that counts."""
    source: Literal["game", "entered"] | None
    """Where its results come from."""
    results: list[PlayerResult]
    """Each player's, once there are any."""
    cited: GameCitation | None
    note: str | None
    """Free text. An entry holds its digest, and the words are in `texts`."""
    stage: Stage | None
    corrected: bool
    """Whether it has had another result before. The history tells which."""
    revision: int
    """Send it as `If-Match` with a result, so as not to overwrite one that you have not seen."""
    slip_differs: bool
    """Whether the entered result says otherwise than the game recorded."""


class RelaxedPairing(Struct, frozen=True):
    """A rule of pairing that the round does not keep. For a bye, `players` are who got it and who was owed it."""

    rule: RelaxedRule
    players: list[PlayerRef]
    """The players concerned."""
    text: str
    """In words, in the reader's language."""


class CutRules(Struct, frozen=True):
    """The rules under which a round of the cut is played."""

    size: int
    """How many made the cut."""
    third_place: bool
    """Whether a game for third place is played."""
    drawn_game: DrawnGame


class TournamentRound(Struct, frozen=True):
    """A round. `by_hand` marks one that the organiser rearranged; `override` is why it was paired before its time."""

    number: int
    """The round's number, from 1."""
    mission: str | None
    mission_title: str | None
    """The mission's name, in the reader's language."""
    plan: RoundPlan | None
    tables: list[RoundTable]
    """The round's tables."""
    byes: list[PlayerRef]
    """Who sits the round out."""
    relaxed: list[RelaxedPairing]
    """The rules of pairing that the round does not keep."""
    by_hand: bool
    """Whether the organiser rearranged the draw."""
    override: str | None
    """The reason for pairing while results were missing or disputed."""
    stage: Stage | None
    cut: CutRules | None
    corrected_since: tuple[TableRef, ...]
    """The earlier tables whose results are no longer those from which it was paired."""


async def shown_round(loaded: LoadedTournament, number: int, language: Language) -> TournamentRound:
    """Like `show_round`, worked out once for all who ask. Raises `NotInTournament`."""
    round = loaded.state.round(number)
    return await loaded.once(
        ("round", number, language), lambda: asyncio.to_thread(show_round, loaded, round, language)
    )


def show_round(loaded: LoadedTournament, round: Round, language: Language) -> TournamentRound:
    players, explainer = loaded.state.players, Explainer(loaded.state, language)
    played = loaded.state.catalogue().get(round.plan.mission) if round.plan else None
    return TournamentRound(
        number=round.number,
        mission=round.plan.mission if round.plan else None,
        mission_title=played.title(language) if played else None,
        plan=round.plan,
        tables=[show_table(loaded, round, table) for table in round.tables.values()],
        byes=[player_ref(players[bye.player]) for bye in round.byes],
        relaxed=[
            RelaxedPairing(each.rule, [player_ref(players[id]) for id in each.players], explainer.relaxation(each))
            for each in round.relaxed
        ],
        by_hand=round.by_hand,
        override=round.override,
        stage=stage_of(cut) if (cut := round.cut) else None,
        cut=CutRules(len(cut.seeds), cut.third_place, cut.drawn_game) if cut else None,
        corrected_since=corrected_since(loaded.state, round),
    )


def show_table(loaded: LoadedTournament, round: Round, table: TableState) -> RoundTable:
    players, result = loaded.state.players, table.result
    outings = outings_at(round, table, loaded.state.settings.scoring) if result else ()
    return RoundTable(
        round=round.number,
        number=table.number,
        players=[player_ref(players[id]) for id in table.players],
        seats=table.seats,
        mission=table.mission,
        game=loaded.game_id(table.game) if table.game else None,
        status="disputed" if table.disputed else "finished" if result else "playing",
        source="entered" if table.has_slip else "game" if result else None,
        results=[_player_result(players[id], outing) for id, outing in outings],
        cited=GameCitation(table.cited.seq, table.cited.hash) if table.cited else None,
        stage=stage_of(round.cut, table.players) if round.cut else None,
        corrected=table.corrected,
        note=table.note if table.has_slip else None,
        revision=table.revision,
        slip_differs=table.slip_differs,
    )


def _player_result(player: Player, outing: Outing) -> PlayerResult:
    return PlayerResult(player_ref(player), outing.kind, float(outing.score), outing.place, float(outing.points))
