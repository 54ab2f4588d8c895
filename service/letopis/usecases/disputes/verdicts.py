"""What a judge may do: try remedies, give a verdict, or correct a game that nobody has disputed."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.state import Outcome
from letopis.engine.values import Text, Value
from letopis.engine.words import Words
from letopis.missions.catalogue import AnyAction
from letopis.record import hearings
from letopis.record.amendments import Amendment, Cause, Change, Effect
from letopis.record.bodies import GameCorrected, VerdictGiven
from letopis.record.disputes import Finding
from letopis.record.entries import Stamp
from letopis.record.history import History
from letopis.record.play import Written
from letopis.record.remedies import Remedies
from letopis.usecases.access import Caller
from letopis.usecases.disputes.views import DisputeResult, EntryResult, dispute_in, dispute_result, entry_result
from letopis.usecases.errors import AgainstRules
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import (
    B,
    Committed,
    Revisions,
    history_of,
    read_game,
    require_neutral_judge,
    require_revision,
    words_of,
    write_on_history,
)
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedRuling, worded_rulings


class DraftCorrection(Value, frozen=True, kw_only=True):
    """Remedies to try. The body of a correction will do as it is."""

    reason: Text | None = None
    """Why, in the official's words."""
    remedies: Remedies = ()
    """What the judge orders. They apply in this order."""


class DraftVerdict(DraftCorrection, frozen=True, kw_only=True):
    """Remedies to try in a dispute. The body of a verdict will do as it is. The finding matters only on appeal."""

    finding: Finding = "overturned"


class NewCorrection(Value, frozen=True, kw_only=True):
    """A judge's remedies, and the reason for them."""

    reason: Text
    """Why, in the official's words."""
    remedies: Remedies
    """What the judge orders. They apply in this order."""


class NewVerdict(Value, frozen=True, kw_only=True):
    """Whether the disputed ruling is upheld or overturned, why, and what is to be done.

    On appeal the first verdict's remedies are lifted, unless this one finds the same and orders none.
    """

    finding: Finding
    reason: Text
    """Why, in the official's words."""
    remedies: Remedies = ()
    """What the judge orders. They apply in this order."""


class ActionChange(Struct, frozen=True):
    """What remedies do to one action. `seq` and `part` name it in a further remedy."""

    seq: int
    part: int
    """Which of the entry's actions, from 0. Only a correction or a fork has more than one."""
    action: AnyAction
    effect: Effect
    """What becomes of the action."""
    was: list[WordedRuling]
    """Its rulings until now. Empty if it is unchanged."""
    now: list[WordedRuling]
    """Its new rulings or, in a conflict, the clauses it breaks."""
    cause: Cause | None = None
    """Of a conflict: an earlier question is left `unanswered`, the action answers one that is now `unasked`, or the
    `rules` refuse it for another reason."""


class ScoreLine(Struct, frozen=True):
    """A game's score, and its outcome if it has one."""

    score: dict[str, int]
    """Points by seat."""
    outcome: Outcome | None
    """Null until the game has ended."""


class RemedyPreview(Struct, frozen=True):
    """What remedies would make of a game. An action in conflict is left out of `after`."""

    revision: int
    """Send it as `If-Match` to apply just what was previewed."""
    before: ScoreLine
    after: ScoreLine
    conflict_count: int
    """The remedies can be applied once this is 0."""
    changes: list[ActionChange]
    """Every action from the first that is touched."""


class Conflicts(Struct, frozen=True):
    """The actions that would no longer stand."""

    conflicts: list[ActionChange]
    """The later actions that the rules would now refuse."""


class RemediesInConflict(AgainstRules):
    """The remedies leave actions in conflict."""

    carries = Conflicts


async def preview(
    service: Service, caller: Caller, game_id: UUID, dispute_id: int | None, draft: DraftCorrection
) -> RemedyPreview:
    loaded = await read_game(service, caller, game_id)
    require_neutral_judge(caller, loaded)
    # A copy has other salts, or its importer could try reveals on it to learn the original's secrets.
    derive = partial(service.derive, "imported") if loaded.imported else service.derive
    lifted = None
    if dispute_id is not None and isinstance(draft, DraftVerdict):
        lifted = dispute_in(loaded, dispute_id).lifted_by(draft.finding, bool(draft.remedies))
    history, stamp = await history_of(service, loaded), service.stamp(caller)
    amended = await asyncio.to_thread(hearings.preview, history, draft.remedies, lifted, stamp, derive)
    return await remedy_preview(service, caller, loaded, amended)


async def remedy_preview(service: Service, caller: Caller, loaded: LoadedGame, amended: Amendment) -> RemedyPreview:
    before, after = (ScoreLine(state.score, state.outcome) for state in (loaded.game.state, amended.state))
    changes = _worded(await words_of(service, loaded, caller.language), amended.changes)
    return RemedyPreview(loaded.game.revision, before, after, len(amended.conflicts), changes)


async def give_verdict(
    service: Service, caller: Caller, game_id: UUID, dispute_id: int, new: NewVerdict, revisions: Revisions = None
) -> DisputeResult:
    def decide(loaded: LoadedGame, history: History, stamp: Stamp) -> Written[VerdictGiven]:
        require_neutral_judge(caller, loaded)
        require_revision(loaded, revisions)
        dispute = dispute_in(loaded, dispute_id).id
        return hearings.give_verdict(history, dispute, new.finding, new.reason, new.remedies, stamp, service.derive)

    return await dispute_result(service, caller, await write_remedies(service, caller, game_id, decide), dispute_id)


async def correct(
    service: Service, caller: Caller, game_id: UUID, new: NewCorrection, revisions: Revisions = None
) -> EntryResult:
    def decide(loaded: LoadedGame, history: History, stamp: Stamp) -> Written[GameCorrected]:
        require_neutral_judge(caller, loaded)
        require_revision(loaded, revisions)
        return hearings.correct(history, new.reason, new.remedies, stamp, service.derive)

    return entry_result(await write_remedies(service, caller, game_id, decide))


async def write_remedies(
    service: Service, caller: Caller, game_id: UUID, decide: Callable[[LoadedGame, History, Stamp], Written[B]]
) -> Committed[B]:
    """Like `write_on_history`, with any conflict that the remedies leave put into words."""
    words = await words_of(service, await read_game(service, caller, game_id), caller.language)

    def deciding(loaded: LoadedGame, history: History, stamp: Stamp) -> Written[B]:
        try:
            return decide(loaded, history, stamp)
        except hearings.InConflict as error:
            first, *_ = conflicts = _worded(words, error.conflicts)
            action, ruling = words.term(first.action.type), first.now[0].text
            detail = Phrase("remedy.in_conflict", action=action, seq=first.seq, ruling=ruling)
            raise RemediesInConflict(detail, Conflicts(conflicts)) from None

    return await write_on_history(service, caller, game_id, deciding)


def _worded(words: Words, changes: Iterable[Change]) -> list[ActionChange]:
    return [
        ActionChange(*place, action, effect, [], [])
        if effect == "unchanged"
        else ActionChange(*place, action, effect, worded_rulings(words, was), worded_rulings(words, now), cause)
        for place, action, effect, was, now, cause in changes
    ]
