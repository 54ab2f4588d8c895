"""Looking back over a game: why the score is what it is, what other house rules would have made of it, and forks."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from letopis.engine.rulings import Ruling
from letopis.engine.state import RulesRevision
from letopis.engine.values import Id, Name, Value
from letopis.engine.words import Words
from letopis.missions.catalogue import revision_of
from letopis.record import alternatives
from letopis.record.actions import GameAction
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import Seq, Submitter
from letopis.record.history import History
from letopis.record.play import Unplayable
from letopis.usecases.access import Audience, Caller, require_organiser
from letopis.usecases.allowance import compute
from letopis.usecases.disputes.verdicts import ScoreLine
from letopis.usecases.errors import Conflict
from letopis.usecases.games.log import history_of, read_game, words_of
from letopis.usecases.games.play import OpenedGame, UnplayableSetup, Violations, admit, commit_game, recall_game
from letopis.usecases.games.views import Moment, game_at
from letopis.usecases.idempotency import new_id, once
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedRuling, worded_rulings


class PostedAction(Struct, frozen=True):
    """An action, its place in the game, and who submitted it when. One that a judge put in has a `part` from 1."""

    seq: int
    part: int
    """Which of the entry's actions, from 0. Only a correction or a fork has more than one."""
    action: GameAction
    submitter: Submitter
    time: datetime
    """When the entry was made."""


class ExplainedPoints(Struct, frozen=True):
    """One change of the score."""

    seat: str
    points: int
    """The change in the score. It is negative for a loss."""
    rulings: list[WordedRuling]
    """The ruling that gave them, its cause, and so on."""
    actions: list[PostedAction]
    """What those rulings were made on, the latest first."""


class ExplainedScore(ScoreLine, frozen=True):
    """A score, and the points that add up to it, in the order of play."""

    points: list[ExplainedPoints]
    """Each change of the score."""


class NewWhatIf(Value, frozen=True):
    """House-rule options to try, or another revision of the rules. The rest stays as the game has it."""

    options: Annotated[dict[Id, Name | bool | int | float], Meta(max_length=100)] = {}
    """House-rule options, with the values to try."""
    rules_revision: RulesRevision | UnsetType = UNSET
    """Left out, it is the game's own."""


class RulingDifference(Struct, frozen=True):
    """A ruling that would differ. `was` is null for one that would be new, and `would_be` for one that would go."""

    seq: int
    part: int
    """Which of the entry's actions, from 0. Only a correction or a fork has more than one."""
    action: GameAction | None
    was: WordedRuling | None
    would_be: WordedRuling | None


class WhatIf(Struct, frozen=True):
    """The same actions under other rules. What would be refused stands as a foul, so that the story goes on."""

    before: ScoreLine
    after: ScoreLine
    differences: list[RulingDifference]
    """Each ruling that would differ."""
    skipped: list[int]
    """The entries whose actions could not have happened at all."""


class NewFork(Value, frozen=True):
    """Where to fork a game."""

    seq: Seq | None = None
    """The fork stands as the game did after this entry, or its last."""
    public: bool = False
    """Whether anyone may read it with no token."""


async def explain_score(service: Service, caller: Caller, game_id: UUID, moment: Moment) -> ExplainedScore:
    now, then = await read_game(service, caller, game_id), await game_at(service, caller, game_id, moment)
    as_ruled = moment.history == "ruled" and moment.at is not None
    history = await history_of(service, now if as_ruled else then)
    words, explained = await words_of(service, now, caller.language), []
    for scored in history.points(moment.at if as_ruled else None):
        ruling = history.ruling(scored.ruling)
        chain = [ruling, *history.causes(ruling)] if ruling else []
        behind = dict(history.action_behind(each.id) for each in chain)
        actions = [_posted(history, *place, action) for place, action in behind.items() if action]
        explained.append(ExplainedPoints(scored.seat, scored.points, worded_rulings(words, chain), actions))
    return ExplainedScore(then.game.state.score, then.game.state.outcome, explained)


async def what_if(service: Service, caller: Caller, game_id: UUID, other: NewWhatIf) -> WhatIf:
    loaded = await read_game(service, caller, game_id)
    words = await words_of(service, loaded, caller.language)
    history, revision = await history_of(service, loaded), other.rules_revision or None
    try:
        found = await compute(alternatives.what_if, history, other.options, revision)
    except Unplayable as error:
        raise UnplayableSetup(error.args[0], Violations(worded_rulings(words, error.rulings))) from None
    other_words = revision_of(loaded.mission.id, found.state.rules_revision).words(caller.language, found.state.setup)
    other_words = replace(other_words, names=words.names)
    differences = [
        RulingDifference(*place, action, _worded(words, was), _worded(other_words, would_be))
        for place, action, was, would_be in found.differences
    ]
    before, after = (ScoreLine(state.score, state.outcome) for state in (loaded.game.state, found.state))
    return WhatIf(before, after, differences, [seq for seq, _ in found.skipped])


async def fork_game(service: Service, caller: Caller, game_id: UUID, new: NewFork) -> OpenedGame:
    async def write() -> OpenedGame:
        source = await read_game(service, caller, game_id)
        audience = Audience(new_id(service, caller), require_organiser(caller).organiser, new.public)
        history, at, stamp = await history_of(service, source), new.seq or source.game.seq, service.stamp(caller)
        try:
            written = await compute(alternatives.fork, history, at, audience.stream, new.public, stamp, service.derive)
        except OutOfOrder as error:
            raise Conflict(error.args[0]) from None
        return await commit_game(service, caller, admit(service, written, audience))

    return await once(service, caller, write, lambda fork_id, _: recall_game(service, caller, fork_id))


def _worded(words: Words, ruling: Ruling | None) -> WordedRuling | None:
    return None if ruling is None else worded_rulings(words, [ruling])[0]


def _posted(history: History, seq: int, part: int, action: GameAction) -> PostedAction:
    entry = history.entry(history.written_in((seq, part)))
    return PostedAction(seq, part, action, entry.submitter, entry.time)
