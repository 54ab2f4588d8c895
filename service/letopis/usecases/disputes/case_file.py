"""Everything that a judge needs to decide a dispute, in one answer."""

from typing import get_args
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict

from letopis.engine.dice import Roll
from letopis.engine.rulings import Measurement, Ruling
from letopis.engine.values import Language
from letopis.engine.words import Words
from letopis.record.actions import GameAction
from letopis.record.history import seq_of
from letopis.usecases.access import Caller
from letopis.usecases.disputes.queue import DisputeSummary, precedents
from letopis.usecases.disputes.views import DisputeView, dispute_view
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.entries import ExplainedRuling, GameLogEntry, explain_ruling, log_entries
from letopis.usecases.games.log import as_it_stood, history_of, read_game, words_of
from letopis.usecases.games.views import GameView, game_view
from letopis.usecases.missions.views import MissionReading
from letopis.usecases.service import Service


class ClauseInWords(Struct, frozen=True):
    """The disputed clause, the readings that bear on it, and the ruling, in one language."""

    id: str
    """How rulings cite it."""
    title: str
    """The clause's heading."""
    text: str
    """The clause."""
    readings: list[MissionReading]
    """How its unclear passages are read."""
    ruling: str
    """The disputed ruling, in words."""


class WeighedMeasurement(Struct, frozen=True):
    """A measurement of the disputed ruling or of one of its causes."""

    ruling: str
    clause: str
    measurement: Measurement
    margin: float | None
    """How far inside its limit it lies, tolerance included; negative outside; null if no figure."""
    text: str
    """In words, in the reader's language."""


class CaseMoment(Struct, frozen=True):
    """The game at one entry, with the path of its picture."""

    game: GameView
    picture: str
    """The path of the board's picture at that entry."""


class CaseFile(Struct, frozen=True):
    """A dispute with its evidence."""

    dispute: DisputeView
    ruling: ExplainedRuling
    clause: dict[Language, ClauseInWords]
    """In every language, whichever was asked for."""
    measurements: list[WeighedMeasurement]
    """Each value that was compared, with its limit."""
    dice: list[Roll]
    """The dice of the ruling and of its causes."""
    action: GameAction | None
    """What the ruling was made on."""
    seq: int
    """With `part`, names that action in a remedy."""
    part: int
    """Which of the entry's actions, from 0. Only a correction or a fork has more than one."""
    entry: GameLogEntry
    """The entry that holds the ruling: who acted, who submitted, and when."""
    before: CaseMoment | None
    """Null for a ruling of the first entry."""
    after: CaseMoment
    now: GameView
    precedents: list[DisputeSummary]
    """The latest verdicts on this clause elsewhere."""


async def case_file(service: Service, caller: Caller, game_id: UUID, dispute_id: int) -> CaseFile:
    loaded = await read_game(service, caller, game_id)
    dispute = await dispute_view(service, loaded, dispute_id, caller.language)
    ruling = await explain_ruling(service, loaded, dispute.ruling, caller.language)
    history, seq, chain = await history_of(service, loaded), seq_of(ruling.id), [ruling, *ruling.causes]
    place, action = history.action_behind(ruling.id)
    [entry] = await log_entries(service, loaded, history.lines[seq - 1 : seq], caller.language)
    words = {language: await words_of(service, loaded, language) for language in get_args(Language)}
    return CaseFile(
        dispute=dispute,
        ruling=ruling,
        clause={language: _in_words(each, ruling) for language, each in words.items()},
        measurements=[
            WeighedMeasurement(
                each.id, each.clause, measured, measured.margin, words[caller.language].measurement(measured)
            )
            for each in chain
            for measured in each.measurements
        ],
        dice=[roll for each in chain for roll in each.dice],
        action=action,
        seq=place[0],
        part=place[1],
        entry=entry,
        before=await _moment(service, caller, loaded, seq - 1, f"at={seq - 1}") if seq > 1 else None,
        after=await _moment(service, caller, loaded, seq, f"ruling={ruling.id}"),
        now=await game_view(service, caller, loaded),
        precedents=await precedents(service, caller, ruling.clause, game_id, dispute_id),
    )


async def _moment(service: Service, caller: Caller, loaded: LoadedGame, seq: int, query: str) -> CaseMoment:
    view = await game_view(service, caller, await as_it_stood(service, loaded, seq))
    return CaseMoment(view, f"/v1/games/{loaded.id}/board.svg?{query}")


def _in_words(words: Words, ruling: Ruling) -> ClauseInWords:
    """A ruling may cite a reading, which is then its own text."""
    clause = words.clauses.get(ruling.clause)
    cited = clause or words.readings[ruling.clause]
    bearing = [id for id in (clause.readings if clause else ()) if id in words.readings]
    readings = [MissionReading(id, **asdict(words.readings[id])) for id in bearing]
    return ClauseInWords(ruling.clause, cited.title, cited.text, readings, words.ruling(ruling))
